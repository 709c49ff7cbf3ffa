// What lies in the cracks: lava, water or a dry bed. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crater
#import lib/lava/current
#import lib/lava/filling
#import lib/lava/look
#import lib/lava/melt
#import lib/lava/substance
#import lib/ramp
#import world/air/haze
#import world/ground/glitter
#import world/ground/pool
#import world/ground/spot
#import world/ground/stuff
#import world/ground/swell
#import world/lens
#import world/light/lava_glow

// Bubbles and torn threads of glass, too fine for a flat picture: a height, and a lean.
fn froth_at(point: vec2f, pixel: f32) -> vec3f {
    const THREADS = vec2f(26.0, 110.0);
    const BUBBLES = vec2f(210.0, 330.0);
    const SHARPNESS = 0.3;
    let threads = carried_noise(point, THREADS, vec2f(), 240u) * resolved(THREADS.y, SHARPNESS * pixel);
    let bubbles = carried_noise(point, BUBBLES, 0.08 * threads.yz, 241u) * resolved(BUBBLES.y, SHARPNESS * pixel);
    return (0.9 * threads + 0.45 * bubbles) * vec3f(1.0, 0.04, 0.04);
}

// Round cords of skin, and finer ones that are twisted into them.
struct Cords {
    // Across them.
    slope: f32,
    // How much of the sky their creases leave.
    openness: f32,
}

// `noise` is a value and its slope, which is folded into cords that are half round.
fn cords_of(noise: vec2f, presence: f32) -> Cords {
    const ROUND = 0.45;
    const CREASE = 0.05;
    let side = noise.x * inverseSqrt(square(noise.x) + square(CREASE));
    let risen = rising(abs(noise.x), ROUND);
    return Cords(presence * side * noise.y * (1.0 - 0.8 * risen), mix(1.0, 0.12 + 1.15 * sqrt(risen), presence));
}

// `toward_eye` is across the folds. A cord leans away from the eye, and so hides part of the one behind it.
fn cords_on(melt: Melt, toward_eye: f32, pixel: f32) -> Cords {
    const COARSE = vec2f(17.0, 4.0);
    const FINE = vec2f(58.0, 11.0);
    const PATCHES = vec2f(3.5, 2.5);
    const LEANING = 0.5;
    const SLOPES = vec2f(0.75, 0.4);
    let patches = carried_pair(melt.bowed, PATCHES, vec2f(), 243u);
    let height = abs(carried_noise(melt.bowed, COARSE, vec2f(), 242u).x);
    let coarse = carried_noise(melt.bowed, COARSE, vec2f(LEANING * height * toward_eye, 0.0), 242u);
    let fine = carried_noise(melt.bowed, FINE, 1.1 * coarse.xx, 244u);
    let cords = cords_of(coarse.xy, saturate(0.65 + patches.x) * resolved(COARSE.x, 1.3 * pixel));
    let strands = cords_of(fine.xy, saturate(0.5 + patches.y) * resolved(FINE.x, 0.9 * pixel));
    return Cords(dot(SLOPES, vec2f(cords.slope, strands.slope)), cords.openness * mix(1.0, strands.openness, 0.7));
}

fn glitter_on_lava(point: vec2f, spot: Spot) -> f32 {
    const DRAWN_OUT = vec2f(0.9, 1.3);
    let fine = finest_octaves(spot);
    let coarser = carried_pair(point, DRAWN_OUT * fine.frequencies.x, vec2f(), fine.salts.x).x;
    let finer = carried_pair(point, DRAWN_OUT * fine.frequencies.y, vec2f(), fine.salts.y).x;
    return dot(fine.shares, vec2f(coarser, finer));
}

// How far the crests of the wrinkles have set into flakes, from 0 to 1.
fn flaking(pool: Pool, crinkle: f32, pixel: f32) -> f32 {
    // For each unit of warmth, fewer have; and half have at the second.
    const WARMING = vec2f(0.6, 0.2);
    // The width of a flake's edge: the least, and for each unit of the pixel's.
    const SOFTNESS = vec2f(0.04, 30.0);
    const CRISPNESS = 0.75;
    // In lettering they would look like fur, so there it is mostly this.
    const IN_LETTERS = 0.2;
    let flakes = edge_coverage(crinkle - WARMING.x * (pool.melt.warmth - WARMING.y), SOFTNESS.x + SOFTNESS.y * pixel);
    return mix(mix(smoothstep(-0.6, 0.6, crinkle), flakes, CRISPNESS), IN_LETTERS, look.brimming);
}

