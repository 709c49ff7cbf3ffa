// The air of a fair day: the clear sky, and the haze that veils what is far.

#import lib/curves
#import world/light/daylight

// At the horizon. It is brighter and warmer toward the sun.
fn day_haze(direction: vec3f) -> vec3f {
    const SKY = 0.85;
    // All round, and more toward the sun.
    const SUN = vec2f(0.075, 0.3);
    const LOBE_WIDTH = 0.25;
    let onward = square(fading(1.0 - dot(direction, daylight.toward_sun), LOBE_WIDTH));
    return SKY * daylight.sky + (SUN.x + SUN.y * onward) * daylight.sun;
}

fn clear_sky(direction: vec3f) -> vec3f {
    const ZENITH = vec3f(0.26, 0.5, 0.92);
    const HAZE_HEIGHT = 0.26;
    return mix(daylight.sky * ZENITH, day_haze(direction), square(fading(max(direction.y, 0.0), HAZE_HEIGHT)));
}

// What a mirror shows in a direction: the sky, dark woods, and the ground.
fn surroundings(direction: vec3f) -> vec3f {
    const TREE_LINE = vec2f(0.04, 0.09);
    const WOODS = vec2f(-0.16, -0.02);
    let ground = daylight.ground_albedo * (daylight.sun * daylight.toward_sun.y + daylight.sky);
    let land = ground * mix(0.8, 0.15, smoothstep(WOODS.x, WOODS.y, direction.y));
    return mix(land, 1.25 * clear_sky(direction), smoothstep(TREE_LINE.x, TREE_LINE.y, direction.y));
}

// A factor on the distance to something at this height. Haze lies in the valleys, which sets the ridges apart.
fn thickness_of_haze(height: f32) -> f32 {
    // High up, and at the valley's floor.
    const THICKNESSES = vec2f(0.4, 1.6);
    const HALF_CLEAR = 55.0;
    return mix(THICKNESSES.x, THICKNESSES.y, fading(max(height, 0.0), HALF_CLEAR));
}

// Blue is scattered soonest, so the middle distance is blue, and only the far distance pale.
fn through_day_haze(light: vec3f, distance: f32, direction: vec3f) -> vec3f {
    const HALF_LOST = vec3f(3200.0, 2400.0, 1700.0);
    let kept = 1.0 / (1.0 + distance / HALF_LOST);
    return mix(day_haze(direction), light, kept);
}
