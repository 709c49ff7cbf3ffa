//! The sun and the sky, and the shadow that the sun casts.

use glam::{Mat4, UVec2, Vec3, Vec3Swizzles};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    lens::Eye,
    plants::PlantPasses,
    visibility::{Visibility, VisibilityKept},
};
use crate::{
    fractal::{FractalParams, Pose},
    gpu::{Gpu, Recorder, Target},
    scene::FractalScene,
    shaders::world::{
        lens::Lens,
        light::{
            daylight::Daylight,
            penumbra::{WriteCover, WriteGroundShadow},
            shadow,
        },
    },
};

/// The levels whose growth fills the crown out; deeper ones only add detail.
const FILLING_LEVELS: usize = 6;
/// The share of a crown's shade that its leaves give.
const SHADE_OF_LEAVES: f64 = 0.7;
/// The shadow map's textures grow in steps of this, and never shrink, so that a zoom seldom makes new ones.
const SHADOW_STEP: u32 = 256;

/// `burned` is the share of the leaves that fire has taken.
pub(super) fn daylight(scene: &FractalScene, pose: &Pose, sun: &Lens, burned: f64) -> Daylight {
    let FractalScene { settings, model: plant, .. } = scene;
    let grown = pose.growth.iter().take(FILLING_LEVELS).sum::<f64>() / FILLING_LEVELS as f64;
    // The ground also lights the plant from below, and one that is not drawn must not decide that.
    let has_meadow = !settings.fractal.burns && settings.background.0.is_none();
    let ground_color = if has_meadow { settings.fractal.ground_color } else { FractalParams::default().ground_color };
    Daylight {
        shadow_from_world: Mat4::from_translation(sun.center.extend(1.0))
            * Mat4::from_scale(Vec3::new(sun.focal, sun.focal, -1.0 / sun.far))
            * Mat4::from_mat3(sun.view_from_world)
            * Mat4::from_translation(-sun.eye),
        toward_sun: settings.light.toward_sun().xzy(),
        shadow_texel: 1.0 / sun.focal,
        sun: settings.light.sun(),
        shadow_depth: sun.far,
        sky: settings.light.sky(),
        shadow_side: sun.size.x,
        ground_albedo: ground_color.linear(),
        ground_height: plant.ground as f32,
        crown: pose.root_position.as_vec3(),
        crown_radius: plant.outline.iter().map(|point| point.x).fold(0.5, f64::max) as f32,
        fullness: (grown * (1.0 - SHADE_OF_LEAVES * burned)) as f32,
        seed: pose.seed,
    }
}

#[derive(Default)]
pub(super) struct Shadows {
    side: u32,
    visibility: VisibilityKept,
    /// The plant's cover, and that softened for the ground.
    halves: [Target; 2],
}

impl Shadows {
    /// With no shadows the textures are tiny, and never read.
    pub(super) fn inputs(&mut self, recorder: &mut Recorder<'_>, sun: &Eye, has_shadows: bool) -> shadow::Inputs {
        self.side = if has_shadows { self.side.max(sun.size().x.next_multiple_of(SHADOW_STEP)) } else { 2 };
        let (seen, [_, ground_shadow]) = self.targets(recorder.gpu);
        shadow::Inputs { has_shadows, shadow_map: seen.in_pairs, ground_shadow }
    }

    /// Fills the textures of the last [`inputs`](Self::inputs).
    pub(super) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        plants: &PlantPasses,
        sun: &Eye,
        daylight: &Daylight,
        has_ground: bool,
    ) {
        let (seen, [cover, on_ground]) = self.targets(recorder.gpu);
        plants.draw_depth(recorder, sun, &seen);
        if has_ground {
            let shadow = &self.inputs(recorder, sun, true);
            recorder.fill(&WriteCover { shadow }, &cover, sun.size() / 2);
            let kernel =
                WriteGroundShadow { cover: &cover, lens: &sun.lens, daylight, bilinear: &recorder.gpu.sampler(false) };
            recorder.fill(&kernel, &on_ground, sun.size() / 2);
        }
    }

    fn targets(&mut self, gpu: &mut Gpu) -> (Visibility, [wgpu::TextureView; 2]) {
        let size = UVec2::splat(self.side);
        let half = |target: &mut Target| {
            target.get(gpu, size / 2, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT)
        };
        let halves = self.halves.each_mut().map(half);
        (self.visibility.get(gpu, size, false), halves)
    }
}
