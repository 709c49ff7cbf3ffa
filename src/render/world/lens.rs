//! What a lens sees, worked out on the CPU.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::camera::NEAREST;
use crate::{render::sections::Section, shaders::world::lens::Lens};

impl Lens {
    pub(super) fn pixels(&self) -> UVec2 {
        self.size.as_uvec2() / self.factor
    }

    /// For a part of its section.
    pub(super) fn narrowed_to(&self, Section { origin, size }: Section) -> Self {
        let (center, size) = (self.center - (origin * self.factor).as_vec2(), (size * self.factor).as_vec2());
        Self { center, size, origin: self.origin + origin.as_vec2(), ..*self }
    }

    /// How many of its section's rows of pixels look above the horizon.
    pub(super) fn rows_over_horizon(&self) -> u32 {
        let up = self.view_from_world.y_axis;
        let rows = match self.is_perspective {
            0 if up.z < 0.0 => 0,
            0 => u32::MAX,
            _ => ((self.center.y + self.focal * up.z / up.y.abs()) / self.factor as f32).round() as u32,
        };
        rows.min(self.pixels().y)
    }

    /// How many of those look, right across the picture, over an angle with this `sine`, with some pixels to spare.
    pub(super) fn rows_over(&self, sine: f32, spare: f32) -> u32 {
        // A softened edge reaches about this many pixels.
        const BLUR: f32 = 1.0;
        let pixel = self.factor as f32 / self.focal * self.is_perspective as f32;
        let is_over = |&row: &u32| {
            let down = row as f32 + 0.5 - self.center.y / self.factor as f32;
            let at_edge = (Vec2::new(0.5 * self.picture.x, down) * pixel).extend(1.0).normalize();
            at_edge.dot(self.view_from_world.y_axis) > sine + (2.0 * spare + BLUR) * self.factor as f32 / self.focal
        };
        (0..self.rows_over_horizon()).take_while(is_over).count() as u32
    }

    /// The corners of the samples that a ball may cover. They may lie outside the section.
    pub(super) fn samples_round(&self, middle: Vec3, radius: f32) -> [Vec2; 2] {
        let view = self.view_from_world * (middle - self.eye);
        if self.is_perspective == 0 {
            return [-radius, radius].map(|reach| self.center + (view.xy() + reach) * self.focal);
        }
        if view.z <= radius {
            return [Vec2::ZERO, self.size];
        }
        // The slopes of the planes through the eye that touch it.
        let ahead = view.z * view.z - radius * radius;
        let (mean, spread) = (view.xy() * view.z, radius * (view.xy() * view.xy() + ahead).map(f32::sqrt));
        [-spread, spread].map(|spread| self.center + (mean + spread) / ahead * self.focal)
    }

    /// The pixels of its section that some balls may cover: at least one. A ball is a center and a radius.
    pub(super) fn pixels_round(&self, balls: impl IntoIterator<Item = (Vec3, f32)>) -> Section {
        let corners = balls.into_iter().map(|(middle, radius)| self.samples_round(middle, radius));
        let (low, high) = corners.fold((self.size, Vec2::ZERO), |all, [low, high]| (all.0.min(low), all.1.max(high)));
        let (pixels, factor) = (self.pixels(), self.factor as f32);
        let origin = (low / factor - 1.0).as_uvec2().min(pixels - 1);
        Section { origin, size: (high / factor + 2.0).as_uvec2().clamp(origin + 1, pixels) - origin }
    }

    /// The least depth at which it sees into an upright box, and how much deeper it sees: always a little.
    pub(super) fn depths_in_box(&self, low: Vec3, high: Vec3) -> (f32, f32) {
        let (down, ahead) = (self.view_from_world.row(1), self.view_from_world.row(2));
        let (middle, reach) = (ahead.dot(low.midpoint(high) - self.eye), 0.5 * ahead.abs().dot(high - low));
        // The camera is level, so a whole row of samples comes down to a height at one depth.
        let descent = |row: f32, height: f32| {
            let aside = down.y * (row - self.center.y) / self.focal;
            let (start, along) = if self.is_perspective == 0 { (aside, ahead.y) } else { (0.0, ahead.y + aside) };
            (along < 0.0).then(|| (height - self.eye.y - start) / along)
        };
        let near = (middle - reach).max(self.near).max(descent(self.size.y, high.y).unwrap_or(f32::MIN));
        let far = (middle + reach).min(descent(0.0, low.y).unwrap_or(f32::MAX));
        (near.min(middle + reach).max(self.near), (far - near).max(NEAREST as f32))
    }

    /// Given a ball, the unit vector toward the eye; or nothing if the ball is out of view.
    pub(super) fn sight_test(&self) -> impl Fn(Vec3, f32) -> Option<Vec3> + Sync + use<> {
        let (lens, converging) = (*self, self.is_perspective as f32);
        let edges = Vec4::from((lens.center, lens.size - lens.center)) / lens.focal;
        let slants = (1.0 + edges * edges * converging).map(f32::sqrt);
        move |middle, radius| {
            let view = lens.view_from_world * (middle - lens.eye);
            let beyond = Vec4::from((-view.xy(), view.xy())) - edges * if converging > 0.0 { view.z } else { 1.0 };
            let backward = if converging > 0.0 { lens.eye - middle } else { -lens.view_from_world.row(2) };
            (view.z + radius > lens.near && beyond.cmplt(radius * slants).all()).then(|| backward.normalize_or_zero())
        }
    }
}
