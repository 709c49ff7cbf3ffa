// Where a far vent stands, and the pall of fume that spreads from it over that side of the sky. Lengths are angles.

#import lib/curves
#import world/light/daylight

// To the right of the vent, and over the horizon.
fn from_vent(direction: vec3f) -> vec2f {
    // It stands this far round from the sun, which then lights it from the side.
    const ROUND = mat2x2f(0.34, 0.94, -0.94, 0.34);
    let vent = ROUND * normalize(daylight.toward_sun.xz + 1e-6);
    let bearing = normalize(direction.xz + 1e-6);
    return vec2f(atan2(dot(bearing, sideways(vent)), dot(bearing, vent)), max(direction.y, 0.0));
}

// The share of what lies behind that it hides. `at` is from the vent.
fn pall_cover(at: vec2f) -> f32 {
    // Its middle lies downwind, and it widens: at the horizon, and more for each unit above it.
    const DOWNWIND = vec2f(0.1, 0.5);
    const WIDTH = vec2f(0.1, 0.85);
    const THICKEST = 0.93;
    // It stops widening at the first height, and is gone by the second.
    const THINS = vec2f(0.35, 0.9);
    let aside = (at.x - dot(DOWNWIND, vec2f(1.0, at.y))) / dot(WIDTH, vec2f(1.0, min(at.y, THINS.x)));
    return THICKEST * exp2(-square(aside)) * smooth_fall(THINS.x, THINS.y, at.y);
}

fn pall_light() -> vec3f {
    const SUNLIT = vec3f(0.23, 0.177, 0.09);
    const SKYLIT = 0.04;
    return SUNLIT * daylight.sun + SKYLIT * daylight.sky;
}
