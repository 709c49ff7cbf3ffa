//! Sprays of foliage, and the crossed cards that stand for them.

use glam::{DMat3, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{
    Corner, Surface,
    atlas::Swatch,
    blots::{Blot, blots},
    shelter::Shelter,
};
use crate::{
    fractal::{Foliage, Part, Pose},
    geometry::corners,
};

/// A spray's shape is measured from about this many of its subtrees.
const BLOTS: f64 = 24.0;
/// Crossed cards are mostly seen aslant, and then cover less than their spray.
const ENLARGED: DVec2 = DVec2::new(1.2, 1.05);
/// A card is lit mostly as the crown's surface there, and by this much as its own face.
const OWN_FACE: f32 = 0.3;

pub(super) struct Spray {
    /// With all that they bear.
    pub(super) parts: Vec<Part>,
    pub(super) foot: DVec3,
    /// The stretch of a limb that its parts line, unless it is one part's.
    pub(super) axis: Option<DVec3>,
    /// As a kept limb has them.
    pub(super) distance: f64,
    pub(super) phase: f64,
    /// Whether it is a lone leaf, which needs only one card.
    pub(super) is_flat: bool,
}

pub(super) struct Card<'a> {
    pub(super) spray: &'a Spray,
    /// It lies in X and Y, through the spray's foot.
    pub(super) axes: DMat3,
    /// The root mean square of how far its spray lies from the foot, along each of those.
    pub(super) spread: DVec2,
    pub(super) area: f64,
}

impl Spray {
    pub(super) fn triangles(&self) -> usize {
        if self.is_flat { 2 } else { 4 }
    }

    /// None if there is nothing to see of it. Each runs from the foot through the middle, and the first lies the way in
    /// which the spray spreads most.
    pub(super) fn cards(&self, pose: &Pose, foliage: &[Foliage]) -> Vec<Card<'_>> {
        let pieces = BLOTS / self.parts.len() as f64;
        let blots: Vec<_> = self.parts.iter().flat_map(|part| blots(pose, foliage, part, pieces)).collect();
        let own = DMat3::from_quat(self.parts[0].rotation);
        let weighted = |value: &dyn Fn(DVec3) -> DVec3| {
            blots.iter().map(|blot| blot.area * value(blot.center - self.foot)).sum::<DVec3>()
        };
        let up = self.axis.unwrap_or_else(|| weighted(&|offset| offset)).normalize_or(own.y_axis);
        let (across, through) = up.any_orthonormal_pair();
        let moments = weighted(&|offset| {
            let flat = DVec2::new(offset.dot(across), offset.dot(through));
            DVec3::new(flat.x * flat.x - flat.y * flat.y, 2.0 * flat.x * flat.y, 0.0)
        });
        let (sine, cosine) = libm::sincos(libm::atan2(moments.y, moments.x) / 2.0);
        let widest = across * cosine + through * sine;
        let axes = if self.is_flat { own } else { DMat3::from_cols(widest, up, widest.cross(up)) };
        let area: f64 = blots.iter().map(|blot| blot.area).sum();
        let card = |axes: DMat3| {
            // A disc has a spread of its own, so that even one blot has some.
            let squared =
                |blot: &Blot| (axes.transpose() * (blot.center - self.foot)).xy().powf(2.0) + blot.area / 12.0;
            let spread = (blots.iter().map(|blot| blot.area * squared(blot)).sum::<DVec2>() / area).map(f64::sqrt);
            Card { spray: self, axes, spread, area }
        };
        let both = [axes, DMat3::from_cols(axes.z_axis, axes.y_axis, -axes.x_axis)];
        both.into_iter().take(self.triangles() / 2).filter(|_| area > 0.0).map(card).collect()
    }
}

impl Card<'_> {
    /// Cards that are near in this look alike: it has their proportions, their size and how full they are.
    pub(super) fn traits(&self) -> DVec3 {
        DVec3::new(self.spread.x, self.spread.y, self.area.sqrt()).map(libm::log)
    }

    pub(super) fn add_to(&self, leaves: &mut Surface, swatches: &[Swatch], shelter: &Shelter, height: f64) {
        let unlikeness = |swatch: &&Swatch| swatch.traits.distance_squared(self.traits());
        let Some(swatch) = swatches.iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))) else { return };
        let offset =
            |share: DVec2| ENLARGED * (swatch.bounds[0] + share * (swatch.bounds[1] - swatch.bounds[0])) * self.spread;
        let place = |share: DVec2| (self.spray.foot + self.axes * offset(share).extend(0.0)).as_vec3();
        // Engines turn a normal round on a face's back, so its front must be what is seen from outside the crown.
        let [across, up, face] = [0, 1, 2].map(|axis| self.axes.col(axis).as_vec3());
        let side = 1f32.copysign(face.dot(shelter.at(place(DVec2::splat(0.5))).outward));
        let first = leaves.corners.len() as u32;
        leaves.corners.extend(corners(DVec2::ONE).map(|share| {
            let (position, open) = (place(share), shelter.at(place(share)));
            let normal = open.outward.lerp(side * face, OWN_FACE).normalize_or(Vec3::Y);
            let tangent = across.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            Corner {
                position,
                normal,
                tangent: tangent.extend(1f32.copysign(normal.cross(tangent).dot(up))),
                uv: swatch.corner + swatch.size * Vec2::new(share.x as f32, 1.0 - share.y as f32),
                tint: Vec3::splat(open.light),
                sway: DVec2::new((self.spray.distance + offset(share).length()) / height, self.spray.phase).as_vec2(),
            }
        }));
        let halves = if side > 0.0 { [[0, 1, 2], [0, 2, 3]] } else { [[0, 2, 1], [0, 3, 2]] };
        leaves.triangles.extend(halves.map(|half| half.map(|corner| first + corner)));
    }
}
