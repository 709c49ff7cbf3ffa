//! The color and gloss of each kind, varied from part to part by Weyl sequences.

use glam::{Vec3, Vec4};

use super::{
    body::Solid,
    kinds::Kind,
    params::{FractalParams, ends},
    rule::Material,
    season::Season,
    skeleton::Skeleton,
};
use crate::{
    color::Color,
    random::{Purpose, Stream},
};

/// Ranges of smoothness.
const MATTE: [f64; 2] = [0.15, 0.3];
const POLISHED: [f64; 2] = [0.9, 1.0];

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
    /// For each kind. The kinds of one level share their Weyl sequences.
    pub(super) fn of_kinds(skeleton: &Skeleton, params: &FractalParams, seed: u64) -> Vec<Self> {
        let mut random = Stream::new(seed, Purpose::Finishes);
        let mut sequences = |_| [multiplier(&mut random), random.bits(), multiplier(&mut random), random.bits()];
        let weyl: Vec<_> = (0..skeleton.levels).map(&mut sequences).collect();
        let of_kind = |kind: &Kind| {
            let summer =
                summer_colors(kind, params, kind.level as f32 / skeleton.levels.saturating_sub(2).max(1) as f32);
            let (autumn, turned) = (color_range(&kind.rule.autumn).unwrap_or(summer), Season(params.season).turned());
            let smoothness = match kind.rule.material() {
                Material::Foliage => ends(&params.leaf_smoothness),
                Material::Plain | Material::Stone | Material::Glowing => MATTE,
                Material::Glossy | Material::Metal => POLISHED,
                _ => ends(&params.branch_smoothness),
            };
            let end = |end: usize| summer[end].lerp(autumn[end], turned[end]).extend(smoothness[end] as f32);
            Self { ends: [0, 1].map(end), weyl: weyl[kind.level as usize] }
        };
        skeleton.kinds.iter().map(of_kind).collect()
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

/// `along` is how far out in the plant it is, from 0 at the root to 1 at the twigs.
fn summer_colors(Kind { rule, body, .. }: &Kind, params: &FractalParams, along: f32) -> [Vec3; 2] {
    color_range(&rule.colors).unwrap_or_else(|| match &body.solid {
        Solid::Card(card) => [0.8 * card.color, 1.2 * card.color],
        _ if rule.is_foliage() => [params.leaf_color_a.linear(), params.leaf_color_b.linear()],
        _ => [params.branch_gradient_a.linear_at(along), params.branch_gradient_b.linear_at(along)],
    })
}

fn color_range(colors: &[Color]) -> Option<[Vec3; 2]> {
    Some([colors.first()?.linear(), colors.last()?.linear()])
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
