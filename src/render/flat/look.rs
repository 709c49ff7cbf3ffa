//! The values for `look.wgsl`, `pattern.wgsl` and `substance.wgsl`.

use glam::Vec2;

use super::flow;
use crate::{
    frame::Moment,
    lava::{
        Fill, Ground, Surface,
        debris::{self, Chunk},
    },
    random::{Purpose, Stream},
    render::ramp::emissive_energy,
    scene::{LavaScene, Settings},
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
    domain_in_cells(&scene.settings, scene.extent.as_vec2(), scene.model.feature_scale as f32)
}

/// For cells that are `scale` wide.
pub(in crate::render) fn domain_in_cells(settings: &Settings, extent: Vec2, scale: f32) -> Domain {
    Domain { period: extent / scale, scale, seed: Stream::new(settings.seed, Purpose::Surface).bits() }
}

pub(in crate::render) fn look(LavaScene { settings, model: lava, extent }: &LavaScene, moment: Moment) -> Look {
    let (params, plain) = (&settings.lava, plain(settings, moment, lava.front(moment.progress)));
    let is_lettering = lava.has_shore() && !settings.has_plan();
    Look {
        hold: if is_lettering { LETTERING_HOLD } else { plain.hold },
        impact: params.impact.in_world(*extent).as_vec2(),
        reach: if params.reach > 0.0 { params.reach as f32 } else { f32::MAX.sqrt() },
        crater: (params.crater / lava.feature_scale).max(SMALLEST_CRATER) as f32,
        brimming: if is_lettering { flow::flood(params, moment).sqrt() as f32 } else { 0.0 },
        boldness: lava.boldness as f32,
        blast: params.phases.spreads(moment.progress) as f32,
        ..plain
    }
}

/// With no impact, and no lettering.
pub(in crate::render) fn plain(settings: &Settings, moment: Moment, (front, heave_span): (f32, f32)) -> Look {
    let (params, traits) = (&settings.lava, settings.lava.surface.traits());
    Look {
        toward_sun: settings.light.toward_sun(),
        relief: params.relief as f32,
        sun: settings.light.sun(),
        crust: params.crust as f32,
        sky: settings.light.sky(),
        emission: settings.emission() as f32,
        rock_albedo: if let Ground::Color(color) = params.ground { color } else { traits.color }.linear(),
        hold: traits.hold,
        beat: (moment.cycle(PULSE_RATE) * PULSE_DEPTH * params.pulse).as_vec2(),
        front,
        heave_span,
        energy: emissive_energy(settings) as f32,
        scorch: if settings.fill() == Fill::Lava { params.scorch as f32 } else { 0.0 },
        gloss: params.gloss as f32,
        fine_cracks: params.fine_cracks as f32,
        boldness: 1.0,
        ..Look::default()
    }
}

pub(in crate::render) fn substance(settings: &Settings) -> substance::Inputs {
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
        has_crater: settings.lava.crater > 0.0 && !settings.lava.tile && !is_pixel_art && !settings.has_prop(),
    }
}

pub(crate) fn chunks(LavaScene { settings, model, extent }: &LavaScene, moment: Moment) -> Vec<Chunk> {
    let impact = settings.lava.impact.in_world(*extent).as_vec2();
    debris::chunks(&settings.lava, impact, model.feature_scale, settings.seed, moment.progress)
}
