// The colors of heat. A gradient is a sum of clamped slopes, so it needs no search and no texture.

const MAX_HEAT = 3.0;
// No surface glows hotter.
const HOTTEST = 4.0;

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

@group(0) @binding(6) var<uniform> ramp: Ramp;

fn ramp_color(heat: f32) -> vec3f {
    var color = ramp.cold;
    for (var index = 0u; index < RAMP_SPANS; index++) {
        let span = ramp.spans[index];
        color += span.change * saturate((heat - span.start) * span.per_heat);
    }
    return color;
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The light of a surface at this heat. It rises steeply, as a black body's does.
fn incandescence(heat: f32, emission: f32) -> vec3f {
    let color = ramp_color(heat);
    let visible = clamp(heat, 0.12, HOTTEST) - 0.12;
    return color * color * (emission * visible * visible * (0.3 + 0.13 * visible));
}
