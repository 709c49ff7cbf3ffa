// *Lamps*: a few balls of light that stand for a fire, or for the pieces of a cracked prop. They cast no shadows.
// Lengths are the world's.

override HAS_LAMPS: bool;
override HAS_BULK: bool;

const MOST_LAMPS: u32 = 25u;

struct Lamp {
    position: vec3f,
    radius_squared: f32,
    // What falls at a distance of 1.
    light: vec3f,
    // The area of prop that it stands for, over π; and that surface's mean normal. A fire has neither.
    bulk: f32,
    facing: vec3f,
}

@binding(auto) var<uniform> lamps: array<Lamp, MOST_LAMPS>;
@binding(auto) var<uniform> lamp_count: u32;

// The share of its light that reaches a point. A surface sends it mostly along its normal.
fn shining(lamp: Lamp, toward: vec3f, nearness: f32) -> f32 {
    let evenly = 1.0 - 0.8 * dot(lamp.facing, lamp.facing);
    return select(1.0, max(evenly - 3.0 * dot(lamp.facing, toward) * nearness, 0.0), HAS_BULK) * nearness * nearness;
}

// `wrap` is the share that a face gets when it is edge on.
fn lamplight(point: vec3f, normal: vec3f, wrap: f32) -> vec3f {
    var light = vec3f();
    if !HAS_LAMPS { return light; }
    for (var index = 0u; index < lamp_count; index++) {
        let lamp = lamps[index];
        let toward = lamp.position - point;
        let nearness = inverseSqrt(dot(toward, toward) + lamp.radius_squared);
        light += lamp.light * (saturate(wrap + dot(normal, toward) * nearness) * shining(lamp, toward, nearness));
    }
    return light;
}

// How much of the sky a prop leaves to the level ground.
fn sky_past_lamps(point: vec3f) -> f32 {
    var hidden = 0.0;
    if !HAS_BULK { return 1.0; }
    for (var index = 0u; index < lamp_count; index++) {
        let lamp = lamps[index];
        let toward = lamp.position - point;
        let nearness = inverseSqrt(dot(toward, toward) + lamp.radius_squared);
        hidden += lamp.bulk * sqrt(saturate(toward.y * nearness)) * shining(lamp, toward, nearness);
    }
    return exp2(-hidden);
}
