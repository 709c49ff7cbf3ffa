// From linear light to the encoded color of a finished picture.

struct Grade {
    // A factor on all light.
    exposure: f32,
    // The share of the blurred light that is added.
    bloom: f32,
    // 1 for the filmic curve, 0 for none.
    filmic: f32,
}

@group(0) @binding(20) var<uniform> grade: Grade;

// On film, strong light of one color exposes the other layers a little, so highlights pale.
const CROSSTALK = 0.004;

fn tone_curve(light: vec3f) -> vec3f {
    let x = light + CROSSTALK * (light.r + light.g + light.b - 3.0 * light);
    // Slope 0.6 at black, 1 through the midtones, and a long shoulder.
    let filmic = x * (0.6 + 3.4 * x) / (1.0 + x * (2.1 + 3.3 * x));
    return saturate(mix(light, filmic, grade.filmic));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

// `glow` is the blurred light.
fn exposed(light: vec3f, glow: vec3f) -> vec3f {
    return (light + grade.bloom * glow) * grade.exposure;
}

// A still dither of half a level keeps slow gradients from banding;
// it leaves black alone, so that clear pixels stay clear.
fn finish(light: vec3f, glow: vec3f, pixel: vec2f) -> vec3f {
    let color = srgb_from_linear(tone_curve(exposed(light, glow)));
    // The R2 sequence, after Martin Roberts.
    let dither = fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
    return saturate(color + dither * (0.98 / 255.0));
}
