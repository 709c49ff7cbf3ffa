//! Loads the user's OBJ meshes.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::source;
use crate::fractal::Mesh;

const MAX_BYTES: u64 = 16 << 20;
/// Every part is a copy, so even this many makes billions of triangles.
const MAX_TRIANGLES: usize = 20_000;

/// All of the file's objects as one mesh; materials are not read. The error says what is wrong.
pub(super) fn load(path: &Path) -> Result<Mesh, String> {
    let bytes = source::read_start(path, MAX_BYTES)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("a mesh file may be 16 MiB at most".into());
    }
    let text = source::clean(&source::decode(&bytes).ok_or("it is not OBJ text")?);
    let options =
        tobj::LoadOptions { triangulate: true, ignore_lines: true, ignore_points: true, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
        .map_err(|error| format!("it is not a valid OBJ mesh: {error}"))?;

    let count: usize = models.iter().map(|model| model.mesh.indices.len() / 3).sum();
    if count > MAX_TRIANGLES {
        return Err(format!("it has {count} triangles, and {MAX_TRIANGLES} is the most; decimate it"));
    }
    let mut triangles = Vec::with_capacity(count);
    for mesh in models.iter().map(|model| &model.mesh) {
        let vector = |values: &[f32], index: Option<&u32>| {
            values.as_chunks().0.get(*index? as usize).map(|&xyz| Vec3::from(xyz).as_dvec3())
        };
        // Where only some faces have normals, the rest cannot be matched to their corners.
        let normal_indices =
            if mesh.normal_indices.len() == mesh.indices.len() { &mesh.normal_indices[..] } else { &[] };
        let corners = (0..mesh.indices.len()).map(|corner| {
            let position = vector(&mesh.positions, mesh.indices.get(corner)).filter(|position| position.is_finite());
            Ok((
                position.ok_or("a vertex is not a finite point")?,
                vector(&mesh.normals, normal_indices.get(corner)).unwrap_or(DVec3::ZERO),
            ))
        });
        triangles.extend_from_slice(corners.collect::<Result<Vec<_>, String>>()?.as_chunks().0);
    }
    Mesh::fitted(&triangles).ok_or_else(|| "it has no faces".into())
}
