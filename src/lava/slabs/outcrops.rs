//! The old flows that lie beyond the lattice: low shelves, and ridges of upturned slabs and clinker.

use std::{array, f32::consts::TAU};

use bytemuck::Zeroable;
use glam::{FloatExt, IVec3, Quat, Vec2, Vec3};

use super::{Carving, Corner, Grain, Mesh, Slabs, relief};
use crate::random::scattered;

const SIDES: usize = 7;
/// They are twice as wide this far from the lattice, and half as many lie side by side.
const DOUBLING: f32 = 16.0;
const FARTHEST: f32 = 170.0;
/// They reach their full height this far from the lattice, so that none hides the cracks.
const RISE: f32 = 4.0;
/// How far a wall goes into the plain.
const FOOTING: f32 = 0.02;

/// Each of a kind's traits is drawn from its range.
struct Kind {
    radius: [f32; 2],
    /// Of its middle, and in radians.
    height: [f32; 2],
    tilt: [f32; 2],
    /// How far its corners stray from the plane of its top, as a share of its radius.
    jaggedness: f32,
    /// How far a wall spreads for each unit that it drops.
    flare: f32,
}

const SHELF: Kind = Kind { radius: [0.6, 1.8], height: [0.08, 0.32], tilt: [0.02, 0.14], jaggedness: 0.07, flare: 0.9 };
const UPTURNED: Kind =
    Kind { radius: [0.35, 0.95], height: [0.02, 0.3], tilt: [0.2, 0.7], jaggedness: 0.1, flare: 0.35 };
const CLINKER: Kind =
    Kind { radius: [0.07, 0.3], height: [0.03, 0.36], tilt: [0.3, 1.1], jaggedness: 0.5, flare: 0.55 };

/// A block with a flat top, at a relief of 1.
pub(super) struct Outcrop {
    middle: Vec3,
    /// Seen from above, they run counterclockwise.
    lips: [Vec3; SIDES],
    radius: f32,
    flare: f32,
}

pub(super) fn scatter(bounds: [Vec2; 2], grain: Grain, seed: u32) -> Vec<Outcrop> {
    let tries = match grain {
        Grain::Coarse => 1200,
        Grain::Medium => 6000,
        Grain::Fine | Grain::Finest => 12_000,
    };
    (0..tries).filter_map(|number| Outcrop::new(number, bounds, seed)).collect()
}

impl Outcrop {
    fn new(number: i32, [low, high]: [Vec2; 2], seed: u32) -> Option<Self> {
        const SHELF_SHARE: f32 = 0.16;
        const CLINKER_SHARE: f32 = 0.7;
        const STRAY_CLINKER: f32 = 0.004;
        let draws = |purpose: i32| 0.5 + 0.5 * scattered(IVec3::new(number, purpose, 2), seed);
        let [turn, out, chance] = draws(0).to_array();
        let (way, beyond) =
            (Vec2::from_angle(TAU * turn), DOUBLING * libm::expm1f(out * libm::log1pf(FARTHEST / DOUBLING)));
        let place = low.midpoint(high) + way * ((0.5 * (high - low) / way.abs()).min_element() + beyond);
        let scale = 1.0 + beyond / DOUBLING;
        let ridge = relief::ridge((place - low.midpoint(high)) / scale.sqrt(), seed);
        let kind = match chance {
            chance if chance < SHELF_SHARE => SHELF,
            chance if 1.0 - chance < CLINKER_SHARE * ridge.max(STRAY_CLINKER) => CLINKER,
            chance if 1.0 - chance < ridge => UPTURNED,
            _ => return None,
        };

        let drawn = |[least, most]: [f32; 2], draw: f32| least.lerp(most, draw * draw);
        let radius = scale * drawn(kind.radius, draws(1).x);
        let clearance = place.distance(place.clamp(low, high)) - radius;
        let stature = (0.3 + clearance / RISE).min(1.0) * (0.4 + 0.6 * ridge) / scale.sqrt();
        let middle = Vec3::new(place.x, scale * stature * drawn(kind.height, draws(1).y), place.y);
        let rotation = Quat::from_rotation_y(TAU * draws(2).x) * Quat::from_rotation_x(drawn(kind.tilt, draws(1).z));
        let lip = |side: usize| {
            let draws = draws(3 + side as i32);
            let across = Vec2::from_angle(-TAU * (side as f32 + 0.7 * draws.x) / SIDES as f32) * 0.6.lerp(1.0, draws.y);
            let offset = rotation * Vec3::new(across.x, -kind.jaggedness * draws.z, 0.75 * across.y) * radius;
            middle + offset.with_y(offset.y * stature.max(0.6))
        };
        (clearance > 0.0).then(|| Self { middle, lips: array::from_fn(lip), radius, flare: kind.flare })
    }

    fn add_to(&self, mesh: &mut Mesh, height: f32, middle_rim: f32) {
        let corner = |position: Vec3, rim: f32| Corner { position, rim, ..Corner::zeroed() };
        let raised = |point: Vec3| point.with_y((height * point.y).max(-FOOTING));
        let first = mesh.corners.len() as u32;
        mesh.corners.push(corner(raised(self.middle), middle_rim));
        for lip in self.lips.map(raised) {
            let drop = lip.y + FOOTING;
            let foot = lip + ((lip - self.middle).with_y(0.0).normalize_or_zero() * self.flare - Vec3::Y) * drop;
            mesh.corners.extend([corner(lip, 0.0), corner(foot, -drop)]);
        }
        for [lip, next] in (0..SIDES).map(|side| [side, (side + 1) % SIDES].map(|side| first + 1 + 2 * side as u32)) {
            mesh.triangles[2].extend([[first, lip, next], [lip, lip + 1, next + 1], [lip, next + 1, next]]);
        }
    }
}

impl Slabs {
    /// Adds those that are in view to the rock round the plates. `is_seen` is given the middle and the radius of a ball.
    pub(crate) fn add_outcrops(&self, mesh: &mut Mesh, carving: &Carving, is_seen: impl Fn(Vec3, f32) -> bool) {
        const TALLEST: f32 = 1.5;
        let height = carving.relief.min(TALLEST);
        for outcrop in self.outcrops.iter().filter(|_| height > 0.0) {
            if is_seen(outcrop.middle, 3.0 * (outcrop.radius + outcrop.middle.y)) {
                outcrop.add_to(mesh, height, carving.deepest_rock);
            }
        }
    }
}
