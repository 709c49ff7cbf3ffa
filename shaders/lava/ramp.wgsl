// The colors of heat. A gradient is a sum of clamped slopes, so it needs no search and no texture.

const MAX_HEAT = 3.0;

override RAMP_SPANS: u32;

struct Span {
    // The color at its end, less the color at its start.
    change: vec3f,
    // In heat.
    start: f32,
    per_heat: f32,
}

struct Ramp {
    cold: vec3f,
    spans: array<Span, 15>,
}

@group(0) @binding(3) var<uniform> ramp: Ramp;

fn ramp_color(heat: f32) -> vec3f {
    var color = ramp.cold;
    for (var index = 0u; index < RAMP_SPANS; index++) {
        let span = ramp.spans[index];
        color += span.change * saturate((heat - span.start) * span.per_heat);
    }
    return color;
}
