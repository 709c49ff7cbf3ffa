//! The camera and the sun, as points of view: the values for `lens.wgsl`, and how much detail each wants.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{
    fractal::Solid,
    frame::Crop,
    look::Viewpoint,
    render::sections::Section,
    scene::FractalScene,
    shaders::world::{lens::Lens, plants::judge::Detail},
};

/// Parts up to this many pixels wide are splatted.
const SPLAT_WIDTH: f32 = 32.0;
/// A splatted mesh is an ellipsoid, so it must be small enough for that not to show.
const MESH_SPLAT_WIDTH: f32 = 5.0;
/// A splatted part is in the sun or in shadow as a whole, so it may be only this share of the plant.
const EVENLY_SHADOWED: f32 = 0.04;
/// Nothing nearer to the camera than this is drawn.
const NEAREST: f64 = 2e-4;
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
    /// For one section of a picture with `factor` × `factor` samples in each pixel.
    pub(super) fn camera(
        scene: &FractalScene,
        crop: Crop,
        viewpoint: Viewpoint,
        picture: UVec2,
        section: Section,
        factor: u32,
    ) -> Self {
        let plant = &scene.model;
        let reach = plant.reach(plant.last_level()).max(0.5 - plant.ground) - plant.ground;
        let depth = (viewpoint.view_from_world * -viewpoint.eye).z;
        let lens = Lens {
            view_from_world: viewpoint.view_from_world.as_mat3(),
            eye: viewpoint.eye.as_vec3(),
            focal: (scene.settings.camera.focal_length() * f64::from(picture.min_element() * factor)) as f32,
            center: (picture.as_vec2() / 2.0 - section.origin.as_vec2()) * factor as f32,
            size: (section.size * factor).as_vec2(),
            origin: section.origin.as_vec2(),
            picture: picture.as_vec2(),
            near: (depth - reach).max(NEAREST) as f32,
            far: f32::MAX,
            is_perspective: 1,
            factor,
        };
        Self { lens, detail: detail(scene, crop, factor as f32) }
    }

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

    /// With subtrees drawn as clumps at twice the width, this many times over.
    pub(super) fn coarsened(&self, times: u32) -> Self {
        let clump_width = (0..times).fold(self.detail.clump_width, |width, _| (2.0 * width).max(1.0));
        Self { detail: Detail { clump_width, ..self.detail }, ..*self }
    }

    /// In samples.
    pub(super) fn size(&self) -> UVec2 {
        self.lens.size.as_uvec2()
    }

    /// The pixels of a camera's section that some balls may cover: at least one. A ball is a center and a radius.
    pub(super) fn pixels_round(&self, balls: [(Vec3, f32); 2]) -> Section {
        let Lens { view_from_world, eye, focal, center, size, factor, .. } = self.lens;
        let corners = balls.map(|(middle, radius)| {
            let view = view_from_world * (middle - eye);
            if view.z <= radius {
                return (Vec2::ZERO, size);
            }
            // The slopes of the planes through the eye that touch it.
            let ahead = view.z * view.z - radius * radius;
            let (mean, spread) = (view.xy() * view.z, radius * (view.xy() * view.xy() + ahead).map(f32::sqrt));
            (center + (mean - spread) / ahead * focal, center + (mean + spread) / ahead * focal)
        });
        let (low, high) = corners.into_iter().fold((size, Vec2::ZERO), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        let pixels = self.size() / factor;
        let origin = (low / factor as f32 - 1.0).as_uvec2().min(pixels - 1);
        Section { origin, size: (high / factor as f32 + 2.0).as_uvec2().clamp(origin + 1, pixels) - origin }
    }

    /// For a part of its section.
    pub(super) fn narrowed_to(&self, Section { origin, size }: Section) -> Self {
        let Lens { center, factor, .. } = self.lens;
        let (center, size) = (center - (origin * factor).as_vec2(), (size * factor).as_vec2());
        Self { lens: Lens { center, size, origin: self.lens.origin + origin.as_vec2(), ..self.lens }, ..*self }
    }
}

/// About how many pixels the plant spans.
fn plant_width(scene: &FractalScene, crop: Crop) -> f64 {
    f64::from(crop.picture.shorter_side()) * scene.settings.camera.zoom
}

/// `scale` is the samples that count as one pixel.
fn detail(scene: &FractalScene, crop: Crop, scale: f32) -> Detail {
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
