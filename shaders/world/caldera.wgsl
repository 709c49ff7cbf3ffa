// What stands round cracking ground: the walls of an old crater, with fumes and rubble at their feet.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/noise
#import world/air/haze
#import world/layers
#import world/light/daylight
#import world/rugged

// The sine of the angle that no wall rises above.
const HIGHEST_WALL: f32 = 0.155;

// Behind a plant the crater is only a setting, and goes without its finest forms.
fn octaves(most: u32) -> u32 {
    return most - u32(HAS_PLANT);
}

// How thick the fumes at the wall's foot are. `land` is a noise by which they rise. Heights are angles.
fn fumes_at(bearing: vec2f, height: f32, land: f32, pixel: f32) -> f32 {
    const HEIGHT = 0.016;
    const DRIFTS = 26.0;
    const SPREADING = 1.6;
    // In stops of height: by the land, and by the drifts.
    const RISE = vec2f(2.3, 2.0);
    let drifts = rugged(bearing * (DRIFTS * (1.0 + SPREADING * height)), octaves(3u), DRIFTS * pixel, 40u).x;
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

// A cliff splits along upright joints into flat faces. Returns one's three draws, and how deep in a joint the point is.
fn crag_at(point: vec2f, blur: f32, salt: u32) -> vec4f {
    const JOINT = 0.05;
    let crag = cell_at(point, vec2f(), daylight.seed + salt);
    let in_joint = falling(border_distance(crag), JOINT + 0.5 * blur) * abs(toward_border(crag).x);
    return vec4f(signed_triple(scramble(crag.own.hash)), in_joint) * resolved(1.0, blur);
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
    const BEDS = vec2f(5.0, 85.0);
    const BUTTRESSES = vec2f(29.0, 13.0);
    const BLOCKS = vec2f(190.0, 105.0);
    const SCREE = vec2f(130.0, 75.0);
    const CLIFF = vec3f(0.19, 0.11, 0.068);
    const RUBBLE = vec3f(0.105, 0.08, 0.066);
    // As shares of its height: where the cliff starts, how far gullies and the land move that, and over how much.
    const FOOT = vec3f(0.52, -0.36, -0.15);
    const FOOT_WIDTH = 0.03;
    // Each is for the rubble and for the cliff.
    const SLOPES = vec2f(0.8, 2.4);
    const GULLY_SLOPES = vec2f(0.2, 0.27);
    const LEDGES = 0.3;
    // How far a buttress and a block turn aside.
    const TURNS = vec2f(0.4, 0.22);
    // Of the beds, the blocks, the joints and the scree.
    const STOPS = vec4f(0.6, 0.16, -0.4, 0.45);
    var cliff: Cliff;
    cliff.land = noise_pair(bearing * LAND, daylight.seed + 20u);
    let down_wall = bearing * (GULLIES * (1.0 + height / GULLY_LENGTH));
    let gully = rugged(down_wall, octaves(5u), 0.6 * GULLIES * pixel, 21u);
    let fault = noise_pair(bearing * FAULTS, daylight.seed + 28u).x + 0.12 * gully.x;
    // It changes at a steady rate all round the crater, and has no seam.
    let along = abs(atan2(bearing.y, bearing.x));
    let on_wall = vec2f(along, height);
    let scree = rugged(on_wall * SCREE, octaves(3u), 0.4 * SCREE.x * pixel, 33u);
    var block = vec4f();
    if !HAS_PLANT { block = crag_at(on_wall * BLOCKS + 0.25 * scree.x, 0.7 * BLOCKS.x * pixel, 37u); }
    let buttress = crag_at(on_wall * BUTTRESSES + 0.1 * block.xy + 0.35 * scree.x, BUTTRESSES.x * pixel, 38u);
    let skyline = dot(RIM, vec4f(1.0, cliff.land.x, clamp(7.0 * fault, -1.0, 1.0), gully.x));
    cliff.rim = skyline + 0.0007 * buttress.z;
    cliff.gully = gully.x + 0.25 * buttress.z;
    let level = height - 0.5 * skyline + 0.002 * gully.x + 0.0012 * buttress.y;
    let bed = rugged(vec2f(along, level) * BEDS, octaves(3u), 0.45 * BEDS.y * pixel, 30u);
    let is_sheer = smoothstep(0.0, FOOT_WIDTH, height / skyline - dot(FOOT, vec3f(1.0, gully.x, cliff.land.y)));
    let downhill = -bearing * (mix(SLOPES.x, SLOPES.y - LEDGES * bed.z, is_sheer) - 0.05 * scree.z)
        - gully.yz * mix(GULLY_SLOPES.x, GULLY_SLOPES.y, is_sheer)
        + sideways(bearing) * (is_sheer * dot(TURNS, vec2f(buttress.x, block.x)));
    let of_cliff = vec3f(clamp(2.5 * bed.x, -1.0, 1.0), block.y, max(buttress.w, 0.6 * block.w)) * is_sheer;
    cliff.normal = normalize(vec3f(downhill.x, 1.0, downhill.y));
    cliff.albedo = mix(RUBBLE, CLIFF, is_sheer) * exp2(dot(STOPS, vec4f(of_cliff, scree.x)) + 0.45 * gully.x);
    return cliff;
}

// Its light and its coverage.
fn caldera_wall(direction: vec3f, pixel: f32) -> vec4f {
    // The far side of the crater shades it up to here.
    const RIM_SHADOW = vec2f(0.036, 0.04);
    const THROUGH_ASH = 0.3;
    // The sunlit side of the crater sends some light back to the other.
    const WARMED_SKY = vec3f(1.25, 0.9, 1.0);
    // The share of its light that is haze, clear of the fumes and in them.
    const VEILS = vec2f(0.14, 0.85);
    let bearing = normalize(direction.xz + 1e-6);
    let height = max(direction.y, 0.0);
    let cliff = cliff_at(bearing, height, pixel);
    let sunlit = smoothstep(RIM_SHADOW.x, RIM_SHADOW.y, height + 0.04 * cliff.land.y + 0.011 * cliff.gully)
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
    // The angle of their crest: the mean, and how far the heaps and their blocks move that.
    const CREST = vec3f(0.003, 0.014, 0.004);
    const ROCK = 0.02;
    // The share of their light that is haze: at their feet, and from this angle up.
    const VEILS = vec2f(0.55, 0.28);
    const FUMES_HEIGHT = 0.007;
    let bearing = normalize(direction.xz + 1e-6);
    let heap = rugged(bearing * HEAPS, octaves(5u), 0.5 * HEAPS * pixel, 50u);
    let blocks = rugged(vec2f(bearing.x + bearing.y, 2.5 * direction.y) * 90.0, 2u, 150.0 * pixel, 55u).x;
    let crest = dot(CREST, vec3f(1.0, heap.x, blocks));
    let light = ROCK * (0.6 * daylight.sky + 0.15 * daylight.sun * saturate(blocks + 0.2));
    let over_fumes = rising(direction.y + CREST.x * blocks, FUMES_HEIGHT);
    let color = mix(light, fume_light(direction), mix(VEILS.x, VEILS.y, over_fumes));
    return vec4f(color, edge_coverage(crest - direction.y, 1.5 * pixel));
}

// Under the horizon, where no ground was drawn.
fn abyss(direction: vec3f) -> vec3f {
    const DARKEST = 0.1;
    const HALF_DARK = 0.12;
    // They hide the sliver between the end of the plain and the horizon.
    const FUMES = 0.25;
    const FUMES_REACH = 0.012;
    let below = max(-direction.y, 0.0);
    return fume_light(direction)
        * (mix(DARKEST, THICKEST_HAZE, fading(below, HALF_DARK)) + FUMES * falling(below, FUMES_REACH));
}
