//! What parts are made of. Each solid is defined in the cube from -1 to 1, and a box places that
//! cube in the part's own frame, where the part's scale is 1 and its parent is at (0, -1.5, 0).

use std::{f64::consts::PI, sync::Arc};

use glam::DVec3;

use super::{
    mesh::Mesh,
    params::{MeshAnchor, ShapeChoice},
    pose::OFFSET,
};

/// A limb's radius at its tip, as a share of that at its base.
pub(crate) const LIMB_TAPER: f64 = 0.6;
const LIMB_RADIUS: f64 = 0.2;
const LEAF_LENGTH: f64 = 4.4;
const LEAF_WIDTH: f64 = 2.1;
/// A leaf's half width at its middle, as a share of its box's, and how much it narrows toward its tip.
pub(crate) const LEAF_HALF_WIDTH: f64 = 0.93;
pub(crate) const LEAF_TAPER: f64 = 0.3;

#[derive(Clone, Debug)]
pub(crate) enum Solid {
    Sphere,
    Cube,
    /// A flat blade in the XY plane, with its tip at the top.
    Leaf,
    /// A cone along Y with a round tip.
    Limb,
    Mesh(Arc<Mesh>),
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) solid: Solid,
    /// The height of the box's center.
    pub(crate) lift: f64,
    pub(crate) half_size: DVec3,
}

/// Half a leaf's width at a height, both from -1 to 1.
pub(crate) fn leaf_half_width(height: f64) -> f64 {
    LEAF_HALF_WIDTH * (1.0 - height * height) * (1.0 - LEAF_TAPER * height)
}

impl Body {
    pub(crate) fn new<E>(
        choice: &ShapeChoice,
        size: f64,
        anchor: MeshAnchor,
        load: impl FnOnce(&std::path::Path) -> Result<Mesh, E>,
    ) -> Result<Self, E> {
        let centered = |solid, proportions: DVec3| Self { solid, lift: 0.0, half_size: proportions * size / 2.0 };
        Ok(match choice {
            ShapeChoice::Sphere => centered(Solid::Sphere, DVec3::ONE),
            ShapeChoice::Cube => centered(Solid::Cube, DVec3::ONE),
            ShapeChoice::Limb => Self::limb(OFFSET, LIMB_RADIUS * size),
            ShapeChoice::Leaf => {
                let blade = centered(Solid::Leaf, DVec3::new(LEAF_WIDTH, LEAF_LENGTH, 0.02));
                Self { lift: blade.half_size.y - OFFSET, ..blade }
            }
            ShapeChoice::Mesh(path) => {
                let mesh = load(path)?;
                let (proportions, lift) = (mesh.proportions, mesh.height * size);
                let lift = if anchor == MeshAnchor::Origin { lift - OFFSET } else { lift };
                Self { lift, ..centered(Solid::Mesh(Arc::new(mesh)), proportions) }
            }
        })
    }

    /// A limb from `length` below the origin up to it, where its round tip is centered.
    fn limb(length: f64, radius: f64) -> Self {
        let half_height = (length + radius * LIMB_TAPER) / 2.0;
        Self { solid: Solid::Limb, lift: half_height - length, half_size: DVec3::new(radius, half_height, radius) }
    }

    pub(super) fn stem(length: f64, branch_size: f64) -> Self {
        Self::limb(length, LIMB_RADIUS * branch_size)
    }

    pub(super) fn ball(lift: f64, radius: f64) -> Self {
        Self { solid: Solid::Sphere, lift, half_size: DVec3::splat(radius) }
    }

    /// No two of its points are farther apart than twice this.
    pub(crate) fn radius(&self) -> f64 {
        match self.solid {
            Solid::Sphere | Solid::Leaf => self.half_size.max_element(),
            Solid::Limb => self.half_size.truncate().length(),
            Solid::Cube | Solid::Mesh(_) => self.half_size.length(),
        }
    }

    /// How far it reaches from the part's position.
    pub(super) fn reach(&self) -> f64 {
        self.lift.abs() + self.radius()
    }

    /// The area of its silhouette, averaged over all directions: a quarter of a convex solid's surface.
    pub(super) fn mean_silhouette(&self) -> f64 {
        let half = self.half_size;
        let faces = half.x * half.y + half.y * half.z + half.z * half.x;
        match self.solid {
            Solid::Sphere | Solid::Mesh(_) => PI * faces / 3.0,
            Solid::Cube => 2.0 * faces,
            Solid::Leaf => 4.0 / 3.0 * leaf_half_width(0.0) * half.x * half.y,
            Solid::Limb => PI / 2.0 * (1.0 + LIMB_TAPER) * half.x * half.y,
        }
    }
}
