// The rising air, and the noise that rides on it. It repeats as a loop does.

#import lib/hash

struct Draft {
    // How far the air has risen, in cells of a noise that moves at a speed of 1, and after how many that repeats.
    rise: f32,
    period: f32,
    // The strength of smoke.
    smoke: f32,
    // How far the wind carries smoke for each unit that it rises.
    wind: vec2f,
    seed: u32,
}

@binding(auto) var<uniform> draft: Draft;

// One level of a cell's corners, blended.
fn blended_level(near: vec2u, far: vec2u, ease: vec2f) -> vec2f {
    let front = mix(signed_pair(scramble(near.x + near.y)), signed_pair(scramble(far.x + near.y)), ease.x);
    return mix(front, mix(signed_pair(scramble(near.x + far.y)), signed_pair(scramble(far.x + far.y)), ease.x), ease.y);
}

// Two unrelated value noises, from -1 to 1, and the first one's slope upward. `speed` is a whole number, so that a loop
// closes.
fn rising_noise(point: vec3f, speed: f32, salt: u32) -> vec3f {
    // Each level of the lattice is slid along, which hides its axes.
    const SLANT = vec2f(0.37, -0.23);
    let height = point.y - speed * draft.rise;
    let across = point.xz + SLANT * point.y;
    let levels = lattice_keys(floor(height) + vec2f(0.0, 1.0), vec2f(speed * draft.period));
    let keys = vec2u(levels.x * HASH_Y, levels.y * HASH_X) * HASH_Z + draft.seed + salt;
    let near = lattice_keys(floor(across), vec2f());
    let far = near + vec2u(HASH_X, HASH_Y);
    let f = fract(vec3f(across, height));
    let ease = f * f * (3.0 - 2.0 * f);
    let lower = blended_level(near + vec2u(keys.x, 0u), far + vec2u(keys.x, 0u), ease.xy);
    let change = blended_level(near + vec2u(keys.y, 0u), far + vec2u(keys.y, 0u), ease.xy) - lower;
    return vec3f(lower + change * ease.z, change.x * (6.0 * f.z * (1.0 - f.z)));
}
