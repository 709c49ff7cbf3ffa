//! The sun and the sky, and the shadow that the sun casts.

use glam::{Mat4, UVec2, Vec3, Vec3Swizzles};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    ground::{Ground, floor},
    lens::{Eye, Suns},
    plants::Planted,
    prop::Posed,
    visibility::{Visibility, VisibilityKept},
};
use crate::{
    fractal::FractalParams,
    frame::Moment,
    gpu::{Gpu, Recorder, Target},
    random::{Purpose, Stream},
    scene::Settings,
    shaders::world::light::{
        daylight::Daylight,
        penumbra::{WriteCover, WriteGroundShadow},
        shadow::{self, ShadowMap},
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
    prop: Option<&Posed>,
) -> Daylight {
    // The ground also lights a plant from below, and one that is not drawn must not decide that.
    let has_meadow = !settings.has_lava() && settings.background.0.is_none();
    let ground_color = if has_meadow { settings.fractal.ground_color } else { FractalParams::default().ground_color };
    let blaze = plant.and_then(|plant| plant.burning.as_ref()).map_or(0.0, |burning| burning.values.blaze);
    let ablaze =
        ground.map_or(0.0, |ground| ground.cracks.ablaze()) + prop.map_or(0.0, |prop| prop.glow.ablaze) + blaze;
    let lava_light = settings.lava.ramp.linear_at(GLOW_ON_RAMP) * ablaze * settings.emission() as f32;
    let open = Daylight {
        toward_sun: settings.light.toward_sun().xzy(),
        sun: settings.light.sun(),
        sky: settings.light.sky(),
        ground_albedo: ground_color.linear(),
        lava_light,
        haze_depth: ground
            .map_or(floor::HAZE_DEPTH, |ground| HAZE_DEPTH * ground.terrain.cell * ground.terrain.size.max_element()),
        clouds: settings.light.clouds as f32,
        cloud_drift: if moment.period.is_some() { 0.0 } else { (CLOUD_SPEED * moment.seconds) as f32 },
        seed: Stream::new(settings.seed, Purpose::Sky).bits(),
        ..Daylight::default()
    };
    if let Some(prop) = prop {
        return shadowed(open, &prop.sun);
    }
    let Some(Planted { stand, suns, burning, .. }) = plant else { return open };
    let (pose, (crown, farthest)) = (&stand.species[0].1, stand.crown());
    let filling = &pose.growth[..pose.growth.len().min(FILLING_LEVELS)];
    let levels = if stand.species[0].0.skeleton.is_planted { filling.len() } else { FILLING_LEVELS };
    let burned = burning.as_ref().map_or(0.0, |burning| burning.burned);
    let leafless = 1.0 - (1.0 - burned) * stand.species[0].0.leafiness(pose);
    Daylight {
        ground_height: stand.ground() as f32,
        crown: crown.as_vec3(),
        crown_radius: farthest.x as f32,
        crown_top: farthest.y as f32,
        fullness: (filling.iter().sum::<f64>() / levels as f64 * (1.0 - SHADE_OF_LEAVES * leafless)) as f32,
        seed: pose.seed,
        ..shadowed(open, &suns.whole)
    }
}

fn shadowed(open: Daylight, sun: &Eye) -> Daylight {
    let ShadowMap { from_world, texel, depth, side } = shadow_map(sun);
    Daylight { shadow_from_world: from_world, shadow_texel: texel, shadow_depth: depth, shadow_side: side, ..open }
}

fn shadow_map(Eye { lens: sun, .. }: &Eye) -> ShadowMap {
    let from_world = Mat4::from_translation(sun.center.extend(1.0))
        * Mat4::from_scale(Vec3::new(sun.focal, sun.focal, -1.0 / sun.far))
        * Mat4::from_mat3(sun.view_from_world)
        * Mat4::from_translation(-sun.eye);
    ShadowMap { from_world, texel: 1.0 / sun.focal, depth: sun.far, side: sun.size.x }
}

#[derive(Default)]
pub(super) struct Shadows {
    whole: MapKept,
    near: MapKept,
    /// The plants' cover, and that softened for the ground.
    halves: [Target; 2],
}

#[derive(Default)]
struct MapKept {
    side: u32,
    visibility: VisibilityKept,
}

impl MapKept {
    /// With no sun to cast it, its textures are tiny, and never read.
    fn get(&mut self, gpu: &mut Gpu, sun: Option<&Eye>) -> Visibility {
        self.side = self.side.max(sun.map_or(2, |sun| sun.size().x.next_multiple_of(SHADOW_STEP)));
        self.visibility.get(gpu, UVec2::splat(self.side), false)
    }
}

impl Shadows {
    pub(super) fn inputs(
        &mut self,
        recorder: &mut Recorder<'_>,
        suns: Option<&Suns>,
        is_forest: bool,
    ) -> shadow::Inputs {
        let near = suns.and_then(|suns| suns.near.as_ref());
        let shadow_map = self.whole.get(recorder.gpu, suns.map(|suns| &suns.whole)).in_pairs;
        let [_, ground_shadow] = self.halves(recorder.gpu);
        shadow::Inputs {
            has_shadows: suns.is_some(),
            has_near_shadows: near.is_some(),
            is_forest,
            near_shadow: near.map(self::shadow_map).unwrap_or_default(),
            near_shadow_map: self.near.get(recorder.gpu, near).in_pairs,
            shadow_map,
            ground_shadow,
        }
    }

    /// Fills the textures of `shadow`, which are the last [`inputs`](Self::inputs).
    pub(super) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        draw_depth: impl Fn(&mut Recorder<'_>, &Eye, &Visibility),
        (Suns { whole, near }, shadow): (&Suns, &shadow::Inputs),
        daylight: &Daylight,
        has_flat_ground: bool,
    ) {
        for (map, sun) in [(&mut self.whole, Some(whole)), (&mut self.near, near.as_ref())] {
            let seen = map.get(recorder.gpu, sun);
            sun.into_iter().for_each(|sun| draw_depth(recorder, sun, &seen));
        }
        if has_flat_ground {
            let [cover, on_ground] = self.halves(recorder.gpu);
            recorder.fill(&WriteCover { shadow }, &cover, whole.size() / 2);
            let kernel = WriteGroundShadow {
                cover: &cover,
                lens: &whole.lens,
                daylight,
                bilinear: &recorder.gpu.sampler(false),
            };
            recorder.fill(&kernel, &on_ground, whole.size() / 2);
        }
    }

    fn halves(&mut self, gpu: &mut Gpu) -> [wgpu::TextureView; 2] {
        let size = UVec2::splat(self.whole.side / 2);
        self.halves
            .each_mut()
            .map(|target| target.get(gpu, size, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT))
    }
}
