//! The floor that rooms grow on, from each kind of outline.

use glam::{DVec2, IVec2, UVec2, Vec2Swizzles};
use image::GrayAlphaImage;

use super::{
    params::{MAX_GRID_SIDE, Outline, PlanParams},
    picture,
};
use crate::{
    grid::{self, Grid, Label, NONE, places},
    random::{Purpose, Stream},
};

/// The label of floor that no room has yet.
pub(crate) const FREE: Label = -2;
/// An automatic grid has about this many cells for each room, and for no fewer than this many rooms.
const CELLS_PER_ROOM: f64 = 96.0;
const FEWEST_ROOMS: usize = 6;
/// A piece of floor is a speck if the largest is this many times its size.
const SPECK_RATIO: usize = 300;

pub(super) struct Floor {
    /// [`FREE`] or [`NONE`].
    pub(super) cells: Grid,
    pub(super) specks: usize,
}

impl Floor {
    /// `picture` is that of the outline, at [`MAX_GRID_SIDE`] at most.
    pub(super) fn new(
        params: &PlanParams,
        picture: Option<&GrayAlphaImage>,
        extent: DVec2,
        seed: u64,
        notes: &mut Vec<String>,
    ) -> Self {
        let given = params.grid.0.map(|size| UVec2::from(size.0).as_ivec2());
        let size = given.unwrap_or_else(|| automatic_size(params.rooms.to_list().len(), extent));
        let buildings = |floor: &Grid<bool>| Self::without_specks(floor.clone()).cells.pieces().count();
        let mut floor = Self::without_specks(match picture {
            Some(picture) => picture::floor(picture, params, buildings, notes),
            None if !params.polygon.is_empty() => polygon(params, size),
            None if params.outline == Outline::Random => random_rectangles(size, seed),
            None => Grid::filled(size, true),
        });
        if let (Some(_), Some(size)) = (picture, given) {
            let resampled = Self::without_specks(resampled(&floor.cells, size));
            floor = Self { specks: floor.specks + resampled.specks, ..resampled };
        }
        floor
    }

    /// A thread a cell or two wide, such as the fringe outside an antialiased wall, is a speck too.
    fn without_specks(is_floor: Grid<bool>) -> Self {
        let mut cells = is_floor.map(|is_floor| if is_floor { FREE } else { NONE });
        let clearance = cells.clearance(FREE);
        let body = |piece: &[IVec2]| piece.iter().filter(|&&cell| clearance[cell] > 1).count();
        let mut pieces: Vec<(usize, Vec<IVec2>)> = cells.pieces().map(|piece| (body(&piece), piece)).collect();
        let largest = pieces.iter().map(|piece| piece.0).max().unwrap_or(0);
        pieces.retain(|piece| piece.0 * SPECK_RATIO < largest);
        pieces.iter().for_each(|(_, piece)| cells.paint(piece, NONE));
        Self { cells, specks: pieces.len() }
    }
}

pub(super) fn free_cells(floor: &Grid) -> usize {
    floor.cells.iter().filter(|&&label| label == FREE).count()
}

fn automatic_size(rooms: usize, extent: DVec2) -> IVec2 {
    let proportions = extent.min(DVec2::splat(3.0));
    let scale = (rooms.max(FEWEST_ROOMS) as f64 * CELLS_PER_ROOM / proportions.element_product()).sqrt();
    (proportions * scale).round().as_ivec2().min(IVec2::splat(MAX_GRID_SIDE as i32))
}

/// The cells that its slanted edges pass through are floor too, so that a thin part stays joined.
fn polygon(params: &PlanParams, size: IVec2) -> Grid<bool> {
    let corners: Vec<DVec2> = params.polygon.iter().map(|point| point.in_world(size.as_dvec2())).collect();
    let mut inside = grid::fill(size, [&corners]);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [from, to] = [from, to].map(|corner| corner.as_ivec2().min(size - 1));
        if from.x != to.x && from.y != to.y {
            grid::line(from, to).for_each(|cell| inside[cell] = true);
        }
    }
    inside
}

/// A bar the length of the grid, and wings that cross it. Edges snap to a coarse module, so that none is a near miss.
fn random_rectangles(size: IVec2, seed: u64) -> Grid<bool> {
    const MODULES: IVec2 = IVec2::new(7, 5);
    let mut random = Stream::new(seed, Purpose::Outline);
    let mut span = |whole: i32, lengths: [i32; 2]| {
        let length = lengths[0] + random.below((lengths[1] - lengths[0] + 1) as usize) as i32;
        let start = random.below((whole - length + 1) as usize) as i32;
        start..start + length
    };
    let mut blocks = vec![[0..MODULES.x, span(MODULES.y, [3, 3])], [span(MODULES.x, [3, 4]), 0..MODULES.y]];
    blocks.push([span(MODULES.x, [2, 3]), span(MODULES.y, [4, 4])]);
    Grid::from_fn(size, |cell| {
        let (cell, size) = if size.x >= size.y { (cell, size) } else { (cell.yx(), size.yx()) };
        let module = cell * MODULES / size;
        blocks.iter().any(|[along, across]| along.contains(&module.x) && across.contains(&module.y))
    })
}

/// Fitted within `most` cells. Buildings stay apart, even where the wall between them is thinner than a cell.
fn resampled(floor: &Grid, most: IVec2) -> Grid<bool> {
    let mut buildings = floor.clone();
    (0..).zip(floor.pieces()).for_each(|(number, piece)| buildings.paint(&piece, number));
    let from = floor.size().as_dvec2();
    let size = (from * (most.as_dvec2() / from).min_element()).round().as_ivec2().max(IVec2::ONE);
    let sampled = Grid::from_fn(size, |cell| buildings[((cell.as_dvec2() + 0.5) * from / size.as_dvec2()).as_ivec2()]);
    let mut is_floor = sampled.map(|building| building != NONE);
    for cell in places(size) {
        is_floor[cell] &=
            [IVec2::X, IVec2::Y].iter().all(|&way| [NONE, sampled[cell]].contains(&sampled.label(cell + way)));
    }
    is_floor
}
