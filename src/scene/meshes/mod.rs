//! Loads the user's models: OBJ, glTF and GLB. Every error here says what is wrong with the file, and what to do.

mod gltf;
mod mtl;
mod obj;
mod shelf;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::source;
use crate::{
    fractal::{Mesh, MeshAnchor},
    model::{MAX_TRIANGLES, Model},
};
use shelf::Shelf;

/// Formats that people try, by their extensions.
const UNREAD: [&str; 12] = ["fbx", "blend", "stl", "ply", "dae", "usd", "usda", "usdc", "usdz", "3ds", "max", "abc"];

/// What a model is wanted for.
#[derive(Clone, Copy)]
struct Purpose {
    mebibytes: u64,
    triangles: usize,
    wants_paint: bool,
}

const PROP: Purpose = Purpose { mebibytes: 512, triangles: MAX_TRIANGLES, wants_paint: true };
/// Every part is a copy, so even this many makes billions of triangles.
const PART: Purpose = Purpose { mebibytes: 16, triangles: 20_000, wants_paint: false };

impl Purpose {
    fn allow(self, count: usize) -> Result<(), String> {
        let too_many = || format!("it has {count} triangles, and {} is the most; decimate it", self.triangles);
        (count <= self.triangles).then_some(()).ok_or_else(too_many)
    }
}

/// All that the file shows, as one model to crack.
pub(super) fn load(path: &Path) -> Result<Model, String> {
    read(path, PROP)?.finished()
}

/// The same, as a fractal's part.
pub(super) fn load_part(path: &Path, anchor: MeshAnchor) -> Result<Mesh, String> {
    as_part(&read(path, PART)?, anchor)
}

fn as_part(model: &Model, anchor: MeshAnchor) -> Result<Mesh, String> {
    let corners = model.triangles.iter().map(|triangle| triangle.corners);
    let triangles: Vec<_> = corners.map(|all| all.map(|at| (at.position.as_dvec3(), at.normal.as_dvec3()))).collect();
    Mesh::fitted(&triangles, anchor)
}

fn read(path: &Path, purpose: Purpose) -> Result<Model, String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if UNREAD.contains(&extension.as_str()) {
        return Err(format!("a .{extension} file is not read; export it as a .glb"));
    }
    let bytes = source::read_whole(path, purpose.mebibytes)?;
    let mut shelf = Shelf::new(path.parent().unwrap_or(path));
    let triangles = if bytes.starts_with(gltf::MAGIC) || ["glb", "gltf"].contains(&extension.as_str()) {
        gltf::triangles(&bytes, purpose, &mut shelf)
    } else {
        obj::triangles(&source::text_of(&bytes), purpose, &mut shelf)
    }?;
    Ok(Model { triangles, ..shelf.model })
}
