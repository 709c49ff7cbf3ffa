// The axis of a limb. `src/fractal/curve.rs` is its twin, and has the theory.

#import lib/curves
#import lib/quaternion
#import world/lens
#import world/plants/plant

struct Curve {
    // The leans at the end: one that builds up evenly, and one that builds up late.
    arc: vec2f,
    curl: vec2f,
    crook: f32,
    phases: vec4f,
}

// A point of the axis, at length 1.
struct Bend {
    // From the end of a straight limb, in the part's frame.
    place: vec3f,
    // How the part's frame has turned there.
    turn: vec4f,
}

// The rotation that takes Y to a lean.
fn leaning(lean: vec2f) -> vec4f {
    return from_rotation_vector(vec3f(lean.y, 0.0, -lean.x));
}

// `draws` are the part's own, and `push` is the wind's, in radians.
fn curve_of(kind: Kind, rotation: vec4f, draws: vec4f, push: vec3f) -> Curve {
    const OVERHANG = 0.45;
    let up = UP * axes(rotation);
    let droop = -kind.bending.x * (1.0 + OVERHANG * up.y) * up.xz;
    let blown = select(vec2f(), (push * axes(rotation)).xz, IS_WINDY);
    let arc = droop + kind.bending.z * (2.0 * draws.zw - 1.0) + blown;
    return Curve(arc, kind.bending.y * (1.0 - OVERHANG * up.y) * up.xz, kind.bending.w, draws);
}

fn bend_at(curve: Curve, along: f32) -> Bend {
    const CYCLES = vec4f(1.1, 0.9, 2.3, 2.7);
    const LEANS = vec4f(0.11, 0.13, 0.04, 0.035);
    // An arc's chord is shorter than it by about the square of its mean lean over this.
    const SHORTENING = 5.5;
    if !CURVES { return Bend(UP * (along - 1.0), NO_ROTATION); }
    let phases = CYCLES * along + curve.phases;
    let crooks = curve.crook * LEANS * waves(phases);
    let windings = crooks + (along * curve.crook) * (LEANS * CYCLES) * wave_slopes(phases);
    let arc = along * curve.arc;
    let curl = along * along * curve.curl;
    let mean = arc * (1.0 / 2.0) + curl * (1.0 / 3.0);
    let chord = along * fading(dot(mean, mean), SHORTENING);
    let place = y_axis(leaning(mean + crooks.xy + crooks.zw)) * chord - UP;
    return Bend(place, leaning(arc + curl + windings.xy + windings.zw));
}
