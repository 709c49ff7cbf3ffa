//! The floor in a picture of an outline, in which light is floor and dark is wall.
//!
//! A plain outline is read as it is: each enclosed light piece is a building. An architect's drawing has doorways, inner
//! walls and lettering, so there the floor is all that its outer wall holds, which `footprint` finds.

use glam::{IVec2, UVec2};
use image::GrayAlphaImage;

use super::{
    footprint::Footprint,
    params::{OutlineWalls, PlanParams},
    squaring::{Squared, squared},
};
use crate::grid::{Grid, NONE, SIDES, places, span};

/// The least light that counts as floor, of the picture's range.
/// Over a half, so that a hairline split between two pixels is wall.
const FLOOR_LIGHT: f32 = 0.62;
/// A picture with less range is all one shade.
const LEAST_RANGE: u8 = 48;
/// Across a drawn edge the light changes by more than the range over this, and along a shadow's by less.
const EDGE_PARTS: u8 = 8;
/// The light is uneven if more than this share of what divides light from dark is no drawn edge.
const SOFT_SHARE: f64 = 0.1;
/// The paper's shade is measured in this many blocks along the picture.
const PAPER_BLOCKS: i32 = 24;
/// Light that is nowhere wider than the picture over this is lines, not floor.
const LINE_PARTS: i32 = 50;
/// A nick in a wall is no deeper than the wall is thick, or than the picture over this.
const NICK_PARTS: usize = 100;
/// A letter is at least this many pixels long, and at most the picture over this.
const LEAST_LETTER: i32 = 5;
const LETTER_PARTS: i32 = 20;
/// It fills less of its box than a pillar does.
const LETTER_FILL: f64 = 0.65;
/// So many make a word or two.
const LETTERS: usize = 6;

/// `buildings` counts those of a floor that are more than specks.
pub(super) fn floor(
    picture: &GrayAlphaImage,
    params: &PlanParams,
    buildings: impl Fn(&Grid<bool>) -> usize,
    notes: &mut Vec<String>,
) -> Grid<bool> {
    let size = UVec2::from(picture.dimensions()).as_ivec2();
    let opaque = Grid::from_fn(size, |at| picture[at.as_uvec2().into()][1] >= 128);
    let light = light(&Grid::from_fn(size, |at| picture[at.as_uvec2().into()][0]), &opaque, params, notes);

    // Lines on a clear canvas have no light of their own. They are read as if on white.
    let is_cut_out = opaque.cells.contains(&false) && light.cells.contains(&true);
    let paper = if opaque.cells.contains(&false) && !is_cut_out { opaque.map(|is| !is) } else { light.clone() };
    let held = if is_cut_out { Some(light.clone()) } else { enclosed(&paper) };
    let plain = held.clone().unwrap_or(light);
    if params.outline_walls == OutlineWalls::All {
        return plain;
    }

    let outside = if is_cut_out { opaque.map(|is| !is) } else { paper.clone() };
    let ink = Grid::from_fn(size, |at| opaque[at] && !paper[at]);
    let Some(footprint) = Footprint::find(&outside, &ink) else {
        if is_lines(&plain) {
            let advice = "if those are its walls, set `plan.outline_reading.invert` to true";
            notes.push(format!("`plan.outline` has only thin light lines for a floor; {advice}"));
        } else if params.outline_walls == OutlineWalls::Outer {
            notes.push("`plan.outline` has no outer wall round its floor, so it is read as it is".into());
        }
        return plain;
    };
    if params.outline_walls == OutlineWalls::Outer {
        return upright(footprint, notes);
    }
    let (pieces, whole) = (buildings(&plain), buildings(&footprint.floor));
    let is_divided = pieces > whole;
    let is_drawn = || pieces > params.rooms.to_list().len() || footprint.has_slits || is_lettered(&ink);
    if !footprint.is_held_by(held.as_ref()) || is_divided && is_drawn() {
        let advice = "to keep every wall and gap, set `plan.outline_walls` to `all`";
        let rule = "its floor is all within its outer wall, in which a gap of over a fifth of its length stays open";
        notes.push(format!("`plan.outline` is read as a drawing: {rule}; {advice}"));
        return upright(footprint, notes);
    }
    if is_divided {
        let advice = "to join them, set `plan.outline_walls` to `outer`";
        notes.push(format!("inner walls divide `plan.outline` into {pieces} separate buildings; {advice}"));
    } else if is_lettered(&Grid::from_fn(size, |at| ink[at] && footprint.floor[at])) {
        let advice = "if they are lettering, set `plan.outline_walls` to `outer`";
        notes.push(format!("small marks inside `plan.outline` are kept as walls; {advice}"));
    }
    plain
}

fn upright(footprint: Footprint, notes: &mut Vec<String>) -> Grid<bool> {
    let nick = footprint.thickness.max(footprint.floor.size().max_element() as usize / NICK_PARTS);
    let Some(Squared { floor, tilt }) = squared(&footprint.floor, nick) else { return footprint.floor };
    if tilt != 0.0 {
        notes.push(format!("`plan.outline` is turned by {:.1}°, so that its walls stand upright", tilt.abs()));
    }
    floor
}

