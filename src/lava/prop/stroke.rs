//! A segment on a hull, and how far it is from a place there. `lines.wgsl` measures it alike.
//!
//! The fields are those of `lava/field.rs`, with one change: a segment on a face that looks the other way counts as
//! farther off, so no crack glows through a thin wall.

use glam::{Vec2, Vec3};

use super::hull::Node;

/// The most that is added, and the cosines between two normals over which that sets in.
pub(crate) const THROUGH_WALL: f32 = 2.0;
pub(crate) const OPPOSED: [f32; 2] = [-0.2, -0.7];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stroke {
    pub(crate) start: Vec3,
    pub(crate) along: Vec3,
    pub(crate) normal: Vec3,
    /// Each is at the start, and the change from there to the end.
    pub(crate) temperature: Vec2,
    pub(crate) radius: Vec2,
}

pub(super) fn detour(cosine: f32) -> f32 {
    THROUGH_WALL * ((cosine - OPPOSED[0]) / (OPPOSED[1] - OPPOSED[0])).clamp(0.0, 1.0)
}

impl Stroke {
    /// Cold, and of no width.
    pub(crate) fn between([from, to]: [Node; 2]) -> Self {
        let normal = from.normal.midpoint(to.normal);
        Self { start: from.position, along: to.position - from.position, normal, ..Self::default() }
    }

    /// How far along its line a point is, which may be past either end; and the straight distance to it.
    pub(super) fn approach(&self, point: Vec3) -> (f32, f32) {
        let offset = point - self.start;
        let share = offset.dot(self.along) / (self.along.length_squared() + 1e-20);
        (share, offset.distance(self.along * share.clamp(0.0, 1.0)))
    }

    /// Its temperature and its radius at the closest point to a place, and the distance that counts.
    pub(crate) fn at(&self, Node { position, normal }: Node) -> Vec3 {
        let (share, distance) = self.approach(position);
        let along = |ramp: Vec2| ramp.x + ramp.y * share.clamp(0.0, 1.0);
        Vec3::new(along(self.temperature), along(self.radius), distance + detour(normal.dot(self.normal)))
    }
}
