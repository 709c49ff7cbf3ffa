//! What `judge.wgsl` must know of a kind, to tell whether a part of it is small enough to be a twig.

use glam::{DVec3, DVec4, Vec4Swizzles};

use crate::{
    fractal::{Kind, Plant, Solid},
    shaders::world::identity::PATH_BITS,
};

/// As good as endless, and still finite when a shader multiplies it.
const TOO_WIDE: f64 = 1e12;
/// A limb costs and shows about as much as a ball that is this many of its radii wide, or this share of its length.
const LIMB_RADII: f64 = 8.4;
const LIMB_LENGTH: f64 = 0.25;
/// A splatted mesh is an ellipsoid. So that this does not show, it counts as this many times as wide as it is.
const MESH_WIDTHS: f64 = 6.4;

/// For a part of size 1, and then with each of the three levels below it. `Kind` in `plant.wgsl` says what each is.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) spans: DVec4,
    pub(super) widest: DVec4,
    pub(super) areas: DVec4,
    pub(super) counts: DVec4,
    /// That a path needs.
    bits: DVec4,
}

impl Sizes {
    pub(super) fn of_kinds(plant: &Plant) -> Vec<Self> {
        plant.skeleton.gather(|kind, known: &[Self]| {
            let has_clump = !kind.slots.is_empty() || kind.rule.is_limb();
            let span = if has_clump { plant.clumps[known.len()].span.max(1e-9) } else { 0.0 };
            let children = || kind.slots.iter().map(|slot| (slot.size.at(1.0), slot.size.mean, &known[slot.kind]));
            let most = |value: &dyn Fn(f64, f64, &Self) -> DVec4| {
                children().map(|(largest, mean, child)| value(largest, mean, child).xyz()).fold(DVec3::ZERO, DVec3::max)
            };
            let (width, step_bits) = (width_of(kind), f64::from(usize::BITS - kind.slots.len().leading_zeros()));
            let bits = DVec4::from((0.0, most(&|_, _, child| child.bits + step_bits)));
            let widest = DVec4::from((0.0, most(&|largest, _, child| largest * child.widest))).max(DVec4::splat(width));
            let areas: DVec3 = children().map(|(largest, _, child)| largest * largest * child.areas.xyz()).sum();
            Self {
                spans: (span, most(&|_, mean, child| mean * child.spans)).into(),
                widest: DVec4::select(bits.cmpgt(DVec4::splat(PATH_BITS.into())), DVec4::splat(TOO_WIDE), widest),
                areas: DVec4::from((0.0, areas)) + width * width,
                counts: DVec4::from((0.0, children().map(|(.., child)| child.counts.xyz()).sum::<DVec3>())) + 1.0,
                bits,
            }
        })
    }

    /// It is never a twig.
    pub(super) fn of_fixture() -> Self {
        let zero = DVec4::ZERO;
        Self { spans: zero, widest: DVec4::splat(TOO_WIDE), areas: zero, counts: zero, bits: zero }
    }
}

fn width_of(Kind { rule, body, .. }: &Kind) -> f64 {
    match body.solid {
        Solid::Limb(radii) => (LIMB_RADII * radii.x).max(LIMB_LENGTH * rule.length),
        Solid::Mesh(_) => MESH_WIDTHS * 2.0 * body.radius(),
        _ => 2.0 * body.radius(),
    }
}
