//! Finds, for each tile of pixels, the few strokes that can win any of its samples.
//!
//! A quadtree is walked from the top. In each box, a stroke whose best is below another's worst is
//! dropped, and the four quarters see only the rest. A hash of bounding boxes is simpler, but in a melt
//! it leaves ten times as many strokes in a tile.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::field::{Bounds, Fields, Stroke, greater};

/// The side of a tile, in pixels.
pub(crate) const TILE: u32 = 8;
/// The pixels of one shader invocation.
const BLOCK: UVec2 = UVec2::new(4, 2);
/// No invocation reads a longer list: Mesa silently ends loops that run too long. A block's exact
/// winners always fit: 8 pixels, each with 64 samples of heat and three fields at its center.
pub(crate) const MAX_LIST: usize = 8 * (64 + 3);
/// Boxes of this side are binned in parallel.
const TASK: u32 = 128;

/// A rectangle of pixels, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The top left pixel, counted from the world's origin.
    pub(crate) origin: UVec2,
    pub(crate) size: UVec2,
    /// The size of a pixel, in world units.
    pub(crate) pixel: Vec2,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tile {
    /// The top left pixel within the view: x in the low half, y in the high.
    pub(crate) corner: u32,
    /// Where its list starts in [`Bins::lists`].
    pub(crate) first: u32,
    /// 0 for a tile that no stroke reaches.
    pub(crate) count: u32,
    /// 0 if its blocks share one list. In a crowded tile each has its own, this far from the last.
    pub(crate) stride: u32,
}

#[derive(Default)]
pub(crate) struct Bins {
    /// Tiles in which every sample counts.
    pub(crate) detailed: Vec<Tile>,
    /// Tiles that are cold, or so smooth that each pixel's center stands for it.
    pub(crate) smooth: Vec<Tile>,
    /// Indices of strokes.
    pub(crate) lists: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Binner<'a> {
    pub(crate) strokes: &'a [Stroke],
    pub(crate) view: View,
    pub(crate) fields: Fields,
    /// Where the samples lie in a pixel, from 0 to 1.
    pub(crate) samples: &'a [Vec2],
    /// Heat from strokes wider than this, in world units, needs one sample a pixel.
    pub(crate) smooth_radius: f32,
}

/// A square of the quadtree, with the strokes that matter in it.
struct Node {
    corner: UVec2,
    strokes: Vec<u32>,
}

