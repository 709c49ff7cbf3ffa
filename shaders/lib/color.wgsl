// Light and its encodings.

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The transfer function of IEC 61966-2-1, and its inverse.
fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn unpremultiplied(color: vec4f) -> vec4f {
    const FAINTEST = 1e-4;
    return vec4f(color.rgb / max(color.a, FAINTEST), color.a);
}

// `layer` is a light and its coverage.
fn under_layer(light: vec3f, layer: vec4f) -> vec3f {
    return mix(light, layer.rgb, layer.a);
}

// Light in 0 to 1. Averaging in this form keeps one glint from flaring a whole pixel.
fn squeezed(light: vec3f) -> vec3f {
    return light / (1.0 + light);
}

fn unsqueezed(color: vec3f) -> vec3f {
    const BRIGHTEST = 100.0;
    return color / max(1.0 - color, vec3f(1.0 / BRIGHTEST));
}
