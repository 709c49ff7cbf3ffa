// How much of the sun reaches a point.

#import lib/bilinear
#import lib/curves
#import world/light/daylight
#import world/visibility

override HAS_SHADOWS: bool;
override HAS_NEAR_SHADOWS: bool;
override IS_FOREST: bool;

// As `Daylight` has them for the map of the whole.
struct ShadowMap {
    from_world: mat4x4f,
    texel: f32,
    depth: f32,
    side: f32,
}

// A finer map, of only what the camera is near.
@binding(auto) var<uniform> near_shadow: ShadowMap;
@binding(auto) var near_shadow_map: texture_2d<u32>;

// What the sun sees. Only its nearness means anything.
@binding(auto) var shadow_map: texture_2d<u32>;
// The share of the sun that is hidden from the ground, at half the size.
@binding(auto) var ground_shadow: texture_2d<f32>;

fn nearest_in_row(map: texture_2d<u32>, texel: vec2u) -> vec3f {
    let left = visible_pair(map, texel - vec2u(1u, 0u)).yw;
    let right = visible_pair(map, texel + vec2u(1u, 0u)).yw;
    return bitcast<vec3f>(select(vec3u(left.y, right), vec3u(left, right.x), (texel.x & 1u) != 0u));
}

// The share of the sun that comes straight to a point, and how deep in foliage the point lies toward the sun.
fn sunlight_in(map: texture_2d<u32>, placed: ShadowMap, point: vec3f) -> vec2f {
    // Sunlight fades over this depth of foliage, within these limits in texels.
    const SOFTNESS = 0.035;
    const SOFT_TEXELS = vec2f(2.0, 10.0);
    const DEEPEST = 2.0;
    let at = (placed.from_world * vec4f(point + daylight.toward_sun * placed.texel, 1.0)).xyz;
    let texel = vec2u(clamp(at.xy, vec2f(1.0), vec2f(placed.side - 2.0)));
    let above = (nearest_in_row(map, texel - vec2u(0u, 1u)) - at.z) * placed.depth;
    let level = (nearest_in_row(map, texel) - at.z) * placed.depth;
    let below = (nearest_in_row(map, texel + vec2u(0u, 1u)) - at.z) * placed.depth;
    let fall = 1.0 / clamp(SOFTNESS, SOFT_TEXELS.x * placed.texel, SOFT_TEXELS.y * placed.texel);
    let rows = mat3x3f(saturate(1.0 - above * fall), saturate(1.0 - level * fall), saturate(1.0 - below * fall));
    // Quadratic B-spline weights, so that a shadow's edge glides from one texel to the next.
    let f = fract(at.xy);
    let before = 0.5 * (1.0 - f) * (1.0 - f);
    let after = 0.5 * f * f;
    let across = vec3f(before.x, 1.0 - before.x - after.x, after.x);
    let down = vec3f(before.y, 1.0 - before.y - after.y, after.y);
    let depths = mat3x3f(saturate(above / DEEPEST), saturate(level / DEEPEST), saturate(below / DEEPEST));
    return vec2f(dot(across, rows * down), DEEPEST * dot(across, depths * down));
}

// 1 where a map has the point, fading to 0 at its edge.
fn within(placed: ShadowMap, point: vec3f) -> f32 {
    const MARGIN = 0.06;
    let uv = (placed.from_world * vec4f(point, 1.0)).xy / placed.side;
    return rising(0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5)), MARGIN);
}

fn shadow_texel_at(point: vec3f) -> f32 {
    if !HAS_NEAR_SHADOWS { return daylight.shadow_texel; }
    return select(daylight.shadow_texel, near_shadow.texel, within(near_shadow, point) == 1.0);
}

// Without shadows, the way out of the foliage is a fair guess.
fn guessed_sunlight(outward: vec3f) -> f32 {
    const ALWAYS = 0.15;
    const IN_THE_OPEN = 0.45;
    const ON_THE_SUNNY_SIDE = 0.55;
    return saturate(ALWAYS + IN_THE_OPEN * length(outward) + ON_THE_SUNNY_SIDE * dot(outward, daylight.toward_sun));
}

// As `sunlight_in` returns it. A forest goes on past its maps.
fn sunlight_at(point: vec3f, outward: vec3f) -> vec2f {
    const GUESSED_DEPTH = 0.9;
    let guess = guessed_sunlight(outward);
    var sunlight = vec2f(guess, GUESSED_DEPTH * (1.0 - guess));
    if HAS_SHADOWS {
        let whole = ShadowMap(
            daylight.shadow_from_world, daylight.shadow_texel, daylight.shadow_depth, daylight.shadow_side,
        );
        sunlight = mix(sunlight, sunlight_in(shadow_map, whole, point), select(1.0, within(whole, point), IS_FOREST));
    }
    if HAS_NEAR_SHADOWS {
        sunlight = mix(sunlight, sunlight_in(near_shadow_map, near_shadow, point), within(near_shadow, point));
    }
    return sunlight;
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
