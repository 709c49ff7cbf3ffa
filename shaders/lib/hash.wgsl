// Integer hashes, which give the same values on every adapter. A hash of sines would not.

const HASH_X: u32 = 0x8da6b343u;
const HASH_Y: u32 = 0xd8163841u;
const HASH_Z: u32 = 0xcb1ab31fu;

fn scramble(key: u32) -> u32 {
    let mixed = (key ^ (key >> 15u)) * 0x2c1b3c6du;
    return (mixed ^ (mixed >> 13u)) * 0x297a2d39u;
}

// Two numbers from -1 to 1.
fn signed_pair(hash: u32) -> vec2f {
    return vec2f(bitcast<vec2i>(vec2u(hash, hash << 14u))) * 0x1p-31;
}

fn signed_triple(hash: u32) -> vec3f {
    return vec3f(bitcast<vec3i>(vec3u(hash) << vec3u(0u, 10u, 20u))) * 0x1p-31;
}

// Reads words as 32-bit fixed point, from 0 to 1. A CPU converts signed integers faster, hence the detour.
fn fractions(words: vec4u) -> vec4f {
    return vec4f(vec4i(words >> vec4u(8u))) * 0x1p-24;
}

// A number from 0 to 1, unrelated to the hash's `signed_pair`.
fn unit_number(hash: u32) -> f32 {
    return fractions(vec4u(hash * 0x9e3779b1u)).x;
}

// A number from 0 to 1 that belongs to a whole number.
fn draw_for(whole: f32, seed: u32) -> f32 {
    return unit_number(scramble(bitcast<u32>(i32(whole)) * HASH_Z + seed));
}

// What a lattice point's x and y add to its key. Where `repeat` is not 0, the lattice wraps after that many cells.
fn lattice_keys(corner: vec2f, repeat: vec2f) -> vec2u {
    let wrapped = corner - repeat * floor((corner + 0.5) / max(repeat, vec2f(1.0)));
    return bitcast<vec2u>(vec2i(select(corner, wrapped, repeat > vec2f()))) * vec2u(HASH_X, HASH_Y);
}
