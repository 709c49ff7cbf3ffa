// Smooth noise. `repeat` is the number of cells after which a noise repeats along each axis, or 0.

#import lib/hash

// A random pair at each corner of a cell: top left, top right, bottom left and bottom right.
fn corner_pairs(corner: vec2f, repeat: vec2f, seed: u32) -> mat4x2f {
    let near = lattice_keys(corner, repeat) + vec2u(seed, 0u);
    let far = lattice_keys(corner + 1.0, repeat) + vec2u(seed, 0u);
    return mat4x2f(
        signed_pair(scramble(near.x + near.y)),
        signed_pair(scramble(far.x + near.y)),
        signed_pair(scramble(near.x + far.y)),
        signed_pair(scramble(far.x + far.y)),
    );
}

// Gradient noise with a quintic ease, after Ken Perlin: from about -1 to 1 in x, and its gradient in yz.
fn repeating_noise(point: vec2f, repeat: vec2f, seed: u32) -> vec3f {
    const TO_UNIT_RANGE = 1.7;
    let corner = floor(point);
    let slopes = corner_pairs(corner, repeat, seed);
    let a = slopes[0];
    let b = slopes[1];
    let c = slopes[2];
    let d = slopes[3];

    let f = point - corner;
    let at_a = dot(a, f);
    let at_b = dot(b, f) - b.x;
    let at_c = dot(c, f) - c.y;
    let at_d = dot(d, f) - d.x - d.y;
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let ease_slope = 30.0 * f * f * (f * (f - 2.0) + 1.0);
    let steps = vec2f(at_b, at_c) - at_a;
    let twist = at_a - at_b - at_c + at_d;
    let value = at_a + dot(ease, steps) + ease.x * ease.y * twist;
    let gradient = mix(mix(a, b, ease.x), mix(c, d, ease.x), ease.y) + ease_slope * (steps + ease.yx * twist);
    return TO_UNIT_RANGE * vec3f(value, gradient);
}

fn noise(point: vec2f, seed: u32) -> vec3f {
    return repeating_noise(point, vec2f(), seed);
}

// Two unrelated value noises from -1 to 1, for less than the price of one `noise`.
fn repeating_pair(point: vec2f, repeat: vec2f, seed: u32) -> vec2f {
    let corner = floor(point);
    let pairs = corner_pairs(corner, repeat, seed);
    let f = point - corner;
    let ease = f * f * (3.0 - 2.0 * f);
    return mix(mix(pairs[0], pairs[1], ease.x), mix(pairs[2], pairs[3], ease.x), ease.y);
}

fn noise_pair(point: vec2f, seed: u32) -> vec2f {
    return repeating_pair(point, vec2f(), seed);
}

// Turns a point, so that one octave's lattice does not line up with the next.
fn turned(point: vec2f) -> vec2f {
    const COSINE = 0.8;
    const SINE = 0.6;
    return vec2f(COSINE * point.x - SINE * point.y, SINE * point.x + COSINE * point.y);
}
