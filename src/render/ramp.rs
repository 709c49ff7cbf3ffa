//! The colors of heat, and how brightly it glows: the values for `ramp.wgsl`.

use glam::Vec3;

use crate::{
    color::{Color, Gradient},
    heat::MAX_HEAT,
    lava::{LavaParams, Style},
    scene::{Settings, animation::Track},
    shaders::lib::ramp::{self, FIRST_GLOW, GLOW_CUBED, GLOW_SQUARED, HOTTEST, Ramp, Span},
};

const _: () = assert!(ramp::MAX_HEAT == MAX_HEAT as f32);

/// Two stops in one place make a step this wide, in heat.
const NARROWEST_SPAN: f32 = 1e-4;

pub(super) fn inputs(params: &LavaParams) -> ramp::Inputs {
    let channels = |color: Color| match params.style {
        Style::Classic => color.srgb(),
        // Blends as sRGB does, and takes only a multiplication to turn into light.
        Style::Realistic => color.linear().map(f32::sqrt),
    };
    let stops: Vec<_> =
        params.ramp.stops().into_iter().map(|(at, color)| (at * ramp::MAX_HEAT, channels(color))).collect();
    // With one stop, the first span changes no color, but still fades the backdrop out.
    let mut spans = [Span { per_heat: 1.0, ..Span::default() }; Gradient::MAX_STOPS - 1];
    for (span, &[(start, from), (end, to)]) in spans.iter_mut().zip(stops.array_windows()) {
        *span = Span { change: to - from, start, per_heat: 1.0 / (end - start).max(NARROWEST_SPAN) };
    }
    ramp::Inputs { ramp: Ramp { cold: stops[0].1, spans }, ramp_spans: stops.len() as u32 - 1 }
}

/// How brightly a surface at this heat glows; the ramp gives its color.
pub(crate) fn incandescence(emission: f64, heat: f64) -> f64 {
    let visible = f64::from((heat as f32).clamp(FIRST_GLOW, HOTTEST) - FIRST_GLOW);
    emission * visible * visible * (f64::from(GLOW_SQUARED) + f64::from(GLOW_CUBED) * visible)
}

/// The light of a surface at this heat.
pub(super) fn light(params: &LavaParams, emission: f64, heat: f32) -> Vec3 {
    params.ramp.linear_at(heat / ramp::MAX_HEAT) * incandescence(emission, heat.into()) as f32
}

/// What the emissive map is divided by. No pixel of any frame emits more, and each still of a clip gives the same.
pub(crate) fn emissive_energy(settings: &Settings) -> f64 {
    let keyframes = settings.track("lava.emission").into_iter().flat_map(Track::keyframes);
    let most = keyframes.filter_map(|keyframe| keyframe.value.as_f64()).reduce(f64::max);
    (incandescence(most.unwrap_or(settings.lava.emission), HOTTEST.into()) * 100.0).ceil().max(1.0) / 100.0
}
