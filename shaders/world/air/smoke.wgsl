// The smoke that rises from hot cracks. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/hash
#import lib/ramp
#import world/air/draft
#import world/air/haze
#import world/air/plume
#import world/ground/terrain
#import world/lens
#import world/light/daylight
#import world/light/lava_glow

// The light of the sun, the sky and all the lava on smoke. `underside` is 0 on top of a billow, and 1 beneath it.
fn daylight_in_smoke(direction: vec3f, underside: f32) -> vec3f {
    // Under ash it is soot, and in a clear sky blue fume.
    const SKY = vec2f(0.22, 0.55);
    const SUN = 1.5;
    const LAVA = 0.035;
    let overhead = mix(SKY.x, SKY.y, clearness_of_sky()) * daylight.sky
        + SUN * daylight.sun * sun_scattered(direction);
    return overhead * square(1.0 - 0.75 * underside) + LAVA * daylight.lava_light * underside;
}

// Smoke near the eye would hide the picture, so it thickens between these depths. Without perspective, nothing is near.
fn clearing() -> vec2f {
    // In cell widths, and at most as a share of the ground's diagonal. It starts at `FIRST` of that.
    const CLEAR = vec2f(7.0, 0.3);
    const FIRST = 0.57;
    let depth = terrain.cell * min(CLEAR.x, CLEAR.y * length(terrain.size));
    return select(vec2f(-2e6, -1e6), vec2f(FIRST * depth, depth), has_perspective());
}

// The share of its full height that a plume has reached. `glow` is its vent's.
fn grown_share(glow: f32) -> f32 {
    // It is still short at this glow of its own vent, or this of the whole ground.
    const YOUNG = vec2f(0.02, 0.03);
    return 1.0 - max(square(fading(glow, YOUNG.x)), fading(brightest(daylight.lava_light), YOUNG.y));
}

// `billows` is as `billows_in` gives it here, and `glow` is the vent's.
fn light_in_plume(plume: Plume, billows: f32, glow: vec3f, direction: vec3f) -> vec3f {
    // A billow is shaded by what lies this many radii toward the light, which is the sun and the sky.
    const LOOK_AHEAD = 0.16;
    const TOWARD_SKY = vec3f(0.0, 0.6, 0.0);
    const RELIEF = 0.9;
    const GLOW = 0.32;
    const FAINT_GLOW = 0.005;
    const GLOW_HEIGHT = 0.55;
    const SHADE_AT_FOOT = 0.7;
    let toward_light = LOOK_AHEAD * normalize(daylight.toward_sun + TOWARD_SKY);
    let inward = length(plume.aside) - length(plume.aside + toward_light.xz);
    let underside = saturate(0.5 + RELIEF * (billows_in(plume, toward_light) - billows + inward));
    let at_foot = fading(square(plume.height), GLOW_HEIGHT);
    let from_vent = cast_light(lifted_glow(glow, FAINT_GLOW)) * square(at_foot * (0.3 + underside));
    let by_day = (1.0 - SHADE_AT_FOOT * at_foot) * daylight_in_smoke(direction, underside);
    return under_lava_light(by_day, GLOW * from_vent);
}

// Whether `smoke_at` is worth its cost here.
fn may_be_smoke(point: vec3f) -> bool {
    let plume = plume_at(ground_from_world(point));
    let from_edge = min(plume.vent - terrain.corner, terrain.corner + terrain.size - plume.vent);
    return dot(plume.aside, plume.aside) < 1.0 && min(from_edge.x, from_edge.y) > 0.0;
}

// As `air_at` returns it. No plume has reached more than the share `tallest` of its height.
fn smoke_at(point: vec3f, direction: vec3f, tallest: f32) -> vec4f {
    // The glow of lava that gives half as much smoke as the hottest.
    const HALF_FUEL = 0.005;
    // The share of its radius that the weakest plume fills, and the strongest.
    const VIGORS = vec2f(0.62, 0.95);
    const CRISPNESS = 1.8;
    // For each radius.
    const DENSITY = 4.0;
    // It gathers over this height, so that no step draws a line across the lava.
    const GATHERING = 0.7;
    // Any shorter, plumes would be stray specks.
    const AFTER_BLAST = vec2f(0.3, 0.8);
    let plume = plume_at(ground_from_world(point));
    let from_edge = min(plume.vent - terrain.corner, terrain.corner + terrain.size - plume.vent);
    let glow = hearth_around(plume.vent).rgb * square(saturate(min(from_edge.x, from_edge.y)));
    let past_clearing = smoothstep(clearing().x, clearing().y, view_of(point).z);
    let strength = (1.0 - fading(brightest(glow), HALF_FUEL)) * past_clearing;
    let risen = rising(plume.height, SMOKE_HEIGHT * min(grown_share(brightest(glow)), tallest) + 1e-3);

    let billows = billows_in(plume, vec3f());
    let filled = strength * mix(VIGORS.x, VIGORS.y, unit_number(plume.hash)) * (1.0 - square(square(risen)));
    let inside = saturate(CRISPNESS * (filled - length(plume.aside) + billows));
    let thinning = strength * smoothstep(0.0, GATHERING, plume.height) * (1.0 - square(risen))
        * smooth_fall(0.7, 1.0, dot(plume.aside, plume.aside)) * smoothstep(AFTER_BLAST.x, AFTER_BLAST.y, tallest);
    let density = DENSITY * draft.smoke * square(inside) * thinning / (plume.radius * terrain.cell);
    return vec4f(light_in_plume(plume, billows, glow, direction), 1.0) * density;
}
