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

// Filaments along the flow, and ripples across them, too fine for a flat picture: a height, and a lean.
fn froth_at(point: vec2f, pixel: f32) -> vec3f {
    const RIPPLES = vec2f(85.0, 30.0);
    const FILAMENTS = vec2f(34.0, 130.0);
    const SHARPNESS = 0.3;
    if IS_SETTING { return vec3f(); }
    let ripples = carried_noise(point, RIPPLES, vec2f(), 240u) * resolved(RIPPLES.x, SHARPNESS * pixel);
    let filaments = carried_noise(point, FILAMENTS, 0.3 * ripples.xx, 241u) * resolved(FILAMENTS.y, SHARPNESS * pixel);
    return (0.45 * ripples + 0.75 * filaments) * vec3f(1.0, 0.05, 0.05);
}

fn glitter_on_lava(point: vec2f, spot: Spot) -> f32 {
    const DRAWN_OUT = vec2f(1.35, 1.05);
    let fine = finest_octaves(spot);
    let coarser = carried_pair(point, DRAWN_OUT * fine.frequencies.x, vec2f(), fine.salts.x).x;
    let finer = carried_pair(point, DRAWN_OUT * fine.frequencies.y, vec2f(), fine.salts.y).x;
    return dot(fine.shares, vec2f(coarser, finer));
}

// How far a film has set on open lava, from 0 to 1. It forms first on the crests of the wrinkles, so it feathers out
// into threads.
fn filming(pool: Pool, crinkle: f32) -> f32 {
    // For each unit of warmth, less has, up to the second; and half has at the third.
    const WARMING = vec3f(1.7, 0.72, 0.42);
    const SOFTNESS = 0.14;
    // In lettering it would look like fur, so there it is this.
    const IN_LETTERS = 0.2;
    let film = smoothstep(-SOFTNESS, SOFTNESS, crinkle - WARMING.x * (min(pool.melt.warmth, WARMING.y) - WARMING.z));
    return mix(film, IN_LETTERS, look.brimming);
}

// `beside_rock` is as in `lava_stuff`.
fn surface_heat(pool: Pool, film: f32, beside_rock: f32) -> f32 {
    // The share of its heat that lava loses under film, and where it banks against rock.
    const CHILLED = vec2f(0.66, 0.6);
    // Under a dim sky nothing lights what has chilled, so it keeps more glow.
    const AT_DUSK = 0.55;
    // Steel does neither. These are factors on its heat, at a cut's sides and down its middle.
    const MOLTEN_STEEL = vec2f(0.6, 1.25);
    // Open lava levels off about this heat, or its hottest pools would be flat yellow.
    const HOTTEST_POOL = 6.0;
    let leveled = inverseSqrt(1.0 + square(square(pool.heat / HOTTEST_POOL)) * (1.0 - look.brimming));
    let chilled = max(CHILLED.x * film, CHILLED.y * beside_rock * pool.channel.breadth);
    let lava = leveled * (1.0 - chilled * mix(AT_DUSK, 1.0, clearness_of_sky()));
    let in_core = rising(pool.channel.depth / (pool.channel.radius + 1e-4), 0.9);
    let steel = mix(MOLTEN_STEEL.x, MOLTEN_STEEL.y, square(in_core));
    return pool.heat * select(lava, steel, SURFACE == OF_METAL);
}

fn glow_of_lava(heat: f32, normal: vec3f, toward_eye: vec3f) -> vec3f {
    // Its film is thicker along a grazing line of sight, so it cools toward its outline, as a solid body does.
    const BY_FILM = 0.8;
    // By day, a glow under this heat would turn gray skin maroon.
    const DULL = 0.9;
    let turned_away = dot(UP - normal, toward_eye) * (1.0 - look.brimming);
    let outshone = smooth_fall(FIRST_GLOW, DULL, heat) * clearness_of_sky();
    return incandescence(heat * clamp(1.0 - BY_FILM * turned_away, 0.5, 1.15), look.emission) * (1.0 - outshone);
}

// The share of its reflections that hot lava does not outshine. A bright sky leaves a sheen even on what is molten.
fn not_outshone(heat: f32) -> f32 {
    const SHEEN = 0.1;
    const OUTSHINING = vec2f(0.05, 0.75);
    return mix(SHEEN * clearness_of_sky(), 1.0, smooth_fall(OUTSHINING.x, OUTSHINING.y, heat));
}

fn lava_stuff(on_plane: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.008, 0.014, 0.022);
    const MOLTEN = 2.0;
    // Once it has set, and while it is molten.
    const GLOSS = vec2f(0.45, 0.95);
    // Its pattern is drawn out along the flow, and so bears sharper sampling than rock does.
    const SHARPNESS = 0.42;
    const STEEPENING = 1.3;
    // At a graze, all of its grain would look like gravel.
    const SMOOTHING = 0.7;
    // It banks as the mean height of the rock round it passes between these.
    const BANKED = vec2f(0.008, 0.075);
    // It is this much hotter in the creases between cords, and cooler between tongues and on its finest crests.
    const BY_FORM = vec3f(0.75, 0.35, 0.17);
    // At this warmth it has no skin to wrinkle.
    const FLUID = 0.7;
    // A tongue's side mirrors its neighbor, not the sky, and so glitters this much less.
    const ON_SIDES = 0.8;
    let swell = swell_under(on_plane);
    let spot = swell.spot;
    let pool = pool_at(swell.place, SHARPNESS * spot.pixel);
    // Fine patterns run on down a slope, or they would be stretched over it.
    let draped = pool.melt.point + vec2f(0.5, sign(pool.melt.aside)) * swell.drop;
    let frothy = froth_at(draped, spot.pixel);
    let glitter = glitter_on_lava(draped, spot);
    let crinkle = pool.melt.crinkle + frothy.x + 0.42 * glitter;
    let beside_rock = smoothstep(BANKED.x, BANKED.y, hearth_near(spot.position.xz).a + 0.02 * crinkle);
    let cords = cords_on(pool.melt, spot);
    let stiffness = falling(pool.melt.warmth, FLUID);
    let in_creases = 1.0 + BY_FORM.x * (0.9 - cords.openness) * mix(0.2, 1.0, stiffness) * (1.0 - look.brimming);
    let on_crests = 1.0 - BY_FORM.y * swell.sunk - BY_FORM.z * (frothy.x + glitter) * (1.0 - look.brimming);
    let shaped = surface_heat(pool, filming(pool, crinkle), beside_rock) * in_creases * on_crests;
    let heat = max(shaped, crater_at(spot.position.xz, spot.pixel).heat);
    let wrinkles = STEEPENING * (pool.melt.lean - SMOOTHING * pool.melt.roughness) - cords.slope * pool.melt.across;
    let lean = wrinkles * mix(0.3, 1.0, stiffness) + frothy.yz + swell.lean;
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone;
    stuff.normal = normalize(UP + vec3f(lean.x, 0.0, lean.y));
    stuff.emitted = glow_of_lava(heat, stuff.normal, spot.toward_eye);
    stuff.openness = not_outshone(heat) * saturate(0.9 + 0.1 * crinkle) * (1.0 - 0.85 * beside_rock)
        * (1.0 - 0.9 * swell.sunk) * cords.openness;
    stuff.skin = 1.0;
    stuff.glitter = 0.6 * glitter + cube(glitter) + 0.45 * pool.melt.crinkle - ON_SIDES * min(length(swell.lean), 1.0);
    stuff.gloss = mix(GLOSS.x, GLOSS.y, rising(pool.channel.temperature, MOLTEN))
        * mix(saturate(pool.melt.tone), 1.0, rising(heat, 0.6));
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
