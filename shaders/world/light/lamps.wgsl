// *Lamps*: a few balls of light that stand for a fire. They cast no shadows. Lengths are the world's.

override HAS_LAMPS: bool;

const MOST_LAMPS: u32 = 25u;

struct Lamp {
    position: vec3f,
    radius_squared: f32,
    // What falls at a distance of 1.
    light: vec3f,
}

@binding(auto) var<uniform> lamps: array<Lamp, MOST_LAMPS>;
@binding(auto) var<uniform> lamp_count: u32;

// `wrap` is the share that a face gets when it is edge on.
fn lamplight(point: vec3f, normal: vec3f, wrap: f32) -> vec3f {
    var light = vec3f();
    if !HAS_LAMPS { return light; }
    for (var index = 0u; index < lamp_count; index++) {
        let lamp = lamps[index];
        let toward = lamp.position - point;
        let nearness = inverseSqrt(dot(toward, toward) + lamp.radius_squared);
        light += lamp.light * (saturate(wrap + dot(normal, toward) * nearness) * nearness * nearness);
    }
    return light;
}
