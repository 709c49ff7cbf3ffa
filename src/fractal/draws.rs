//! A part's random draws, which hash its level and index. `plants/plant.wgsl` makes the same ones.

use glam::{DVec4, FloatExt, IVec2, Vec2};

pub(crate) const HASH_X: u32 = 0x8da6_b343;
pub(crate) const HASH_Y: u32 = 0xd816_3841;
pub(crate) const HASH_Z: u32 = 0xcb1a_b31f;

pub(super) fn part_key(seed: u32, level: u32, index: u32) -> u32 {
    seed.wrapping_add(level.wrapping_mul(HASH_Y)).wrapping_add(index.wrapping_mul(HASH_X))
}

/// From 0 to 1: for its sag, its speed, its direction and its twist.
pub(super) fn spin_draws(key: u32) -> DVec4 {
    let mut hash = key;
    DVec4::from([(); 4].map(|()| {
        hash = scramble(hash.wrapping_add(HASH_X));
        f64::from(hash >> 8) / f64::from(1 << 24)
    }))
}

/// Between 0 and 1: for its place, angle, turn and size; for its thickness, chance, twist and fall; and for its curve.
pub(super) fn byte_draws(key: u32) -> [DVec4; 3] {
    [1, 2, 3].map(|set| {
        let hash = scramble(key ^ HASH_Z.wrapping_mul(set));
        (DVec4::from((hash ^ hash >> 16).to_le_bytes().map(f64::from)) + 0.5) / 256.0
    })
}

/// From -1 to 1: for its resistance to fire.
pub(super) fn toughness_draw(key: u32) -> f64 {
    f64::from(scramble(key ^ HASH_X).cast_signed()) / f64::from(1u32 << 31)
}

/// From -1 to 1: the first of `noise_pair` in `noise.wgsl`.
pub(super) fn shared_noise(point: Vec2, seed: u32) -> f32 {
    let (first, ease) = (point.floor().as_ivec2(), point.fract_gl().map(|share| share.smoothstep(0.0, 1.0)));
    let at = |step: IVec2| {
        let keys = (first + step).as_uvec2().wrapping_mul([HASH_X, HASH_Y].into());
        scramble(keys.x.wrapping_add(keys.y).wrapping_add(seed)).cast_signed() as f32 / (1u32 << 31) as f32
    };
    at(IVec2::ZERO).lerp(at(IVec2::X), ease.x).lerp(at(IVec2::Y).lerp(at(IVec2::ONE), ease.x), ease.y)
}

/// The hash of `hash.wgsl`.
fn scramble(key: u32) -> u32 {
    let mixed = (key ^ key >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39)
}
