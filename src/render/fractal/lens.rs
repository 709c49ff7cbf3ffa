//! The values for `lens.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, UVec2, Vec2, Vec3, Vec4};

use crate::{fractal::Surface, look::Viewpoint, render::sections::Section, scene::FractalScene};

/// Parts up to this many pixels wide are drawn in compute.
const SPLAT_WIDTH: f32 = 32.0;
/// A mesh becomes an ellipsoid in compute, so it must be small enough for that not to show.
const MESH_SPLAT_WIDTH: f32 = 5.0;
/// A part drawn in compute is in the sun or in shadow as a whole, so it may be only this share of the plant.
const EVENLY_SHADOWED: f32 = 0.04;
/// Nothing nearer to the camera than this is drawn.
const NEAREST: f64 = 2e-4;
/// Clumps in a shadow may be this many times wider, since shadows are blurred.
const SHADOW_LOD: f32 = 1.5;
/// Room round the plant in the sun's view, for the penumbra.
const SHADOW_MARGIN: f64 = 1.06;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lens {
    pub(super) view_from_world: [Vec4; 3],
    pub(super) eye: Vec3,
    pub(super) focal: f32,
    pub(super) center: Vec2,
    pub(super) size: Vec2,
    pub(super) near: f32,
    pub(super) far: f32,
    pub(super) clump_width: f32,
    pub(super) splat_width: f32,
    pub(super) stride: u32,
    pub(super) factor: u32,
    pub(super) origin: Vec2,
    pub(super) picture: Vec2,
    pub(super) is_perspective: u32,
    _padding: u32,
}

/// Words in a row of splats: enough for `width`, and aligned so that they can be copied to a texture.
pub(super) fn stride(width: u32) -> u32 {
    width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4)
}

impl Lens {
    /// The camera, for one section of a picture with `factor` × `factor` samples in each pixel.
    pub(super) fn camera(
        scene: &FractalScene,
        viewpoint: Viewpoint,
        picture: UVec2,
        section: Section,
        factor: u32,
    ) -> Self {
        let plant = &scene.model;
        let reach = plant.reach(plant.last_level()).max(0.5 - plant.ground) - plant.ground;
        let depth = (viewpoint.view_from_world * -viewpoint.eye).z;
        let near = (depth - reach).max(NEAREST);
        let origin = section.origin.as_vec2();
        Self {
            focal: (scene.settings.camera.focal_length() * f64::from(picture.min_element() * factor)) as f32,
            center: (picture.as_vec2() / 2.0 - origin) * factor as f32,
            near: near as f32,
            far: (depth + reach).max(2.0 * NEAREST + near) as f32,
            origin,
            picture: picture.as_vec2(),
            is_perspective: 1,
            ..Self::looking(scene, viewpoint, section.size * factor, factor)
        }
    }

    /// The sun, looking at the whole plant with parallel rays.
    pub(super) fn sun(scene: &FractalScene, toward_sun: DVec3, side: u32) -> Self {
        let (center, radius) = scene.model.bounding_ball();
        let radius = radius * SHADOW_MARGIN;
        let lens =
            Self::looking(scene, Viewpoint::new(center + toward_sun * radius, -toward_sun), UVec2::splat(side), 1);
        Self {
            focal: (f64::from(side) / (2.0 * radius)) as f32,
            center: lens.size / 2.0,
            far: 2.0 * radius as f32,
            clump_width: lens.clump_width * SHADOW_LOD,
            splat_width: lens.splat_width * SHADOW_LOD,
            ..lens
        }
    }

    fn looking(scene: &FractalScene, viewpoint: Viewpoint, size: UVec2, factor: u32) -> Self {
        Self {
            view_from_world: [0, 1, 2].map(|axis| viewpoint.view_from_world.col(axis).as_vec3().extend(0.0)),
            eye: viewpoint.eye.as_vec3(),
            size: size.as_vec2(),
            clump_width: scene.settings.fractal.lod as f32 * factor as f32,
            splat_width: splat_width(scene) * factor as f32,
            stride: stride(size.x),
            factor,
            ..Self::zeroed()
        }
    }
}

fn splat_width(scene: &FractalScene) -> f32 {
    let FractalScene { settings, model: plant, .. } = scene;
    if [0, plant.last_level()].iter().any(|&level| matches!(plant.shape(level).surface, Surface::Mesh(_))) {
        return MESH_SPLAT_WIDTH;
    }
    let plant_width = scene.crop.picture.shorter_side() as f32 * settings.camera.zoom as f32;
    if settings.fractal.shadows {
        (plant_width * EVENLY_SHADOWED).clamp(MESH_SPLAT_WIDTH, SPLAT_WIDTH)
    } else {
        SPLAT_WIDTH
    }
}
