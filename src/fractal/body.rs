//! What parts are made of. Each solid is defined in the cube from -1 to 1, and a box places that cube in the part's own
//! frame, where the part's size is 1, its end is the origin, and its foot is its length below.

use std::{f64::consts::PI, sync::Arc};

use glam::{DVec3, DVec4, FloatExt};

use super::{card::Card, mesh::Mesh, params::MeshAnchor, rule::Rule};

/// A leaf's width for its height, unless its rule gives one.
const LEAF_PROPORTION: f64 = 0.55;
/// A flat shape's box is this thick, for its height.
const FLATNESS: f64 = 0.02 / 4.4;

#[derive(Clone, Debug)]
pub(crate) enum Solid {
    None,
    Sphere,
    Cube,
    /// A flat blade in the XY plane, with its tip at the top.
    Leaf(Blade),
    /// The same, cut out by a picture's alpha.
    Card(Arc<Card>),
    /// Its radius at each of the [`Body::KNOTS`]. It has a round end, and may curve out of its box.
    Limb(DVec4),
    Mesh(Arc<Mesh>),
}

/// A leaf's outline, as its rule gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blade {
    pub(crate) belly: f64,
    pub(crate) teeth: u32,
    pub(crate) cut: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) solid: Solid,
    /// The height of the box's center.
    pub(crate) lift: f64,
    pub(crate) half_size: DVec3,
}

impl Blade {
    /// Half its width at its middle, as a share of its box's. At any belly it then fits the ellipse in that box.
    pub(crate) fn fullness(self) -> f64 {
        0.93 * 1.075 / (1.0 + 0.25 * self.belly.abs())
    }

    /// Half its width at a height, both from -1 to 1, before it is cut.
    pub(super) fn half_width(self, height: f64) -> f64 {
        self.fullness() * (1.0 - height * height) * (1.0 - self.belly * height)
    }
}

impl Body {
    /// Along a limb, from its foot to its end.
    pub(crate) const KNOTS: [f64; 4] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0];

    /// For any rule but a limb's. `size` scales the solid, and not the part.
    pub(super) fn new(rule: &Rule, solid: Solid, size: f64, anchor: MeshAnchor) -> Self {
        let given_or = |given: f64, usual: f64| size * if given > 0.0 { given } else { usual };
        let blade = |proportion: f64| {
            let height = given_or(rule.blade_length, rule.length);
            let sides = DVec3::new(given_or(rule.width, proportion * height / size), height, FLATNESS * height);
            (height / 2.0 - rule.length, sides)
        };
        let width = given_or(rule.width, 1.0);
        let (lift, sides) = match &solid {
            Solid::None | Solid::Limb(_) => (0.0, DVec3::ZERO),
            Solid::Sphere | Solid::Cube => (0.0, DVec3::splat(width)),
            Solid::Leaf(_) => blade(LEAF_PROPORTION),
            Solid::Card(card) => blade(card.proportion),
            Solid::Mesh(mesh) => {
                let anchored = if anchor == MeshAnchor::Origin { rule.length } else { 0.0 };
                (mesh.height * width - anchored, mesh.proportions * width)
            }
        };
        Self { solid, lift, half_size: sides / 2.0 }
    }

    pub(super) fn limb(length: f64, radii: DVec4) -> Self {
        let (half_height, radius) = ((length + radii.w) / 2.0, radii.max_element());
        Self {
            solid: Solid::Limb(radii),
            lift: half_height - length,
            half_size: DVec3::new(radius, half_height, radius),
        }
    }

    /// All 0 for anything but a limb.
    pub(crate) fn radii(&self) -> DVec4 {
        if let Solid::Limb(radii) = self.solid { radii } else { DVec4::ZERO }
    }

    /// `along` runs from 0 at the foot to 1 at the end.
    pub(super) fn radius_at(&self, along: f64) -> f64 {
        let knot = ((3.0 * along) as usize).min(2);
        self.radii()[knot].lerp(self.radii()[knot + 1], 3.0 * along - knot as f64)
    }

    /// No two of its points are farther apart than twice this.
    pub(crate) fn radius(&self) -> f64 {
        match self.solid {
            Solid::None | Solid::Sphere | Solid::Leaf(_) => self.half_size.max_element(),
            Solid::Limb(_) => self.half_size.truncate().length(),
            Solid::Cube | Solid::Card(_) | Solid::Mesh(_) => self.half_size.length(),
        }
    }

    /// How far it reaches from the part's end, if it is straight.
    pub(super) fn reach(&self) -> f64 {
        self.lift.abs() + self.radius()
    }

    /// The area of its silhouette, averaged over all directions: a quarter of a convex solid's surface.
    pub(super) fn mean_silhouette(&self) -> f64 {
        /// Of Knud Thomsen's formula for the surface of an ellipsoid.
        const POWER: f64 = 1.6;
        let half = self.half_size;
        let faces = DVec3::new(half.x * half.y, half.y * half.z, half.z * half.x);
        match &self.solid {
            Solid::None => 0.0,
            Solid::Sphere | Solid::Mesh(_) => PI * (faces.powf(POWER).element_sum() / 3.0).powf(1.0 / POWER),
            Solid::Cube => 2.0 * faces.element_sum(),
            Solid::Leaf(blade) => 4.0 / 3.0 * blade.fullness() * (1.0 - blade.cut / 3.0) * faces.x,
            Solid::Card(card) => 2.0 * card.cover * faces.x,
            Solid::Limb(radii) => PI * radii.element_sum() / 4.0 * half.y,
        }
    }
}
