// The face of the crust: silver skin, dragged into ropes. Lengths are in cell widths. Leans are along the river, and
// then across it.

#import lib/curves
#import lib/lava/crust
#import lib/lava/current

struct Skin {
    // As in `Melt`.
    warmth: f32,
    lean: vec2f,
    tone: f32,
    height: f32,
}

// A noise that is folded at 0, into round ridges with sharp creases between them.
struct Ridges {
    height: f32,
    slope: f32,
    // The share of the pixel that is crease.
    crease: f32,
}

// `noise` is a value and its slope, and `pixel` is in cells of its lattice.
fn ridges_of(noise: vec2f, pixel: f32) -> Ridges {
    const CREASE_WIDTH = 0.035;
    const LEAST_SLOPE = 0.05;
    const BLUR = 0.8;
    let blurred = square(CREASE_WIDTH) + square(BLUR * pixel);
    let side = soft_sign(noise.x, blurred * (square(noise.y) + LEAST_SLOPE));
    return Ridges(side * noise.x, side * noise.y, (1.0 - square(side)) * CREASE_WIDTH * inverseSqrt(blurred));
}

// 1 where the skin is bunched into ropes, and 0 where it is pulled smooth.
fn bunching(now: Current) -> f32 {
    const USUAL = 0.75;
    const BY_SWELL = 0.6;
    return saturate(USUAL - BY_SWELL * now.swell.y);
}

// 1 for skin that has just formed, and 0 for skin that is too thick to glow.
fn youth(stir: f32) -> f32 {
    const THICK = 0.1;
    const THIN = 0.8;
    return rising(stir - THICK, THIN - THICK);
}

// Young skin glows at its rim, in its creases, and where it is thin.
fn skin_warmth(now: Current, crust: Crust, young: f32, crease: f32) -> f32 {
    const AT_RIM = 0.3;
    const RIM_WIDTHS = vec2f(0.002, 0.008);
    const IN_CREASES = 0.8;
    const WHERE_THIN = 0.12;
    const THINNED = 0.45;
    let rim = fading(max(crust.inside, 0.0), mix(RIM_WIDTHS.x, RIM_WIDTHS.y, young));
    return young * (AT_RIM * rim + IN_CREASES * crease + WHERE_THIN * saturate(THINNED * young - mottling(now)));
}

// Of the folds, across them.
fn fold_slope(now: Current, ropes: Ridges, strands: Ridges, bunched: f32) -> f32 {
    // Where the skin is smooth, and where it is bunched.
    const ROPE_SLOPES = vec2f(0.05, 0.33);
    const STRAND_SLOPE = 0.3;
    const FIBER_SLOPE = 0.16;
    const FIBROUS = 0.6;
    const UNBROKEN = 0.7;
    let fibers = FIBER_SLOPE * now.folds.fibers.y * saturate(FIBROUS + now.streaks);
    let unbroken = bunched * saturate(UNBROKEN + now.jag.x);
    return mix(ROPE_SLOPES.x, ROPE_SLOPES.y, unbroken) * ropes.slope + STRAND_SLOPE * bunched * strands.slope + fibers;
}

// Of all but the folds and the roughness.
fn skin_lean(now: Current, crust: Crust, young: f32) -> vec2f {
    const SWELL_SLOPE = 0.09;
    const RAFT_TILT = 0.16;
    // A river's skin rounds off toward its sides, as a lobe.
    const ROUNDING = 0.45;
    const ROUNDED_WIDTH = 0.05;
    const CROWN = 0.1;
    let side = now.course.aside / (abs(now.course.aside) + CROWN);
    let lobe = vec2f(0.0, ROUNDING * side * fading(now.course.seam, ROUNDED_WIDTH)) - SWELL_SLOPE * now.swell.yz;
    return lobe + RAFT_TILT * young * crust.tilt;
}

fn skin_roughness(now: Current) -> vec2f {
    const BY_THREADS = vec2f(0.03, 0.12);
    const BY_GRAIN = 0.11;
    const BY_GRIT = 0.26;
    return BY_THREADS * (1.0 - bunching(now)) * now.threads.yz + BY_GRAIN * now.grain + BY_GRIT * now.grit;
}

// Skin forms black, and silvers as it ages.
fn skin_tone(now: Current, young: f32) -> f32 {
    // By the swell, the mottling and the fibers.
    const VARIATION = vec3f(0.5, 0.5, 0.2);
    const WHEN_YOUNG = 0.4;
    let varied = 1.0 + dot(VARIATION, vec3f(now.swell.x, mottling(now), now.folds.fibers.x));
    return max(varied, 0.0) * mix(1.0, WHEN_YOUNG, young);
}

fn skin_at(now: Current, crust: Crust, stir: f32) -> Skin {
    // How much of the light a crease keeps out, between ropes and between strands.
    const SHADES = vec2f(1.0, 0.8);
    // So deep a hollow gets this share of the light that a ridge does.
    const IN_HOLLOWS = 0.55;
    const HOLLOW = 0.3;
    const SEAM_WIDTH = 0.025;
    // Of the swell, the ropes and the strands.
    const HEIGHTS = vec3f(0.3, 0.5, 0.15);
    let bunched = bunching(now);
    let young = youth(stir);
    let ropes = ridges_of(now.folds.ropes, ROPES.x * now.folds.pixel);
    let strands = ridges_of(now.folds.strands, STRANDS.x * now.folds.pixel);
    let creases = 1.0 - SHADES * bunched * vec2f(ropes.crease, strands.crease);
    let hollows = mix(1.0, IN_HOLLOWS, bunched * falling(ropes.height, HOLLOW));
    let lobe = 1.0 - fading(now.course.seam, SEAM_WIDTH);

    var skin: Skin;
    skin.warmth = skin_warmth(now, crust, young, bunched * ropes.crease);
    skin.lean = skin_lean(now, crust, young) - now.folds.across * fold_slope(now, ropes, strands, bunched);
    skin.tone = skin_tone(now, young) * creases.x * creases.y * hollows * lobe;
    skin.height = lobe * (1.0 - HEIGHTS.x) + dot(HEIGHTS, vec3f(now.swell.x, bunched * ropes.height, strands.height));
    return skin;
}
