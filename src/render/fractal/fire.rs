//! The values for `fire.wgsl`, and the lava that a burning plant stands on. The lava's own passes draw
//! that from above, as linear light: once whole, and once finely round the foot.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    fractal::Fire,
    frame::Moment,
    gpu::{Binding, Gpu},
    lava::bins::View,
    render::lava::{self, Grounds, Ramp},
    scene::{FractalScene, LavaScene},
};

/// The side of the finely drawn ground, in the plant's units.
const NEAR_SIDE: f64 = 9.0;
/// Flickers a second, and the cells of their lattice that sparks rise in a second.
const FLICKER_RATE: f64 = 2.3;
const SPARK_SPEED: f64 = 2.6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FireUniform {
    pub(super) foot: Vec2,
    pub(super) ground_size: f32,
    pub(super) value: f32,
    pub(super) stem_resistance: f32,
    pub(super) first_resistance: f32,
    pub(super) variation: f32,
    pub(super) threshold: f32,
    pub(super) near: Vec3,
    pub(super) emission: f32,
    pub(super) flicker: Vec2,
    pub(super) rise: Vec2,
    pub(super) blaze: f32,
    pub(super) sparks: f32,
    _padding: Vec2,
}

/// A plant that does not burn has one too, with nothing in it, since its shaders name the same variables.
pub(super) struct Hearth {
    pub(super) fire: Option<Fire>,
    lava: Option<lava::Stage>,
    /// The whole ground, and the near part.
    lights: [wgpu::TextureView; 2],
    ramp: wgpu::Buffer,
}

/// The whole ground, and the near part.
fn views(scene: &FractalScene, ground: &LavaScene) -> [View; 2] {
    let side = ground.crop.size.width();
    let across = (f64::from(side) * scene.settings.fractal.ground_size / NEAR_SIDE).max(side.into()) as u32;
    let origin =
        (ground.model.foot() * f64::from(across) - f64::from(side / 2)).as_uvec2().min(UVec2::splat(across - side));
    let view = |origin, side: u32, across: u32| View {
        origin,
        size: UVec2::splat(side),
        pixel: Vec2::splat(1.0 / across as f32),
    };
    [view(UVec2::ZERO, side * 3 / 4, side * 3 / 4), view(origin, side, across)]
}

/// With a backdrop, only the ground's glow is needed.
pub(super) fn prep(scene: &FractalScene, moment: Moment) -> Option<lava::Prep> {
    let ground = scene.ground()?;
    Some(lava::Prep::of_light(ground, moment, &views(scene, ground)[..if scene.backdrop.is_some() { 0 } else { 2 }]))
}

impl Hearth {
    pub(super) fn new(gpu: &Gpu, scene: &FractalScene, grounds: Grounds) -> Self {
        let (settings, ground) = (&scene.settings, scene.ground());
        let sizes = ground.map_or([UVec2::ONE; 2], |ground| views(scene, ground).map(|view| view.size));
        let fire = ground.map(|ground| {
            // The plant cannot catch before the lava reaches its foot.
            let start = settings.fractal.burn_start.max(ground.model.foot_arrival());
            let lava = &settings.lava;
            Fire::new(
                &scene.model,
                [lava.resistance, lava.variation, lava.threshold],
                [start, settings.fractal.burn_end],
            )
        });
        Self {
            fire,
            lava: ground.map(|ground| lava::Stage::new(gpu, ground, grounds)),
            lights: sizes
                .map(|size| gpu.texture("ground", size, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT)),
            ramp: gpu.uniform(&Ramp::new(&settings.lava)),
        }
    }

    pub(super) fn into_lava(self) -> Option<lava::Stage> {
        self.lava
    }

    pub(super) fn draw_ground(&mut self, gpu: &Gpu, scene: &FractalScene, prep: Option<&lava::Prep>) -> Result<()> {
        let (Some(stage), Some(ground), Some(prep)) = (&mut self.lava, scene.ground(), prep) else { return Ok(()) };
        stage.draw_light(gpu, ground, prep, &self.lights)
    }

    pub(super) fn bindings<'a>(&'a self, gpu: &'a Gpu) -> [Binding<'a>; 5] {
        [
            Binding::buffer("ramp", &self.ramp),
            Binding::texture("far_ground", &self.lights[0]),
            Binding::texture("near_ground", &self.lights[1]),
            Binding::texture("ground_glow", self.lava.as_ref().and_then(lava::Stage::glow).unwrap_or(&self.lights[0])),
            Binding::sampler("ground_sampler", &gpu.sampler),
        ]
    }

    pub(super) fn uniform(&self, scene: &FractalScene, moment: Moment) -> FireUniform {
        let (Some(fire), Some(ground)) = (&self.fire, scene.ground()) else { return FireUniform::zeroed() };
        let (settings, [_, near]) = (&scene.settings, views(scene, ground));
        // In a loop, sparks rise a whole number of cells, and their lattice repeats after that many.
        let cells = moment.period.map(|period| (SPARK_SPEED * period).round().max(1.0));
        let speed = cells.zip(moment.period).map_or(SPARK_SPEED, |(cells, period)| cells / period);
        FireUniform {
            foot: ground.model.foot().as_vec2(),
            ground_size: settings.fractal.ground_size as f32,
            value: fire.value(moment.progress) as f32,
            stem_resistance: fire.stem_resistance as f32,
            first_resistance: fire.first_resistance as f32,
            variation: fire.variation as f32,
            threshold: settings.lava.threshold as f32,
            near: (near.origin.as_vec2() * near.pixel).extend(near.size.x as f32 * near.pixel.x),
            emission: settings.lava.emission as f32,
            flicker: moment.cycle(FLICKER_RATE).as_vec2(),
            rise: DVec2::new((speed * moment.seconds).rem_euclid(cells.unwrap_or(4096.0)), cells.unwrap_or(4096.0))
                .as_vec2(),
            blaze: fire.shares(moment.progress).0 as f32,
            sparks: settings.fractal.sparks as f32,
            _padding: Vec2::ZERO,
        }
    }
}
