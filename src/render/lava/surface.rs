//! The surface pass: lit rock and flowing lava.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2, Vec3};

use super::ramp;
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Binding, Kernel, Passes, shaders},
    lava::LavaParams,
    map::{Layer, Map},
    output::NormalConvention,
    random::{Purpose, Stream},
    scene::{LavaScene, Settings},
};

/// At a flow of 1: the turns a second that the lava's eddies make, and its drift in cell widths a second.
const EDDY_RATE: f64 = 0.11;
const DRIFT_RATE: f64 = 0.075;

/// Beats a second, and how far a pulse of 1 moves the heat.
const PULSE_RATE: f64 = 0.5;
const PULSE_DEPTH: f64 = 0.2;
/// Round a logo, rock holds out only this well, or it would stand in the letters as chips.
const LETTERING_HOLD: f32 = 0.15;
/// No surface glows hotter.
pub(super) const HOTTEST: f64 = 4.0;

/// The entry point that gives emitted light alone, linear and unclamped.
pub(super) const EMISSION: &str = "emit";
pub(super) const RADIANCE: &str = "radiance";

/// A layer's entry point in `maps.wgsl`. Heat has none: the heat pass writes it.
pub(super) fn entry(layer: Layer) -> Option<&'static str> {
    match layer {
        Layer::Radiance => Some(RADIANCE),
        Layer::Map(Map::Heat) => None,
        Layer::Map(Map::Glow) => Some("glow_layer"),
        Layer::Map(map) => Some(map.name()),
    }
}

/// How brightly a surface at this heat glows; the ramp gives its color.
pub(crate) fn incandescence(params: &LavaParams, heat: f64) -> f64 {
    let visible = heat.clamp(0.12, HOTTEST) - 0.12;
    params.emission * visible * visible * (0.3 + 0.13 * visible)
}

/// What the emissive map is divided by. No pixel of any frame emits more.
pub(crate) fn emissive_energy(params: &LavaParams) -> f64 {
    (incandescence(params, HOTTEST) * 100.0).ceil().max(1.0) / 100.0
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    pub(super) toward_sun: Vec3,
    pub(super) scale: f32,
    pub(super) sun: Vec3,
    pub(super) seed: u32,
    pub(super) sky: Vec3,
    pub(super) relief: f32,
    pub(super) swing: Vec2,
    pub(super) drift: Vec2,
    pub(super) front: f32,
    pub(super) heave_span: f32,
    pub(super) crust: f32,
    pub(super) emission: f32,
    pub(super) beat: Vec2,
    pub(super) impact: Vec2,
    pub(super) reach: f32,
    pub(super) energy: f32,
    pub(super) hold: f32,
    _padding: f32,
}

impl Look {
    pub(super) fn new(scene: &LavaScene, moment: Moment) -> Self {
        let LavaScene { settings, model: lava, .. } = scene;
        let mut random = Stream::new(settings.seed, Purpose::Surface);
        let seed = random.bits();
        let (swing, distance) = flow(moment, settings.lava.flow);
        let (front, heave_span) = lava.front(moment.progress);
        Self {
            toward_sun: settings.light.toward_sun(),
            scale: lava.feature_scale as f32,
            sun: settings.light.sun(),
            seed,
            sky: settings.light.sky(),
            relief: settings.lava.relief as f32,
            swing: swing.as_vec2(),
            drift: (DVec2::from_angle(TAU * random.unit()) * distance).as_vec2(),
            front,
            heave_span,
            crust: settings.lava.crust as f32,
            emission: settings.lava.emission as f32,
            beat: (moment.cycle(PULSE_RATE) * PULSE_DEPTH * settings.lava.pulse).as_vec2(),
            impact: settings.lava.impact.in_world(settings.size.extent()).as_vec2(),
            reach: if settings.lava.reach > 0.0 { settings.lava.reach as f32 } else { f32::MAX.sqrt() },
            energy: emissive_energy(&settings.lava) as f32,
            hold: if lava.has_shore() && !settings.has_plan() { LETTERING_HOLD } else { 1.0 },
            _padding: 0.0,
        }
    }
}

/// The eddies' phase, as a point on a circle, and how far the crust has drifted.
///
/// A loop cannot drift, and makes whole turns. One too short for a turn makes a smaller circle at the same speed.
fn flow(moment: Moment, speed: f64) -> (DVec2, f64) {
    let rate = EDDY_RATE * speed;
    match moment.period {
        None => (moment.cycle(rate), DRIFT_RATE * speed * moment.seconds),
        Some(period) => (moment.cycle(rate) * (rate * period).min(1.0), 0.0),
    }
}

pub(super) fn record(
    passes: &mut Passes<'_>,
    scene: &LavaScene,
    bindings: &[Binding<'_>],
    entry: &'static str,
    target: &wgpu::TextureView,
    size: UVec2,
) -> Result<()> {
    let Settings { lava, output, .. } = &scene.settings;
    let constants = &[
        ("RAMP_SPANS", ramp::span_count(lava)),
        ("HAS_BACKDROP", scene.backdrop.is_some().into()),
        ("TILES", lava.tile.into()),
        (
            "IS_NORMAL_Y_DOWN",
            (entry == Map::Normal.name() && output.normal_convention == NormalConvention::Directx).into(),
        ),
    ];
    passes.fill(Kernel { shader: shaders::SURFACE, entry, constants }, bindings, target, size)
}
