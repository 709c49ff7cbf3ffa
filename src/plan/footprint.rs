//! What the outer wall of a drawing holds, though doorways pierce it and lettering and dimension lines stand round it.
//!
//! Distances are in king's moves, so square corners stay square.

use glam::IVec2;

use crate::grid::{self, Grid, NONE, SIDES, places, span};

/// As shares of the drawing's longer side: the widest gap that is a doorway, the thickest wall, the narrowest part of a
/// building, and the widest stroke that may be left out as a mere line.
const WIDEST_DOORWAY: f64 = 0.2;
const THICKEST_WALL: f64 = 0.06;
const NARROWEST_WING: f64 = 0.05;
const WIDEST_LINE: f64 = 0.01;
/// Paper between two lines is the inside of a wall or a window if it is no wider than this share of the drawing, and
/// this many times as long. One that spans this much of the drawing both ways may be the sheet's border.
const WIDEST_SLIT: f64 = 0.03;
const SLIT_LENGTH: i32 = 4;
const BORDER_SPAN: f64 = 0.95;
/// A room is this many times as wide as its doorway, over at least this share of the drawing.
const ROOM_WIDTH: f64 = 1.5;
const ROOM_SHARE: f64 = 0.002;
/// What is smaller than the largest building by this factor is a legend or a compass.
const LEGEND_RATIO: usize = 20;
/// A wall has ink along at least this share of its length.
const WALLED: f64 = 0.5;
/// A plain outline holds at least this share of the paper just inside the outer wall.
const HELD: f64 = 0.85;

pub(super) struct Footprint {
    pub(super) floor: Grid<bool>,
    /// The floor's cells along the outer wall that have no ink.
    skirting: Vec<IVec2>,
    /// That of the outer wall.
    pub(super) thickness: usize,
    /// Whether it has windows, or walls of two lines.
    pub(super) has_slits: bool,
}

impl Footprint {
    /// The outside reaches wherever `open` joins the border. None if no wall of `ink` has a floor within it.
    pub(super) fn find(open: &Grid<bool>, ink: &Grid<bool>) -> Option<Self> {
        let [low, high] = grid::bounds(places(open.size()).filter(|&at| !open[at]));
        if low.x > high.x {
            return None;
        }
        let side = f64::from((high - low + 1).max_element());
        // With this margin the outside runs all the way round, even for what no doorway admits.
        let margin = (WIDEST_DOORWAY * side / 2.0) as i32 + 2;
        let (corner, size) = (low - margin, high - low + 1 + 2 * margin);
        let strokes = Grid::from_fn(size, |at| open.get(at + corner) == Some(false));
        let mut ink = Grid::from_fn(size, |at| ink.get(at + corner) == Some(true));

        let whole = buildings(&strokes, side);
        let slits = slits(&strokes, side);
        let is_border = |slit: &&Vec<IVec2>| span(slit).as_dvec2().cmpgt(BORDER_SPAN * (high - low).as_dvec2()).all();
        let (borders, others): (Vec<_>, Vec<_>) = slits.iter().partition(is_border);
        let (mut solid, is_all_ink) = (strokes.clone(), ink == strokes);
        let rounds = [Some(others), Some(borders).filter(|borders| !borders.is_empty())];
        let by_walls = rounds.into_iter().flatten().find_map(|slits| {
            slits.into_iter().flatten().for_each(|&at| (solid[at], ink[at]) = (true, true));
            let by_walls = without_lines(&solid, side).map(|walls| buildings(&walls, side));
            by_walls.filter(|by_walls| 4 * by_walls.area() > whole.area())
        });
        let buildings = by_walls.unwrap_or(whole);

        let depths = buildings.labeled().clearance(0);
        let wall = wall_thickness(&depths, &ink, (THICKEST_WALL * side) as usize + 1)?;
        // A wall that is cut out of a clear canvas need not be drawn.
        if wall == 0 && is_all_ink {
            return None;
        }
        let skirting = places(size).filter(|&at| depths[at] == wall + 2 && !ink[at]).map(|at| at + corner).collect();
        let floor = Grid::from_fn(open.size(), |at| depths.get(at - corner).is_some_and(|depth| depth > wall));
        Some(Self { floor, skirting, thickness: wall.into(), has_slits: !slits.is_empty() })
    }

    /// Whether `enclosed` has the rooms along the outer wall, which it lacks if a doorway lets the outside in.
    pub(super) fn is_held_by(&self, enclosed: Option<&Grid<bool>>) -> bool {
        let held = self.skirting.iter().filter(|&&at| enclosed.and_then(|floor| floor.get(at)) == Some(true));
        held.count() as f64 >= HELD * self.skirting.len() as f64
    }
}

