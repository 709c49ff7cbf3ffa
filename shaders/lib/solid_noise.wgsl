// The noises of `noise.wgsl` and `cellular.wgsl`, in three dimensions.

#import lib/hash

// The keys of a lattice cell's four corners at its low z, and what its high z adds to those.
struct CornerKeys {
    near: vec4u,
    step: u32,
}

fn corner_keys(corner: vec3f, seed: u32) -> CornerKeys {
    let low = bitcast<vec3u>(vec3i(corner)) * vec3u(HASH_X, HASH_Y, HASH_Z);
    return CornerKeys(low.x + low.y + low.z + seed + vec4u(0u, HASH_X, HASH_Y, HASH_X + HASH_Y), HASH_Z);
}

fn draws_of(keys: vec4u) -> mat4x3f {
    return mat4x3f(
        signed_triple(scramble(keys.x)),
        signed_triple(scramble(keys.y)),
        signed_triple(scramble(keys.z)),
        signed_triple(scramble(keys.w)),
    );
}

fn bilinear_weights(share: vec2f) -> vec4f {
    return vec4f(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4f(1.0 - share.yy, share.yy);
}

// What each of a square's slopes gives at `offset` from its first corner.
fn ramps_of(slopes: mat4x3f, offset: vec3f) -> vec4f {
    return offset * slopes - vec4f(0.0, slopes[1].x, slopes[2].y, slopes[3].x + slopes[3].y);
}

// Gradient noise: its gradient in xyz, and its value, from about -1 to 1, in w.
fn solid_noise(point: vec3f, seed: u32) -> vec4f {
    const TO_UNIT_RANGE = 1.9;
    let corner = floor(point);
    let keys = corner_keys(corner, seed);
    let near = draws_of(keys.near);
    let far = draws_of(keys.near + keys.step);
    let f = point - corner;
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let weights = bilinear_weights(ease.xy);
    let at_near = ramps_of(near, f);
    let deeper = ramps_of(far, f - vec3f(0.0, 0.0, 1.0)) - at_near;
    let ramps = at_near + ease.z * deeper;
    let steps = vec3f(
        mix(ramps.y - ramps.x, ramps.w - ramps.z, ease.y),
        mix(ramps.z - ramps.x, ramps.w - ramps.y, ease.x),
        dot(deeper, weights),
    );
    let gradient = mix(near * weights, far * weights, ease.z) + 30.0 * f * f * (f * (f - 2.0) + 1.0) * steps;
    return TO_UNIT_RANGE * vec4f(gradient, dot(ramps, weights));
}

// Three unrelated value noises from about -1 to 1.
fn solid_triple(point: vec3f, seed: u32) -> vec3f {
    const TO_UNIT_RANGE = 1.15;
    let corner = floor(point);
    let keys = corner_keys(corner, seed);
    let f = point - corner;
    let ease = f * f * (3.0 - 2.0 * f);
    let weights = TO_UNIT_RANGE * bilinear_weights(ease.xy);
    return mix(draws_of(keys.near) * weights, draws_of(keys.near + keys.step) * weights, ease.z);
}

// The two seeds nearest a point: the offset to each with its square in w, and their hashes.
struct SolidCell {
    own: vec4f,
    next: vec4f,
    hashes: vec2u,
}

fn solid_seed(center: vec3f, key: u32) -> vec4f {
    const JITTER = 0.33;
    let offset = center + JITTER * signed_triple(scramble(key));
    return vec4f(offset, dot(offset, offset));
}

// Each seed strays from a corner of the point's cell, by little enough that the nearest is one of those eight.
fn solid_cell(point: vec3f, seed: u32) -> SolidCell {
    const CORNER_MASK = 7u;
    let corner = floor(point);
    let first = corner_keys(corner, seed).near.x;
    // A square's bits sort as it does, and its lowest carry its corner's number.
    var best = vec2u(0xffffffffu);
    for (var number = 0u; number <= CORNER_MASK; number++) {
        let step = (vec3u(number) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let key = first + dot(step, vec3u(HASH_X, HASH_Y, HASH_Z));
        let ranked = (bitcast<u32>(solid_seed(corner + vec3f(step) - point, key).w) & ~CORNER_MASK) | number;
        best = vec2u(min(best.x, ranked), min(best.y, max(best.x, ranked)));
    }
    let own = (best.xxx >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let next = (best.yyy >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let keys = first + vec2u(dot(own, vec3u(HASH_X, HASH_Y, HASH_Z)), dot(next, vec3u(HASH_X, HASH_Y, HASH_Z)));
    return SolidCell(
        solid_seed(corner + vec3f(own) - point, keys.x),
        solid_seed(corner + vec3f(next) - point, keys.y),
        vec2u(scramble(keys.x), scramble(keys.y)),
    );
}
