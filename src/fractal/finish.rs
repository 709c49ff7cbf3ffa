//! The color and gloss of each level, varied from part to part by Weyl sequences.

use glam::{Vec3, Vec4};

use super::params::{FractalParams, ends};
use crate::random::{Purpose, Stream};

/// A multiplier near a fraction with one of these below the line would repeat every few parts, or from
/// one family of five to the next.
const SHORT_PERIODS: [u32; 10] = [1, 2, 3, 4, 5, 6, 7, 10, 15, 25];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    /// The two ends: linear color in xyz, and smoothness in w.
    pub(crate) ends: [Vec4; 2],
    /// In 32-bit fixed point: the multiplier and the start for color, then those for smoothness.
    pub(crate) weyl: [u32; 4],
}

impl Finish {
    pub(super) fn of_levels(params: &FractalParams, seed: u64) -> Vec<Self> {
        let mut random = Stream::new(seed, Purpose::Finishes);
        let level = |level: u32| {
            let along = level as f32 / params.depth.saturating_sub(2).max(1) as f32;
            let (colors, smoothness) = if level == params.depth - 1 {
                ([params.leaf_color_a.linear(), params.leaf_color_b.linear()], ends(&params.leaf_smoothness))
            } else {
                (
                    [params.branch_gradient_a.linear_at(along), params.branch_gradient_b.linear_at(along)],
                    ends(&params.branch_smoothness),
                )
            };
            let weyl = [multiplier(&mut random), random.bits(), multiplier(&mut random), random.bits()];
            Self { ends: [0, 1].map(|end| colors[end].extend(smoothness[end] as f32)), weyl }
        };
        (0..params.depth).map(level).collect()
    }

    pub(super) fn of_stem(params: &FractalParams) -> Self {
        let color = params.branch_gradient_a.linear_at(0.0).midpoint(params.branch_gradient_b.linear_at(0.0));
        Self { ends: [color.extend(ends(&params.branch_smoothness)[0] as f32); 2], weyl: [0; 4] }
    }

    /// A part's linear color and smoothness.
    pub(crate) fn at(&self, index: u32) -> (Vec3, f32) {
        let blend = |multiplier: u32, start: u32| {
            let share = f64::from(index.wrapping_mul(multiplier).wrapping_add(start)) / 2f64.powi(32);
            self.ends[0].lerp(self.ends[1], share as f32)
        };
        (blend(self.weyl[0], self.weyl[1]).truncate(), blend(self.weyl[2], self.weyl[3]).w)
    }
}

/// Odd, so that the sequence has its full period, and far from every simple fraction.
fn multiplier(random: &mut Stream) -> u32 {
    loop {
        let candidate = random.bits() | 1;
        let stripes = |period: &u32| candidate.wrapping_mul(*period).cast_signed().unsigned_abs() < u32::MAX / 14;
        if !SHORT_PERIODS.iter().any(stripes) {
            return candidate;
        }
    }
}
