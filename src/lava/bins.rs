//! Finds, for each tile of pixels, the few strokes that can win any of its samples.
//!
//! A quadtree is walked from the top. In each box, a stroke whose best is below another's worst is
//! dropped, and the four quarters see only the rest. A hash of bounding boxes is simpler, but in a melt
//! it leaves ten times as many strokes in a tile.

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

use super::field::{Bounds, Boxes, Fields, Stroke};

/// The side of a tile, in pixels.
pub(crate) const TILE: u32 = 8;
/// The pixels of one shader invocation.
const BLOCK: UVec2 = UVec2::new(4, 2);
/// No invocation reads a longer list: Mesa silently ends loops that run too long. A block's exact
/// winners always fit: 8 pixels, each with 64 samples of heat and three fields at its center.
pub(crate) const MAX_LIST: usize = 8 * (64 + 3);
/// Boxes of this side are binned in parallel.
const TASK: u32 = 128;
/// With fewer pixels than this, a second pipeline for smooth tiles takes longer to start than it saves.
const SMALL_VIEW: u32 = 160 * 160;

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

/// A square of the quadtree, with the strokes that can win in it.
#[derive(Clone, Default)]
struct Square {
    corner: UVec2,
    side: u32,
    strokes: Vec<u32>,
    /// Whether a narrow stroke heats it.
    is_detailed: bool,
}

/// Memory that one walk of the tree uses again and again.
#[derive(Default)]
struct Scratch {
    bounds: Vec<Bounds>,
    spare: Vec<[Square; 4]>,
}

