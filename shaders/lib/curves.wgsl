// Small shaping functions, and antialiasing.

// In radians.
const TURN = 6.2831853;

fn square(x: f32) -> f32 {
    return x * x;
}

fn cube(x: f32) -> f32 {
    return x * x * x;
}

// Rises in a line from 0 at 0 to 1 at `end`, and stays there.
fn rising(x: f32, end: f32) -> f32 {
    return saturate(x / end);
}

// Falls in a line from 1 at 0 to 0 at `end`, and stays there.
fn falling(x: f32, end: f32) -> f32 {
    return saturate(1.0 - x / end);
}

// 1 at 0 and a half at `half_way`, with a long tail.
fn fading(x: f32, half_way: f32) -> f32 {
    return 1.0 / (1.0 + x / half_way);
}

// Eases from 1 at `low` to 0 at `high`. `smoothstep` with its edges reversed is undefined on most back ends.
fn smooth_fall(low: f32, high: f32, x: f32) -> f32 {
    return 1.0 - smoothstep(low, high, x);
}

// Eases from -1 to 1 as x passes 0. Times x, it is `abs` with a rounded crease.
fn soft_sign(x: f32, squared_width: f32) -> f32 {
    return x * inverseSqrt(square(x) + squared_width);
}

// Sines of parabolas, with a period of 1. They are cheaper than true ones, and the same on every adapter.
fn waves(phases: vec4f) -> vec4f {
    let saw = 1.0 - 2.0 * fract(phases);
    return 4.0 * saw * (1.0 - abs(saw));
}

fn wave_slopes(phases: vec4f) -> vec4f {
    return 16.0 * abs(1.0 - 2.0 * fract(phases)) - 8.0;
}

// 1 where detail of this frequency is well resolved by pixels of this size, and 0 where it would alias.
fn resolved(frequency: f32, pixel: f32) -> f32 {
    return saturate(2.0 - 3.0 * frequency * pixel);
}

// How much of a pixel a shape covers, given how far inside the shape the pixel's middle is.
fn edge_coverage(inside: f32, pixel: f32) -> f32 {
    return saturate(inside / pixel + 0.5);
}

// How much of a pixel a line covers, given the distance to its middle and its half width.
fn line_coverage(distance: f32, half_width: f32, pixel: f32) -> f32 {
    return edge_coverage(half_width - distance, pixel) - edge_coverage(-half_width - distance, pixel);
}

// How much of a pixel a disc covers, given the distance to its middle. One that is smaller than the pixel fades.
fn disc_coverage(distance: f32, radius: f32, pixel: f32) -> f32 {
    return edge_coverage(radius - distance, pixel) * rising(radius, pixel);
}

// The square root of the GGX distribution, but for its constant.
fn ggx_lobe(cosine: f32, roughness: f32) -> f32 {
    return roughness / (1.0 + square(saturate(cosine)) * (square(roughness) - 1.0));
}

// A quarter turn from x toward y.
fn sideways(heading: vec2f) -> vec2f {
    return vec2f(-heading.y, heading.x);
}

// A unit normal, on a surface that also rises along `uphill`, by its length.
fn bumped(normal: vec3f, uphill: vec3f) -> vec3f {
    return normalize(normal * (1.0 + dot(uphill, normal)) - uphill);
}
