// Turns the sun's view into a shadow map for the plant, and a soft shadow for the ground.
// One invocation is one texel.

@group(0) @binding(10) var splats: texture_2d<u32>;
@group(0) @binding(11) var drawn: texture_2d<u32>;
// The share of the sun that is hidden, and that times the nearness of what hides it.
@group(0) @binding(12) var cover: texture_2d<f32>;
@group(0) @binding(13) var bilinear: sampler;

// The angular radius of the sun, with its haze.
const SUN_RADIUS = 0.022;

@fragment
fn merge(screen: Screen) -> @location(0) u32 {
    let texel = vec2u(screen.position.xy);
    return max(textureLoad(splats, texel, 0).x, textureLoad(drawn, texel, 0).x);
}

// At half the size of the shadow map.
@fragment
fn gather_cover(screen: Screen) -> @location(0) vec4f {
    let texel = vec2u(screen.position.xy) * 2u;
    let keys = vec4u(
        textureLoad(shadow_map, texel, 0).x,
        textureLoad(shadow_map, texel + vec2u(1u, 0u), 0).x,
        textureLoad(shadow_map, texel + vec2u(0u, 1u), 0).x,
        textureLoad(shadow_map, texel + 1u, 0).x,
    );
    return vec4f(dot(vec4f(keys > vec4u()), vec4f(0.25)), dot(vec4f(keys), vec4f(0.25 / SHADOW_LEVELS)), 0.0, 0.0);
}

// The mean of a golden-angle spiral of taps.
fn cover_around(uv: vec2f, radius: f32, taps: u32) -> vec2f {
    var sum = vec2f();
    var way = vec2f(radius, 0.0);
    for (var tap = 0u; tap < taps; tap++) {
        sum += textureSampleLevel(cover, bilinear, uv + way * sqrt((f32(tap) + 0.5) / f32(taps)), 0.0).xy;
        way = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * way;
    }
    return sum / f32(taps);
}

// A penumbra widens with the distance from what casts it, after Randima Fernando's percentage-closer soft shadows.
@fragment
fn soften(screen: Screen) -> @location(0) vec4f {
    let blockers = cover_around(screen.uv, SUN_RADIUS * 0.7, 5u);
    let start = lens.eye + vec3f((screen.uv * lens.size - lens.center) / lens.focal, 0.0) * lens.view_from_world;
    let to_ground = (start.y - daylight.ground_height) / daylight.toward_sun.y;
    let to_blockers = (1.0 - (blockers.y + 0.005) / (blockers.x + 0.01)) * lens.far;
    let penumbra = clamp(to_ground - to_blockers, 0.0, 0.7 * lens.far) * SUN_RADIUS;
    return vec4f(cover_around(screen.uv, penumbra * lens.focal / lens.size.x, 12u).x);
}
