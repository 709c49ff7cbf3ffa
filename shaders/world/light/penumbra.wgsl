// Turns the shadow map into a soft shadow for the ground, at half its size. One invocation is one texel.

#import lib/screen
#import world/lens
#import world/light/daylight
#import world/light/shadow
#import world/visibility

// As `write_cover` made it.
@binding(auto) var cover: texture_2d<f32>;

// The share of the sun that is hidden, and that times the nearness of what hides it.
@fragment
fn write_cover(screen: Screen) -> @location(0) vec4f {
    let texel = vec2u(screen.position.xy) * 2u;
    let upper = visible_pair(shadow_map, texel).yw;
    let lower = visible_pair(shadow_map, texel + vec2u(0u, 1u)).yw;
    let nearest = bitcast<vec4f>(vec4u(upper, lower));
    return vec4f(dot(vec4f(nearest > vec4f()), vec4f(0.25)), dot(nearest, vec4f(0.25)), 0.0, 0.0);
}

// The mean of a spiral of taps.
fn cover_around(uv: vec2f, radius: f32, taps: u32) -> vec2f {
    const GOLDEN_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    var sum = vec2f();
    var way = vec2f(radius, 0.0);
    for (var tap = 0u; tap < taps; tap++) {
        sum += in_half_map(cover, uv + way * sqrt((f32(tap) + 0.5) / f32(taps))).xy;
        way = GOLDEN_TURN * way;
    }
    return sum / f32(taps);
}

// A penumbra widens with the distance from what casts it, after Randima Fernando's percentage-closer soft shadows.
@fragment
fn write_ground_shadow(screen: Screen) -> @location(0) vec4f {
    // The angular radius of the sun, with its haze.
    const SUN_RADIUS = 0.011;
    // As a share of the shadow map's depth.
    const FARTHEST_BLOCKER = 0.7;
    // Where nothing blocks the sun, this faint cover halfway to it keeps the blur steady.
    const ASSUMED_COVER = vec2f(0.01, 0.005);
    let blockers = cover_around(screen.uv, SUN_RADIUS * FARTHEST_BLOCKER, 5u) + ASSUMED_COVER;
    let start = point_of(vec3f((screen.uv * lens.size - lens.center) / lens.focal, 0.0));
    let to_ground = (start.y - daylight.ground_height) / daylight.toward_sun.y;
    let to_blockers = (1.0 - blockers.y / blockers.x) * lens.far;
    let penumbra = clamp(to_ground - to_blockers, 0.0, FARTHEST_BLOCKER * lens.far) * SUN_RADIUS;
    return vec4f(cover_around(screen.uv, penumbra * lens.focal / lens.size.x, 12u).x);
}
