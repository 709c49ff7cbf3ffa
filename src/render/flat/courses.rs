//! Shares the ground out among the rivers, on a grid of squares, as `flow.wgsl` reads it. Lengths are in cell widths.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::rivers::{self, Bearing, River};
use crate::{
    color::byte,
    render::drainage,
    scene::LavaScene,
    shaders::lib::lava::flow::{
        ALONG_RANGE, FARTHEST_RIVAL, HIGHEST_RANK, LANE_WIDTH, LANES, NARROWEST_FLOOD, RIVALS, UPSTREAM, WIDEST_FLOOD,
    },
};

const _: () = assert!(drainage::LONGEST + 2.0 * UPSTREAM < ALONG_RANGE);

/// A square's side, unless there would then be more than the most squares.
const SQUARE_SIDE: f32 = 0.1;
const MOST_SQUARES: f32 = 100_000.0;
/// There are this many squares for each river at least, or the least rivers are left out.
const SQUARES_PER_RIVER: usize = 24;
/// How far the grid runs past a picture that does not tile.
const MARGIN: f32 = 2.0;
/// A lone source wells up within this share of the picture's shorter side.
const VENT_RADIUS: f32 = 0.42;

/// A tile's sources are this much weaker, or they would show where it repeats.
const VENT_ON_TILE: f32 = 0.6;
/// A square's rivals are chosen from this many, which it shares with a block about this many squares wide.
const CANDIDATES: usize = 7;
const BLOCK: u32 = 3;

const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) corner: Vec2,
    /// The size of one square, and how many there are.
    pub(super) square: Vec2,
    pub(super) count: UVec2,
    wraps: bool,
}

/// Each innermost array of four runs over the [`CORNERS`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Square {
    /// For each rival, how much farther it is than the nearest. The bytes' lowest bits spell its rank.
    distances: [[u8; 4]; RIVALS as usize],
    courses: [Course; RIVALS as usize],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Course {
    coordinates: [[u16; 2]; 4],
    /// The heading's x and y, the vigor, and how near a vent is.
    traits: [[u8; 4]; 4],
}

/// A river that may flow in a square.
#[derive(Clone, Copy)]
struct Rival {
    river: usize,
    /// Where the square is. On a tile, this is the copy of it that the river is near.
    square: IVec2,
    /// The river's distance less what its rank gains it, before the melt and after it.
    remoteness: Vec2,
}

impl Rival {
    fn new(grid: Grid, rivers: &[River], river: usize, square: IVec2) -> Self {
        let gained = Vec2::new(NARROWEST_FLOOD, WIDEST_FLOOD) * rivers[river].rank;
        Self { river, square, remoteness: rivers[river].distance(grid.middle(square)) - gained }
    }
}

impl Grid {
    fn new(size: Vec2, wraps: bool) -> Self {
        let margin = if wraps { 0.0 } else { MARGIN };
        let size = size + 2.0 * margin;
        let count = (size / SQUARE_SIDE.max((size.element_product() / MOST_SQUARES).sqrt())).ceil();
        Self { corner: Vec2::splat(-margin), square: size / count, count: count.as_uvec2(), wraps }
    }

    /// The same ground, in blocks.
    fn coarser(self) -> Self {
        let count = self.count.map(|count| count.div_ceil(BLOCK));
        Self { square: self.square * self.count.as_vec2() / count.as_vec2(), count, ..self }
    }

    fn index(self, square: IVec2) -> Option<usize> {
        let within = square.rem_euclid(self.count.as_ivec2());
        (self.wraps || within == square).then_some((within.y * self.count.x as i32 + within.x) as usize)
    }

    fn place(self, corner: IVec2) -> Vec2 {
        self.corner + corner.as_vec2() * self.square
    }

    fn middle(self, square: IVec2) -> Vec2 {
        self.place(square) + self.square / 2.0
    }

    /// Unless it wraps, this is one of its own.
    fn nearest_square(self, place: Vec2) -> IVec2 {
        let square = ((place - self.corner) / self.square).floor().as_ivec2();
        if self.wraps { square } else { square.clamp(IVec2::ZERO, self.count.as_ivec2() - 1) }
    }

    fn distance(self, from: Vec2, to: Vec2) -> f32 {
        let (offset, size) = (to - from, self.square * self.count.as_vec2());
        offset.distance(if self.wraps { (offset / size).round() * size } else { Vec2::ZERO })
    }
}