/// The long, narrow pieces of paper that strokes enclose.
fn slits(strokes: &Grid<bool>, side: f64) -> Vec<Vec<IVec2>> {
    let room = distances_to(strokes);
    let is_slit = |piece: &Vec<IVec2>| {
        let width = 2 * piece.iter().map(|&at| i32::from(room[at])).fold(0, i32::max);
        f64::from(width) <= WIDEST_SLIT * side && span(piece).max_element() >= SLIT_LENGTH * width
    };
    strokes.map(|is_stroke| !is_stroke).labeled().pieces().filter(is_slit).collect()
}

/// The strokes and all that they hold, once the doorways are shut.
fn buildings(strokes: &Grid<bool>, side: f64) -> Grid<bool> {
    let room = distances_to(strokes);
    let passage = widest_passages(&room);
    let widest = (WIDEST_DOORWAY * side / 2.0) as usize;
    let mut behind = vec![0; widest + 1];
    for (&room, &passage) in room.cells.iter().zip(&passage.cells) {
        if usize::from(passage) <= widest && f64::from(room) > ROOM_WIDTH * f64::from(passage) {
            behind[usize::from(passage)] += 1;
        }
    }
    let doorway = behind.iter().rposition(|&cells| f64::from(cells) > ROOM_SHARE * side * side).unwrap_or(0) as u16;
    let held = distances_to(&passage.map(|passage| passage > doorway)).map(|distance| distance > doorway);

    let mut labels = opened(&held, (NARROWEST_WING * side / 2.0) as u16).labeled();
    let pieces: Vec<Vec<IVec2>> = labels.pieces().collect();
    let largest = pieces.iter().map(Vec::len).fold(0, usize::max);
    pieces.iter().filter(|piece| piece.len() * LEGEND_RATIO < largest).for_each(|piece| labels.paint(piece, NONE));
    labels.map(|label| label != NONE)
}

/// For each cell, the `room` at the narrowest place on the roomiest way to it from the top left corner.
fn widest_passages(room: &Grid<u16>) -> Grid<u16> {
    let (mut passages, start) = (room.map(|_| 0), room[IVec2::ZERO]);
    let mut waiting = vec![Vec::new(); usize::from(start) + 1];
    waiting[usize::from(start)].push(IVec2::ZERO);
    for passage in (1..=start).rev() {
        while let Some(cell) = waiting[usize::from(passage)].pop() {
            for next in SIDES.map(|side| cell + side) {
                if passages.get(next) == Some(0) && room[next] > 0 {
                    passages[next] = room[next].min(passage);
                    waiting[usize::from(passages[next])].push(next);
                }
            }
        }
    }
    passages
}

/// The walls alone, if they are bolder than other strokes can be.
fn without_lines(strokes: &Grid<bool>, side: f64) -> Option<Grid<bool>> {
    let mut depths: Vec<u16> = strokes.labeled().clearance(0).cells.into_iter().filter(|&depth| depth > 0).collect();
    // In a wall, a tenth of the ink is nearly half its thickness deep.
    let rank = depths.len() * 9 / 10;
    let radius = (*depths.select_nth_unstable(rank).1 / 2).min((WIDEST_LINE * side / 2.0) as u16);
    (radius > 0).then(|| opened(strokes, radius))
}

/// How many rings of cells, from the outside in, are mostly ink. None if they all are, up to `most`.
fn wall_thickness(depths: &Grid<u16>, ink: &Grid<bool>, most: usize) -> Option<u16> {
    let mut rings = vec![(0.0, 0.0); most + 2];
    for (&depth, &is_ink) in depths.cells.iter().zip(&ink.cells) {
        if let Some((inked, all)) = rings.get_mut(usize::from(depth)) {
            (*inked, *all) = (*inked + f64::from(is_ink), *all + 1.0);
        }
    }
    rings[1..].iter().position(|&(inked, all)| inked < WALLED * all).map(|rings| rings as u16)
}

/// Without the parts that are no wider than twice `radius`.
fn opened(shape: &Grid<bool>, radius: u16) -> Grid<bool> {
    distances_to(&shape.labeled().clearance(0).map(|depth| depth > radius)).map(|distance| distance <= radius)
}

fn distances_to(marks: &Grid<bool>) -> Grid<u16> {
    marks.map(|is_marked| if is_marked { NONE } else { 0 }).steps_from_others(0, u16::MAX)
}
