//! The values for `look.wgsl`, `pattern.wgsl` and `substance.wgsl`.

use super::flow;
use crate::{
    frame::Moment,
    lava::{
        Fill, Ground, Surface,
        debris::{self, Chunk},
    },
    random::{Purpose, Stream},
    render::ramp::emissive_energy,
    scene::LavaScene,
    shaders::lib::lava::{look::Look, pattern::Domain, substance},
};

/// Beats a second, and how far a pulse of 1 moves the heat.
const PULSE_RATE: f64 = 0.5;
const PULSE_DEPTH: f64 = 0.2;
/// In cell widths. Shaders divide by it.
const SMALLEST_CRATER: f64 = 1e-4;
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
    let (traits, is_lettering) = (params.surface.traits(), lava.has_shore() && !settings.has_plan());
    Look {
        toward_sun: settings.light.toward_sun(),
        relief: params.relief as f32,
        sun: settings.light.sun(),
        crust: params.crust as f32,
        sky: settings.light.sky(),
        emission: settings.emission() as f32,
        rock_albedo: if let Ground::Color(color) = params.ground { color } else { traits.color }.linear(),
        hold: if is_lettering { LETTERING_HOLD } else { traits.hold },
        beat: (moment.cycle(PULSE_RATE) * PULSE_DEPTH * params.pulse).as_vec2(),
        impact: params.impact.in_world(*extent).as_vec2(),
        reach: if params.reach > 0.0 { params.reach as f32 } else { f32::MAX.sqrt() },
        front,
        heave_span,
        energy: emissive_energy(settings) as f32,
        scorch: if settings.fill() == Fill::Lava { params.scorch as f32 } else { 0.0 },
        gloss: params.gloss as f32,
        fine_cracks: params.fine_cracks as f32,
        crater: (params.crater / lava.feature_scale).max(SMALLEST_CRATER) as f32,
        brimming: if is_lettering { flow::flood(params, moment).sqrt() as f32 } else { 0.0 },
        blast: params.phases.spreads(moment.progress) as f32,
    }
}

pub(in crate::render) fn substance(LavaScene { settings, .. }: &LavaScene) -> substance::Inputs {
    let is_pixel_art = settings.lava.is_pixel_art() && !settings.has_solid_ground();
    substance::Inputs {
        surface: match settings.lava.surface {
            Surface::Rock => substance::OF_ROCK,
            Surface::Ice => substance::OF_ICE,
            Surface::Mud => substance::OF_MUD,
            Surface::Metal => substance::OF_METAL,
        },
        fill: match settings.fill() {
            Fill::Auto | Fill::Lava => substance::WITH_LAVA,
            Fill::Water => substance::WITH_WATER,
            Fill::None => substance::WITH_NOTHING,
        },
        has_crater: settings.lava.crater > 0.0 && !settings.lava.tile && !is_pixel_art,
    }
}

pub(in crate::render) fn chunks(LavaScene { settings, model, extent }: &LavaScene, moment: Moment) -> Vec<Chunk> {
    let impact = settings.lava.impact.in_world(*extent).as_vec2();
    debris::chunks(&settings.lava, impact, model.feature_scale, settings.seed, moment.progress)
}
