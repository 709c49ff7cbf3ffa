// The lava is drawn as a plane, but each river in it swells into a tongue, which rounds off into a trough at its seams
// and its shores, and is pleated into rolls. The plane is the tongues' tops. Lengths are in cell widths.

#import lib/curves
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look
#import world/ground/pool
#import world/ground/spot
#import world/ground/stuff

// Where a line of sight meets the lava.
struct Swell {
    place: vec2f,
    // The spot on the plane, with the normal that the lava has here, and the pixel that goes with that.
    spot: Spot,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // From 0 on a tongue's top to 1 at the bottom of a trough; and how far below the plane that is.
    sunk: f32,
    drop: f32,
}

fn sunk_at(place: vec2f) -> f32 {
    // At a seam, and at the shore.
    const SHOULDERS = vec2f(0.33, 0.12);
    // Over a deeper trough, a slab would seem to hover.
    const AT_SHORE = 0.3;
    const ROLLS = vec2f(2.6, 1.1);
    // Rolls lag toward the sides by this much, and lie between creases of this depth.
    const SWEEP = 2.2;
    const CREASES = 0.3;
    let course = course_at(place);
    let bowed = course.point + vec2f(SWEEP * square(course.aside) / course.pace, 0.0);
    let in_crease = CREASES * cube(falling(abs(carried_pair(bowed, ROLLS, vec2f(), 245u).x), 0.6));
    let at_seam = cube(falling(course.seam, SHOULDERS.x));
    let at_shore = AT_SHORE * cube(falling(crack_from_above(place).shore, SHOULDERS.y));
    return 1.0 - (1.0 - at_seam) * (1.0 - at_shore) * (1.0 - in_crease);
}

// How far down a line of sight meets the lava, as a share of `to_bottom`; and how sunk the lava is there.
fn descent(start: vec2f, to_bottom: vec2f) -> vec2f {
    // It steps down until it is under the lava, and spends the turns that are left closing in.
    const STRIDES = 4.0;
    const TURNS = 6u;
    // Each is a share, and how far the line is over the lava there: last above it, and first below.
    var above = vec2f();
    var below = vec2f(1.0, -1e-3);
    var here = vec2f();
    for (var turn = 0u; turn < select(0u, TURNS, any(to_bottom != vec2f())); turn++) {
        let crossing = mix(above.x, below.x, above.y / (above.y - below.y));
        let share = select(square(min(f32(turn), STRIDES) / STRIDES), crossing, below.x < 1.0);
        here = vec2f(share, sunk_at(start + share * to_bottom) - share);
        above = select(above, here, here.y >= 0.0);
        below = select(below, vec2f(min(here.x, 0.999), here.y), here.y < 0.0);
    }
    return vec2f(here.x, here.x + here.y);
}

fn swell_under(spot: Spot) -> Swell {
    const DEPTH = 0.1;
    const MOST_GRAZING = 0.22;
    const NUDGE = 0.012;
    if IS_SETTING { return Swell(spot.position.xz, spot, vec2f(), 0.0, 0.0); }
    let fullness = crack_from_above(spot.position.xz).breadth * (1.0 - look.brimming);
    let depth = DEPTH * fullness;
    let to_bottom = -depth * (spot.toward_eye.xz + 1e-6) / max(spot.toward_eye.y, MOST_GRAZING);
    let met = descent(spot.position.xz, to_bottom);
    let place = spot.position.xz + met.x * to_bottom;
    let nudge = NUDGE + spot.pixel;
    let deepening = vec2f(sunk_at(place + vec2f(nudge, 0.0)), sunk_at(place + vec2f(0.0, nudge))) - met.y;
    let lean = deepening * (depth / nudge);
    var sloped = spot;
    sloped.face.normal = normalize(vec3f(lean.x, 1.0, lean.y));
    sloped.slant = inverseSqrt(max(dot(sloped.face.normal, spot.toward_eye), 0.5 * abs(spot.toward_eye.y) + 0.01));
    sloped.pixel = spot.pixel * (sloped.slant / spot.slant) * sloped.face.normal.y;
    return Swell(place, sloped, lean, met.y * fullness, met.y * depth);
}
