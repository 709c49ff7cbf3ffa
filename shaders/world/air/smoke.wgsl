// The smoke that rises from hot cracks. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/hash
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

// The light of the sun, the sky and all the lava on smoke. `underside` is 0 on top of a billow, and 1 beneath it.
fn daylight_in_smoke(direction: vec3f, underside: f32) -> vec3f {
    const SKY = 0.22;
    const SUN = 1.5;
    const LAVA = 0.035;
    let overhead = SKY * daylight.sky + SUN * daylight.sun * sun_scattered(direction);
    return overhead * square(1.0 - 0.75 * underside) + LAVA * daylight.lava_light * underside;
}

// A point in the plume of the nearest vent. Each square of a lattice has a vent, whose plume stays over that square
// but for the wind.
struct Plume {
    vent: vec2f,
    hash: u32,
    height: f32,
    radius: f32,
    // From its axis, in radii.
    aside: vec2f,
}

fn plume_at(position: vec3f) -> Plume {
    const SPACING = 4.3;
    const JITTER = 0.5;
    // At the lava, and more for each unit above it.
    const RADIUS = vec2f(0.3, 0.33);
    // The wind bends it more as it slows.
    const BENT = 0.65;
    let middle = terrain.corner + 0.5 * terrain.size;
    let height = max(above_lava(position), 0.0);
    let source = position.xz - draft.wind * height * mix(1.0, height / SMOKE_HEIGHT, BENT);
    let in_lattice = turned(source - middle);
    let corner = round(in_lattice / SPACING);
    let keys = lattice_keys(corner, vec2f());
    let hash = scramble(keys.x + keys.y + draft.seed);
    let aside = turned((in_lattice - SPACING * corner - JITTER * signed_pair(hash)).yx).yx;
    let radius = RADIUS.x + RADIUS.y * height;
    return Plume(source - aside, hash, height, radius, aside / radius);
}

// Whether `smoke_at` is worth its cost here.
fn may_be_smoke(point: vec3f) -> bool {
    let plume = plume_at(ground_from_world(point));
    return dot(plume.aside, plume.aside) < 1.0;
}

// Round heads with creases between them, about 0. Noise rides a plume in radii, so its billows swell as they rise.
fn billows_in(plume: Plume, toward: vec3f) -> vec3f {
    // The noise's length for each e-fold of the radius.
    const LENGTH = 2.2;
    const FREQUENCIES = vec3f(1.3, 3.1, 7.0);
    const CURLING = 0.5;
    const MEAN = 0.33;
    let point = vec3f(plume.aside, LENGTH * log(plume.radius)).xzy + toward;
    let heads = rising_noise(point * FREQUENCIES.x, 2.0, plume.hash);
    let puffs = rising_noise(point * FREQUENCIES.y + CURLING * heads.yxy, 5.0, plume.hash + 1u);
    let curls = rising_noise(point * FREQUENCIES.z + CURLING * puffs.yxy, 11.0, plume.hash + 2u);
    return vec3f(0.6 * heads.x, abs(puffs.x) - MEAN, abs(curls.x) - MEAN);
}

// Without perspective, nothing is near the eye.
fn depth_in_cells(point: vec3f) -> f32 {
    return select(1e6, view_of(point).z / terrain.cell, is_converging());
}

// As `air_at` returns it.
fn smoke_at(point: vec3f, direction: vec3f) -> vec4f {
    // The glow of lava that gives half as much smoke as the hottest.
    const HALF_FUEL = 0.005;
    // A plume is still short at this glow of its own vent, or this of the whole ground.
    const YOUNG = vec2f(0.02, 0.03);
    // The share of its radius that the weakest plume fills, and the strongest.
    const VIGORS = vec2f(0.36, 0.8);
    const SHARES = vec3f(0.6, 0.42, 0.26);
    const CRISPNESS = 7.0;
    // For each radius.
    const DENSITY = 6.0;
    const GATHERING = 0.45;
    // A billow is shaded by what lies this many radii toward the light.
    const LOOK_AHEAD = 0.13;
    const RELIEF = 1.9;
    const GLOW = 0.7;
    const GLOW_HEIGHT = 0.55;
    const SHADE_AT_FOOT = 0.85;
    // It thins out within this distance of the eye, where it would hide the picture.
    const NEAR_EYE = vec2f(4.0, 7.0);
    let plume = plume_at(ground_from_world(point));
    let from_edge = min(plume.vent - terrain.corner, terrain.corner + terrain.size - plume.vent);
    let glow = hearth_around(plume.vent).rgb * square(saturate(min(from_edge.x, from_edge.y)));
    let fuel = 1.0 - fading(brightest(glow), HALF_FUEL);
    let vigor = fuel * mix(VIGORS.x, VIGORS.y, unit_number(plume.hash));
    let unrisen = max(square(fading(brightest(glow), YOUNG.x)), fading(brightest(daylight.lava_light), YOUNG.y));
    let risen = plume.height / (SMOKE_HEIGHT * (1.0 - unrisen) + 1e-3);

    let billows = dot(SHARES, billows_in(plume, vec3f()));
    let inside = vigor * (1.0 - saturate(square(square(risen)))) - length(plume.aside) + billows;
    let thinning = smoothstep(0.0, GATHERING, plume.height) * falling(square(risen), 1.0) * fuel
        * smooth_fall(0.7, 1.0, dot(plume.aside, plume.aside))
        * smoothstep(NEAR_EYE.x, NEAR_EYE.y, depth_in_cells(point));
    let density = DENSITY * saturate(CRISPNESS * inside) * thinning / plume.radius;

    let toward_light = LOOK_AHEAD * normalize(daylight.toward_sun + vec3f(0.0, 0.6, 0.0));
    let ahead = dot(SHARES, billows_in(plume, toward_light)) - length(plume.aside + toward_light.xz);
    let underside = saturate(0.5 + RELIEF * (ahead - billows + length(plume.aside)));
    let at_foot = fading(square(plume.height), GLOW_HEIGHT);
    let from_below = cast_light(glow * inverseSqrt(brightest(glow) + HALF_FUEL)) * square(at_foot * (0.3 + underside));
    let light = (1.0 - SHADE_AT_FOOT * at_foot) * daylight_in_smoke(direction, underside) + GLOW * from_below;
    return vec4f(light, 1.0) * (density * draft.smoke / terrain.cell);
}
