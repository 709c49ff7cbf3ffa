// What the ground is made of at a spot. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/substance
#import lib/quaternion
#import world/ground/spot
#import world/ground/terrain

// Whether the ground is only the setting of one plant. It is then far off, and its finest forms are left out.
override IS_SETTING: bool;

struct Stuff {
    albedo: vec3f,
    normal: vec3f,
    emitted: vec3f,
    // How much of the sky its own hollows leave it, and how glassy it is. Both are from 0 to 1.
    openness: f32,
    gloss: f32,
    // From 0 to 1: how much of it is the glassy skin of a flow, which mirrors far more of the sky than rock does.
    skin: f32,
    // About 0. It is above that on the skin's facets that catch the sky.
    glitter: f32,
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
    return bumped(spot.face.normal, -(axes(spot.pose.rotation) * lean));
}

// Slabs differ in tone, once they have broken free.
fn slab_tint(spot: Spot) -> vec3f {
    const STOPS = 0.35;
    const SHARES = vec4f(1.0, 0.5, 0.7, 0.4);
    const RUST = vec3f(0.12, 0.0, -0.12);
    let draws = signed_pair(scramble(spot.pose.id * HASH_X)) * (spot.pose.freedom * by_surface(SHARES));
    return exp2(STOPS * draws.x + RUST * draws.y);
}
