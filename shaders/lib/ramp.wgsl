// The colors of heat. A gradient is a sum of clamped slopes, so it needs no search and no texture.

#import lib/color

// The top of the ramp.
const MAX_HEAT: f32 = 3.0;
// The share of a crack's temperature that its face has, with its crust.
const MEAN_WARMTH: f32 = 0.62;
// A surface starts to glow at the first heat, and glows no brighter past the second.
const FIRST_GLOW: f32 = 0.12;
const HOTTEST: f32 = 4.0;
// The light rises as the square and the cube of the heat, in these shares.
const GLOW_SQUARED: f32 = 0.3;
const GLOW_CUBED: f32 = 0.13;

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

@binding(auto) var<uniform> ramp: Ramp;

fn ramp_color(heat: f32) -> vec3f {
    var color = ramp.cold;
    for (var index = 0u; index < RAMP_SPANS; index++) {
        let span = ramp.spans[index];
        color += span.change * saturate((heat - span.start) * span.per_heat);
    }
    return color;
}

// The light of a surface at this heat. It rises steeply, as a black body's does.
fn incandescence(heat: f32, emission: f32) -> vec3f {
    let color = ramp_color(heat);
    let visible = clamp(heat, FIRST_GLOW, HOTTEST) - FIRST_GLOW;
    return color * color * (emission * visible * visible * (GLOW_SQUARED + GLOW_CUBED * visible));
}

// Lava's light as it falls on other things. The hues of cool and hot lava would read as stains of red and green, so
// they are drawn toward that of a middling heat.
fn cast_light(glow: vec3f) -> vec3f {
    const MIDDLING = 2.5;
    const DRAWN = 0.7;
    let color = ramp_color(MIDDLING);
    return mix(glow, color * color * (brightest(glow) / (brightest(color * color) + 1e-4)), DRAWN);
}

// A glow that is brighter than `faint` comes out near its square root, or a young crack would light nothing.
fn lifted_glow(glow: vec3f, faint: f32) -> vec3f {
    return glow * inverseSqrt(brightest(glow) + faint);
}

// Lava's red light, added to gray daylight, would be salmon. So where it falls it takes the daylight's place.
fn under_lava_light(by_day: vec3f, from_lava: vec3f) -> vec3f {
    const OUTSHINING = vec3f(0.3, 0.7, 1.3);
    return from_lava + by_day / (1.0 + OUTSHINING * (brightest(from_lava) / (brightest(by_day) + 1e-4)));
}
