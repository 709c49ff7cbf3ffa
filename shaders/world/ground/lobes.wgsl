// The face of an old flow, as a low view shows it: swollen lobes of glassy skin, dragged into ropes, between patches
// that have weathered to black cinder. Lengths are in cell widths.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/pattern

struct Lobes {
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // How much of the sky its creases leave it, and how much of it still has its skin. Both are from 0 to 1.
    openness: f32,
    skin: f32,
    // Below 0 where that has flaked off.
    flaking: f32,
}

// A noise, folded into round ridges: the share of the light that its creases leave, and its slope.
fn ropes_of(value: vec3f, presence: f32) -> vec2f {
    const CREASE = 0.13;
    let side = soft_sign(value.x, square(CREASE));
    return vec2f(mix(1.0, square(side), presence), side * value.y * presence);
}

// `grain` is the rock's own height, which frays the skin's edge. `toward_eye` is along the ground, and a pixel
// is `slant` times as long that way. Unless it `is_fine`, it has no strands and no grit, and its ropes do not lean.
fn lobes_at(place: vec2f, grain: f32, toward_eye: vec2f, slant: f32, pixel: f32, is_fine: bool) -> Lobes {
    // Frequencies. Those of the ropes are across them and along them.
    const LOBES = 1.35;
    const BENDS = vec2f(1.1, 4.3);
    const ROPES = vec2f(13.0, 4.6);
    const STRANDS = vec2f(44.0, 13.0);
    // Strands wind round their rope. Folding and leaning crowd both by the second factor.
    const TWIST = 7.0;
    const FOLDED = 1.5;
    const CINDER = vec3f(27.0, 78.0, 210.0);
    // The slopes of its lumps, its pores and its grit: bare, and under skin.
    const ROUGHNESSES = mat2x3f(0.15, 0.2, 0.24, 0.06, 0.11, 0.13);
    const BEND_REACHES = vec2f(0.42, 0.075);
    // Ropes are arcs round a point this far from their lobe's middle, in its widths.
    const FOCUS = 0.62;
    // Of a lobe's shoulder, its ropes and their strands.
    const SLOPES = vec3f(1.0, 0.48, 0.24);
    const SHOULDER = 0.14;
    const GAP = 0.0025;
    // So near a gap, a lobe sees half of the sky.
    const HOLLOW = 0.008;
    // A rope leans away from the eye, and so hides part of the one behind it.
    const LEANING = 0.55;
    // The skin is gone where a noise is under this. Far off, what is left of it is its mean.
    const WEATHERED = -0.8;
    const MEAN_SKIN = 0.9;
    // It flakes by the lumps, the pores and the grit, less its soundness.
    const FLAKES = vec4f(0.5, 0.7, 0.5, -0.25);
    const FLAKED = -1.3;
    const PORE_SHADE = 0.75;
    let bend = blotches(aslant(place), BENDS.x, 220u);
    let wobble = blotches(place, BENDS.y, 221u);
    let lobe = cells(place + BEND_REACHES.x * bend + BEND_REACHES.y * wobble, LOBES, 222u);
    let draws = signed_triple(scramble(lobe.own.hash));
    let heading = normalize(draws.xy + 1e-6);
    let from_focus = FOCUS * heading - lobe.own.offset;
    let outward = normalize(from_focus + 1e-6);
    let arc = vec2f(length(from_focus) / LOBES + 9.0 * draws.z, dot(from_focus, sideways(heading)) / LOBES);
    let bunched = saturate(0.4 + draws.z + 0.9 * bend.x);
    let across = FOLDED * pixel * mix(1.0, slant, abs(dot(outward, toward_eye)));
    let level = streaks(arc, ROPES, vec2f(0.25 * grain, 0.0), 224u);
    let leaning = select(0.0, LEANING * abs(level.x) * dot(outward, toward_eye), is_fine);
    let coarse = streaks(arc, ROPES, vec2f(0.25 * grain + leaning, 0.0), 224u);
    let ropes = ropes_of(coarse, bunched * resolved(ROPES.x, across));
    let stranded = (0.25 + 0.5 * bunched) * resolved(STRANDS.x, across);
    var strands = vec2f(1.0 - 0.3 * stranded, 0.0);
    if is_fine { strands = ropes_of(streaks(arc, STRANDS, vec2f(coarse.x + TWIST * arc.y, 0.0), 226u), stranded); }
    let border = border_distance(lobe) / LOBES;
    let soundness = bend.y + 0.35 * wobble.x * resolved(BENDS.y, pixel) + 0.3 * grain - WEATHERED;
    let edge = 0.1 + 2.0 * BENDS.x * pixel;
    let skin = mix(MEAN_SKIN, smoothstep(-edge, edge, soundness), resolved(2.0 * BENDS.x, pixel));
    // Many lobes have run together, or they would look like cobbles.
    let parted = smoothstep(-0.15, 0.45, bend.x + 0.4 * wobble.y);
    let shoulder = toward_border(lobe) * (square(fading(border, SHOULDER)) * resolved(LOBES, pixel) * parted);
    let gap = line_coverage(border, GAP * parted, GAP + pixel);
    let hollow = parted * square(fading(border, HOLLOW)) * resolved(4.0 * LOBES, pixel);

    let creases = mix(0.2, 1.06, ropes.x) * mix(0.6, 1.0, strands.x) * (1.0 - gap) * (1.0 - hollow);
    let cinder = bumps(place, CINDER.x, 0.3 * wobble, 228u) * resolved(CINDER.x, pixel);
    let pores = bumps(place, CINDER.y, 0.15 * cinder.yz, 229u) * resolved(CINDER.y, pixel);
    // It lies in patches, or it would look like leather.
    let gritty = clamp(0.8 + 0.5 * wobble.x - 0.6 * cinder.x, 0.4, 1.2);
    var grit = vec3f();
    if is_fine { grit = bumps(place, CINDER.z, 0.15 * pores.yz, 230u) * (resolved(CINDER.z, pixel) * gritty); }
    let roughness = mix(ROUGHNESSES[0], ROUGHNESSES[1], skin);
    let pits = smoothstep(-0.15, 0.06, dot(roughness, vec3f(cinder.x, pores.x, grit.x)));

    let holes = smoothstep(0.42, 0.6, 0.45 * pores.x + 0.8 * grit.x + 0.2 * cinder.x);

    var lobes: Lobes;
    lobes.lean = skin * (SLOPES.x * shoulder - outward * dot(SLOPES.yz, vec2f(ropes.y, strands.y)))
        - mat3x2f(cinder.yz, pores.yz, grit.yz) * roughness;
    lobes.openness = mix(1.0, creases, skin) * mix(0.25, 1.2, pits) * (1.0 - PORE_SHADE * holes);
    lobes.skin = skin;
    lobes.flaking = FLAKED * smoothstep(0.2, 0.45, dot(FLAKES, vec4f(cinder.x, pores.x, grit.x, soundness)));
    return lobes;
}
