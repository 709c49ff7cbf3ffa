// The grass of a forest whose ground cracks. It smolders back from each crack, and leaves ash. Lengths are in cell
// widths.

#import lib/curves
#import lib/lava/look
#import lib/lava/pattern
#import lib/lava/substance
#import lib/ramp
#import world/ground/spot
#import world/ground/stuff
#import world/ground/sward
#import world/ground/tussocks

// How far a spot is ahead of the line at which the grass burns. `ragged` is a noise.
fn ahead_of_burning(spot: Spot, ragged: f32) -> f32 {
    // For each unit of the crack's radius, and once the slab is old.
    const BURNT = vec2f(1.1, 1.6);
    const AGING = vec2f(2.0, 6.5);
    const RAGGEDNESS = 1.9;
    let aged = square(smoothstep(AGING.x, AGING.y, spot.pose.age));
    let burnt = dot(BURNT, vec2f(spot.face.radius, aged)) * f32(FILL == WITH_LAVA);
    return spot.face.rim + 1e-3 - burnt * exp2(RAGGEDNESS * ragged);
}

fn grass_on(spot: Spot, patches: vec2f) -> vec3f {
    const GRASS = vec3f(0.075, 0.135, 0.036);
    const STRAW = vec3f(0.5, 0.15, 0.3);
    // Of a blade, and of a tussock.
    const HEIGHTS = vec2f(0.11, 0.085);
    const RANKS = 8;
    let pixel = spot.pixel * sqrt(abs(spot.toward_eye.y)) + 1e-6;
    let blades = sward_before(spot.at_rest.xz, 0.0, -spot.toward_eye, pixel, HEIGHTS.x, RANKS);
    let tussock = tussock_at(spot.at_rest.xz, -spot.toward_eye, pixel, HEIGHTS.y, saturate(0.75 + patches.x));
    let low = GRASS * exp2(0.5 * patches.x + blades.tone + STRAW * (patches.y + blades.dryness));
    return with_tussock(low, GRASS, tussock, vec3f(patches.y, -1.0, 0.0));
}

fn with_undergrowth(bare: Stuff, spot: Spot) -> Stuff {
    // Frequencies.
    const PATCHES = 0.9;
    const RAGS = 3.7;
    const COALS = 42.0;
    // Widths: of the singed grass, of the char behind it, and of the ground over which coals lose half their heat.
    const SINGED = 0.45;
    const CHARRED = 0.09;
    const COOLING = 0.22;
    const BROWNED = vec3f(0.95, 0.3, 0.3);
    const CHAR = vec3f(0.012);
    // A factor on the ground's own color.
    const CINDER = vec3f(0.25, 0.42, 0.75);
    const ASH = vec3f(0.04, 0.06, 0.07);
    const HEAT = 2.4;
    let place = spot.at_rest.xz;
    let patches = blotches(aslant(place), PATCHES, 250u) * resolved(PATCHES, spot.pixel);
    let rags = rough(place, RAGS, spot.pixel, 251u).x;
    let coals = bumps(place, COALS, vec2f(), 255u).x * resolved(0.5 * COALS, spot.pixel);
    let ahead = ahead_of_burning(spot, 1.2 * rags + 1.1 * patches.x + 0.5 * coals - 0.2);
    let alive = smoothstep(0.0, 0.1 * SINGED, ahead);
    let grass = grass_on(spot, patches) * mix(vec3f(1.0), BROWNED, falling(ahead, SINGED));
    let drift = smoothstep(0.15, 0.75, rags + 0.25 * coals + 0.45 * bare.glitter + 0.4 * patches.y);
    let ash = mix(CINDER * bare.albedo, ASH, drift) * exp2(0.4 * coals);
    let burnt = mix(ash, CHAR, falling(-ahead, CHARRED));
    let glowing = smoothstep(0.65, 1.15, coals - 0.45 * rags + 0.6 * patches.y) * fading(max(-ahead, 0.0), COOLING)
        * f32(ahead < 0.0) * rising(spot.face.temperature, 1.0);

    var stuff = bare;
    stuff.albedo = mix(burnt, grass, alive);
    stuff.normal = normalize(mix(bare.normal, spot.face.normal, 0.15 + 0.85 * alive));
    stuff.emitted = bare.emitted * (1.0 - alive) + incandescence(HEAT * glowing, look.emission);
    stuff.openness = mix(bare.openness, 1.0, alive);
    stuff.gloss = bare.gloss * (1.0 - alive);
    stuff.skin = (1.0 - alive) * (1.0 - drift);
    return stuff;
}
