//! Seeded random streams.
//!
//! Saved scenes depend on these numbers. PCG's output is fixed by its definition, and the conversions
//! to floats are done here, with `libm`, so that no platform or library update can change them.

use glam::{IVec3, Vec3};
use rand_core::RngCore;
use rand_pcg::Pcg32;

/// What a stream is for. Each purpose has its own, so that one control does not reshuffle the others.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Sites = 1,
    Guards = 2,
    Jaggedness = 3,
    Resistance = 4,
    Branches = 5,
    Surface = 6,
    Widths = 7,
    Parts = 8,
    Finishes = 9,
    Outline = 10,
    Rooms = 11,
    Bridges = 12,
    Slabs = 13,
    Sky = 14,
    Paths = 15,
    Flanks = 16,
    Web = 17,
    Debris = 18,
    Forest = 19,
}

/// Three draws from -1 to 1 that belong to a cell of a lattice, for what has no order to be drawn in.
pub(crate) fn scattered(cell: IVec3, seed: u32) -> Vec3 {
    let key =
        cell.as_u64vec3().wrapping_mul([0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9].into());
    let key = key.x ^ key.y.rotate_left(21) ^ key.z.rotate_left(42) ^ u64::from(seed);
    let hash = (0..2).fold(key, |hash, _| (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93));
    Vec3::from([16, 32, 48].map(|shift| f32::from((hash >> shift) as i16))) / 32768.0
}

/// Three value noises from -1 to 1. `ease` shapes the way across a cell.
pub(crate) fn value_noise(point: Vec3, seed: u32, ease: impl Fn(Vec3) -> Vec3) -> Vec3 {
    let (first, share) = (point.floor().as_ivec3(), ease(point.fract_gl()));
    let of_corner = |number: i32| {
        let step = IVec3::new(number, number >> 1, number >> 2) & 1;
        scattered(first + step, seed) * (1.0 - step.as_vec3() - share).abs().element_product()
    };
    (0..8).map(of_corner).sum()
}

pub(crate) struct Stream(Pcg32);

impl Stream {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        // Neighboring seeds would otherwise start from neighboring states.
        let state = (seed ^ (purpose as u64) << 56).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(Pcg32::new(state ^ state >> 29, purpose as u64))
    }

    pub(crate) fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform between 0 and 1, both excluded.
    pub(crate) fn unit(&mut self) -> f64 {
        (f64::from(self.bits()) + 0.5) / 2f64.powi(32)
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Uniform from 0 up to, but not including, `count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// Standard normal, by the Box-Muller transform.
    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.unit())).sqrt() * libm::cos(std::f64::consts::TAU * self.unit())
    }
}
