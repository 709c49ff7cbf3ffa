//! The built-in solids as triangles, for export.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::Arc,
};

use glam::{Vec2, Vec3};

use super::{
    body::{Body, LIMB_TAPER, Solid, leaf_half_width},
    mesh::{Mesh, Vertex},
};

impl Body {
    /// Its own mesh, or its solid cut into few enough triangles to be drawn by the thousand.
    pub(crate) fn mesh(&self) -> Arc<Mesh> {
        let mut mesh = Mesh::empty();
        let around = |column: f32, profile: Vec2| {
            Vec3::new(profile.x * libm::cosf(TAU * column), profile.y, -profile.x * libm::sinf(TAU * column))
        };
        match &self.solid {
            Solid::Mesh(mesh) => return mesh.clone(),
            Solid::Cube => mesh = Mesh::cube(),
            Solid::Sphere => mesh.add_grid(12, 8, |column, row| {
                let position = around(column, Vec2::from_angle((2.0 * row - 1.0) * FRAC_PI_2));
                Vertex { position, normal: position }
            }),
            Solid::Leaf => mesh.add_grid(1, 5, |column, row| {
                let height = 2.0 * row - 1.0;
                Vertex {
                    position: Vec3::new((2.0 * column - 1.0) * leaf_half_width(height.into()) as f32, height, 0.0),
                    normal: Vec3::Z,
                }
            }),
            Solid::Limb => {
                let tip = LIMB_TAPER as f32 * Vec2::new(1.0, (self.half_size.x / self.half_size.y) as f32);
                mesh.add_grid(8, 3, |column, row| {
                    let slant = Vec2::from_angle((1.5 * row - 0.5).max(0.0) * FRAC_PI_2);
                    let profile = if row == 0.0 { Vec2::new(1.0, -1.0) } else { slant * tip + Vec2::Y * (1.0 - tip.y) };
                    Vertex { position: around(column, profile), normal: around(column, slant / tip) }
                });
            }
        }
        Arc::new(mesh)
    }
}
