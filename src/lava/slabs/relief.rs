//! The shape of the rock, at the scale of the lattice. Shaders add all that is finer.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use crate::random::{scattered, value_noise};

/// Frequencies: the land rolls, and breaks into blocks, and those into chips.
const LAND: f32 = 0.55;
const BLOCKS: f32 = 2.3;
const CHIPS: f32 = 5.9;

/// The piece that a point is on, when space is broken round one seed in each cell of a lattice.
struct Fragment {
    /// Its own three draws, from -1 to 1.
    draws: Vec3,
    /// From its seed to the point, in cells of the lattice.
    offset: Vec3,
}

/// Only the eight nearest cells are tried, which seeds this near their middles allow.
fn fragment(point: Vec3, seed: u32) -> Fragment {
    const JITTER: f32 = 0.36;
    let first = (point - 0.5).floor().as_ivec3();
    let candidate = |corner: i32| {
        let cell = first + (IVec3::new(corner, corner >> 1, corner >> 2) & 1);
        let draws = scattered(cell, seed);
        Fragment { draws: draws.yzx(), offset: point - cell.as_vec3() - 0.5 - JITTER * draws }
    };
    let nearer = |a: Fragment, b: Fragment| if a.offset.length_squared() < b.offset.length_squared() { a } else { b };
    (1..8).map(candidate).fold(candidate(0), nearer)
}

/// Each fragment is a flat face, at its own level and slope. From about -1 to 1.
fn faceted(point: Vec3, seed: u32) -> f32 {
    let Fragment { draws, offset } = fragment(point, seed);
    0.6 * draws.x + draws.zxy().dot(offset)
}

/// Value noise, from -1 to 1.
fn smooth(point: Vec3, seed: u32) -> f32 {
    value_noise(point, seed, |share| share * share * (3.0 - 2.0 * share)).x
}

/// Of the top, at a relief of 1.
pub(super) fn height(place: Vec2, seed: u32) -> f32 {
    const HEIGHTS: Vec3 = Vec3::new(0.045, 0.038, 0.022);
    let point = place.extend(0.3);
    HEIGHTS.dot(Vec3::new(
        smooth(point * LAND, seed),
        faceted(point * BLOCKS, seed + 1),
        faceted(point * CHIPS, seed + 2),
    ))
}

/// A factor on how far torn metal curls. Each petal rises to a point, and falls off sheer to the next.
pub(super) fn petal(place: Vec2, seed: u32) -> f32 {
    const PETALS: f32 = 4.6;
    const MEAN: f32 = 1.1;
    const SPREAD: f32 = 1.7;
    (MEAN + SPREAD * faceted(place.extend(0.3) * PETALS, seed + 6)).max(0.0)
}

/// From 0 to 1: how near a place is to a line along which an old flow has buckled.
pub(super) fn ridge(place: Vec2, seed: u32) -> f32 {
    const RIDGES: f32 = 0.16;
    const HALF_WIDTH: f32 = 0.26;
    (1.0 - (smooth((place * RIDGES).extend(0.3), seed + 5) / HALF_WIDTH).powi(2)).max(0.0)
}

/// How well the rock stands up to a widening crack, from 0 to 1. Whole blocks hold or give way together.
pub(super) fn strength(place: Vec2, seed: u32) -> f32 {
    let draw = |frequency: f32, seed: u32| fragment(place.extend(0.3) * frequency, seed).draws.y;
    (0.5 + 0.3 * draw(BLOCKS, seed + 1) + 0.45 * draw(CHIPS, seed + 2)).clamp(0.0, 1.0)
}

/// How far a wall stands out at a point, from about -1 to 1: upright columns, crossed by ledges.
/// It is smooth, since the wall moves through it as it wears.
pub(super) fn bulge(point: Vec3, seed: u32) -> f32 {
    const COLUMNS: Vec3 = Vec3::new(8.5, 2.6, 8.5);
    const LEDGES: Vec3 = Vec3::new(2.4, 9.0, 2.4);
    let crisp = |value: f32| (2.2 * value).clamp(-1.0, 1.0);
    0.6 * crisp(smooth(point * COLUMNS, seed + 3)) + 0.5 * crisp(smooth(point * LEDGES, seed + 4))
}
