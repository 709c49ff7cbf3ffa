//! The floor that rooms grow on, from each kind of outline.

use glam::{DVec2, IVec2, UVec2, Vec2Swizzles};
use image::GrayAlphaImage;

use super::params::{MAX_GRID_SIDE, Outline, PlanParams};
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
/// The least light that counts as floor, of the picture's range.
/// Over a half, so that a hairline split between two pixels is wall.
const FLOOR_LIGHT: f32 = 0.62;

pub(super) struct Floor {
    /// [`FREE`] or [`NONE`].
    pub(super) cells: Grid,
    pub(super) specks: usize,
}

impl Floor {
    /// `picture` is that of the outline, at [`MAX_GRID_SIDE`] at most.
    pub(super) fn new(params: &PlanParams, picture: Option<&GrayAlphaImage>, extent: DVec2, seed: u64) -> Self {
        let given = params.grid.0.map(|size| UVec2::from(size.0).as_ivec2());
        let size = given.unwrap_or_else(|| automatic_size(params.rooms.to_list().len(), extent));
        let mut floor = Self::without_specks(match picture {
            Some(picture) => floor_of_picture(picture),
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

/// The cells that its edges pass through are floor too, so that a thin part stays joined.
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

fn floor_of_picture(picture: &GrayAlphaImage) -> Grid<bool> {
    let size = UVec2::from(picture.dimensions()).as_ivec2();
    let pixels = Grid::from_fn(size, |at| picture[at.as_uvec2().into()].0);
    let is_opaque = |pixel: [u8; 2]| pixel[1] >= 128;
    let lights = || pixels.cells.iter().filter(|&&pixel| is_opaque(pixel)).map(|pixel| f32::from(pixel[0]));
    let (darkest, lightest) = (lights().fold(127.0, f32::min), lights().fold(0.0, f32::max));
    // With little contrast, the picture is one tone and noise.
    let threshold = if lightest - darkest < 48.0 { 128.0 } else { darkest + FLOOR_LIGHT * (lightest - darkest) };
    let light = pixels.map(|pixel| is_opaque(pixel) && f32::from(pixel[0]) >= threshold);

    if pixels.cells.iter().all(|&pixel| is_opaque(pixel)) {
        return enclosed(&light).unwrap_or(light);
    }
    // Lines on a clear canvas have no light of their own. They are read as if on white.
    let has_floor = light.cells.contains(&true);
    enclosed(&pixels.map(|pixel| !is_opaque(pixel))).filter(|_| !has_floor).unwrap_or(light)
}

/// The light that does not touch the border, if there is more of it than dust.
fn enclosed(light: &Grid<bool>) -> Option<Grid<bool>> {
    let size = light.size();
    let mut labels = light.map(|is_light| if is_light { FREE } else { NONE });
    let touches_border = |piece: &Vec<IVec2>| piece.iter().any(|&cell| cell.min(size - 1 - cell).min_element() == 0);
    let (outside, inside): (Vec<_>, Vec<_>) = labels.pieces().partition(touches_border);
    outside.iter().for_each(|piece| labels.paint(piece, NONE));
    let dust = (light.cells.len() / 2000).max(3);
    inside.iter().any(|piece| piece.len() > dust).then(|| labels.map(|label| label == FREE))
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
