// The face of the lava: open melt, and the crust on it. Lengths are in cell widths. `shore` is the distance to the
// nearest rock, and `breadth` how far the channel has grown into a lake, from 0 to 1.

#import lib/curves
#import lib/lava/crust
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look
#import lib/lava/skin
#import lib/lava/stir

struct Melt {
    // The surface's heat, as a share of the lava's beneath.
    warmth: f32,
    // The same, as a low view shows a lake.
    warmth_aslant: f32,
    // The downhill direction, scaled by the slope; and the part of that which is its threads and grain.
    lean: vec2f,
    roughness: vec2f,
    // A factor on the crust's color: about 1 on smooth skin, and less in its creases.
    tone: f32,
    // About 1 on the crust, and 0 on open lava.
    height: f32,
    // The finest wrinkles of open lava, about 0. Their crests are above it.
    crinkle: f32,
    // As in `Course`; and as in `Folds`, but in the picture's axes.
    point: vec2f,
    aside: f32,
    bowed: vec2f,
    across: vec2f,
}

// 1 where lava has just come up, in a seam that has parted.
fn freshness(now: Current, crust: Crust, pixel: f32) -> f32 {
    const REACH = 0.02;
    const WIDE_SEAM = 0.015;
    const SEAMS = 4.0;
    return fading(now.course.seam, REACH) * rising(crust.parting, WIDE_SEAM) * resolved(SEAMS, pixel);
}

// Lava with no crust on it.
struct Open {
    warmth: f32,
    // How far the film that forms on it in shreds has set into skin, from 0 to 1.
    skinned: f32,
}

// Below 0 there is none.
fn film_thickness(now: Current, crust: Crust, swiftness: f32, fresh: f32) -> f32 {
    // Lava this swift is half covered, and where there is crust, none has less film than at the second.
    const SWIFTNESSES = vec2f(0.55, 0.66);
    const BY_SWIFTNESS = 0.9;
    // By the ropes, the fibers and the grain.
    const WRINKLING = vec3f(0.25, 0.03, 0.18);
    // It lingers where a raft has sunk.
    const OVER_RAFTS = 4.0;
    let swiftest = SWIFTNESSES.y + falling(look.crust, USUAL_CRUST);
    let by_place = BY_SWIFTNESS * (SWIFTNESSES.x - min(swiftness, swiftest)) - fresh;
    let wrinkles = dot(WRINKLING, vec3f(now.folds.ropes.x, now.folds.fibers.x, now.grain.x));
    return by_place + mottling(now) + wrinkles + OVER_RAFTS * crust.fissure;
}

fn open_lava(now: Current, crust: Crust, stir: f32, pixel: f32) -> Open {
    const RESTING = 0.46;
    // With no crust, and with the usual amount.
    const WHEN_SWIFT = vec2f(0.52, 0.24);
    const JUST_RISEN = 0.52;
    const MOTTLED = 0.25;
    // The stir at which swiftness is a half.
    const SWIFT = 0.6;
    // The width of the film's edge: the least, and for each unit of the pixel's.
    const SOFTNESS = vec2f(0.03, 18.0);
    // The shares of the warmth that come through new film, and through film that has set.
    const THROUGH = vec2f(0.66, 0.1);
    const SETS = vec2f(0.05, 0.6);
    let swiftness = 1.0 - fading(stir, SWIFT);
    let fresh = freshness(now, crust, pixel) * rising(stir, SWIFT);
    let crusting = rising(look.crust, USUAL_CRUST);
    let bare = RESTING + mix(WHEN_SWIFT.x, WHEN_SWIFT.y, crusting) * swiftness + JUST_RISEN * fresh
        - MOTTLED * mottling(now);
    let thickness = film_thickness(now, crust, swiftness, fresh);
    let skinned = rising(thickness - SETS.x, SETS.y - SETS.x) * crusting;
    let cover = edge_coverage(thickness, SOFTNESS.x + SOFTNESS.y * pixel);
    return Open(bare * mix(1.0, mix(THROUGH.x, THROUGH.y, skinned), cover), square(skinned));
}

// Only one river is known at a pixel, and the next may be dark. So the last pixel before a seam is dimmed, or it would
// show steps.
fn softened_at_seam(warmth: f32, course: Course, stir: Stir, pixel: f32) -> f32 {
    const MOST = 0.5;
    const BY_STIR = 1.2;
    return warmth - falling(course.seam, pixel) * max(warmth - MOST - BY_STIR * stir.common_part, 0.0);
}

// The share that the pulse adds to the heat. Waves of it pass through the lava, on top of a beat that it all shares.
fn throb(now: Current) -> f32 {
    const SHARED_BEAT = 0.6;
    const WAVES = 0.5;
    return (SHARED_BEAT + now.swell.x) * look.beat.x + WAVES * now.swell.z * look.beat.y;
}

