//! Triangle meshes.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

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
    /// The sides of its box as it was modeled, the longest being 1.
    pub(super) proportions: DVec3,
}

impl Mesh {
    /// Fits triangles of any size to the cube. Corners without a usable normal get their face's.
    /// Returns nothing if no triangle has any area.
    pub(crate) fn fitted(triangles: &[[(DVec3, DVec3); 3]]) -> Option<Self> {
        let corners = || triangles.iter().flatten().map(|corner| corner.0);
        let (low, high) = (corners().reduce(DVec3::min)?, corners().reduce(DVec3::max)?);
        let longest = (high - low).max_element();
        let proportions = ((high - low) / longest).max(DVec3::splat(THINNEST.into()));
        let mut mesh = Self { vertices: Vec::new(), triangles: Vec::new(), proportions };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| (corner.0 - low.midpoint(high)) / longest);
            let Some(face) = (b - a).cross(c - a).try_normalize() else { continue };
            let first = mesh.vertices.len() as u32;
            mesh.triangles.push([first, first + 1, first + 2]);
            mesh.vertices.extend([a, b, c].into_iter().zip(triangle).map(|(position, (_, normal))| Vertex {
                position: (2.0 * position / proportions).as_vec3(),
                normal: (normal.normalize_or(face) * proportions).as_vec3(),
            }));
        }
        (!mesh.triangles.is_empty()).then_some(mesh)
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
        Self { vertices: Vec::new(), triangles: Vec::new(), proportions: DVec3::ONE }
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
