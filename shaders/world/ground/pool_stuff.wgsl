// What lies in the cracks: lava, water or a dry bed. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crater
#import lib/lava/current
#import lib/lava/filling
#import lib/lava/look
#import lib/lava/substance
#import lib/ramp
#import world/air/haze
#import world/ground/cords
#import world/ground/glitter
#import world/ground/pool
#import world/ground/spot
#import world/ground/stuff
#import world/ground/swell
#import world/lens
#import world/light/lava_glow

// Bubbles, and ripples across the flow, too fine for a flat picture: a height, and a lean.
fn froth_at(point: vec2f, pixel: f32) -> vec3f {
    const THREADS = vec2f(85.0, 30.0);
    const BUBBLES = vec2f(210.0, 330.0);
    const SHARPNESS = 0.3;
    if IS_SETTING { return vec3f(); }
    let threads = carried_noise(point, THREADS, vec2f(), 240u) * resolved(THREADS.x, SHARPNESS * pixel);
    let bubbles = carried_noise(point, BUBBLES, 0.08 * threads.yz, 241u) * resolved(BUBBLES.y, SHARPNESS * pixel);
    return (0.8 * threads + 0.7 * bubbles) * vec3f(1.0, 0.04, 0.04);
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
    const SOFTNESS = vec2f(0.03, 22.0);
    const CRISPNESS = 0.9;
    // In lettering they would look like fur, so there it is mostly this.
    const IN_LETTERS = 0.2;
    let flakes = edge_coverage(crinkle - WARMING.x * (pool.melt.warmth - WARMING.y), SOFTNESS.x + SOFTNESS.y * pixel);
    return mix(mix(smoothstep(-0.6, 0.6, crinkle), flakes, CRISPNESS), IN_LETTERS, look.brimming);
}

// `beside_rock` and `is_side` are as in `lava_stuff`.
fn surface_heat(pool: Pool, flaked: f32, beside_rock: f32, is_side: f32) -> f32 {
    // The share of its heat that lava loses in a flake, and where it banks against rock.
    const CHILLED = vec2f(0.5, 0.6);
    // Under a dim sky nothing lights what has chilled, so it keeps more glow.
    const AT_DUSK = 0.55;
    // Steel does neither. These are factors on its heat, at a cut's sides and down its middle.
    const MOLTEN_STEEL = vec2f(0.6, 1.25);
    // The side of a raft has this share of the heat of the lava before it, and this much more in its creases.
    const ON_SIDES = vec2f(0.2, 0.3);
    // Open lava levels off about this heat, or its hottest pools would be flat yellow.
    const HOTTEST_POOL = 5.5;
    let leveled = inverseSqrt(1.0 + square(square(pool.heat / HOTTEST_POOL)) * (1.0 - look.brimming));
    let chilled = max(CHILLED.x * flaked, CHILLED.y * beside_rock * pool.channel.breadth);
    let lava = leveled * (1.0 - chilled * mix(AT_DUSK, 1.0, clearness_of_sky()));
    let in_core = rising(pool.channel.depth / (pool.channel.radius + 1e-4), 0.9);
    let steel = mix(MOLTEN_STEEL.x, MOLTEN_STEEL.y, square(in_core));
    let on_side = ON_SIDES.x + ON_SIDES.y * (0.5 - flaked);
    return pool.heat * select(lava, steel, SURFACE == OF_METAL) * mix(1.0, on_side, is_side);
}

fn glow_of_lava(heat: f32, normal: vec3f, toward_eye: vec3f) -> vec3f {
    // Its film is thicker along a grazing line of sight, so it cools toward its outline, as a solid body does.
    const BY_FILM = 1.1;
    // By day, a glow under this heat would turn gray skin maroon.
    const DULL = 0.95;
    let turned_away = dot(UP - normal, toward_eye) * (1.0 - look.brimming);
    let outshone = smooth_fall(FIRST_GLOW, DULL, heat) * clearness_of_sky();
    return incandescence(heat * clamp(1.0 - BY_FILM * turned_away, 0.5, 1.25), look.emission) * (1.0 - outshone);
}

// The lava is drawn as a plane, and its crust stands out of that. So the eye meets the top of any crust a little short
// of the plane, and else the side of any that lies on the plane.
fn lava_stuff(spot: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.008, 0.014, 0.022);
    const MOLTEN = 2.0;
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
    // It is this much hotter in the creases between cords, and cooler in the troughs between lobes.
    const BY_FORM = vec2f(0.22, 0.35);
    let short_of_plane = CRUST_HEIGHT * spot.toward_eye.xz / max(spot.toward_eye.y, MOST_GRAZING);
    let fullness = crack_from_above(spot.position.xz).breadth * (1.0 - look.brimming);
    var swell = Swell(spot.position.xz, vec2f(), 0.0);
    if !IS_SETTING { swell = swell_under(spot, fullness); }
    let pool = pool_at(swell.place + short_of_plane, SHARPNESS * spot.pixel);
    var behind = pool.melt.height;
    if !IS_SETTING { behind = pool_at(swell.place, SHARPNESS * spot.pixel).melt.height; }
    let is_side = smoothstep(0.1, 0.5, behind - pool.melt.height) * (1.0 - look.brimming);
    let frothy = froth_at(pool.melt.point, spot.pixel);
    let glitter = glitter_on_lava(pool.melt.point, spot);
    let crinkle = pool.melt.crinkle + frothy.x + 0.6 * glitter;
    let beside_rock = smoothstep(BANKED.x, BANKED.y, hearth_near(spot.position.xz).a + 0.02 * crinkle);
    let own_heat = surface_heat(pool, flaking(pool, crinkle, spot.pixel), beside_rock, is_side);
    let across_cords = clamp(dot(pool.melt.across, short_of_plane) / CRUST_HEIGHT, -1.5, 1.5);
    var cords = Cords(0.0, 1.0);
    if !IS_SETTING { cords = cords_on(pool.melt, across_cords, spot.pixel); }
    let in_creases = 1.0 + BY_FORM.x * (0.9 - cords.openness) * (1.0 - look.brimming);
    let shaped = own_heat * in_creases * (1.0 - BY_FORM.y * swell.sunk);
    let heat = max(shaped, crater_at(spot.position.xz, spot.pixel).heat);
    let lean = STEEPENING * (pool.melt.lean - SMOOTHING * pool.melt.roughness)
        + 2.0 * is_side * spot.toward_eye.xz + frothy.yz + swell.lean - cords.slope * pool.melt.across;
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone;
    stuff.normal = normalize(UP + vec3f(lean.x, 0.0, lean.y));
    stuff.emitted = glow_of_lava(heat, stuff.normal, spot.toward_eye);
    // Hot lava outshines what it reflects, unless the sky is bright.
    stuff.openness = saturate(1.25 - mix(1.0, 0.6, clearness_of_sky()) * heat)
        * saturate(0.9 + 0.1 * crinkle) * (1.0 - 0.85 * beside_rock)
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