// A letter's stroke is too narrow for rivers. It is drawn into threads along its banks, where a film sets and tears.
// In a thin stroke that would be dark specks, so there it is smooth.
fn poured_warmth(now: Current, crust: Crust, shore: f32, pixel: f32) -> f32 {
    // At the shore, and this far out from it.
    const WARMTHS = vec3f(0.68, 0.9, 0.075);
    // By the mottling, the swell and the threads.
    const VARIATION = vec3f(0.1, 0.2, 0.07);
    const THREADS = 17.0;
    // The variation dies out this near a seam, which would else show as a step.
    const CALM = 0.06;
    // The half width of a tear: at the bank, and more for each unit from it.
    const TEARS = vec2f(0.002, 0.2);
    const THROUGH_FILM = 0.66;
    const BOLD = vec2f(0.55, 0.9);
    let from_bank = max(shore, 0.0) / look.boldness;
    let threads = ribbing(THREADS * from_bank + now.jag.x + 2.0 * now.swell.x).x
        * resolved(THREADS / look.boldness, pixel);
    let open = mix(WARMTHS.x, WARMTHS.y, smoothstep(0.0, WARMTHS.z, from_bank + 0.04 * now.jag.x))
        - dot(VARIATION, vec3f(mottling(now), now.swell.x, threads)) * smoothstep(0.0, CALM, now.course.seam);
    let tear = TEARS.x + TEARS.y * from_bank * exp2(1.5 * crust.tilt.x);
    let film = edge_coverage(min(crust.fissure, now.course.seam) - tear, pixel + 0.004);
    return open * mix(1.0, THROUGH_FILM + 0.1 * now.grain.x, film * smoothstep(BOLD.x, BOLD.y, look.boldness));
}

// From low down, rafts would look like spatter. There a swift river is one molten tongue, which skins over in streaks
// toward its sides. `rafted` is the warmth from above.
fn tongue_warmth(now: Current, stir: f32, rafted: f32) -> f32 {
    // By the streaks, the threads and the strands.
    const STREAKING = vec3f(0.12, 0.085, 0.015);
    // The stir at which it is skin, and how much more makes it half as hot as it can be.
    const SKINNED = vec2f(0.385, 0.1);
    const WARMEST = 1.3;
    // The share of the rafts that shows in a tongue, under the usual crust and a full one; and in skin, for its seams.
    const KEPT = vec3f(0.6, 0.3, 1.0);
    let opened = max(stir - dot(STREAKING, vec3f(now.streaks, now.threads.x, now.folds.strands.x)) - SKINNED.x, 0.0);
    let tongue = WARMEST * (1.0 - fading(opened, SKINNED.y)) * (1.0 - 0.3 * mottling(now));
    let kept = mix(KEPT.y, KEPT.x, rising(1.0 - look.crust, 1.0 - USUAL_CRUST));
    return max(mix(tongue, rafted, kept), KEPT.z * rafted * falling(stir - BREAKING, SKINNED.y));
}

fn melt_at(place: vec2f, shore: f32, breadth: f32, pixel: f32) -> Melt {
    const OPEN_TONE = 0.15;
    // Open lava shows this share of the skin's relief.
    const OPEN_RELIEF = 0.3;
    const CRINKLES = vec4f(0.3, 0.5, 0.12, 0.15);
    let now = current_at(place, pixel);
    let stir = stir_at(now, shore, breadth, pixel);
    let crust = crust_at(now, stir.whole, pixel);
    let skin = skin_at(now, crust, stir.whole);
    let open = open_lava(now, crust, stir.whole, pixel);
    let solid = max(crust.cover, open.skinned);
    // Light rises steeply with heat, so a plain mean would lose the thin seams.
    let patterned = sqrt(mix(square(open.warmth), square(skin.warmth), crust.cover));
    let poured = 0.95 * look.brimming * falling(look.crust, USUAL_CRUST) * (1.0 - crust.cover);
    let warmth = mix(patterned, poured_warmth(now, crust, shore, pixel), poured);
    let in_relief = mat2x2f(now.course.heading, sideways(now.course.heading)) * mix(OPEN_RELIEF, 1.0, solid);

    var melt: Melt;
    melt.warmth = softened_at_seam(warmth, now.course, stir, pixel) * (1.0 + throb(now));
    melt.warmth_aslant = tongue_warmth(now, stir.whole, warmth) * (1.0 + throb(now));
    melt.roughness = in_relief * skin_roughness(now);
    melt.lean = in_relief * skin.lean + melt.roughness;
    melt.tone = mix(OPEN_TONE, skin.tone, solid);
    melt.height = skin.height * crust.cover;
    melt.crinkle = dot(CRINKLES, vec4f(now.folds.fibers.x, now.threads.x, now.grain.x, now.grit.x));
    melt.point = now.course.point;
    melt.aside = now.course.aside;
    melt.bowed = now.folds.bowed;
    melt.across = in_relief * now.folds.across;
    return melt;
}
