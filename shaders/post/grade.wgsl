// From linear light to the encoded color of a finished picture.

#import lib/color

struct Grade {
    // A factor on all light.
    exposure: f32,
    // The share of the blurred light that is added.
    bloom: f32,
    // 1 for the filmic curve, 0 for none.
    filmic: f32,
}

@binding(auto) var<uniform> grade: Grade;

// A ratio of quadratics, with a gentle toe, slope 1 through the midtones, and a long shoulder.
fn filmic_curve(light: vec3f) -> vec3f {
    // On film, strong light of one color exposes the other layers a little, so highlights pale.
    const CROSSTALK = 0.004;
    const TOE_SLOPE = 0.6;
    const GAIN = 3.4;
    const SHOULDER = vec2f(2.1, 3.3);
    let x = light + CROSSTALK * (light.r + light.g + light.b - 3.0 * light);
    return x * (TOE_SLOPE + GAIN * x) / (1.0 + x * (SHOULDER.x + SHOULDER.y * x));
}

// `glow` is the blurred light.
fn exposed(light: vec3f, glow: vec3f) -> vec3f {
    return (light + grade.bloom * glow) * grade.exposure;
}

// A still dither keeps slow gradients from banding. It stays under half a level, so clear pixels stay clear.
fn dither(pixel: vec2f) -> f32 {
    // The R2 sequence, after Martin Roberts.
    const STEPS = vec2f(0.7548777, 0.5698403);
    const RANGE = 0.98 / 255.0;
    return (fract(dot(pixel, STEPS)) - 0.5) * RANGE;
}

// `pixel` is in the whole picture.
fn graded(light: vec3f, glow: vec3f, pixel: vec2f) -> vec3f {
    let total = exposed(light, glow);
    return saturate(srgb_from_linear(saturate(mix(total, filmic_curve(total), grade.filmic))) + dither(pixel));
}
