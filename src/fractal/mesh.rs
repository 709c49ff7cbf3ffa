//! Triangle meshes.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::params::MeshAnchor;

/// The most meshes in one scene's rules.
pub(crate) const MAX_MESHES: u32 = 2;
/// In units of a mesh's longest side.
const FARTHEST_FROM_ORIGIN: f64 = 4.0;
/// A flat mesh's box is given this thickness, as a share of its longest side.
const THINNEST: f32 = 0.01;

/// In the cube from -1 to 1. The normal is a gradient there, so it is divided by a box's size and then normalized.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub(crate) vertices: Vec<Vertex>,
    /// Counterclockwise from outside.
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The sides of its box, in units of the longest side that it was modeled with.
    pub(super) proportions: DVec3,
    /// How far the middle of that box is above the mesh's anchor.
    pub(super) height: f64,
}

impl Mesh {
    /// Fits triangles of any size to the cube. Corners without a usable normal get their face's.
    /// The error says what is wrong.
    pub(crate) fn fitted(triangles: &[[(DVec3, DVec3); 3]], anchor: MeshAnchor) -> Result<Self, String> {
        let (corners, no_faces) = (|| triangles.iter().flatten().map(|corner| corner.0), "it has no faces");
        let (low, high) =
            (corners().reduce(DVec3::min).ok_or(no_faces)?, corners().reduce(DVec3::max).ok_or(no_faces)?);
        let longest = (high - low).max_element();
        // A box lies on its part's own axis, so one for a mesh that is off to a side is wider than the mesh.
        let (middle, sides, height) = match anchor {
            MeshAnchor::Center => (low.midpoint(high), high - low, 0.0),
            MeshAnchor::Origin => {
                let middle = low.midpoint(high) * DVec3::Y;
                (middle, 2.0 * (high - middle).max(middle - low), middle.y / longest)
            }
        };
        let proportions = (sides / longest).max(DVec3::splat(THINNEST.into()));
        if height.abs().max(proportions.max_element() / 2.0) > FARTHEST_FROM_ORIGIN {
            return Err("it lies far from its origin; move it there, or set `fractal.mesh_anchor` to `center`".into());
        }
        let mut mesh = Self { vertices: Vec::new(), triangles: Vec::new(), proportions, height };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| (corner.0 - middle) / longest);
            let Some(face) = (b - a).cross(c - a).try_normalize() else { continue };
            let first = mesh.vertices.len() as u32;
            mesh.triangles.push([first, first + 1, first + 2]);
            mesh.vertices.extend([a, b, c].into_iter().zip(triangle).map(|(position, (_, normal))| Vertex {
                position: (2.0 * position / proportions).as_vec3(),
                normal: (normal.normalize_or(face) * proportions).as_vec3(),
            }));
        }
        (!mesh.triangles.is_empty()).then_some(mesh).ok_or_else(|| no_faces.into())
    }

    pub(crate) fn cube() -> Self {
        let mut mesh = Self::empty();
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let across = Vec3::new(normal.y, normal.z, normal.x);
            let up = normal.cross(across);
            mesh.add_grid(1, 1, |column, row| Vertex {
                position: normal + across * (2.0 * column - 1.0) + up * (2.0 * row - 1.0),
                normal,
            });
        }
        mesh
    }

    pub(super) fn empty() -> Self {
        Self { vertices: Vec::new(), triangles: Vec::new(), proportions: DVec3::ONE, height: 0.0 }
    }

    /// `vertex` takes a column and a row from 0 to 1. Seen from outside, columns run right and rows run up.
    pub(super) fn add_grid(&mut self, columns: u32, rows: u32, vertex: impl Fn(f32, f32) -> Vertex) {
        let first = self.vertices.len() as u32;
        for row in 0..=rows {
            for column in 0..=columns {
                self.vertices.push(vertex(column as f32 / columns as f32, row as f32 / rows as f32));
                if row < rows && column < columns {
                    let below = first + row * (columns + 1) + column;
                    let above = below + columns + 1;
                    self.triangles.extend([[below, below + 1, above + 1], [below, above + 1, above]]);
                }
            }
        }
    }
}
