// One sample of the plant, as it waits to be averaged. The nearest has the greatest key, and 0 is none.
// A splat has its color in the key's low bits, so that one atomic maximum is a whole depth test.

const COLOR_BITS = 17u;
const SHADOW_LEVELS = 16777215.0;

// Light in 0 to 1. Averaging in this form keeps one glint from flaring a whole pixel.
fn squeezed(light: vec3f) -> vec3f {
    return light / (1.0 + light);
}

fn unsqueezed(color: vec3f) -> vec3f {
    return color / max(1.0 - color, vec3f(0.01));
}

fn depth_key(nearness: f32) -> u32 {
    return u32(i32(nearness * 32766.0) + 1) << COLOR_BITS;
}

fn shadow_key(nearness: f32) -> u32 {
    return u32(i32(nearness * SHADOW_LEVELS));
}

// `bits` is the width of red, green and blue. `dither` is from 0 to 1.
fn pack_light(light: vec3f, bits: vec3u, dither: f32) -> u32 {
    let levels = (vec3u(1u) << bits) - 1u;
    let channels = vec3u(vec3i(min(sqrt(squeezed(light)) * vec3f(levels) + dither, vec3f(levels))));
    return channels.r | (channels.g << bits.r) | (channels.b << (bits.r + bits.g));
}

// Returns it squeezed.
fn unpack_light(word: u32, bits: vec3u) -> vec3f {
    let levels = (vec3u(1u) << bits) - 1u;
    let root = vec3f(vec3i((vec3u(word) >> vec3u(0u, bits.r, bits.r + bits.g)) & levels)) / vec3f(levels);
    return root * root;
}

const SPLAT_BITS = vec3u(6u, 6u, 5u);
const DRAW_BITS = vec3u(11u, 11u, 10u);
