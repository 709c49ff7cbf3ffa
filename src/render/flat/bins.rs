//! Finds, for each tile of pixels, the few strokes that can win any of its samples.
//!
//! A quadtree is walked from the top. A stroke is dropped from a square if the most that it can give there is below the
//! least that another gives, and the square's quarters see only the rest. A hash of bounding boxes is simpler, but in a
//! melt it leaves ten times as many strokes in a tile.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

use super::{
    bounds::{self, Bounds, Contest, Points},
    crowded::{self, MAX_LIST},
    view::View,
};
use crate::{
    lava::field::Stroke,
    shaders::flat::{narrow::LONGEST_NARROWED, tiles::TILE},
};

/// Squares of this side are binned in parallel.
const TASK: u32 = 128;
/// Strokes are bounded this many at a time, so that their bounds stay in the cache.
const BATCH: usize = 256;
/// The sharp test compares each pair, so longer lists do without it.
const LONGEST_SHARPENED: usize = 32;
/// With fewer pixels than this, further pipelines for the easy tiles take longer to start than they save.
const SMALL_VIEW: u32 = 160 * 160;

/// As `tiles.wgsl` reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct Tile {
    /// The top left pixel within the view: x in the low half, y in the high.
    pub(in crate::render) corner: u32,
    /// Where its list starts in [`Bins::lists`].
    pub(in crate::render) first: u32,
    /// 0 for a tile that no stroke reaches.
    pub(in crate::render) count: u32,
    /// 0 if its blocks share one list. In a crowded tile each has its own, this far from the last.
    pub(in crate::render) stride: u32,
}

/// How much work a tile needs, from the most to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum Class {
    /// A narrow crack heats it, so every sample counts.
    Fine,
    /// Only wide ones reach it, whose heat is smooth.
    Wet,
    /// It lies deep inside one.
    Lake,
    /// It lies outside every crack.
    Dry,
    /// No stroke reaches it.
    #[default]
    Bare,
}

pub(in crate::render) const CLASSES: usize = Class::Bare as usize + 1;

/// Whether a view of this size has its tiles in classes. Otherwise all are [`Class::Fine`].
pub(super) fn is_sorted(size: UVec2) -> bool {
    size.element_product() >= SMALL_VIEW
}

pub(in crate::render) struct Bins {
    pub(in crate::render) view: View,
    /// For each [`Class`].
    pub(in crate::render) tiles: [Vec<Tile>; CLASSES],
    /// Indices of strokes, in whole texels of four.
    pub(in crate::render) lists: Vec<u32>,
    /// The corner of each crowded tile, with all that can win anywhere in it. Its lists hold only its pixels' winners.
    pub(in crate::render) crowds: Vec<(UVec2, Vec<u32>)>,
    /// The least depth that counts, if tiles share lists that the device is to narrow.
    pub(in crate::render) narrowing: Option<f32>,
}

#[derive(Clone, Copy)]
pub(in crate::render) struct Binner<'a, C, const N: usize> {
    pub(in crate::render) contest: C,
    pub(in crate::render) strokes: &'a [Stroke],
    pub(in crate::render) view: View,
    /// Where the samples lie in a pixel, from 0 to 1.
    pub(in crate::render) samples: &'a [Vec2],
    /// Heat from strokes wider than this, in world units, needs one sample a pixel.
    pub(in crate::render) smooth_radius: f32,
    /// At this depth, in world units, there is nothing but lava.
    pub(in crate::render) lake_depth: f32,
    /// Squares this wide are not split further, if their lists are short enough for the device to narrow.
    pub(in crate::render) binned_side: u32,
}

/// A square of the quadtree, with the strokes that can win in it.
#[derive(Default)]
pub(super) struct Square {
    pub(super) corner: UVec2,
    pub(super) side: u32,
    pub(super) strokes: Vec<u32>,
    class: Class,
}

/// Memory that one walk of the tree uses again and again.
#[derive(Default)]
struct Scratch<const N: usize> {
    bounds: Vec<Bounds<N>>,
    spare: Vec<[Square; 4]>,
}

