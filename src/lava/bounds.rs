//! Where cracks may go: within reach of the impact, and where the user's mask allows.

use glam::DVec2;
use image::GrayImage;

use super::params::LavaParams;

/// Cracks are gone by this share of their reach, which leaves room for their scorch and glow.
pub(super) const REACHED: f64 = 0.86;
/// They start to fade at this share. Spokes fade by themselves, each at its own length, so they are left alone for longer.
const FADE_START: f64 = 0.25;
const RADIAL_FADE_START: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    pub(super) params: &'a LavaParams,
    /// It covers the picture.
    pub(super) mask: Option<&'a GrayImage>,
    pub(super) extent: DVec2,
}

impl Bounds<'_> {
    /// How strong a crack may be at a point, from 0 to 1.
    pub(super) fn strength(self, point: DVec2) -> f64 {
        let Self { params, extent, .. } = self;
        let fade_start = if params.is_radial() { RADIAL_FADE_START } else { FADE_START };
        let within_reach = match self.in_picture(point).distance(params.impact.in_world(extent)) / params.reach {
            _ if params.reach == 0.0 => 1.0,
            share => ((REACHED - share) / (REACHED - fade_start)).clamp(0.0, 1.0),
        };
        within_reach * self.unmasked(point)
    }

    /// As [`strength`](Self::strength), by the mask alone.
    pub(super) fn unmasked(self, point: DVec2) -> f64 {
        let allowed = self.mask.map_or(1.0, |mask| {
            let size = glam::UVec2::from(mask.dimensions());
            let pixel = (self.in_picture(point) / self.extent * size.as_dvec2()).as_uvec2().min(size - 1);
            f64::from(mask[pixel.into()][0]) / 255.0
        });
        // Near-black, as a JPEG has it, is black.
        ((allowed - 0.1) / 0.8).clamp(0.0, 1.0)
    }

    pub(super) fn in_picture(self, point: DVec2) -> DVec2 {
        if self.params.tile { point.rem_euclid(self.extent) } else { point }
    }
}
