//! `export plan`: the finished floor plan as JSON, as a labeled SVG, or as a Tiled map.

mod svg;
mod tiled;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::Bundle;
use crate::{
    error::{Error, Result},
    plan::{Door, FloorPlan, Room},
    scene::PlanScene,
};

const VERSION: u32 = 1;
pub(super) const EXTENSIONS: &[&str] = &["json", "svg", "tmj"];

/// Where the tiles go, if the output is a Tiled map.
pub(super) fn picture_path(path: &Path) -> Option<PathBuf> {
    let name = format!("{}_tiles.png", path.file_stem()?.display());
    path.extension()?.eq_ignore_ascii_case("tmj").then(|| path.with_file_name(name))
}

/// The files for an output with one of the [`EXTENSIONS`], or with none.
pub(super) fn files(scene: &PlanScene, path: &Path) -> Result<Bundle> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut bundle = Bundle::default();
    match extension.to_str() {
        Some("svg") => bundle.add(path, svg::document(scene).into()),
        _ if let Some(picture) = picture_path(path) => tiled::add_files(&mut bundle, scene, path, &picture)?,
        _ => bundle.add(path, document(&scene.model).map_err(Error::writing(path))?),
    }
    Ok(bundle)
}

/// Each row of cells, each room and each door has a line of its own.
fn document(plan: &FloorPlan) -> std::io::Result<Vec<u8>> {
    let (size, mut text) = (plan.cells.size(), Vec::new());
    write!(text, r#"{{"version":{VERSION},"width":{},"height":{},"notes":{}"#, size.x, size.y, json!(plan.notes))?;
    let lists: [(&str, &mut dyn Iterator<Item = Value>); 4] = [
        ("cells", &mut plan.cells.rows().map(|row| json!(row))),
        ("rooms", &mut plan.rooms.iter().map(room)),
        ("doors", &mut plan.doors.iter().map(door)),
        ("entrances", &mut plan.entrances.iter().map(door)),
    ];
    for (name, items) in lists {
        write!(text, ",\n\"{name}\":[")?;
        items
            .enumerate()
            .try_for_each(|(index, item)| write!(text, "{}\n{item}", if index == 0 { "" } else { "," }))?;
        write!(text, "\n]")?;
    }
    writeln!(text, "}}")?;
    Ok(text)
}

fn room(room: &Room) -> Value {
    let rings = room.region.rings.iter().map(|ring| ring.0.iter().map(|corner| corner.at.to_array()).collect());
    json!({
        "id": room.region.label,
        "name": room.name,
        "zone": Some(&room.zone).filter(|zone| !zone.is_empty()),
        "wanted": room.wanted,
        "area": room.area,
        "neighbors": room.region.neighbors(),
        "polygon": rings.collect::<Vec<Vec<_>>>(),
    })
}

fn door(door: &Door) -> Value {
    json!({ "rooms": door.rooms, "position": door.middle().to_array(), "ends": door.ends.map(|end| end.to_array()) })
}