impl Binner<'_> {
    pub(crate) fn bin(&self) -> Bins {
        let side = self.view.size.max_element().next_power_of_two().max(2 * TILE);
        let mut squares = vec![Square { side, strokes: (0..self.strokes.len() as u32).collect(), ..Square::default() }];
        while squares[0].side > TASK {
            let quarters = squares.par_iter().flat_map_iter(|square| self.quarters(square, &mut Scratch::default()));
            squares = quarters.filter(|quarter| self.shows(quarter)).collect();
        }
        let parts = squares.par_iter().map(|square| {
            let mut bins = Bins::default();
            self.walk(square, TILE, &mut Scratch::default(), &mut |tile, scratch| {
                self.add_tile(tile, scratch, &mut bins)
            });
            bins
        });
        let mut bins = parts.collect::<Vec<_>>().into_iter().fold(Bins::default(), Bins::append);
        // Shaders read one entry even of an empty list, which is harmless as long as there is one.
        bins.lists.push(0);
        bins
    }

    /// One pixel past an odd edge counts, since shaders take derivatives across pairs.
    fn shows(&self, square: &Square) -> bool {
        square.corner.cmplt(self.view.size + (self.view.size & 1)).all()
    }

    /// Visits each square of the given side within `square`.
    fn walk(&self, square: &Square, side: u32, scratch: &mut Scratch, visit: &mut impl FnMut(&Square, &mut Scratch)) {
        if square.side == side {
            return visit(square, scratch);
        }
        let quarters = self.quarters(square, scratch);
        for quarter in quarters.iter().filter(|quarter| self.shows(quarter)) {
            self.walk(quarter, side, scratch, visit);
        }
        scratch.spare.push(quarters);
    }

    /// Splits a square, and gives each quarter the strokes that can still win in it.
    fn quarters(&self, square: &Square, scratch: &mut Scratch) -> [Square; 4] {
        let side = square.side / 2;
        let half_size = side as f32 * self.view.pixel / 2.0;
        let middle = (self.view.origin + square.corner + side).as_vec2() * self.view.pixel;
        let boxes = Boxes {
            center_x: middle.x + half_size.x * Vec4::new(-1.0, 1.0, -1.0, 1.0),
            center_y: middle.y + half_size.y * Vec4::new(-1.0, -1.0, 1.0, 1.0),
            half_size,
        };

        let Fields { min_depth, warmth_slope, .. } = self.fields;
        let mut floors = [f32::MIN_POSITIVE, min_depth, min_depth * warmth_slope].map(Vec4::splat);
        scratch.bounds.clear();
        for &index in &square.strokes {
            let bounds = self.strokes[index as usize].bounds(&boxes, self.fields);
            floors = std::array::from_fn(|field| floors[field].max(bounds.low[field]));
            scratch.bounds.push(bounds);
        }

        let mut quarters = scratch.spare.pop().unwrap_or_default();
        quarters.iter_mut().for_each(|quarter| quarter.strokes.resize(square.strokes.len(), 0));
        let (mut counts, mut detailed) = ([0; 4], 0);
        for (&index, bounds) in square.strokes.iter().zip(&scratch.bounds) {
            let [heats, deepens, warms] =
                std::array::from_fn(|field| bounds.high[field].cmpge(floors[field]).bitmask());
            detailed |= heats & bounds.radius.cmplt(Vec4::splat(self.smooth_radius)).bitmask();
            // Written either way and kept by the count, since a branch here could not be predicted.
            for (lane, (quarter, count)) in quarters.iter_mut().zip(&mut counts).enumerate() {
                quarter.strokes[*count] = index;
                *count += ((heats | deepens | warms) >> lane & 1) as usize;
            }
        }
        for (lane, quarter) in (0..).zip(&mut quarters) {
            quarter.strokes.truncate(counts[lane as usize]);
            quarter.corner = square.corner + UVec2::new(lane % 2, lane / 2) * side;
            (quarter.side, quarter.is_detailed) = (side, detailed >> lane & 1 == 1);
        }
        quarters
    }

    fn add_tile(&self, square: &Square, scratch: &mut Scratch, bins: &mut Bins) {
        let UVec2 { x, y } = square.corner;
        let mut tile =
            Tile { corner: x | y << 16, first: bins.lists.len() as u32, count: square.strokes.len() as u32, stride: 0 };
        if square.strokes.len() <= MAX_LIST {
            bins.lists.extend_from_slice(&square.strokes);
        } else {
            let mut blocks = vec![BTreeSet::new(); (TILE * TILE / BLOCK.element_product()) as usize];
            self.walk(square, 1, scratch, &mut |pixel, _| {
                let block = (pixel.corner - square.corner) / BLOCK;
                blocks[(block.y * TILE / BLOCK.x + block.x) as usize].extend(self.winners(pixel));
            });
            let longest = blocks.iter().map(BTreeSet::len).max().unwrap_or(0);
            for block in blocks {
                // Any stroke pads a list harmlessly, since the fields are maxima over all of them.
                bins.lists.extend(block.into_iter().chain(std::iter::repeat(0)).take(longest));
            }
            (tile.count, tile.stride) = (longest as u32, longest as u32);
        }
        let is_small = self.view.size.element_product() < SMALL_VIEW;
        let needs_samples = self.samples.len() > 1 && (square.is_detailed || is_small);
        if needs_samples { &mut bins.detailed } else { &mut bins.smooth }.push(tile);
    }

    /// The strokes that do win in a pixel: heat at any sample, and each field at the center.
    fn winners(&self, pixel: &Square) -> Vec<u32> {
        let center = [Vec2::splat(0.5)];
        let contests =
            self.samples.chunks(4).map(|samples| (samples, 0)).chain((0..3).map(|field| (&center[..], field)));
        let winners = contests.flat_map(|(samples, field)| {
            let points: [Vec2; 4] = std::array::from_fn(|lane| {
                ((self.view.origin + pixel.corner).as_vec2() + samples[lane % samples.len()]) * self.view.pixel
            });
            let boxes = Boxes {
                center_x: points.map(|point| point.x).into(),
                center_y: points.map(|point| point.y).into(),
                half_size: Vec2::ZERO,
            };
            let mut best = [(f32::NEG_INFINITY, 0); 4];
            for &index in &pixel.strokes {
                let values = self.strokes[index as usize].bounds(&boxes, self.fields).high[field];
                best =
                    std::array::from_fn(
                        |lane| if values[lane] > best[lane].0 { (values[lane], index) } else { best[lane] },
                    );
            }
            best.map(|best| best.1)
        });
        winners.collect()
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
