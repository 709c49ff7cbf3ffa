//! How much of the plants' detail a view wants.

use crate::{frame::Crop, scene::FractalScene, shaders::world::plants::judge::Detail};

/// Parts up to a width within this range, in pixels, are splatted.
const SPLAT_WIDTHS: [f32; 2] = [5.0, 32.0];
/// A splatted part is in the sun or in shadow as a whole, so it may be only this share of the plant.
const EVENLY_SHADOWED: f32 = 0.04;
/// Far trees are many and hazy, so their clumps may be this many times as wide.
const FAR_COARSENESS: f32 = 2.25;

impl Detail {
    /// As coarse everywhere as it is far off. The sun has no near side.
    pub(super) fn as_if_far(self) -> Self {
        Self { clump_width: self.clump_width * self.far_coarseness, far_coarseness: 1.0, ..self }
    }

    /// As fine everywhere as it is close by.
    pub(super) fn as_if_near(self) -> Self {
        Self { far_coarseness: 1.0, ..self }
    }

    /// With subtrees drawn as clumps at twice the width, this many times over.
    pub(super) fn coarsened(self, times: u32) -> Self {
        Self { clump_width: (0..times).fold(self.clump_width, |width, _| (2.0 * width).max(1.0)), ..self }
    }
}

/// About how many pixels the plant spans.
pub(super) fn plant_width(scene: &FractalScene, crop: Crop) -> f64 {
    f64::from(crop.picture.shorter_side()) * scene.settings.camera.zoom / scene.settings.camera.distance
}

/// `scale` is the samples that count as one pixel.
pub(super) fn detail(scene @ FractalScene { settings, .. }: &FractalScene, crop: Crop, scale: f32) -> Detail {
    let [least, most] = SPLAT_WIDTHS;
    let evenly_shadowed = (plant_width(scene, crop) as f32 * EVENLY_SHADOWED).clamp(least, most);
    let splat_width = if settings.fractal.shadows { evenly_shadowed } else { most };
    let far_coarseness = if settings.has_forest() { FAR_COARSENESS } else { 1.0 };
    Detail { clump_width: settings.fractal.lod as f32 * scale, splat_width: splat_width * scale, far_coarseness }
}
