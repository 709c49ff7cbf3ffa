//! The surface pass: lit rock and flowing lava.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2, Vec3};

use super::ramp;
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Binding, Kernel, Passes, shaders},
    random::{Purpose, Stream},
    scene::LavaScene,
};

/// At a flow of 1: the turns a second that the lava's eddies make, and its drift in cell widths a second.
const EDDY_RATE: f64 = 0.11;
const DRIFT_RATE: f64 = 0.075;

#[derive(Clone, Copy)]
pub(super) enum Output {
    /// Emitted light alone, linear and unclamped.
    Emission,
    /// The finished picture.
    Picture,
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
        }
    }
}

/// The eddies' phase, as a point on a circle, and how far the crust has drifted.
///
/// A loop cannot drift, and makes whole turns. One too short for a turn makes a smaller circle at the same speed.
fn flow(moment: Moment, speed: f64) -> (DVec2, f64) {
    let rate = EDDY_RATE * speed;
    match moment.period {
        None => (DVec2::from_angle(TAU * rate * moment.seconds), DRIFT_RATE * speed * moment.seconds),
        Some(period) => {
            let turns = rate * period;
            (DVec2::from_angle(TAU * turns.round().max(1.0) * moment.seconds / period) * turns.min(1.0), 0.0)
        }
    }
}

pub(super) fn record(
    passes: &mut Passes<'_>,
    scene: &LavaScene,
    bindings: &[Binding<'_>],
    output: Output,
    target: &wgpu::TextureView,
    size: UVec2,
) -> Result<()> {
    let entry = match output {
        Output::Emission => "emit",
        Output::Picture => "shade",
    };
    let constants =
        &[("RAMP_SPANS", ramp::span_count(&scene.settings.lava)), ("HAS_BACKDROP", scene.backdrop.is_some().into())];
    passes.fill(Kernel { shader: shaders::SURFACE, entry, constants }, bindings, target, size)
}
