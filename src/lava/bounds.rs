//! Where cracks may go: within reach of the impact, and where the user's mask allows.

use glam::DVec2;
use image::GrayImage;

use super::params::LavaParams;

/// Cracks are at full strength out to the first share of their reach, and gone by the second, which
/// leaves room for their scorch and glow.
const FADE: (f64, f64) = (0.25, 0.86);

/// How strong a crack may be at a point, from 0 to 1. A mask covers the picture.
pub(super) fn strength(params: &LavaParams, mask: Option<&GrayImage>, extent: DVec2, point: DVec2) -> f64 {
    let within_reach = match point.distance(params.impact.in_world(extent)) / params.reach {
        _ if params.reach == 0.0 => 1.0,
        share => ((FADE.1 - share) / (FADE.1 - FADE.0)).clamp(0.0, 1.0),
    };
    let allowed = mask.map_or(1.0, |mask| {
        let size = glam::UVec2::from(mask.dimensions());
        let pixel = (point / extent * size.as_dvec2()).as_uvec2().min(size - 1);
        f64::from(mask[pixel.into()][0]) / 255.0
    });
    // Near-black, as a JPEG has it, is black.
    within_reach * ((allowed - 0.1) / 0.8).clamp(0.0, 1.0)
}
