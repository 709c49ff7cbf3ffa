// The land of a forest: a dark floor under the plants, rough meadow in the glades, and beyond the plants, painted
// woods that climb to the mountains.

#import lib/curves
#import lib/noise
#import world/ground/mountains
#import world/ground/sward
#import world/ground/thatch
#import world/ground/tussocks
#import world/lens
#import world/light/daylight
#import world/surface

struct Woods {
    // How far out the plants stand.
    radius: f32,
    // As `Glades` has them.
    glade_width: f32,
    glades: f32,
    clearing: f32,
    seed: u32,
}

@binding(auto) var<uniform> woods: Woods;

// Noises, coarse to fine. Each vec3 is a value with its gradient, and each vec2 is two values.
struct Lie {
    broad: vec3f,
    patches: vec2f,
    crowns: vec3f,
    tufts: vec2f,
}

fn lie_at(at: vec2f, pixel: f32) -> Lie {
    // Frequencies.
    const BROAD = 0.007;
    const PATCHES = 0.11;
    const CROWNS = 0.42;
    const TUFTS = 1.9;
    var lie: Lie;
    lie.patches = noise_pair(turned(at) * PATCHES, daylight.seed) * resolved(PATCHES, pixel);
    lie.crowns = noise(at * CROWNS + 0.4 * lie.patches, daylight.seed + 1u) * resolved(CROWNS, pixel);
    lie.tufts = noise_pair(turned(at) * TUFTS, daylight.seed + 2u) * resolved(TUFTS, pixel);
    lie.broad = noise(at * BROAD + 0.12 * lie.patches, daylight.seed + 4u);
    return lie;
}

// From 0 in a glade to 1 under the plants.
fn under_plants(at: vec2f, lie: Lie) -> f32 {
    let wooded = saturate(0.5 + 0.75 * noise_pair(at / woods.glade_width, woods.seed).x);
    let depth = wooded * smoothstep(0.8, 1.5, length(at) / woods.clearing) - woods.glades;
    let ragged = 0.04 * (lie.crowns.x + lie.tufts.x) + f32(woods.glades == 0.0);
    return smoothstep(-0.04, 0.14, depth + ragged) * smooth_fall(-4.0, 0.0, length(at) - woods.radius);
}

// The short grass, and the litter under the plants, as a factor on the mean.
fn turf_color(point: vec3f, lie: Lie, blades: vec2f, shaded: f32, pixel: f32) -> vec3f {
    // Of patches, crowns, tufts and blades.
    const STOPS = vec4f(0.5, 0.5, 0.85, 1.2);
    const DRYNESS = vec4f(1.1, 0.8, 0.9, 0.9);
    const STONES = 9.0;
    // From above, blades are specks.
    const SPECKS = 70.0;
    const STONE_STOPS = 0.5;
    const STRAW = vec3f(0.62, 0.2, 0.42);
    const LITTER = vec3f(0.72, 0.5, 0.5);
    let tone = dot(STOPS, vec4f(lie.patches.x, lie.crowns.x, lie.tufts.x, blades.x));
    let dryness = dot(DRYNESS, vec4f(lie.patches.y, lie.crowns.x, lie.tufts.y, blades.y));
    let stones = noise_pair(point.xz * STONES, daylight.seed + 6u).x * resolved(0.5 * STONES, pixel);
    let specks = noise_pair(turned(point.xz) * SPECKS, daylight.seed + 7u) * resolved(0.4 * SPECKS, pixel)
        * (1.0 - standing_out(sight_to(point)));
    return mix(exp2((dryness + specks.y) * STRAW), LITTER, shaded) * exp2(tone + specks.x + STONE_STOPS * stones);
}

