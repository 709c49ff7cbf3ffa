// How the lava's surface moves, and the noises that ride on it. Lengths are in cell widths.
//
// All motion is a bounded sway, linear in `look.swing`, plus a uniform drift. So nothing stretches without end,
// nothing cross-fades, and a loop closes as exactly as `look.swing` does.

#import lib/curves
#import lib/lava/look
#import lib/lava/pattern

// The moving surface at one point.
struct Current {
    // Where this bit of the surface would be at rest.
    point: vec2f,
    // Above 0 where lava wells up and the rafts part.
    upwelling: f32,
    // The share that the pulse adds to the heat.
    throb: f32,
    // Noises, coarse to fine, each with its gradient.
    folds: vec3f,
    skin: vec3f,
    grain: vec3f,
    jag: vec2f,
    // Streaks drawn out along the flow, with their slope in y; and the direction across them.
    ropes: vec2f,
    across: vec2f,
}

// Ropes follow the contours of a smooth stream function, as a stirred liquid's do.
fn ropes_at(now: Current, stream: f32, pixel: f32) -> vec2f {
    // How the stream, the folds and the jag each bend them.
    const BENDING = vec3f(0.8, 0.1, 0.008);
    // For ropes and for the strands in them: frequencies along and across, cells for each unit of bend,
    // and the frequency at which they alias.
    const ROPES = vec4f(2.2, 8.5, 17.0, 24.0);
    const STRANDS = vec4f(6.0, 23.5, 47.0, 60.0);
    const STRAND_SHARES = vec2f(0.5, 0.8);
    const STRAND_JAG = 0.3;
    let bend = dot(BENDING, vec3f(stream, now.folds.x, now.jag.x));
    let ropes = streaks(now.point, ROPES.xy, vec2f(0.0, ROPES.z * bend), 107u).xz;
    let strands = streaks(now.point, STRANDS.xy, vec2f(STRAND_JAG * now.jag.y, STRANDS.z * bend), 108u).xz;
    return ropes * resolved(ROPES.w, pixel) + STRAND_SHARES * strands * resolved(STRANDS.w, pixel);
}

// Adds the noises to a current whose `point` is set. Each is warped by the slope of the one before.
fn wrinkled(smooth_current: Current, stream: vec3f, pixel: f32) -> Current {
    const FOLDS = 3.1;
    const JAG = 13.0;
    const SKIN = 24.0;
    const WARPED_SKIN = 30.0;
    const GRAIN = 80.0;
    const FOLDS_BY_STREAM = 0.4;
    const SKIN_BY_JAG = 0.9;
    const SKIN_BY_FOLDS = 1.2;
    const GRAIN_BY_SKIN = 0.5;
    const ACROSS_BY_STREAM = 0.44;
    const ACROSS_BY_FOLDS = 0.3;
    var now = smooth_current;
    now.folds = bumps(now.point, FOLDS, FOLDS_BY_STREAM * stream.yz, 102u);
    now.jag = blotches(aslant(now.point), JAG, 104u);
    let skin_warp = SKIN_BY_JAG * now.jag + SKIN_BY_FOLDS * now.folds.yz;
    now.skin = bumps(now.point, SKIN, skin_warp, 105u) * resolved(WARPED_SKIN, pixel);
    now.grain = bumps(now.point, GRAIN, GRAIN_BY_SKIN * now.skin.yz, 106u) * resolved(GRAIN, pixel);
    now.ropes = ropes_at(now, stream.x, pixel);
    now.across = vec2f(0.0, 0.5) + ACROSS_BY_STREAM * stream.yz + ACROSS_BY_FOLDS * now.folds.yz;
    return now;
}

fn current_at(place: vec2f, pixel: f32) -> Current {
    const EDDIES = 0.62;
    const COUNTER_EDDIES = 0.83;
    const STREAMS = 0.55;
    const SWAY = 0.075;
    const WELLING_IN_STREAMS = 0.9;
    const WELLING_IN_EDDIES = 0.45;
    // Waves of heat pass through the lava, on top of this beat that it all shares.
    const SHARED_BEAT = 0.45;
    let eddy = bumps(place, EDDIES, vec2f(), 100u);
    let counter_eddy = bumps(place, COUNTER_EDDIES, vec2f(), 101u);
    let stir = eddy.yz * look.swing.x + counter_eddy.yz * look.swing.y;

    var now: Current;
    now.point = place + look.drift + SWAY * vec2f(stir.y, -stir.x);
    let stream = bumps(now.point, STREAMS, vec2f(), 103u);
    let churn = eddy.x * look.swing.y - counter_eddy.x * look.swing.x;
    now.upwelling = WELLING_IN_STREAMS * stream.x + WELLING_IN_EDDIES * churn;
    now.throb = (SHARED_BEAT + eddy.x) * look.beat.x + counter_eddy.x * look.beat.y;
    return wrinkled(now, stream, pixel);
}
