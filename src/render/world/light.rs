//! The sun and the sky, and the shadow that the sun casts.

use glam::{DVec2, Mat4, UVec2, Vec3, Vec3Swizzles};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    ground::Ground,
    lens::Eye,
    plants::{PlantPasses, Planted},
    visibility::{Visibility, VisibilityKept},
};
use crate::{
    fractal::FractalParams,
    frame::Moment,
    gpu::{Gpu, Recorder, Target},
    random::{Purpose, Stream},
    scene::{FractalScene, Settings},
    shaders::world::light::{
        daylight::Daylight,
        penumbra::{WriteCover, WriteGroundShadow},
        shadow,
    },
};

/// The levels whose growth fills the crown out; deeper ones only add detail.
const FILLING_LEVELS: usize = 6;
/// The share of a crown's shade that its leaves give.
const SHADE_OF_LEAVES: f64 = 0.7;
/// Where on the lava's ramp the color of its mean light is.
const GLOW_ON_RAMP: f32 = 0.85;
/// The haze is half as thick as it gets at this many times the ground's size.
const HAZE_DEPTH: f32 = 2.2;
/// In their own widths a second. In a loop they stand still, since they could not come round again.
const CLOUD_SPEED: f64 = 0.035;
/// The shadow map's textures grow in steps of this, and never shrink, so that a zoom seldom makes new ones.
const SHADOW_STEP: u32 = 256;

pub(super) fn daylight(
    settings: &Settings,
    moment: Moment,
    plant: Option<&Planted>,
    ground: Option<&Ground>,
) -> Daylight {
    // The ground also lights a plant from below, and one that is not drawn must not decide that.
    let has_meadow = ground.is_none() && settings.background.0.is_none();
    let ground_color = if has_meadow { settings.fractal.ground_color } else { FractalParams::default().ground_color };
    let blaze = plant.and_then(|plant| plant.burning.as_ref()).map_or(0.0, |burning| burning.values.blaze);
    let ablaze = ground.map_or(0.0, |ground| ground.cracks.ablaze()) + blaze;
    let lava_light = settings.lava.ramp.linear_at(GLOW_ON_RAMP) * ablaze * settings.emission() as f32;
    let open = Daylight {
        toward_sun: settings.light.toward_sun().xzy(),
        sun: settings.light.sun(),
        sky: settings.light.sky(),
        ground_albedo: ground_color.linear(),
        lava_light,
        haze_depth: ground.map_or(0.0, |ground| HAZE_DEPTH * ground.terrain.cell * ground.terrain.size.max_element()),
        cloud_drift: if moment.period.is_some() { 0.0 } else { (CLOUD_SPEED * moment.seconds) as f32 },
        seed: Stream::new(settings.seed, Purpose::Sky).bits(),
        ..Daylight::default()
    };
    let Some(Planted { scene: FractalScene { model: plant, .. }, pose, sun: Eye { lens: sun, .. }, burning, .. }) =
        plant
    else {
        return open;
    };
    let grown = pose.growth.iter().take(FILLING_LEVELS).sum::<f64>() / FILLING_LEVELS as f64;
    let burned = burning.as_ref().map_or(0.0, |burning| burning.burned);
    let farthest = plant.outline.iter().fold(DVec2::splat(0.5), |farthest, &point| farthest.max(point));
    Daylight {
        shadow_from_world: Mat4::from_translation(sun.center.extend(1.0))
            * Mat4::from_scale(Vec3::new(sun.focal, sun.focal, -1.0 / sun.far))
            * Mat4::from_mat3(sun.view_from_world)
            * Mat4::from_translation(-sun.eye),
        shadow_texel: 1.0 / sun.focal,
        shadow_depth: sun.far,
        shadow_side: sun.size.x,
        ground_height: plant.ground as f32,
        crown: pose.root_position.as_vec3(),
        crown_radius: farthest.x as f32,
        crown_top: farthest.y as f32,
        fullness: (grown * (1.0 - SHADE_OF_LEAVES * burned)) as f32,
        seed: pose.seed,
        ..open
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
    /// With no sun to cast them, the textures are tiny, and never read.
    pub(super) fn inputs(&mut self, recorder: &mut Recorder<'_>, sun: Option<&Eye>) -> shadow::Inputs {
        self.side = sun.map_or(2, |sun| self.side.max(sun.size().x.next_multiple_of(SHADOW_STEP)));
        let (seen, [_, ground_shadow]) = self.targets(recorder.gpu);
        shadow::Inputs { has_shadows: sun.is_some(), shadow_map: seen.in_pairs, ground_shadow }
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
            let shadow = &self.inputs(recorder, Some(sun));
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