// `beside_rock` and `is_side` are as in `lava_stuff`.
fn surface_heat(pool: Pool, flaked: f32, beside_rock: f32, is_side: f32) -> f32 {
    // The share of its heat that lava loses in a flake, and where it banks against rock.
    const CHILLED = vec2f(0.62, 0.6);
    // Under a dim sky nothing lights the flakes, so they keep more glow.
    const AT_DUSK = 0.5;
    // Steel does neither. These are factors on its heat, at a cut's sides and down its middle.
    const MOLTEN_STEEL = vec2f(0.6, 1.25);
    // The side of a raft has this share of the heat of the lava before it, and this much more in its creases.
    const ON_SIDES = vec2f(0.2, 0.3);
    // Open lava levels off toward this heat, or its hottest pools would be flat yellow.
    const HOTTEST_POOL = 5.5;
    let leveled = inverseSqrt(1.0 + square(square(pool.heat / HOTTEST_POOL)) * (1.0 - look.brimming));
    let by_flakes = CHILLED.x * flaked * mix(AT_DUSK, 1.0, clearness_of_sky());
    let lava = leveled * (1.0 - max(by_flakes, CHILLED.y * beside_rock * pool.channel.breadth));
    let in_core = rising(pool.channel.depth / (pool.channel.radius + 1e-4), 0.9);
    let steel = mix(MOLTEN_STEEL.x, MOLTEN_STEEL.y, square(in_core));
    let on_side = ON_SIDES.x + ON_SIDES.y * (0.5 - flaked);
    return pool.heat * select(lava, steel, SURFACE == OF_METAL) * mix(1.0, on_side, is_side);
}

// The lava is drawn as a plane, and its crust stands out of that. So the eye meets the top of any crust a little short
// of the plane, and else the side of any that lies on the plane.
fn lava_stuff(spot: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.008, 0.014, 0.022);
    const MOLTEN = 2.0;
    const BY_FILM = 0.9;
    const DULL = 0.95;
    const SET_GLOSS = 0.45;
    // Its pattern is drawn out along the flow, and so bears sharper sampling than rock does.
    const SHARPNESS = 0.42;
    const STEEPENING = 1.3;
    // At a graze, all of its grain would look like gravel.
    const SMOOTHING = 0.7;
    const CRUST_HEIGHT = 0.013;
    const MOST_GRAZING = 0.2;
    // It banks as the mean height of the rock round it passes between these.
    const BANKED = vec2f(0.008, 0.075);
    let short_of_plane = CRUST_HEIGHT * spot.toward_eye.xz / max(spot.toward_eye.y, MOST_GRAZING);
    let swell = swell_under(spot, crack_from_above(spot.position.xz).breadth * (1.0 - look.brimming));
    let pool = pool_at(swell.place + short_of_plane, SHARPNESS * spot.pixel);
    let behind = pool_at(swell.place, SHARPNESS * spot.pixel).melt.height;
    let is_side = smoothstep(0.1, 0.5, behind - pool.melt.height) * (1.0 - look.brimming);
    let frothy = froth_at(pool.melt.point, spot.pixel);
    let glitter = glitter_on_lava(pool.melt.point, spot);
    let crinkle = pool.melt.crinkle + frothy.x + 0.3 * glitter;
    let beside_rock = smoothstep(BANKED.x, BANKED.y, hearth_near(spot.position.xz).a + 0.02 * crinkle);
    let own_heat = surface_heat(pool, flaking(pool, crinkle, spot.pixel), beside_rock, is_side);
    let heat = max(own_heat, crater_at(spot.position.xz, spot.pixel).heat);
    let cords = cords_on(pool.melt, clamp(dot(pool.melt.across, short_of_plane) / CRUST_HEIGHT, -1.5, 1.5), spot.pixel);
    let lean = STEEPENING * (pool.melt.lean - SMOOTHING * pool.melt.roughness)
        + 2.0 * is_side * spot.toward_eye.xz + frothy.yz + swell.lean - cords.slope * pool.melt.across;
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone;
    stuff.normal = normalize(UP + vec3f(lean.x, 0.0, lean.y));
    // Its film is thicker along a grazing line of sight, so it cools toward its outline, as a solid body.
    let turned_away = dot(UP - stuff.normal, spot.toward_eye) * (1.0 - look.brimming);
    let seen_heat = heat * clamp(1.0 - BY_FILM * turned_away, 0.5, 1.25);
    // By day, a dull glow under gray skin would be maroon.
    let outshone = smooth_fall(FIRST_GLOW, DULL, heat) * clearness_of_sky();
    stuff.emitted = incandescence(seen_heat, look.emission) * (1.0 - outshone);
    // Hot lava reflects nothing that could be seen.
    stuff.openness = saturate(1.2 - heat) * saturate(0.9 + 0.1 * crinkle) * (1.0 - 0.85 * beside_rock)
        * (1.0 - 0.9 * swell.sunk) * cords.openness;
    stuff.skin = 1.0;
    stuff.glitter = glitter + 0.3 * pool.melt.crinkle;
    stuff.gloss = mix(SET_GLOSS, 0.85, rising(pool.channel.temperature, MOLTEN)) * saturate(pool.melt.tone);
    return stuff;
}

fn filling_stuff(spot: Spot) -> Stuff {
    let channel = crack_from_above(spot.position.xz);
    let filling = filling_at(spot.position.xz, channel.shore, channel.radius, spot.pixel);
    var stuff: Stuff;
    stuff.albedo = filling.albedo;
    stuff.normal = normalize(UP + vec3f(filling.lean.x, 0.0, filling.lean.y));
    stuff.openness = 1.0;
    stuff.gloss = filling.gloss;
    return stuff;
}
