// The smoke over a burning crown, and the air round it, as they change what lies behind.

#import lib/curves
#import world/air/plume
#import world/fire
#import world/light/daylight
#import world/light/lava_glow

// How much of the sky the smoke hides.
fn smoke_at(place: InPlume) -> f32 {
    const BILLOWS = vec2f(2.0, 2.0);
    const CURLS = vec2f(5.5, 5.0);
    const LEAN = 0.12;
    const WANDER = 0.3;
    // In crown radii: at the root, and more for each unit above it.
    const WIDTH = vec2f(0.8, 0.15);
    const THICKENS_BETWEEN = vec2f(-0.6, 1.0);
    const THICKNESS = 2.6;
    // A constant, and the shares of billows and curls.
    const PATCHINESS = vec3f(0.8, 0.45, 0.25);
    let billows = rising_pair(place, BILLOWS, vec2f(), 1.0, 3u);
    let curls = rising_pair(place, CURLS, billows, 2.0, 4u);
    let above_root = place.height + daylight.ground_height;
    let width = daylight.crown_radius * (WIDTH.x + WIDTH.y * abs(above_root));
    let across = (place.x - LEAN * square(above_root) + WANDER * billows.y) / width;
    let column = smoothstep(THICKENS_BETWEEN.x, THICKENS_BETWEEN.y, above_root) * exp(-square(across));
    return saturate(THICKNESS * fire.blaze * column * dot(PATCHINESS, vec3f(1.0, billows.x, curls.x)));
}

// The air round the crown catches its light.
fn halo_at(place: InPlume) -> vec3f {
    const ABOVE_ROOT = 0.45;
    const STRENGTH = 0.13;
    let from_crown = vec2f(place.x, place.height + daylight.ground_height - ABOVE_ROOT) / daylight.crown_radius;
    return flame_color() * (STRENGTH * fire.blaze * fading(square(dot(from_crown, from_crown)), 1.0));
}

// `at` is in samples.
fn through_smoke(behind: vec3f, at: vec2f) -> vec3f {
    const DARKEST = 0.85;
    let place = in_plume(at);
    return (behind + halo_at(place)) * (1.0 - DARKEST * smoke_at(place));
}
