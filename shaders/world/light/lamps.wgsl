// *Lamps*: a few balls of light that stand for a fire, or for the pieces of a cracked prop. Only a forest's
// nearest trunks cast shadows from them. Lengths are the world's.

#import lib/curves

override HAS_LAMPS: bool;
override HAS_BULK: bool;

const MOST_LAMPS: u32 = 25u;
const MOST_TRUNKS: u32 = 24u;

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
// For each: its x and z, its radius, and how dark its shadow is.
@binding(auto) var<uniform> trunks: array<vec4f, MOST_TRUNKS>;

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

// The share of a fire's light that the trunks leave to the ground. The lamps count as one, where most of it comes from.
fn past_trunks(point: vec3f) -> f32 {
    // For each unit behind its trunk, a shadow's edge is this much softer.
    const SOFTENING = 0.02;
    const DARKEST = 0.92;
    const FADED = 10.0;
    var sum = vec3f(0.0, 0.0, 1e-12);
    for (var index = 0u; index < lamp_count; index++) {
        let lamp = lamps[index];
        let toward = lamp.position - point;
        sum += vec3f(toward.xz, 1.0) * square(lamp.light.r / (dot(toward, toward) + lamp.radius_squared));
    }
    let way = normalize(sum.xy + 1e-12);
    let to_fire = length(sum.xy) / sum.z;
    var left = 1.0;
    for (var index = 0u; index < MOST_TRUNKS; index++) {
        let trunk = trunks[index];
        let behind = dot(trunk.xy - point.xz, way);
        let aside = abs(dot(trunk.xy - point.xz, sideways(way)));
        let cover = line_coverage(aside, trunk.z * (1.8 + 0.8 * behind), SOFTENING * abs(behind) + 0.01);
        left *= 1.0 - DARKEST * trunk.w * cover * f32(behind > 0.0)
            * saturate(to_fire - behind) * smooth_fall(0.0, FADED, behind);
    }
    return left;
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
