//! The values for `look.wgsl` and `pattern.wgsl`.

use crate::{
    color::Color,
    frame::Moment,
    lava::Ground,
    random::{Purpose, Stream},
    render::ramp::emissive_energy,
    scene::LavaScene,
    shaders::lib::lava::{look::Look, pattern::Domain},
};

const BASALT: Color = Color::hex(0x4b4744);
/// Beats a second, and how far a pulse of 1 moves the heat.
const PULSE_RATE: f64 = 0.5;
const PULSE_DEPTH: f64 = 0.2;
/// Round a logo, rock holds out only this well, or it would stand in the letters as chips.
const LETTERING_HOLD: f32 = 0.15;

pub(in crate::render) fn domain(scene: &LavaScene) -> Domain {
    let scale = scene.model.feature_scale as f32;
    Domain {
        period: scene.extent.as_vec2() / scale,
        scale,
        seed: Stream::new(scene.settings.seed, Purpose::Surface).bits(),
    }
}

pub(in crate::render) fn look(scene: &LavaScene, moment: Moment) -> Look {
    let LavaScene { settings, model: lava, extent } = scene;
    let params = &settings.lava;
    let (front, heave_span) = lava.front(moment.progress);
    Look {
        toward_sun: settings.light.toward_sun(),
        relief: params.relief as f32,
        sun: settings.light.sun(),
        crust: params.crust as f32,
        sky: settings.light.sky(),
        emission: params.emission as f32,
        rock_albedo: if let Ground::Color(color) = params.ground { color } else { BASALT }.linear(),
        hold: if lava.has_shore() && !settings.has_plan() { LETTERING_HOLD } else { 1.0 },
        beat: (moment.cycle(PULSE_RATE) * PULSE_DEPTH * params.pulse).as_vec2(),
        impact: params.impact.in_world(*extent).as_vec2(),
        reach: if params.reach > 0.0 { params.reach as f32 } else { f32::MAX.sqrt() },
        front,
        heave_span,
        energy: emissive_energy(settings) as f32,
    }
}
