// The land of a forest: a dark floor under the plants, rough meadow in the glades, and beyond the plants, painted
// woods that climb to bare mountains.

#import lib/curves
#import lib/noise
#import world/ground/sward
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

// Far off, the same noises are stretched to be the spurs, gullies and crags of mountains.
fn lie_at(at: vec2f, pixel: f32, stretch: f32) -> Lie {
    const FREQUENCIES = vec4f(0.007, 0.11, 0.42, 1.9);
    let fine = FREQUENCIES.yzw / stretch;
    var lie: Lie;
    lie.patches = noise_pair(turned(at) * fine.x, daylight.seed) * resolved(fine.x, pixel);
    lie.crowns = noise(at * fine.y + 0.4 * lie.patches, daylight.seed + 1u) * resolved(fine.y, pixel);
    lie.tufts = noise_pair(turned(at) * fine.z, daylight.seed + 2u) * resolved(fine.z, pixel);
    lie.broad = noise(at * FREQUENCIES.x + 0.12 * lie.patches, daylight.seed + 4u);
    return lie;
}

// From 0 in a glade to 1 under the plants.
fn under_plants(at: vec2f, lie: Lie) -> f32 {
    let depth = saturate(0.5 + 0.75 * noise_pair(at / woods.glade_width, woods.seed).x) - woods.glades;
    let ragged = 0.04 * (lie.crowns.x + lie.tufts.x) + f32(woods.glades == 0.0);
    return smoothstep(-0.04, 0.14, depth + ragged) * smooth_fall(-4.0, 0.0, length(at) - woods.radius);
}

// Lush in places and dry in others, with drifts of tall grass and of flowers. `mean` is its mean color.
fn meadow_color(mean: vec3f, point: vec3f, lie: Lie, shaded: f32, pixel: f32) -> vec3f {
    const BLADE_HEIGHT = 0.13;
    const TUSSOCK_HEIGHT = 0.36;
    // Of patches, crowns, tufts and blades.
    const STOPS = vec4f(0.4, 0.4, 0.35, 0.85);
    const DRYNESS = vec4f(1.0, 0.55, 0.35, 0.35);
    // Each is a factor on the mean.
    const STRAW = vec3f(0.62, 0.2, 0.42);
    const LITTER = vec3f(0.72, 0.45, 0.5);
    let sight = sight_to(point);
    let blades = sward_at(point.xz, sight, pixel, BLADE_HEIGHT);
    let tone = exp2(dot(STOPS, vec4f(lie.patches.x, lie.crowns.x, lie.tufts.x, blades.x)));
    let dryness = dot(DRYNESS, vec4f(lie.patches.y, lie.crowns.x, lie.tufts.y, blades.y));
    let low = tone * mix(exp2(dryness * STRAW), LITTER, shaded);
    let crowding = saturate(0.5 - 0.65 * lie.patches.x - 0.5 * lie.crowns.x + 1.5 * shaded * (1.0 - shaded));
    let tussock = tussock_at(point.xz, sight, pixel, TUSSOCK_HEIGHT, crowding);
    let weedy = vec3f(lie.patches.y - 2.0 * shaded, lie.crowns.x - lie.patches.y - shaded, lie.patches.x);
    return with_tussock(mean * low, mean, tussock, weedy);
}

// Snow lies in the gullies, and leaves the ribs bare.
fn summit_color(lie: Lie, altitude: f32) -> vec3f {
    const ROCK = vec3f(0.085, 0.092, 0.09);
    const SNOW = vec3f(0.8);
    const SNOW_LINE = vec2f(270.0, 285.0);
    let in_gully = smoothstep(-0.5, -0.3, lie.crowns.x + 0.4 * lie.tufts.y);
    return mix(ROCK * exp2(0.9 * lie.tufts.y), SNOW, in_gully * smoothstep(SNOW_LINE.x, SNOW_LINE.y, altitude));
}

// `pixel` is the width that a pixel spans there.
fn turfed(bare: Surface, pixel: f32) -> Surface {
    const FAR_WOODS = vec3f(0.02, 0.04, 0.012);
    // In the open, and under the plants.
    const OPENNESS = vec2f(0.85, 0.42);
    // Past this distance the land is mountain, and its noises are stretched so far.
    const MOUNTAINS = 700.0;
    const STRETCH = 11.0;
    const TREE_LINE = vec2f(130.0, 170.0);
    let at = bare.point.xz;
    let is_mountain = length(at) > max(MOUNTAINS, woods.radius);
    let stretch = select(1.0, STRETCH, is_mountain);
    // Mountains are seen from the side, so their noises run round the forest and up their slopes.
    let climbed = at * (0.15 + (1400.0 + 0.7 * bare.point.y) / (length(at) + 1.0));
    let lie = lie_at(select(at, climbed, is_mountain), pixel * select(1.0, 0.2, is_mountain), stretch);
    let shaded = under_plants(at, lie);
    let beyond = smoothstep(0.96, 1.04, length(at) / max(woods.radius, 0.2 * MOUNTAINS));
    let wooded = beyond * smoothstep(-0.55, -0.45, lie.broad.x + 0.12 * lie.crowns.x + 2.0 * f32(is_mountain));
    let altitude = (bare.point.y + dot(vec3f(45.0, 30.0, 30.0), vec3f(lie.broad.x, lie.crowns.x, lie.tufts.x)))
        * f32(is_mountain);
    let bared = smoothstep(TREE_LINE.x, TREE_LINE.y, altitude);
    let spurs = -0.45 * (sign(lie.broad.x) * lie.broad.yz + sign(lie.crowns.x) * lie.crowns.yz);
    let rugged = select(0.1 * lie.crowns.yz, spurs + 0.25 * lie.tufts, is_mountain) + 0.3 * lie.tufts;
    let bump = mix(0.06 * lie.crowns.yz, rugged, max(wooded, bared));
    let grass = meadow_color(bare.albedo, bare.point, lie, shaded, pixel);
    let green = mix(grass, FAR_WOODS * exp2(0.45 * lie.crowns.x + 0.9 * lie.patches.x), wooded);

    var surface = bare;
    surface.albedo = mix(green, summit_color(lie, altitude), bared);
    surface.normal = normalize(bare.normal - vec3f(bump.x, 0.0, bump.y));
    surface.outward = UP * mix(OPENNESS.x, OPENNESS.y, shaded);
    return surface;
}
