//! How each slab lifts, tilts, settles and sinks.

use glam::{FloatExt, IVec3, Quat, Vec2, Vec3};

use super::{Carving, Slab, Slabs};
use crate::random::scattered;

/// In heat values past a slab's cost: when it has risen, and how long it takes to settle half way.
const RISE: f32 = 0.85;
const SETTLING: f32 = 2.6;
/// The share of its heave that a slab keeps.
const KEPT: f32 = 0.55;
/// The share of the heave that is left far from the impact.
const FAR_SHARE: f32 = 0.2;
/// At the impact, and a heave of 1: the lift in cell widths, and the tilt in radians. Each is a mean and a spread.
const LIFT: Vec2 = Vec2::new(0.17, 0.12);
const TILT: Vec2 = Vec2::new(0.2, 0.3);
const STEEPEST: f32 = 0.95;
/// A slab sinks while this share of its core wears away.
const SINKING: [f32; 2] = [0.4, 1.0];

/// Takes a slab from where it lay to where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) rotation: Quat,
    pub(crate) shift: Vec3,
    /// How far it has broken free, from 0 to 1.
    pub(crate) freedom: f32,
    /// How far the front has gone past it, in heat values.
    pub(crate) age: f32,
}

impl Pose {
    pub(super) const AT_REST: Self = Self { rotation: Quat::IDENTITY, shift: Vec3::ZERO, freedom: 0.0, age: 0.0 };

    pub(super) fn place(&self, point: Vec3) -> Vec3 {
        self.rotation * point + self.shift
    }

    pub(super) fn has_moved(&self) -> bool {
        self.shift != Vec3::ZERO
    }
}

impl Slabs {
    pub(crate) fn poses(&self, carving: &Carving) -> Vec<Pose> {
        let pose = |slab: &Slab| slab.plate.map_or(Pose::AT_REST, |_| self.pose(slab, carving));
        self.all.iter().map(pose).collect()
    }

    fn pose(&self, slab: &Slab, carving: &Carving) -> Pose {
        let age = (carving.front - slab.cost).max(0.0);
        let freedom = age.smoothstep(0.0, RISE) * slab.looseness;
        let settled = KEPT.lerp(1.0, 1.0 / (1.0 + ((age - RISE).max(0.0) / SETTLING).powi(2)));

        let from_impact = slab.center - carving.impact;
        let nearness = 1.0 / (1.0 + (from_impact.length() / carving.impact_radius).powi(3));
        let sunk = slab.looseness * self.wear(slab, carving).smoothstep(SINKING[0], SINKING[1]);
        let heave = carving.heave * freedom * settled * FAR_SHARE.lerp(1.0, nearness) * (1.0 - sunk);

        // The ground swells like a dome, so slabs lean away from the impact, each in its own way.
        let draws = scattered(IVec3::new(slab.plate.unwrap_or(0) as i32, 0, 1), self.seed);
        let lean = heave * (TILT.x * from_impact.normalize_or_zero() + TILT.y * draws.truncate());
        let lean = lean * STEEPEST / lean.length().hypot(STEEPEST);
        let rotation = Quat::from_scaled_axis(Vec3::new(lean.y, 0.0, -lean.x));
        // It is lifted by half of what its low side would dip.
        let lift = heave * (LIFT.x + LIFT.y * draws.z) * slab.radius.min(1.0).sqrt() + 0.5 * lean.length() * slab.core;
        let pivot = Vec3::new(slab.center.x, -carving.lava_depth, slab.center.y);
        let shift = pivot - rotation * pivot + Vec3::Y * (lift - 0.8 * sunk * carving.lava_depth);
        Pose { rotation, shift, freedom, age }
    }

    /// The share of a slab's core that is gone.
    fn wear(&self, slab: &Slab, carving: &Carving) -> f32 {
        let opening = |&node: &u32| self.nodes[node as usize].opening(carving.cracking[node as usize], carving.hold);
        let is_cracked = slab.nodes.iter().any(|node| opening(node) > 0.0);
        let left = -slab.nodes.iter().map(opening).fold(0.0, f32::min);
        if is_cracked { 1.0 - left / slab.core.clamp(1e-3, carving.deepest_rock) } else { 0.0 }
    }
}
