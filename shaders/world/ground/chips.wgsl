// The flakes that break from the rim of a rock slab's top. They are too small for its mesh, whose edges would else be
// ruled lines. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/pattern
#import world/ground/seen

struct Chip {
    // The share of the pixel that is a flake's scar, and the downhill direction there, scaled by the slope.
    cover: f32,
    lean: vec2f,
}

// `toward` is the way to the crack, and `bend` a fine noise that roughens the scars' borders.
fn chip_at(place: vec2f, face: Face, toward: vec2f, bend: vec2f, pixel: f32) -> Chip {
    const FLAKES = 24.0;
    const BENDING = 0.02;
    // A flake is lost if its middle is about this near a crack that has opened to the second.
    const REACH = vec2f(0.03, 0.03);
    // Toward the crack, and at random.
    const SLOPES = vec2f(0.55, 0.5);
    let flake = cells(place + BENDING * bend, FLAKES, 232u);
    let draws = signed_triple(scramble(flake.own.hash));
    let from_rim = face.rim - dot(flake.own.offset, toward) / FLAKES;
    let reach = REACH.x * (1.0 + draws.z) * rising(face.radius, REACH.y);
    let is_lost = rising(reach - max(from_rim, 0.5 * face.rim), pixel + 1e-3);
    let cover = is_lost * resolved(0.35 * FLAKES, pixel);
    return Chip(cover, cover * (SLOPES.x * toward + SLOPES.y * draws.xy));
}
