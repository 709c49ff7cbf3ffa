// How much of the sun reaches a point.

#import lib/bilinear
#import world/light/daylight
#import world/visibility

override HAS_SHADOWS: bool;

// What the sun sees. Only its nearness means anything.
@binding(auto) var shadow_map: texture_2d<u32>;
// The share of the sun that is hidden from the ground, at half the size.
@binding(auto) var ground_shadow: texture_2d<f32>;

fn sunlight_in_row(texel: vec2u, own_nearness: f32) -> vec3f {
    // Sunlight fades over this depth of foliage.
    const SOFTNESS = 0.035;
    let left = visible_pair(shadow_map, texel - vec2u(1u, 0u)).yw;
    let right = visible_pair(shadow_map, texel + vec2u(1u, 0u)).yw;
    let nearest = bitcast<vec3f>(select(vec3u(left.y, right), vec3u(left, right.x), (texel.x & 1u) != 0u));
    return saturate(1.0 - (nearest - own_nearness) * (daylight.shadow_depth / SOFTNESS));
}

// Without shadows, the way out of the foliage is a fair guess.
fn guessed_sunlight(outward: vec3f) -> f32 {
    const ALWAYS = 0.15;
    const IN_THE_OPEN = 0.45;
    const ON_THE_SUNNY_SIDE = 0.55;
    return saturate(ALWAYS + IN_THE_OPEN * length(outward) + ON_THE_SUNNY_SIDE * dot(outward, daylight.toward_sun));
}

fn sunlight_at(point: vec3f, outward: vec3f) -> f32 {
    if !HAS_SHADOWS { return guessed_sunlight(outward); }
    let at = (daylight.shadow_from_world * vec4f(point + daylight.toward_sun * daylight.shadow_texel, 1.0)).xyz;
    let texel = vec2u(clamp(at.xy, vec2f(1.0), vec2f(daylight.shadow_side - 2.0)));
    let rows = mat3x3f(
        sunlight_in_row(texel - vec2u(0u, 1u), at.z),
        sunlight_in_row(texel, at.z),
        sunlight_in_row(texel + vec2u(0u, 1u), at.z),
    );
    // Quadratic B-spline weights, so that a shadow's edge glides from one texel to the next.
    let f = fract(at.xy);
    let before = 0.5 * (1.0 - f) * (1.0 - f);
    let after = 0.5 * f * f;
    let middle = 1.0 - before - after;
    return dot(vec3f(before.x, middle.x, after.x), rows * vec3f(before.y, middle.y, after.y));
}

// `uv` spans the part of a half-size texture that is in use.
fn in_half_map(picture: texture_2d<f32>, uv: vec2f) -> vec4f {
    let side = 0.5 * daylight.shadow_side;
    return filtered(picture, clamp(uv * side, vec2f(0.5), vec2f(side - 0.5)) / vec2f(textureDimensions(picture)));
}

fn sun_on_ground(point: vec3f) -> f32 {
    const DARKEST = 0.93;
    if !HAS_SHADOWS { return 1.0; }
    let uv = (daylight.shadow_from_world * vec4f(point, 1.0)).xy / daylight.shadow_side;
    return 1.0 - select(0.0, DARKEST * in_half_map(ground_shadow, uv).x, all(uv == saturate(uv)));
}
