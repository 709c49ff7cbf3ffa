//! The values for `daylight.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4};

use super::lens::Lens;
use crate::{fractal::Pose, scene::FractalScene};

/// The levels whose growth fills the crown out; deeper ones only add detail.
const FILLING_LEVELS: usize = 6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Daylight {
    pub(super) shadow_from_world: Mat4,
    pub(super) toward_sun: Vec3,
    pub(super) shadow_texel: f32,
    pub(super) sun: Vec3,
    pub(super) shadow_depth: f32,
    pub(super) sky: Vec3,
    pub(super) ground_height: f32,
    pub(super) ground_albedo: Vec3,
    pub(super) fullness: f32,
    pub(super) crown: Vec4,
}

/// With Y up.
pub(super) fn toward_sun(scene: &FractalScene) -> Vec3 {
    scene.settings.light.toward_sun().xzy()
}

impl Daylight {
    /// `burned` is the share of the leaves that fire has taken.
    pub(super) fn new(scene: &FractalScene, pose: &Pose, sun: &Lens, burned: f64) -> Self {
        let FractalScene { settings, model: plant, .. } = scene;
        let [x, y, z] = sun.view_from_world;
        let shadow_from_world = Mat4::from_translation(sun.center.extend(1.0))
            * Mat4::from_scale(Vec3::new(sun.focal, sun.focal, -1.0 / sun.far))
            * Mat4::from_cols(x, y, z, Vec4::W)
            * Mat4::from_translation(-sun.eye);
        let grown = pose.growth.iter().take(FILLING_LEVELS).sum::<f64>() / FILLING_LEVELS as f64;
        let radius = plant.outline.iter().map(|point| point.x).fold(0.5, f64::max);
        Self {
            shadow_from_world,
            toward_sun: toward_sun(scene),
            shadow_texel: 1.0 / sun.focal,
            sun: settings.light.sun(),
            shadow_depth: sun.far,
            sky: settings.light.sky(),
            ground_height: plant.ground as f32,
            ground_albedo: settings.fractal.ground_color.linear(),
            fullness: (grown * (1.0 - 0.7 * burned)) as f32,
            crown: pose.root_position.extend(radius).as_vec4(),
        }
    }
}