/// The squares are in rows.
pub(super) fn courses(LavaScene { settings, model: lava, extent }: &LavaScene) -> (Grid, Vec<Square>) {
    let in_cells = |position: DVec2| (position / lava.feature_scale).as_vec2();
    let grid = Grid::new(in_cells(*extent), settings.lava.tile);
    let mut rivers = rivers::rivers(lava, *extent);
    rivers.truncate((grid.count.element_product() as usize).div_ceil(SQUARES_PER_RIVER));

    let sources: Vec<_> = lava.sources.iter().map(|source| in_cells(lava.graph.position(source.0))).collect();
    let vent_radius = VENT_RADIUS / lava.feature_scale as f32 / (sources.len().max(1) as f32).cbrt();
    let strength = if grid.wraps { VENT_ON_TILE } else { 1.0 };
    let (blocks, count) = (grid.coarser(), grid.count.as_ivec2());
    let candidates = candidates(blocks, &rivers);
    let square = |number: i32| {
        let square = IVec2::new(number % count.x, number / count.x);
        let block = blocks.index(blocks.nearest_square(grid.middle(square))).expect("they cover the same ground");
        let here = |of_block: &Rival| {
            let copy = of_block.square.div_euclid(blocks.count.as_ivec2());
            Rival::new(grid, &rivers, of_block.river, square + copy * count)
        };
        let rivals = closest_to_winning(candidates[block].iter().map(here).collect());
        let vents = CORNERS.map(|corner| {
            let distances = sources.iter().map(|&source| grid.distance(source, grid.place(rivals[0].square + corner)));
            strength * (1.0 - distances.fold(vent_radius, f32::min) / vent_radius)
        });
        Square::new(grid, &rivers, &rivals, vents)
    };
    (grid, (0..count.element_product()).into_par_iter().map(square).collect())
}

/// For each square, the least remote rivers, in order. Each river spreads from its path for as long as it is among them.
fn candidates(grid: Grid, rivers: &[River]) -> Vec<Vec<Rival>> {
    let mut lists = vec![Vec::<Rival>::new(); grid.count.element_product() as usize];
    let mut weighed = vec![Vec::new(); lists.len()];
    let paths = rivers.iter().enumerate().flat_map(|(index, river)| river.places().map(move |place| (index, place)));
    let mut offers: VecDeque<_> = paths.map(|(river, place)| (river, grid.nearest_square(place))).collect();
    while let Some((river, square)) = offers.pop_front() {
        // A list only gets better, so an offer that it has once weighed would fare no better again.
        let Some(index) = grid.index(square).filter(|&index| !weighed[index].contains(&(river, square))) else {
            continue;
        };
        weighed[index].push((river, square));
        let (list, offer) = (&mut lists[index], Rival::new(grid, rivers, river, square));
        let place = list.partition_point(|rival| rival.remoteness.element_sum() <= offer.remoteness.element_sum());
        if place < CANDIDATES {
            list.truncate(CANDIDATES - 1);
            list.insert(place, offer);
            offers.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| (river, square + step)));
        }
    }
    lists
}

/// Those that come closest to winning the square, at the start, the middle or the end of the melt.
fn closest_to_winning(mut candidates: Vec<Rival>) -> Vec<Rival> {
    let stages = |rival: &Rival| rival.remoteness.extend(rival.remoteness.element_sum() / 2.0);
    let best = candidates.iter().map(stages).fold(Vec3::INFINITY, Vec3::min);
    let shortfall = |rival: &Rival| (stages(rival) - best).min_element();
    candidates.sort_by(|a, b| shortfall(a).total_cmp(&shortfall(b)));
    candidates.truncate(RIVALS as usize);
    candidates
}

impl Square {
    fn new(grid: Grid, rivers: &[River], rivals: &[Rival], vents: [f32; 4]) -> Self {
        let corners = |rival: &Rival| CORNERS.map(|corner| grid.place(rival.square + corner));
        let distances: Vec<_> =
            rivals.iter().map(|rival| corners(rival).map(|place| rivers[rival.river].distance(place))).collect();
        let nearest = [0, 1, 2, 3].map(|corner| distances.iter().map(|own| own[corner]).fold(f32::MAX, f32::min));
        // A slot with no rival is far off, and of the lowest rank.
        let mut square = Self { distances: [[u8::MAX - 1; 4]; RIVALS as usize], ..Self::zeroed() };
        for (slot, (rival, distances)) in rivals.iter().zip(distances).enumerate() {
            let river = &rivers[rival.river];
            let rank = (river.rank * HIGHEST_RANK).round() as u8;
            let lane = (rival.river % LANES as usize) as f32 + 0.5;
            for (corner, place) in corners(rival).into_iter().enumerate() {
                let farther = byte((distances[corner] - nearest[corner]) / FARTHEST_RIVAL);
                square.distances[slot][corner] = farther & !1 | rank >> corner & 1;
                let Bearing { coordinates, heading, vigor } = river.bearing(place);
                let shares =
                    [(coordinates.x + UPSTREAM) / ALONG_RANGE, (coordinates.y / LANE_WIDTH + lane) / LANES as f32];
                let (course, heading) = (&mut square.courses[slot], 0.5 + 0.5 * heading);
                course.coordinates[corner] = shares.map(|share| (share * f32::from(u16::MAX)).round() as u16);
                course.traits[corner] = [heading.x, heading.y, vigor, vents[corner]].map(byte);
            }
        }
        square
    }
}
