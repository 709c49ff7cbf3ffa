//! Points of view on a plant, and how much of its detail each wants.

use glam::{UVec2, Vec2, Vec3Swizzles};

use crate::{
    fractal::Solid,
    frame::Crop,
    look::Viewpoint,
    scene::FractalScene,
    shaders::world::{lens::Lens, plants::judge::Detail},
};

/// Parts up to this many pixels wide are splatted.
const SPLAT_WIDTH: f32 = 32.0;
/// A splatted mesh is an ellipsoid, so it must be small enough for that not to show.
const MESH_SPLAT_WIDTH: f32 = 5.0;
/// A splatted part is in the sun or in shadow as a whole, so it may be only this share of the plant.
const EVENLY_SHADOWED: f32 = 0.04;
/// Parts in a shadow may be this many times coarser, since shadows are blurred.
const SHADOW_LOD: f32 = 1.5;
/// Room round the plant in the sun's view, for the penumbra.
const SHADOW_MARGIN: f64 = 1.06;
/// The shadow map's side follows the picture's, within these limits.
const SHADOW_SIDES: (u32, u32) = (256, 1536);

#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub(super) lens: Lens,
    pub(super) detail: Detail,
}

impl Eye {
    /// It looks at the whole plant, with parallel rays.
    pub(super) fn sun(scene: &FractalScene, crop: Crop) -> Self {
        let side = (plant_width(scene, crop) as u32).clamp(SHADOW_SIDES.0, SHADOW_SIDES.1).next_multiple_of(2);
        let ((center, radius), size) = (scene.model.bounding_ball(), Vec2::splat(side as f32));
        let (radius, toward_sun) = (radius * SHADOW_MARGIN, scene.settings.light.toward_sun().xzy().as_dvec3());
        let viewpoint = Viewpoint::new(center + toward_sun * radius, -toward_sun);
        let lens = Lens {
            view_from_world: viewpoint.view_from_world.as_mat3(),
            eye: viewpoint.eye.as_vec3(),
            focal: (f64::from(side) / (2.0 * radius)) as f32,
            center: size / 2.0,
            size,
            origin: Vec2::ZERO,
            picture: size,
            near: 0.0,
            far: 2.0 * radius as f32,
            is_perspective: 0,
            factor: 1,
        };
        Self { lens, detail: detail(scene, crop, SHADOW_LOD) }
    }

    pub(super) fn coarsened(&self, times: u32) -> Self {
        Self { detail: self.detail.coarsened(times), ..*self }
    }

    /// In samples.
    pub(super) fn size(&self) -> UVec2 {
        self.lens.size.as_uvec2()
    }
}

impl Detail {
    /// With subtrees drawn as clumps at twice the width, this many times over.
    pub(super) fn coarsened(self, times: u32) -> Self {
        Self { clump_width: (0..times).fold(self.clump_width, |width, _| (2.0 * width).max(1.0)), ..self }
    }
}

/// About how many pixels the plant spans.
fn plant_width(scene: &FractalScene, crop: Crop) -> f64 {
    f64::from(crop.picture.shorter_side()) * scene.settings.camera.zoom / scene.settings.camera.distance
}

/// `scale` is the samples that count as one pixel.
pub(super) fn detail(scene: &FractalScene, crop: Crop, scale: f32) -> Detail {
    let FractalScene { settings, model: plant, .. } = scene;
    let splat_width = if [0, plant.last_level()].iter().any(|&level| matches!(plant.body(level).solid, Solid::Mesh(_)))
    {
        MESH_SPLAT_WIDTH
    } else if settings.fractal.shadows {
        (plant_width(scene, crop) as f32 * EVENLY_SHADOWED).clamp(MESH_SPLAT_WIDTH, SPLAT_WIDTH)
    } else {
        SPLAT_WIDTH
    };
    Detail { clump_width: settings.fractal.lod as f32 * scale, splat_width: splat_width * scale }
}
