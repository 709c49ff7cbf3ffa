//! The axis of a limb. `plants/curve.wgsl` is its twin.
//!
//! A *lean* is an angle away from the part's Y, as a vector in its X and Z. The point at `along` lies about that far from
//! the foot, in the direction of the axis's mean lean so far. That is exact for an arc, and needs no stepping.

use glam::{DQuat, DVec2, DVec3, DVec4};

use super::{
    rule::Rule,
    wind::{wave, wave_slope},
};

/// A crook is two waves in X and two in Z, with this many cycles along the limb, and this many radians of mean lean for
/// each of the rule's.
const CROOK_CYCLES: DVec4 = DVec4::new(1.1, 0.9, 2.3, 2.7);
const CROOK_LEANS: DVec4 = DVec4::new(0.11, 0.13, 0.04, 0.035);
/// A limb that points up has farther to droop than one that points down.
const OVERHANG: f64 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Curve {
    /// The leans at the end: one that builds up evenly, and one that builds up late.
    arc: DVec2,
    curl: DVec2,
    crook: f64,
    phases: DVec4,
}

/// The rotation that takes Y to a lean.
pub(super) fn leaning(lean: DVec2) -> DQuat {
    DQuat::from_scaled_axis(DVec3::new(lean.y, 0.0, -lean.x))
}

impl Curve {
    /// `draws` are the part's own, from 0 to 1, and `push` is the wind's, in radians.
    pub(super) fn new(rule: &Rule, rotation: DQuat, draws: DVec4, push: DVec3) -> Self {
        let [up, push] = [DVec3::Y, push].map(|way| rotation.inverse() * way);
        let (skyward, own_way) = (DVec2::new(up.x, up.z), 2.0 * DVec2::new(draws.z, draws.w) - 1.0);
        let droop = -rule.gravity.to_radians() * (1.0 + OVERHANG * up.y) * skyward;
        Self {
            arc: droop + rule.bend.to_radians() * own_way + DVec2::new(push.x, push.z),
            curl: rule.curl.to_radians() * (1.0 - OVERHANG * up.y) * skyward,
            crook: rule.crook.to_radians(),
            phases: draws,
        }
    }

    /// The most that the point at `along` can be from a straight limb's, at length 1. The wind pushes by up to `push`.
    pub(super) fn farthest_astray(rule: &Rule, push: f64, along: f64) -> f64 {
        let [gravity, light, bend, crook] =
            [rule.gravity, rule.curl, rule.bend, rule.crook].map(|angle| angle.abs().to_radians());
        let steepest = libm::hypot(1.0, OVERHANG);
        let arc = steepest * gravity + std::f64::consts::SQRT_2 * bend + push;
        let lean = along * arc / 2.0 + along * along * steepest * light / 3.0 + crook * CROOK_LEANS.element_sum();
        along * lean.min(2.0)
    }

    /// At length 1: the axis's point, from the end of a straight limb, and how the part's frame has turned there.
    pub(super) fn at(&self, along: f64) -> (DVec3, DQuat) {
        let fold = |waves: DVec4| self.crook * DVec2::new(waves.x + waves.z, waves.y + waves.w);
        let phases = CROOK_CYCLES * along + self.phases;
        let crook = fold(CROOK_LEANS * phases.map(wave));
        let winding = along * fold(CROOK_LEANS * CROOK_CYCLES * phases.map(wave_slope));
        let (arc, curl) = (along * self.arc, along * along * self.curl);
        let mean = arc / 2.0 + curl / 3.0;
        let chord = along / (1.0 + mean.length_squared() / 5.5);
        (leaning(mean + crook) * DVec3::Y * chord - DVec3::Y, leaning(arc + curl + crook + winding))
    }
}
