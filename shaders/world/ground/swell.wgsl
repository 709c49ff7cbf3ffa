// The lava is drawn as a plane, but each river in it swells into a lobe, which rounds off into a trough at its seams.
// The plane is the lobes' tops. Lengths are in cell widths.

#import lib/curves
#import lib/lava/flow
#import world/ground/spot

// Where a line of sight meets the lava.
struct Swell {
    place: vec2f,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // From 0 on a lobe's top to 1 at the bottom of a trough.
    sunk: f32,
}

fn sunk_at(place: vec2f) -> f32 {
    const SHOULDER = 0.22;
    return cube(falling(course_at(place).seam, SHOULDER));
}

// `fullness` is a share of a trough's whole depth.
fn swell_under(spot: Spot, fullness: f32) -> Swell {
    const DEPTH = 0.095;
    const STEPS = 4u;
    const MOST_GRAZING = 0.22;
    const NUDGE = 0.012;
    let depth = DEPTH * fullness;
    let to_bottom = -depth * spot.toward_eye.xz / max(spot.toward_eye.y, MOST_GRAZING);
    // Each is a share of the depth, and how far the line is over the lava there: last above it, and first below.
    var above = vec2f();
    var below = vec2f(1.0, -1e-3);
    for (var step = 0u; step < STEPS; step++) {
        let share = square(f32(step) / f32(STEPS));
        let here = vec2f(share, sunk_at(spot.position.xz + share * to_bottom) - share);
        let is_open = share < below.x;
        above = select(above, here, is_open && here.y >= 0.0);
        below = select(below, here, is_open && here.y < 0.0);
    }
    let place = spot.position.xz + to_bottom * mix(above.x, below.x, above.y / (above.y - below.y));
    let nudge = NUDGE + spot.pixel;
    let sunk = sunk_at(place);
    let deepening = vec2f(sunk_at(place + vec2f(nudge, 0.0)), sunk_at(place + vec2f(0.0, nudge))) - sunk;
    return Swell(place, deepening * (depth / nudge), sunk * fullness);
}