// Lush in places and dry in others, with drifts of tall grass and of flowers. `mean` is its mean color.
fn meadow_color(mean: vec3f, point: vec3f, lie: Lie, sward: Sward, shaded: f32, pixel: f32) -> vec3f {
    const TUSSOCK_HEIGHT = 0.15;
    // Tussocks stand for the drifts where blades are too fine to see. They come in between these widths of a pixel.
    const COARSE = vec2f(0.008, 0.022);
    // Of 1, the tufts, the patches and the crowns. Their sum is above 0 in a drift.
    const DRIFTS = vec4f(0.05, 0.42, -0.5, -0.8);
    const HEATH = vec3f(0.55, 0.4, 0.5);
    let blades = vec2f(sward.tone + 0.25 * sward.cover, sward.dryness) * (1.0 - 0.3 * shaded);
    let drift = dot(DRIFTS, vec4f(1.0, lie.tufts.y, lie.patches.x, lie.crowns.x));
    let weedy = vec3f(lie.patches.y - 2.0 * shaded, lie.crowns.x - lie.patches.y - shaded, lie.patches.x);
    let crowding = clamp(6.0 * drift + 2.0 * shaded * (1.0 - shaded), 0.0, 1.4);
    let coarseness = smoothstep(COARSE.x, COARSE.y, pixel);
    let heathy = smoothstep(-0.05, 0.3, drift + 0.3 * lie.tufts.x) * coarseness * (1.0 - shaded);
    let low = mean * turf_color(point, lie, blades, shaded, pixel) * mix(vec3f(1.0), HEATH, heathy);
    let tall = tussock_at(point.xz, sight_to(point), pixel, TUSSOCK_HEIGHT, crowding * coarseness);
    return with_tussock(low, mean * exp2(0.2 + 0.5 * lie.tufts.x), tall, weedy + vec3f(0.3, -1.0, 0.0));
}

// Blades stand up in a low view. In a steep one their ranks would look combed, so there they lie as thatch.
fn short_grass(at: vec2f, sight: vec3f, pixel: f32) -> Sward {
    const BLADE_HEIGHT = 0.2;
    const RANKS = 14;
    let share = thatch_share(sight, pixel);
    let thatch = thatch_at(at, pixel, share > 0.0);
    let blades = sward_before(at, 0.0, sight, pixel, BLADE_HEIGHT, select(RANKS, 1, share == 1.0));
    let seen = mix(vec4f(blades.tone, blades.dryness, blades.risen, blades.cover), vec4f(thatch, 0.0, 1.0), share);
    return Sward(seen.x, seen.y, seen.z, seen.w);
}

// `pixel` is the width that a pixel spans there.
fn turfed(bare: Surface, pixel: f32) -> Surface {
    const FAR_WOODS = vec3f(0.02, 0.04, 0.012);
    // In the open, and under the plants.
    const OPENNESS = vec2f(0.85, 0.42);
    const HUMMOCKS = 0.2;
    // Grass stands upright on a slope, and so is lit more as level ground is.
    const UPRIGHT_BLADES = 0.6;
    // Between these distances the land turns to mountain.
    const MOUNTAINS = vec2f(500.0, 700.0);
    const NEAREST_WOODS = 140.0;
    // This grass is so long that a trunk's shadow would else be lost in it.
    const UP_BLADES = 0.5;
    let at = bare.point.xz;
    let lie = lie_at(at, pixel);
    let shaded = under_plants(at, lie);
    let beyond = smoothstep(0.96, 1.04, length(at) / max(woods.radius, NEAREST_WOODS));
    let wooded = beyond * smoothstep(-0.55, -0.45, lie.broad.x + 0.12 * lie.crowns.x);
    let sight = sight_to(bare.point);
    let sward = short_grass(at, sight, pixel);
    let grass = meadow_color(bare.albedo, bare.point, lie, sward, shaded, pixel);
    let green = mix(grass, FAR_WOODS * exp2(0.45 * lie.crowns.x + 0.9 * lie.patches.x), wooded);
    let mountain = mountain_at(bare.point, pixel);
    let mountainous = beyond * smoothstep(MOUNTAINS.x, MOUNTAINS.y, length(at));
    let lean = mix(-HUMMOCKS * lie.crowns.yz - 0.3 * wooded * lie.tufts, mountain.lean, mountainous);

    var surface = bare;
    surface.albedo = mix(green, mountain.albedo, mountainous);
    surface.normal = normalize(bare.normal + vec3f(lean.x, UPRIGHT_BLADES * (1.0 - beyond), lean.y));
    surface.sun_probe += UP_BLADES * up_blade(sward, sight);
    surface.outward = UP * mix(OPENNESS.x, OPENNESS.y, shaded);
    return surface;
}