impl Binner<'_> {
    pub(crate) fn bin(&self) -> Bins {
        let mut side = self.view.size.max_element().next_power_of_two().max(TILE);
        let mut nodes = vec![Node { corner: UVec2::ZERO, strokes: (0..self.strokes.len() as u32).collect() }];
        while side > TASK {
            let quarters = nodes.par_iter().flat_map_iter(|node| {
                let mut kept = Vec::new();
                self.prune(node.corner, UVec2::splat(side), &node.strokes, &mut kept, &mut Vec::new());
                self.quarters(node.corner, side).map(move |corner| Node { corner, strokes: kept.clone() })
            });
            nodes = quarters.collect();
            side /= 2;
        }
        let parts = nodes.par_iter().map(|node| {
            let mut bins = Bins::default();
            let mut levels = vec![Vec::new(); (side / TILE).ilog2() as usize + 1];
            self.descend(node.corner, &node.strokes, &mut levels, &mut Vec::new(), &mut bins);
            bins
        });
        let mut bins = parts.collect::<Vec<_>>().into_iter().fold(Bins::default(), Bins::append);
        // Shaders read one entry even of an empty list, which is harmless as long as there is one.
        bins.lists.push(0);
        bins
    }

    fn quarters(&self, corner: UVec2, side: u32) -> impl Iterator<Item = UVec2> {
        let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| corner + step * side / 2);
        corners.into_iter().filter(|corner| corner.cmplt(self.view.size).all())
    }

    /// `levels` has a spare list for this square and for each smaller size, down to a tile.
    fn descend(
        &self,
        corner: UVec2,
        strokes: &[u32],
        levels: &mut [Vec<u32>],
        scratch: &mut Vec<Bounds>,
        bins: &mut Bins,
    ) {
        let Some((kept, deeper)) = levels.split_first_mut() else { return };
        let side = TILE << deeper.len();
        let is_detailed = self.prune(corner, UVec2::splat(side), strokes, kept, scratch);
        if side > TILE {
            self.quarters(corner, side).for_each(|corner| self.descend(corner, kept, deeper, scratch, bins));
            return;
        }
        let mut tile = Tile::new(corner, bins.lists.len(), kept.len());
        if kept.len() <= MAX_LIST {
            bins.lists.extend_from_slice(kept);
        } else {
            let blocks = (0..TILE * TILE / BLOCK.element_product())
                .map(|block| corner + UVec2::new(block % 2, block / 2) * BLOCK);
            let winners: Vec<_> = blocks.map(|block| self.winners(block, kept, scratch)).collect();
            let longest = winners.iter().map(Vec::len).max().unwrap_or(0);
            for mut list in winners {
                // Any stroke pads a list harmlessly, since the fields are maxima over all of them.
                list.resize(longest, kept[0]);
                bins.lists.append(&mut list);
            }
            (tile.count, tile.stride) = (longest as u32, longest as u32);
        }
        if is_detailed && self.samples.len() > 1 { &mut bins.detailed } else { &mut bins.smooth }.push(tile);
    }

    /// Keeps the strokes that can win in a box of pixels. Returns whether a narrow one heats it.
    fn prune(
        &self,
        corner: UVec2,
        size: UVec2,
        strokes: &[u32],
        kept: &mut Vec<u32>,
        bounds: &mut Vec<Bounds>,
    ) -> bool {
        let half_size = size.as_vec2() * self.view.pixel / 2.0;
        let center = (self.view.origin + corner).as_vec2() * self.view.pixel + half_size;
        let reach = half_size.length();
        let Fields { min_depth, warmth_slope, .. } = self.fields;

        let mut floors = [0.0, min_depth, min_depth * warmth_slope];
        bounds.clear();
        bounds.extend(strokes.iter().map(|&index| {
            let bounds = self.strokes[index as usize].bounds(center, half_size, reach, self.fields);
            floors = std::array::from_fn(|field| greater(floors[field], bounds.low[field]));
            bounds
        }));

        kept.clear();
        let mut is_detailed = false;
        for (&index, bounds) in strokes.iter().zip(bounds.iter()) {
            let [heat, depth, warmth] = bounds.high;
            let heats = heat > 0.0 && heat >= floors[0];
            is_detailed |= heats && bounds.radius < self.smooth_radius;
            if heats || depth >= floors[1] || warmth >= floors[2] {
                kept.push(index);
            }
        }
        is_detailed
    }

    /// The strokes that do win a sample of a block: heat at any sample, depth and warmth at the centers.
    fn winners(&self, block: UVec2, strokes: &[u32], scratch: &mut Vec<Bounds>) -> Vec<u32> {
        let (mut in_block, mut in_pixel, mut winners) = (Vec::new(), Vec::new(), Vec::new());
        self.prune(block, BLOCK, strokes, &mut in_block, scratch);
        let pixels = (0..BLOCK.element_product()).map(|index| block + UVec2::new(index % BLOCK.x, index / BLOCK.x));
        for pixel in pixels.filter(|pixel| pixel.cmplt(self.view.size + 1).all()) {
            self.prune(pixel, UVec2::ONE, &in_block, &mut in_pixel, scratch);
            let center = Vec2::splat(0.5);
            let contests = self.samples.iter().map(|&sample| (sample, 0)).chain((0..3).map(|field| (center, field)));
            winners.extend(contests.filter_map(|(sample, field)| {
                let point = ((self.view.origin + pixel).as_vec2() + sample) * self.view.pixel;
                let value =
                    |index: u32| self.strokes[index as usize].bounds(point, Vec2::ZERO, 0.0, self.fields).high[field];
                in_pixel
                    .iter()
                    .map(|&index| (value(index), index))
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|best| best.1)
            }));
        }
        winners.sort_unstable();
        winners.dedup();
        winners
    }
}

impl Tile {
    pub(crate) fn new(corner: UVec2, first: usize, count: usize) -> Self {
        Self { corner: corner.x | corner.y << 16, first: first as u32, count: count as u32, stride: 0 }
    }
}

impl Bins {
    fn append(mut self, other: Self) -> Self {
        let shift = self.lists.len() as u32;
        let shifted = |tile: Tile| Tile { first: tile.first + shift, ..tile };
        self.detailed.extend(other.detailed.into_iter().map(shifted));
        self.smooth.extend(other.smooth.into_iter().map(shifted));
        self.lists.extend(other.lists);
        self
    }
}
