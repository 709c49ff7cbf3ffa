//! Loads the files that a scene names, and builds each model from them.

use std::path::Path;

use glam::DVec2;
use image::{GrayImage, RgbaImage};

use super::{decoding::decode, lettering::Font, picture, silhouette, svg, swatches};
use crate::{
    color::{Palette, Rgba},
    error::Refusal,
    grid::Grid,
    lava::{CrackShape, FontChoice, Guides, Lava, LavaParams, Outlines},
    output::PaletteChoice,
    plan::{FloorPlan, MAX_GRID_SIDE, Outline, Pictures, PlanParams},
    reading::{Mask, Reading},
};

const EMBLEM: &[u8] = include_bytes!("../../assets/emblem.png");
/// Outlines of more segments than this are noise or a photograph, not a shape.
const MAX_OUTLINE_SEGMENTS: usize = 400_000;

/// `load` says what is wrong with the file.
pub(super) fn read<T>(
    key: &'static str,
    path: &Path,
    load: impl FnOnce(&Path) -> Result<T, String>,
) -> Result<T, Refusal> {
    load(path).map_err(|why| Refusal { key, why: format!("cannot read {}: {why}", path.display()) })
}

fn mask(
    key: &'static str,
    (mask, reading): (&Mask, &Reading),
    extent: Option<DVec2>,
    notes: &mut Vec<String>,
) -> Result<Option<GrayImage>, Refusal> {
    let Mask::Picture(path) = mask else { return Ok(None) };
    read(key, path, |path| picture::load_mask(key, path, reading, extent, notes)).map(Some)
}

/// The shape whose outlines crack, unless that is a plan's.
fn shape(params: &LavaParams, extent: DVec2, notes: &mut Vec<String>) -> Result<Option<Grid>, Refusal> {
    let key = "lava.shape";
    match &params.shape {
        CrackShape::Picture(path) => read(key, path, |path| {
            let picture = if svg::is_named(path) { svg::draw(path, notes)? } else { decode(path)?.raw.into_rgba8() };
            silhouette::trace(&picture, &params.shape_reading, notes)
        }),
        CrackShape::Emblem => (image::load_from_memory(EMBLEM).map_err(|error| error.to_string()))
            .and_then(|emblem| silhouette::trace(&emblem.into_rgba8(), &Reading::default(), notes))
            .map_err(|why| Refusal { key, why }),
        CrackShape::Text => {
            let font = match &params.font {
                FontChoice::BuiltIn => Font::built_in(),
                FontChoice::File(path) => read("lava.font", path, Font::load)?,
            };
            if params.text.contains("\\n") {
                notes.push(
                    r#"`lava.text` shows its \n as typed; for a line break, write it inside "double quotes""#.into(),
                );
            }
            let lines = font.wrapped(&params.text, (extent - 2.0 * params.shape_margin).as_vec2());
            lines.and_then(|lines| font.shape_of(&lines)).map_err(|why| Refusal { key: "lava.text", why })
        }
        CrackShape::Plan | CrackShape::None => return Ok(None),
    }
    .map(Some)
}

/// `plan` is the scene's, if its walls are to crack.
pub(super) fn lava(params: &LavaParams, extent: DVec2, seed: u64, plan: Option<&FloorPlan>) -> Result<Lava, Refusal> {
    let (key, mut notes) = ("lava.shape", Vec::new());
    let traced = shape(params, extent, &mut notes)?;
    let grid = traced.as_ref().or(plan.map(|plan| &plan.cells));
    let doorways: Vec<_> = plan.iter().flat_map(|plan| &plan.doors).map(|door| door.ends).collect();
    let outlines = grid.map(|grid| Outlines::fitted(grid, &doorways, extent, params.shape_margin));
    if let Some(count) = outlines.as_ref().map(Outlines::segment_count).filter(|&count| count > MAX_OUTLINE_SEGMENTS) {
        let why =
            format!("its outlines have {count} segments, and {MAX_OUTLINE_SEGMENTS} is the most; use a simpler shape");
        return Err(Refusal { key, why });
    }
    let mask = mask("lava.mask", (&params.mask, &params.mask_reading), Some(extent), &mut notes)?;
    Ok(Lava::new(params, extent, seed, &Guides { mask, outlines, notes }))
}

pub(super) fn floor_plan(params: &PlanParams, extent: DVec2, seed: u64) -> Result<FloorPlan, Refusal> {
    let outline = match &params.outline {
        Outline::Picture(path) if params.polygon.is_empty() => Some(read("plan.outline", path, |path| {
            picture::load_drawing(path, &params.outline_reading, MAX_GRID_SIDE)
        })?),
        _ => None,
    };
    let mut notes = Vec::new();
    let placement = mask("plan.placement", (&params.placement, &params.placement_reading), None, &mut notes)?;
    let mut plan = FloorPlan::new(params, &Pictures { outline, placement }, extent, seed)?;
    plan.notes.extend(notes);
    Ok(plan)
}

/// None if there is to be none, or if its colors are still to be chosen.
pub(super) fn palette(choice: &PaletteChoice) -> Result<Option<Palette>, Refusal> {
    let rgb = |Rgba([color @ .., _])| color;
    match choice {
        PaletteChoice::None | PaletteChoice::Count(_) => Ok(None),
        PaletteChoice::Colors(colors) => Ok(Some(Palette::new(colors.iter().map(|color| rgb(color.rgba())).collect()))),
        PaletteChoice::File(path) => read("output.palette", path, swatches::load).map(Some),
    }
}

/// A backdrop of one color.
pub(super) fn flat(color: Rgba) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, color.premultiplied().into())
}
