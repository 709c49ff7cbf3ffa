// The smoke that rises from hot cracks. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/noise
#import lib/ramp
#import world/air/draft
#import world/air/haze
#import world/ground/terrain
#import world/lens
#import world/light/daylight
#import world/light/lava_glow

// It has all gone by this height above the lava.
const SMOKE_HEIGHT: f32 = 4.2;

// The light of the sun and the sky on smoke. `underside` is from 0 on top of a billow to 1 beneath it.
fn daylight_in_smoke(direction: vec3f, underside: f32) -> vec3f {
    const SKY = 0.16;
    const SUN = 1.1;
    return (SKY * daylight.sky + SUN * daylight.sun * sun_scattered(direction)) * square(1.0 - 0.75 * underside);
}

// Smoke rises in plumes from a few vents, and those break up as they widen. Returns from 0 at its edge to 1 deep
// inside, and how much it faces down.
fn plume_at(source: vec2f, height: f32, fuel: f32) -> vec2f {
    const VENTS = 0.8;
    const BILLOWS = vec3f(0.8, 0.7, 0.8);
    const PUFFS = vec3f(2.3, 2.0, 2.3);
    const WISPS = vec3f(5.9, 4.6, 5.9);
    const CURLING = 0.55;
    const MEANDERING = 0.2;
    // Of billows, puffs and wisps.
    const SHARES = vec3f(0.26, 0.34, 0.26);
    const RELIEF = vec3f(0.16, 0.26, 0.24);
    // What it must outweigh: at the lava, less as it spreads, more toward its top, and more where there is no fuel.
    // So weak smoke is small, and not a thin veil.
    const RARITY = vec4f(0.56, -0.5, 1.05, 0.45);
    const CRISPNESS = 8.0;
    let carried = vec3f(source.x, height, source.y);
    let billows = rising_noise(carried * BILLOWS, 1.0, 0u);
    let puffs = rising_noise(carried * PUFFS + CURLING * billows.xyx, 3.0, 1u);
    let wisps = rising_noise(carried * WISPS + CURLING * puffs.yxy, 7.0, 7u);
    let vent = noise_pair(turned(source + MEANDERING * height * billows.yx) * VENTS, draft.seed + 8u).x;
    let rarity = dot(RARITY, vec4f(1.0, height / SMOKE_HEIGHT, square(height / SMOKE_HEIGHT), 1.0 - fuel));
    let noises = transpose(mat3x3f(billows, puffs, wisps));
    return saturate(vec2f(CRISPNESS * (vent + dot(SHARES, noises[0]) - rarity), 0.5 + dot(RELIEF, noises[2])));
}

// Without perspective, nothing is near the eye.
fn depth_in_cells(point: vec3f) -> f32 {
    return select(1e6, view_of(point).z / terrain.cell, is_converging());
}

// As `air_at` returns it.
fn smoke_at(point: vec3f, direction: vec3f) -> vec4f {
    // The glow of lava that gives half as much smoke as the hottest.
    const HALF_FUEL = 0.04;
    // In a plume, and in the thin fume that lies over all the lava, up to about this height.
    const DENSITIES = vec2f(4.5, 0.012);
    const FUME_HEIGHT = 0.8;
    // It gathers over this height, so that no step draws a line across the lava.
    const GATHERING = 0.5;
    const GLOW = 0.45;
    const GLOW_HEIGHT = 0.9;
    const SHADE_AT_FOOT = 0.8;
    // It thins out within this distance of the eye, where it would only blur the picture.
    const NEAR_EYE = vec2f(4.0, 7.0);
    let position = ground_from_world(point);
    let height = max(above_lava(position), 0.0);
    let source = position.xz - draft.wind * height;
    let from_edge = min(source - terrain.corner, terrain.corner + terrain.size - source);
    let glow = hearth_around(source).rgb * square(saturate(min(from_edge.x, from_edge.y)));

    let fuel = 1.0 - fading(brightest(glow), HALF_FUEL);
    let plume = plume_at(source, height, fuel);
    let thinning = smoothstep(0.0, GATHERING, height) * falling(height, SMOKE_HEIGHT)
        * smoothstep(NEAR_EYE.x, NEAR_EYE.y, depth_in_cells(point));
    let density = dot(DENSITIES, vec2f(plume.x, fading(square(height), FUME_HEIGHT))) * fuel * thinning;
    let from_below = glow * inverseSqrt(brightest(glow) + HALF_FUEL) * square(fading(square(height), GLOW_HEIGHT));
    let shaded = 1.0 - SHADE_AT_FOOT * fading(square(height), GLOW_HEIGHT);
    let light = shaded * daylight_in_smoke(direction, plume.y)
        + GLOW * cast_light(from_below) * square(0.3 + plume.y);
    return vec4f(light, 1.0) * (density * draft.smoke / terrain.cell);
}