fn light(shades: &Grid<u8>, opaque: &Grid<bool>, params: &PlanParams, notes: &mut Vec<String>) -> Grid<bool> {
    let cut =
        |shades: &Grid<u8>, least: f32| Grid::from_fn(shades.size(), |at| opaque[at] && f32::from(shades[at]) >= least);
    if let Some(threshold) = params.outline_reading.cut() {
        return cut(shades, f32::from(threshold) + 1.0);
    }
    let automatic = |shades: &Grid<u8>| {
        let seen = shades.cells.iter().zip(&opaque.cells).filter(|pair| *pair.1);
        let (darkest, lightest) = seen.fold((127, 0), |(low, high), (&shade, _)| (shade.min(low), shade.max(high)));
        let range = u8::saturating_sub(lightest, darkest);
        let least = if range < LEAST_RANGE { 128.0 } else { f32::from(darkest) + FLOOR_LIGHT * f32::from(range) };
        (cut(shades, least), range)
    };
    let (light, range) = automatic(shades);
    let soft = soft_share(shades, &light, range);
    if soft > SOFT_SHARE && !opaque.cells.contains(&false) {
        // A blurred outline is soft too, but is no sharper for being evened.
        let evened = evenly_lit(shades);
        let (relit, range) = automatic(&evened);
        if range >= LEAST_RANGE && soft_share(&evened, &relit, range) < soft / 2.0 {
            let advice = "to read it as it is, set `plan.outline_reading.threshold`";
            notes.push(format!("`plan.outline` is unevenly lit, so its paper is evened out first; {advice}"));
            return relit;
        }
    }
    light
}

/// The share of the border between light and dark that runs where nothing is drawn.
fn soft_share(shades: &Grid<u8>, light: &Grid<bool>, range: u8) -> f64 {
    let reach = (shades.size().max_element() / 200).max(2);
    let (mut soft, mut all) = (0, 0);
    for at in places(shades.size()).filter(|&at| light[at]) {
        if SIDES.iter().any(|&side| light.get(at + side) == Some(false)) {
            let near = (1..=reach).flat_map(|steps| SIDES.map(|side| at + side * steps));
            let mut near = near.filter_map(|other| shades.get(other));
            soft += u32::from(near.all(|shade| shade.abs_diff(shades[at]) <= range / EDGE_PARTS));
            all += 1;
        }
    }
    f64::from(soft) / f64::from(all.max(1))
}

/// Each shade as a share of the paper's, which is the lightest nearby.
fn evenly_lit(shades: &Grid<u8>) -> Grid<u8> {
    let block = (shades.size().max_element() / PAPER_BLOCKS).max(1);
    let mut papers = Grid::filled((shades.size() + block - 1) / block, 0);
    places(shades.size()).for_each(|at| papers[at / block] = shades[at].max(papers[at / block]));
    // A block that is all wall has no paper of its own.
    let around = |at: IVec2| places(IVec2::splat(3)).map(move |step| at + step - 1).filter_map(|near| papers.get(near));
    let papers = Grid::from_fn(papers.size(), |at| around(at).fold(1, u8::max));
    Grid::from_fn(shades.size(), |at| (u32::from(shades[at]) * 255 / u32::from(papers[at / block])) as u8)
}

/// The light that does not touch the border, if there is more of it than dust.
fn enclosed(light: &Grid<bool>) -> Option<Grid<bool>> {
    let size = light.size();
    let mut labels = light.labeled();
    let touches_border = |piece: &Vec<IVec2>| piece.iter().any(|&cell| cell.min(size - 1 - cell).min_element() == 0);
    let (outside, inside): (Vec<_>, Vec<_>) = labels.pieces().partition(touches_border);
    outside.iter().for_each(|piece| labels.paint(piece, NONE));
    let dust = (light.cells.len() / 2000).max(3);
    inside.iter().any(|piece| piece.len() > dust).then(|| labels.map(|label| label != NONE))
}

fn is_lettered(ink: &Grid<bool>) -> bool {
    let lengths = LEAST_LETTER..=ink.size().max_element() / LETTER_PARTS;
    let is_letter = |piece: &Vec<IVec2>| {
        let size = span(piece);
        lengths.contains(&size.max_element()) && (piece.len() as f64) < LETTER_FILL * f64::from(size.element_product())
    };
    ink.labeled().pieces().filter(is_letter).take(LETTERS).count() == LETTERS
}

fn is_lines(floor: &Grid<bool>) -> bool {
    let widest = 2 * i32::from(floor.labeled().clearance(0).cells.into_iter().fold(0, u16::max));
    widest > 0 && widest * LINE_PARTS <= floor.size().max_element() * 2 && floor.area() * 4 < floor.cells.len()
}
