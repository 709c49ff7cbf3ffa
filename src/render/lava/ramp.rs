//! The values for `ramp.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::{
    color::{Color, Gradient},
    heat::MAX_HEAT,
    lava::{LavaParams, Style},
};

/// Two stops in one place make a step this wide, in heat.
const NARROWEST_SPAN: f32 = 1e-4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub(super) change: Vec3,
    pub(super) start: f32,
    pub(super) per_heat: f32,
    _padding: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct Ramp {
    pub(super) cold: Vec3,
    _padding: f32,
    pub(super) spans: [Span; Gradient::MAX_STOPS - 1],
}

impl Ramp {
    pub(in crate::render) fn new(params: &LavaParams) -> Self {
        let channels = |color: Color| match params.style {
            Style::Classic => color.srgb(),
            // Blends as sRGB does, and takes only a multiplication to turn into light.
            Style::Realistic => color.linear().map(f32::sqrt),
        };
        let stops: Vec<_> =
            params.ramp.stops().into_iter().map(|(at, color)| (at * MAX_HEAT as f32, channels(color))).collect();
        let mut ramp = Self { cold: stops[0].1, ..Self::zeroed() };
        // With one stop, the first span changes no color, but still fades the backdrop out.
        ramp.spans[0].per_heat = 1.0;
        for (span, &[(start, from), (end, to)]) in ramp.spans.iter_mut().zip(stops.array_windows()) {
            *span = Span {
                change: to - from,
                start,
                per_heat: 1.0 / (end - start).max(NARROWEST_SPAN),
                _padding: Vec3::ZERO,
            };
        }
        ramp
    }
}

pub(in crate::render) fn span_count(params: &LavaParams) -> u32 {
    params.ramp.stops().len() as u32 - 1
}
