//! The built-in solids as triangles: for export, and the tube that large limbs are drawn with.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    sync::Arc,
};

use glam::{DVec3, Vec2, Vec3};

use super::{
    body::{Body, Solid},
    mesh::{Mesh, Vertex},
    pose::{Part, Pose},
};

/// The point at `profile`, which is a radius and a height, a share of the way round Y.
fn around(column: f32, profile: Vec2) -> Vec3 {
    Vec3::new(profile.x * libm::cosf(TAU * column), profile.y, -profile.x * libm::sinf(TAU * column))
}

impl Body {
    /// Its own mesh, or its solid cut into few enough triangles to be drawn by the thousand. A limb is straight.
    pub(crate) fn mesh(&self) -> Arc<Mesh> {
        let mut mesh = Mesh::empty();
        let flat = |position: Vec2| Vertex { position: position.extend(0.0), normal: Vec3::Z };
        match &self.solid {
            Solid::None => {}
            Solid::Mesh(mesh) => return mesh.clone(),
            Solid::Cube => mesh = Mesh::cube(),
            Solid::Sphere => mesh.add_grid(12, 8, |column, row| {
                let position = around(column, Vec2::from_angle((2.0 * row - 1.0) * FRAC_PI_2));
                Vertex { position, normal: position }
            }),
            Solid::Card(_) => mesh.add_grid(1, 1, |column, row| flat(2.0 * Vec2::new(column, row) - 1.0)),
            Solid::Leaf(blade) => {
                let rows = if blade.cut > 0.0 { 2 * blade.teeth.clamp(3, 12) } else { 5 };
                mesh.add_grid(1, rows, |column, row| {
                    let (height, notch) = (2.0 * row - 1.0, f64::from(1 - (row * rows as f32).round() as u32 % 2));
                    let half_width = blade.half_width(height.into()) * (1.0 - 0.9 * blade.cut * notch);
                    flat(Vec2::new((2.0 * column - 1.0) * half_width as f32, height))
                });
            }
            Solid::Limb(radii) => {
                let tip = (radii.w / self.half_size.truncate()).as_vec2().max(Vec2::splat(1e-6));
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

impl Mesh {
    /// A tube as `plants/tubes.wgsl` bends it, with `rings` along it and `caps` more on its round end. A vertex's `normal` holds
    /// how far along it is, and 1 on the ring below the foot.
    pub(crate) fn tube(sides: u32, rings: u32, caps: u32) -> Self {
        // So that on average it is as wide as a circle.
        let widening = PI / sides as f32 / libm::sinf(PI / sides as f32);
        let (mut mesh, rows) = (Self::empty(), 1 + rings + caps);
        mesh.add_grid(sides, rows, |column, row| {
            let ring = (row * rows as f32).round() - 1.0;
            let (even, cap) = ((ring / rings as f32).clamp(0.0, 1.0), (ring - rings as f32).max(0.0) / caps as f32);
            // Rings crowd toward the foot, where a limb swells.
            let along = even * (0.25 + even * (1.35 - 0.6 * even));
            let profile = Vec2::from_angle(cap * FRAC_PI_2) * Vec2::new(widening, 1.0);
            Vertex { position: around(column.fract(), profile), normal: Vec3::new(along, f32::from(ring < 0.0), 0.0) }
        });
        mesh
    }

    /// It is a body's, and is put in the world as the body of this part. A limb is straight.
    pub(crate) fn placed(&self, part: &Part, body: &Body) -> Self {
        let across = if matches!(body.solid, Solid::Limb(_)) { part.girth } else { part.size };
        let (scale, half_size) = (DVec3::new(across, part.size, across).as_vec3(), body.half_size.as_vec3());
        let (position, rotation) = (part.position.as_vec3(), part.rotation.as_quat());
        let placed = |vertex: &Vertex| Vertex {
            position: position + rotation * (scale * (vertex.position * half_size + Vec3::Y * body.lift as f32)),
            normal: rotation * (vertex.normal / half_size).normalize_or(Vec3::Y),
        };
        Self { vertices: self.vertices.iter().map(placed).collect(), triangles: self.triangles.clone(), ..*self }
    }
}

impl Pose {
    /// A limb along its curve, in the world. The thicker it is, the more triangles it has.
    pub(crate) fn limb_mesh(&self, part: &Part) -> Mesh {
        let stoutest =
            self.skeleton.kinds.iter().map(|kind| kind.size * kind.body.radii().x).fold(f64::MIN_POSITIVE, f64::max);
        let (body, axis) = (&self.kind(part).body, self.axis(part));
        let stoutness = (part.girth * body.radii().x / stoutest).sqrt().min(1.0);
        let mut mesh = Mesh::tube(3 + (9.0 * stoutness) as u32, 2 + (14.0 * stoutness) as u32, 1);
        for Vertex { position, normal } in &mut mesh.vertices {
            let ((middle, frame), radius) = (axis(normal.x.into()), part.girth * body.radius_at(normal.x.into()));
            let way = frame * position.as_dvec3();
            (*position, *normal) = ((middle + way * radius).as_vec3(), way.normalize().as_vec3());
        }
        // The first ring of triangles only goes on into the ground.
        mesh.triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].position);
            a != b && b != c && c != a
        });
        mesh
    }
}
