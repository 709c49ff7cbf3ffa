// What the ground is made of at a spot, and what fills its cracks. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/crater
#import lib/lava/filling
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look
#import lib/lava/substance
#import lib/quaternion
#import lib/ramp
#import world/ground/pool
#import world/ground/spot
#import world/ground/terrain
#import world/lens
#import world/light/lava_glow

struct Stuff {
    albedo: vec3f,
    normal: vec3f,
    emitted: vec3f,
    // How much of the sky its own hollows leave it, and how glassy it is. Both are from 0 to 1.
    openness: f32,
    gloss: f32,
    // From 0 to 1: how much of it is the glassy skin of a flow, which mirrors far more of the sky than rock does.
    skin: f32,
    // 1 where it is metal; and how much of a backdrop the marks on a top hide.
    metallic: f32,
    marked: f32,
}

// The share of its crack's temperature at which rock glows, where the lava is melting it.
fn melt_line(spot: Spot, roughness: f32) -> f32 {
    const HEAT = 0.6;
    const HEIGHT = 0.022;
    const THINNEST = 0.1;
    let reach = HEIGHT * max(2.0 + 2.0 * roughness, THINNEST);
    return HEAT * terrain.melting * square(falling(above_lava(spot.position), reach));
}

// `lean` is as the slab lay at rest.
fn leaning_normal(spot: Spot, lean: vec3f) -> vec3f {
    let downhill = axes(spot.pose.rotation) * lean;
    return normalize(spot.face.normal * (1.0 - dot(downhill, spot.face.normal)) + downhill);
}

// Slabs differ in tone, once they have broken free.
fn slab_tint(spot: Spot) -> vec3f {
    const STOPS = 0.35;
    const SHARES = vec4f(1.0, 0.5, 0.7, 0.4);
    const RUST = vec3f(0.12, 0.0, -0.12);
    let draws = signed_pair(scramble(spot.pose.id * HASH_X)) * (spot.pose.freedom * by_surface(SHARES));
    return exp2(STOPS * draws.x + RUST * draws.y);
}

// Bubbles and torn threads of glass, too fine for a flat picture: a height, and a lean.
fn froth_at(spot: Spot) -> vec3f {
    const THREADS = vec2f(48.0, 120.0);
    const BUBBLES = vec2f(210.0, 330.0);
    const SHARPNESS = 0.3;
    let point = course_at(spot.position.xz).point;
    let threads = carried_noise(point, THREADS, vec2f(), 240u) * resolved(THREADS.y, SHARPNESS * spot.pixel);
    let bubbles = carried_noise(point, BUBBLES, 0.08 * threads.yz, 241u) * resolved(BUBBLES.y, SHARPNESS * spot.pixel);
    return (0.6 * threads + 0.65 * bubbles) * vec3f(1.0, 0.035, 0.035);
}

// The lava is drawn as a plane, and its crust stands out of that. So the eye meets the top of any crust a little short
// of the plane, and else the side of any that lies on the plane.
fn lava_stuff(spot: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.016, 0.021, 0.027);
    const MOLTEN = 2.0;
    const SET_GLOSS = 0.45;
    // Its pattern is drawn out along the flow, and so bears sharper sampling than rock does.
    const SHARPNESS = 0.42;
    const STEEPENING = 2.1;
    // At a graze, all of its grain would look like gravel.
    const SMOOTHING = 0.8;
    const CRUST_HEIGHT = 0.013;
    const MOST_GRAZING = 0.2;
    // It has no wrinkles, and is this much hotter.
    const MOLTEN_STEEL = 1.2;
    // The side of a raft has this share of the heat of the lava before it, and this much more in its creases.
    const ON_SIDES = vec2f(0.2, 0.3);
    // The share of its heat that it loses on its wrinkles' crests, and where it banks against rock.
    const CHILLED = vec2f(0.62, 0.6);
    // Its crests set into flakes. For each unit of warmth, fewer do; and half do at the second.
    const FLAKING = vec2f(1.1, 0.32);
    // In lettering, where wrinkles would look like fur, it all loses about this share of the first.
    const IN_LETTERS = 0.2;
    // It banks as the mean height of the rock round it passes between these.
    const BANKED = vec2f(0.015, 0.09);
    let short_of_plane = CRUST_HEIGHT * spot.toward_eye.xz / max(spot.toward_eye.y, MOST_GRAZING);
    let pool = pool_at(spot.position.xz + short_of_plane, SHARPNESS * spot.pixel);
    let behind = pool_at(spot.position.xz, SHARPNESS * spot.pixel).melt.height;
    let is_side = smoothstep(0.1, 0.5, behind - pool.melt.height);
    let frothy = froth_at(spot);
    let crinkle = pool.melt.crinkle + frothy.x;
    let beside_rock = smoothstep(BANKED.x, BANKED.y, hearth_near(spot.position.xz).a + 0.02 * crinkle);
    let flaked = edge_coverage(crinkle - FLAKING.x * (pool.melt.warmth - FLAKING.y), 0.06 + 60.0 * spot.pixel);
    let on_crests = mix(mix(smoothstep(-0.6, 0.6, crinkle), flaked, 0.75), IN_LETTERS, 0.8 * look.brimming);
    let chilled = max(CHILLED.x * on_crests, CHILLED.y * beside_rock * pool.channel.breadth);
    let crinkled = pool.heat * select(1.0 - chilled, MOLTEN_STEEL, SURFACE == OF_METAL);
    let on_side = ON_SIDES.x + ON_SIDES.y * (0.5 - on_crests);
    let heat = max(crinkled * mix(1.0, on_side, is_side), crater_at(spot.position.xz, spot.pixel).heat);
    let lean = STEEPENING * (pool.melt.lean - SMOOTHING * pool.melt.roughness)
        + 2.0 * is_side * spot.toward_eye.xz + frothy.yz;
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone;
    stuff.normal = normalize(UP + vec3f(lean.x, 0.0, lean.y));
    stuff.emitted = incandescence(heat, look.emission);
    // Hot lava reflects nothing that could be seen.
    stuff.openness = saturate(1.2 - heat) * saturate(0.85 + 0.2 * crinkle) * (1.0 - 0.7 * beside_rock);
    stuff.skin = 1.0;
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