impl<C: Contest<N>, const N: usize> Binner<'_, C, N> {
    pub(in crate::render) fn bin(&self) -> Bins {
        let side = self.view.size.max_element().next_power_of_two().max(2 * self.binned_side);
        let mut squares = vec![Square { side, strokes: (0..self.strokes.len() as u32).collect(), ..Square::default() }];
        while squares[0].side > TASK {
            let quarters =
                squares.into_par_iter().flat_map_iter(|square| self.quarters(&square, &mut Scratch::default()));
            squares = quarters.filter(|quarter| self.shows(quarter.corner)).collect();
        }
        let empty = || Bins {
            view: self.view,
            tiles: Default::default(),
            lists: Vec::new(),
            crowds: Vec::new(),
            narrowing: None,
        };
        let parts = squares.into_par_iter().map_init(Scratch::default, |scratch, square| {
            let mut bins = empty();
            self.split(&square, scratch, &mut bins);
            bins
        });
        let mut bins = parts.collect::<Vec<_>>().into_iter().fold(empty(), Bins::append);
        // In rows, a CPU that draws them can prefetch.
        bins.tiles.iter_mut().for_each(|tiles| tiles.sort_by_key(|tile| tile.corner));
        // Shaders read one entry even of an empty list, which is harmless as long as there is one.
        bins.lists.resize((bins.lists.len() + 1).next_multiple_of(4), 0);
        bins
    }

    /// One pixel past an odd edge counts, since shaders take gradients across pairs.
    fn shows(&self, corner: UVec2) -> bool {
        corner.cmplt(self.view.size + (self.view.size & 1)).all()
    }

    /// Adds the tiles of each quarter.
    fn split(&self, square: &Square, scratch: &mut Scratch<N>, bins: &mut Bins) {
        let mut quarters = self.quarters(square, scratch);
        for quarter in quarters.iter_mut().filter(|quarter| self.shows(quarter.corner)) {
            self.sharpen(quarter, scratch);
            let count = quarter.strokes.len();
            let is_left_to_device = quarter.side <= self.binned_side && count <= LONGEST_NARROWED as usize;
            if quarter.side == TILE || is_left_to_device || count == 0 {
                self.add_tiles(quarter, scratch, bins);
            } else {
                self.split(quarter, scratch, bins);
            }
        }
        scratch.spare.push(quarters);
    }

    /// Its middle and half its size, in world units.
    fn in_world(&self, square: &Square) -> (Vec2, Vec2) {
        let half = square.side as f32 / 2.0;
        (((self.view.origin + square.corner).as_vec2() + half) * self.view.pixel, half * self.view.pixel)
    }

    /// Splits a square, and gives each quarter the strokes that pass the quick test there.
    fn quarters(&self, square: &Square, scratch: &mut Scratch<N>) -> [Square; 4] {
        let (middle, half_size) = self.in_world(square);
        let centers = Points::around(middle, half_size / 2.0);
        let mut floors = self.contest.floors().map(Vec4::splat);
        let bound = |index: u32, floors: &mut [Vec4; N]| {
            let bounds = bounds::in_boxes(self.contest, &self.strokes[index as usize], centers, half_size / 2.0);
            *floors = std::array::from_fn(|field| floors[field].max(bounds.low[field]));
            bounds
        };
        if square.strokes.len() > BATCH {
            // A sample from all of the list raises the floors for the early batches.
            square
                .strokes
                .iter()
                .step_by(square.strokes.len().isqrt() / 4)
                .for_each(|&index| _ = bound(index, &mut floors));
        }

        let mut quarters = scratch.spare.pop().unwrap_or_default();
        let (mut counts, mut fine, mut wet) = ([0; 4], 0, 0);
        let (smooth_radius, shore) = (Vec4::splat(self.smooth_radius), Vec4::splat(-0.51 * self.view.pixel.x));
        for batch in square.strokes.chunks(BATCH) {
            scratch.bounds.clear();
            scratch.bounds.extend(batch.iter().map(|&index| bound(index, &mut floors)));
            quarters.iter_mut().zip(counts).for_each(|(quarter, count)| quarter.strokes.resize(count + batch.len(), 0));
            for (&index, bounds) in batch.iter().zip(&scratch.bounds) {
                let wins: [u32; N] = std::array::from_fn(|field| bounds.high[field].cmpge(floors[field]).bitmask());
                let wins_any = wins.iter().fold(0, |all, wins| all | wins);
                fine |= wins[0] & bounds.narrowest.cmplt(smooth_radius).bitmask();
                wet |= wins_any & bounds.deepest.cmpgt(shore).bitmask();
                // Written either way and kept by the count, since a branch here could not be predicted.
                for (lane, (quarter, count)) in quarters.iter_mut().zip(&mut counts).enumerate() {
                    quarter.strokes[*count] = index;
                    *count += (wins_any >> lane & 1) as usize;
                }
            }
        }
        let lake = C::depth(floors).cmpge(Vec4::splat(self.lake_depth)).bitmask();
        for (lane, quarter) in (0..).zip(&mut quarters) {
            quarter.strokes.truncate(counts[lane as usize]);
            quarter.side = square.side / 2;
            quarter.corner = square.corner + UVec2::new(lane % 2, lane / 2) * quarter.side;
            quarter.class = match [fine, lake, wet].map(|lanes| lanes >> lane & 1) {
                [1, ..] => Class::Fine,
                [_, 1, _] => Class::Lake,
                [.., 1] => Class::Wet,
                _ if quarter.strokes.is_empty() => Class::Bare,
                _ => Class::Dry,
            };
        }
        quarters
    }

    /// Drops the strokes that fail the sharp test.
    fn sharpen(&self, square: &mut Square, scratch: &mut Scratch<N>) {
        if !(2..=LONGEST_SHARPENED).contains(&square.strokes.len()) {
            return;
        }
        let ((middle, half_size), floors) = (self.in_world(square), self.contest.floors());
        let at_corners =
            |&index: &u32| bounds::at_corners(self.contest, &self.strokes[index as usize], middle, half_size);
        scratch.bounds.clear();
        scratch.bounds.extend(square.strokes.iter().map(at_corners));
        let mut kept = 0;
        for (place, own) in scratch.bounds.iter().enumerate() {
            let can_win = |field: usize| {
                let is_under = |floor: Vec4| own.high[field].cmplt(floor).all();
                !scratch
                    .bounds
                    .iter()
                    .fold(is_under(Vec4::splat(floors[field])), |is, other| is | is_under(other.low[field]))
            };
            square.strokes[kept] = square.strokes[place];
            kept += usize::from((0..N).any(can_win));
        }
        square.strokes.truncate(kept);
    }

    /// They all share its list.
    fn add_tiles(&self, square: &Square, scratch: &mut Scratch<N>, bins: &mut Bins) {
        let first = bins.lists.len() as u32;
        let (count, stride) = if square.strokes.len() <= MAX_LIST {
            bins.lists.extend_from_slice(&square.strokes);
            (square.strokes.len() as u32, 0)
        } else {
            let mut blocks = crowded::Blocks::default();
            self.for_each_pixel(square, scratch, &mut |pixel, strokes| {
                let place = (self.view.origin + pixel).as_vec2();
                let at = |sample: Vec2| (place + sample) * self.view.pixel;
                blocks.add_winners(pixel, self.contest, self.strokes, strokes, self.samples, at);
            });
            bins.crowds.push((square.corner, square.strokes.clone()));
            let length = blocks.append_to(&mut bins.lists);
            (length, length)
        };
        let class = if is_sorted(self.view.size) { square.class } else { Class::Fine };
        for y in (0..square.side).step_by(TILE as usize) {
            let corners = (0..square.side).step_by(TILE as usize).map(|x| square.corner + UVec2::new(x, y));
            let tile = |corner: UVec2| Tile { corner: corner.x | corner.y << 16, first, count, stride };
            bins.tiles[class as usize].extend(corners.filter(|&corner| self.shows(corner)).map(tile));
        }
    }

    /// Visits each pixel of a square, with the strokes that can win in it.
    fn for_each_pixel(&self, square: &Square, scratch: &mut Scratch<N>, visit: &mut impl FnMut(UVec2, &[u32])) {
        if square.side == 1 {
            return visit(square.corner, &square.strokes);
        }
        let quarters = self.quarters(square, scratch);
        for quarter in quarters.iter().filter(|quarter| self.shows(quarter.corner)) {
            self.for_each_pixel(quarter, scratch, visit);
        }
        scratch.spare.push(quarters);
    }
}

impl Bins {
    fn append(mut self, other: Self) -> Self {
        let shift = self.lists.len() as u32;
        for (own, added) in self.tiles.iter_mut().zip(other.tiles) {
            own.extend(added.into_iter().map(|tile| Tile { first: tile.first + shift, ..tile }));
        }
        self.lists.extend(other.lists);
        self.crowds.extend(other.crowds);
        self
    }
}
