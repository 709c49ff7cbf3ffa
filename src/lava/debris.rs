//! Chunks of ground that the impact flings. Lengths are in cell widths, with x and z the picture's x and y, and y up.
//!
//! Each flies straight out along the middle of a sector of its own, in one of a few layers. So from above, a point's
//! angle says which chunks could cover it.

use std::f32::consts::TAU;

use glam::{IVec3, Quat, Vec2, Vec3};

use super::{LavaParams, bounds::REACHED};
use crate::random::{Purpose, Stream, scattered};

pub(crate) const LAYERS: u32 = 4;
pub(crate) const SECTORS: u32 = 18;
/// How far the farthest flies if the cracks have no reach, in world units.
const THROW: f64 = 0.45;
/// As shares of the throw: where the nearest lands, and the radii of the smallest and the largest.
const NEAREST: f32 = 0.28;
const RADII: (f32, f32) = (0.008, 0.05);
/// A chunk keeps within its sector, with its shadow, if its radius is at most this share of its distance.
const IN_SECTOR: f32 = 0.085;
/// The shortest and longest flights, in the time that the cracks take to spread.
const FLIGHTS: (f32, f32) = (1.5, 2.4);
/// The top of its arc, as a share of its distance; and the turns that it makes.
const LOFT: f32 = 0.45;
const SPINS: f32 = 1.3;
/// The heat of the hottest as it leaves, and when it has lost half of that.
const HEAT: f32 = 3.2;
const COOLING: f32 = 1.4;

#[derive(Clone, Copy)]
pub(crate) struct Chunk {
    pub(crate) center: Vec3,
    /// 0 for one that is not there.
    pub(crate) radius: f32,
    /// In radians, about its own axis.
    pub(crate) spin: f32,
    pub(crate) heat: f32,
    /// For its shape.
    pub(crate) hash: u32,
}

impl Chunk {
    pub(crate) fn rotation(self) -> Quat {
        Quat::from_axis_angle(scattered(IVec3::ZERO, self.hash).normalize_or(Vec3::X), self.spin)
    }
}

/// Layer by layer, or none. `scale` is a cell width in world units, and `impact` is in those.
pub(crate) fn chunks(params: &LavaParams, impact: Vec2, scale: f64, seed: u64, progress: f64) -> Vec<Chunk> {
    let throw = (if params.reach > 0.0 { (REACHED * params.reach).min(1.0) } else { THROW } / scale) as f32;
    let (age, mut random) = (params.phases.spreads(progress) as f32, Stream::new(seed, Purpose::Debris));
    let chunk = |number: u32| {
        let [rank, range, size, flight, spin, heat] = [(); 6].map(|()| random.unit() as f32);
        let sectors = (number % SECTORS) as f32 + 0.5 + (number / SECTORS) as f32 / LAYERS as f32;
        let flown = (age / (FLIGHTS.0 + (FLIGHTS.1 - FLIGHTS.0) * flight)).min(1.0);
        let slowing = flown * (2.0 - flown);
        let distance = throw * (NEAREST + (1.0 - NEAREST) * range) * slowing;
        let place = impact / scale as f32 + Vec2::from_angle(TAU * sectors / SECTORS as f32) * distance;
        let radius = (throw * (RADII.0 + (RADII.1 - RADII.0) * size.powi(3))).min(IN_SECTOR * distance);
        Chunk {
            center: Vec3::new(place.x, LOFT * distance * 4.0 * flown * (1.0 - flown), place.y),
            radius: if f64::from(rank) < params.debris { radius } else { 0.0 },
            spin: TAU * (heat + SPINS * (2.0 * spin - 1.0) * slowing),
            heat: HEAT * (0.4 + 0.6 * heat) / (1.0 + (age / COOLING).powi(2)),
            hash: random.bits(),
        }
    };
    (0..if params.debris > 0.0 && !params.tile { LAYERS * SECTORS } else { 0 }).map(chunk).collect()
}
