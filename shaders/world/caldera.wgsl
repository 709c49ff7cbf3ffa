// What stands round cracking ground: the walls of an old crater, with fumes and rubble at their feet.

#import lib/curves
#import lib/noise
#import world/air/haze
#import world/light/daylight
#import world/rugged

// The sine of the angle that no wall rises above.
const HIGHEST_WALL: f32 = 0.155;

// How thick the fumes at the wall's foot are. `land` is a noise by which they rise. Heights are angles.
fn fumes_at(bearing: vec2f, height: f32, land: f32, pixel: f32) -> f32 {
    const HEIGHT = 0.016;
    const DRIFTS = 26.0;
    const SPREADING = 1.6;
    // In stops of height: by the land, and by the drifts.
    const RISE = vec2f(2.3, 2.0);
    let drifts = rugged(bearing * (DRIFTS * (1.0 + SPREADING * height)), 3u, DRIFTS * pixel, 40u).x;
    return square(fading(height, HEIGHT * exp2(dot(RISE, vec2f(land, drifts)))));
}

// The face of the wall at one place.
struct Cliff {
    // The angle of the rim above it.
    rim: f32,
    // Broad noises of the land, and a fine one by which gullies move the edge of a shadow.
    land: vec2f,
    gully: f32,
    normal: vec3f,
    albedo: vec3f,
}

// Cliffs of layered rock, over fans of rubble.
fn cliff_at(bearing: vec2f, height: f32, pixel: f32) -> Cliff {
    // The angle of its rim: the mean, and how far the land, the faults and the gullies move that.
    const RIM = vec4f(0.105, 0.034, 0.008, 0.0016);
    // Features in a radian. Gullies are drawn out down the wall.
    const LAND = 2.6;
    const FAULTS = 6.0;
    const GULLIES = 17.0;
    const GULLY_LENGTH = 1.1;
    const BEDS = vec2f(4.0, 75.0);
    const BOULDERS = 170.0;
    const CLIFF = vec3f(0.2, 0.125, 0.08);
    const RUBBLE = vec3f(0.115, 0.088, 0.072);
    // As shares of its height: where the cliff starts, how far gullies and the land move that, and over how much.
    const FOOT = vec3f(0.55, -0.32, -0.15);
    const FOOT_WIDTH = 0.06;
    // Each is for the rubble and for the cliff.
    const SLOPES = vec2f(0.8, 2.4);
    const GULLY_SLOPES = vec2f(0.13, 0.3);
    const LEDGES = 0.3;
    // Of the beds, the gullies and the boulders.
    const STOPS = vec3f(1.15, 0.45, 0.55);
    var cliff: Cliff;
    cliff.land = noise_pair(bearing * LAND, daylight.seed + 20u);
    let gully = rugged(bearing * (GULLIES * (1.0 + height / GULLY_LENGTH)), 5u, 0.6 * GULLIES * pixel, 21u);
    let fault = noise_pair(bearing * FAULTS, daylight.seed + 28u).x + 0.12 * gully.x;
    cliff.rim = dot(RIM, vec4f(1.0, cliff.land.x, clamp(7.0 * fault, -1.0, 1.0), gully.x));
    cliff.gully = gully.x;
    // It changes at a steady rate all round the crater, and has no seam.
    let along = abs(atan2(bearing.y, bearing.x));
    let bed = rugged(vec2f(along, height - 0.5 * cliff.rim + 0.0022 * gully.x) * BEDS, 3u, 0.6 * BEDS.y * pixel, 30u);
    let rubble = rugged(vec2f(along, 0.9 * height) * BOULDERS, 2u, 0.5 * BOULDERS * pixel, 33u);
    let is_sheer = smoothstep(0.0, FOOT_WIDTH, height / cliff.rim - dot(FOOT, vec3f(1.0, gully.x, cliff.land.y)));
    let downhill = -bearing * (mix(SLOPES.x, SLOPES.y - LEDGES * bed.z, is_sheer) - 0.12 * rubble.z)
        - gully.yz * mix(GULLY_SLOPES.x, GULLY_SLOPES.y, is_sheer);
    cliff.normal = normalize(vec3f(downhill.x, 1.0, downhill.y));
    cliff.albedo = mix(RUBBLE, CLIFF, is_sheer) * exp2(dot(STOPS, vec3f(bed.x * is_sheer, gully.x, rubble.x)));
    return cliff;
}

// Its light and its coverage.
fn caldera_wall(direction: vec3f, pixel: f32) -> vec4f {
    // The far side of the crater shades it up to here.
    const RIM_SHADOW = vec2f(0.036, 0.042);
    const THROUGH_ASH = 0.3;
    // The sunlit side of the crater sends some light back to the other.
    const WARMED_SKY = vec3f(1.25, 0.9, 1.0);
    // The share of its light that is haze, clear of the fumes and in them.
    const VEILS = vec2f(0.09, 0.95);
    let bearing = normalize(direction.xz + 1e-6);
    let height = max(direction.y, 0.0);
    let cliff = cliff_at(bearing, height, pixel);
    let sunlit = smoothstep(RIM_SHADOW.x, RIM_SHADOW.y, height + 0.03 * cliff.land.y + 0.004 * cliff.gully)
        * mix(THROUGH_ASH, 1.0, clearness_of_sky());
    let light = daylight.sun * (sunlit * saturate(0.16 + dot(cliff.normal, daylight.toward_sun)))
        + daylight.sky * (0.03 + cliff.normal.y) * WARMED_SKY;
    let fumes = fumes_at(bearing, height, cliff.land.y, pixel);
    let color = mix(cliff.albedo * light, fume_light(direction), mix(VEILS.x, VEILS.y, fumes));
    return vec4f(color, edge_coverage(cliff.rim - height, 1.2 * pixel));
}

// Heaps of rubble from old flows, which stand between the plain and the fumes. Returns their light and their coverage.
fn far_rubble(direction: vec3f, pixel: f32) -> vec4f {
    const HEAPS = 9.0;
    // The angle of their crest: the mean, and how far the heaps move that.
    const CREST = vec2f(0.004, 0.015);
    const ROCK = 0.02;
    let bearing = normalize(direction.xz + 1e-6);
    let heap = rugged(bearing * HEAPS, 6u, 0.5 * HEAPS * pixel, 50u);
    let crest = dot(CREST, vec2f(1.0, heap.x));
    let blocks = rugged(vec2f(bearing.x + bearing.y, 2.5 * direction.y) * 90.0, 2u, 150.0 * pixel, 55u).x;
    let light = ROCK * (0.6 * daylight.sky + 0.15 * daylight.sun * saturate(blocks + 0.2));
    let color = mix(light, fume_light(direction), 0.6 * THICKEST_HAZE);
    return vec4f(color, edge_coverage(crest - direction.y, 1.5 * pixel));
}

// Under the horizon, where no ground was drawn.
fn abyss(direction: vec3f) -> vec3f {
    const DARKEST = 0.1;
    const HALF_DARK = 0.12;
    return fume_light(direction) * mix(DARKEST, THICKEST_HAZE, fading(max(-direction.y, 0.0), HALF_DARK));
}
