//! The shaders that play a grid of color by its grid of motion, at any speed.

use std::path::{Path, PathBuf};

use super::layout::Layout;
use crate::output::{
    Clip,
    engines::{Blanks, godot_import, template},
    place,
};

/// Each file's path and contents. They go beside the sheet of motion, and take its name.
pub(super) fn files(motions: &Path, colors: &Path, clip: &Clip, layout: &Layout) -> Vec<(PathBuf, Vec<u8>)> {
    let (cell, beside) = (layout.cell.as_dvec2(), |extension: &str| motions.with_extension(extension));
    let from_here = |path: &Path| {
        pathdiff::diff_paths(place::parent(path).join(path.file_name().unwrap_or_default()), place::parent(motions))
    };
    let after_last = clip.tags.last().filter(|tag| tag.loops).map_or(clip.frames - 1, |tag| tag.frames.start);
    let blanks = Blanks::default()
        .code("SHARED", template!("flipbook/shared.glsl"))
        .numbers("GRID", [layout.columns, layout.rows_on(0)])
        .numbers("FRAME_COUNT", [clip.frames as f64])
        .numbers("AFTER_LAST", [after_last as f64])
        .numbers("FPS", [clip.fps])
        .numbers("FRAME_CORNER", (layout.inset.as_dvec2() / cell).to_array())
        .numbers("FRAME_SIZE", (glam::UVec2::from(clip.size.0).as_dvec2() / cell).to_array())
        .numbers("CELL_EDGE", (0.5 / cell).to_array())
        .numbers("MOTION_SCALE", layout.in_cells(clip.scales.motion.unwrap_or_default()));
    let named = [("COLORS", colors), ("MOTIONS", motions), ("SHADER", &beside("gdshader"))];
    let blanks = named
        .into_iter()
        .fold(blanks, |blanks, (name, path)| blanks.file(name, &from_here(path).unwrap_or(path.into())));
    let mut files = vec![(beside("hlsl"), blanks.fill_hlsl(template!("flipbook/include.hlsl")))];
    files.push((beside("gdshader"), blanks.fill(template!("flipbook/godot.gdshader"))));
    files.push((beside("tres"), blanks.fill(template!("flipbook/godot.tres"))));
    if motions.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        files.push((beside("js"), blanks.fill(template!("flipbook/three.js"))));
        files.extend(godot_import(motions));
    }
    files
}
