// The face of the lava: open melt, and the crust on it. Lengths are in cell widths. `shore` is the distance to the
// nearest rock, and `breadth` how far the channel has grown into a lake, from 0 to 1.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/crust
#import lib/lava/current
#import lib/lava/pattern

struct Melt {
    // The surface's heat, as a share of the lava's beneath.
    warmth: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // A factor on the crust's color.
    tone: f32,
    // About 1 on the crust, and 0 on open lava.
    height: f32,
}

// 1 at the crust's edge, fading inward.
fn crust_rim(crust: Crust, pixel: f32) -> f32 {
    const WHOLE = 0.003;
    const FRAYED = 0.007;
    const PIXELS = 0.3;
    return fading(max(crust.inside, 0.0), mix(WHOLE, FRAYED, crust.fraying) + PIXELS * pixel);
}

// Crust is red at its rim, and while it is young in the creases between its ropes.
fn crust_warmth(crust: Crust, now: Current, rim: f32) -> f32 {
    const AT_RIM = 0.3;
    const IN_CREASES = 0.24;
    // Each is a constant, and then the shares of the values that follow it below.
    const RIM_GLOW = vec4f(0.5, 1.0, 0.8, 0.6);
    const CREASES = vec4f(0.25, -0.9, -0.5, -0.5);
    const YOUTH = vec2f(0.3, 6.0);
    let rim_glow = saturate(dot(RIM_GLOW, vec4f(1.0, crust.fraying, now.upwelling, now.folds.x)));
    let creases = saturate(dot(CREASES, vec4f(1.0, now.ropes.x, now.skin.x, now.grain.x)));
    let youth = crust.fraying * saturate(dot(YOUTH, vec2f(1.0, crust.parting)));
    return AT_RIM * rim * rim_glow + IN_CREASES * creases * youth;
}

// Lava has just come up along the seams, and along the shores of a lake.
fn freshness(crust: Crust, now: Current, shore: f32, breadth: f32) -> f32 {
    const AT_SEAM = 0.35;
    const BY_WELLING = 0.3;
    const BY_FOLDS = 0.4;
    const SEAM_REACH = 1.0 / 22.0;
    const AT_SHORE = 1.15;
    const SHORE_REACH = 1.0 / 28.0;
    let at_seam = saturate(AT_SEAM + BY_WELLING * crust.welling + BY_FOLDS * now.folds.x);
    let at_shore = AT_SHORE * sqrt(breadth);
    return max(at_seam * fading(crust.seam, SEAM_REACH), at_shore * fading(max(shore, 0.0), SHORE_REACH));
}

// Open lava skins over in streaks.
fn skinning(now: Current) -> f32 {
    const BARE = -0.7;
    const SKINNED = 0.9;
    const BY_SKIN = 0.45;
    const BY_GRAIN = 0.3;
    return smoothstep(BARE, SKINNED, now.ropes.x + BY_SKIN * now.skin.x + BY_GRAIN * now.grain.x);
}

// Warmth of lava with no crust on it.
fn open_warmth(crust: Crust, now: Current, fresh: f32) -> f32 {
    const RESTING = 0.56;
    const JUST_RISEN = 0.96;
    const RESTING_SKIN = 0.24;
    const JUST_RISEN_SKIN = 0.8;
    // Crust cools the lava within `CHILL_REACH` of it.
    const CLEAR_OF_CRUST = 0.1;
    const CHILL_REACH = 0.025;
    const BY_FOLDS = 0.09;
    let warmth = mix(mix(RESTING, JUST_RISEN, fresh), mix(RESTING_SKIN, JUST_RISEN_SKIN, fresh), skinning(now));
    return warmth + CLEAR_OF_CRUST * rising(-crust.inside, CHILL_REACH) + BY_FOLDS * now.folds.x;
}

fn open_lean(now: Current) -> vec2f {
    const ROPES = 0.25;
    const SKIN = 0.1;
    return ROPES * now.across * now.ropes.y + SKIN * now.skin.yz;
}

// Shards round off toward their edges, and more once they have come apart.
fn shard_lean(crust: Crust) -> vec2f {
    const ROUNDING = 0.45;
    const ROUNDED_WIDTH = 0.022;
    const WHILE_WHOLE = 0.25;
    const TILT = 0.1;
    let rounding = falling(crust.fissure, ROUNDED_WIDTH) * saturate(WHILE_WHOLE + crust.fraying);
    let tilt = signed_pair(scramble(crust.shard.own.hash));
    return ROUNDING * rounding * from_aslant(toward_border(crust.shard)) + TILT * tilt;
}

fn crust_lean(crust: Crust, now: Current) -> vec2f {
    const FOLDS = 0.07;
    const SKIN = 0.08;
    const WRINKLES = 0.3;
    // Wrinkles gather in the troughs of the folds.
    const WRINKLED = 0.65;
    const BY_TROUGHS = 0.7;
    let wrinkles = now.across * now.ropes.y * saturate(WRINKLED - BY_TROUGHS * now.folds.x);
    return FOLDS * now.folds.yz + SKIN * (now.skin.yz + now.grain.yz) + WRINKLES * wrinkles + shard_lean(crust);
}

fn melt_tone(now: Current, cover: f32, rim: f32) -> f32 {
    // Of the ropes, the skin and the folds.
    const MOTTLING = vec3f(0.3, 0.25, 0.3);
    const OPEN = 0.4;
    const RIM_DARKNESS = 0.6;
    let mottled = 1.0 + dot(MOTTLING, vec3f(now.ropes.x, now.skin.x, now.folds.x));
    return mottled * mix(OPEN, 1.0, cover * (1.0 - RIM_DARKNESS * rim));
}

fn melt_at(place: vec2f, shore: f32, breadth: f32, pixel: f32) -> Melt {
    const EDGE_SOFTNESS = 0.0015;
    const ROPE_HEIGHT = 0.15;
    const FOLD_HEIGHT = 0.3;
    let now = current_at(place, pixel);
    let crust = crust_at(now, shore);
    let cover = edge_coverage(crust.inside, EDGE_SOFTNESS + pixel);
    let rim = crust_rim(crust, pixel);
    let open = open_warmth(crust, now, freshness(crust, now, shore, breadth));

    var melt: Melt;
    melt.warmth = mix(open, crust_warmth(crust, now, rim), cover) * (1.0 + now.throb);
    melt.lean = mix(open_lean(now), crust_lean(crust, now), cover);
    melt.tone = melt_tone(now, cover, rim);
    melt.height = cover * (1.0 - rim) + ROPE_HEIGHT * now.ropes.x + FOLD_HEIGHT * now.folds.x;
    return melt;
}
