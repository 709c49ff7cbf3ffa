// The face of the lava: rafts of dark crust that drift apart on bright seams. Lengths are in cell widths.
//
// All motion is a bounded sway, linear in `swing`, plus a uniform drift. So nothing stretches without
// end, nothing cross-fades, and a loop closes as exactly as `swing` does.

struct Flow {
    // The eddies' phase, as a point on a circle.
    swing: vec2f,
    drift: vec2f,
    // The pulse's phase, on a circle whose radius is its depth.
    beat: vec2f,
    // How much crust there is, from 0 to 1.
    crust: f32,
    domain: Domain,
}

struct Melt {
    // The surface's heat, as a share of the lava's beneath.
    warmth: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    tone: f32,
    // About 1 on the crust, and 0 on open lava.
    height: f32,
}

// Cells of crust in one cell width.
const RAFTS = 0.9;
const SHARDS = 3.9;

// The moving surface at one point.
struct Current {
    // Where this bit of the surface would be at rest.
    point: vec2f,
    // Above 0 where lava wells up and the rafts part.
    upwelling: f32,
    throb: f32,
    // Noises that ride on the surface, coarse to fine, each with its gradient.
    folds: vec3f,
    skin: vec3f,
    grain: vec3f,
    jag: vec2f,
    // Streaks drawn out along the flow, and the direction across them.
    ropes: vec2f,
    across: vec2f,
}

fn current_at(place: vec2f, flow: Flow, pixel: f32) -> Current {
    let domain = flow.domain;
    let eddy = bumps(domain, place, 0.62, vec2f(), 100u);
    let counter_eddy = bumps(domain, place, 0.83, vec2f(), 101u);
    let stir = eddy.yz * flow.swing.x + counter_eddy.yz * flow.swing.y;
    let point = place + flow.drift + 0.075 * vec2f(stir.y, -stir.x);

    let stream = bumps(domain, point, 0.55, vec2f(), 103u);
    let folds = bumps(domain, point, 3.1, 0.4 * stream.yz, 102u);
    let jag = blotches(domain, aslant(point), 13.0, 104u);
    let skin = bumps(domain, point, 24.0, 0.9 * jag + 1.2 * folds.yz, 105u) * resolved(30.0, pixel);
    let grain = bumps(domain, point, 80.0, 0.5 * skin.yz, 106u) * resolved(80.0, pixel);

    // Ropes follow the contours of a smooth stream function, as a stirred liquid's do.
    let bend = stream.x * 0.8 + 0.1 * folds.x + 0.008 * jag.x;
    let ropes = streaks(domain, point, vec2f(2.2, 8.5), vec2f(0.0, 17.0 * bend), 107u).xz * resolved(24.0, pixel)
        + vec2f(0.5, 0.8) * streaks(domain, point, vec2f(6.0, 23.5), vec2f(0.3 * jag.y, 47.0 * bend), 108u).xz * resolved(60.0, pixel);
    let across = vec2f(0.0, 0.5) + 0.44 * stream.yz + 0.3 * folds.yz;
    // Waves of heat pass through it, on top of a beat that it all shares.
    let throb = (0.45 + eddy.x) * flow.beat.x + counter_eddy.x * flow.beat.y;
    let upwelling = 0.9 * stream.x + 0.45 * (eddy.x * flow.swing.y - counter_eddy.x * flow.swing.x);
    return Current(point, upwelling, throb, folds, skin, grain, jag, ropes, across);
}

// `shore` is the distance to the nearest rock, and `breadth` how far the channel has grown into a lake, from 0 to 1.
fn melt_at(place: vec2f, shore: f32, breadth: f32, flow: Flow, pixel: f32) -> Melt {
    let now = current_at(place, flow, pixel);
    let torn = now.point + 0.025 * now.folds.yz + 0.014 * now.jag + 0.0015 * now.skin.yz;
    let raft = cells(flow.domain, torn, RAFTS, 110u);
    let shard = cells(flow.domain, aslant(torn), SHARDS, 111u);

    // How deep in the crust the point is: it grows from the seams and the shores inward.
    let welling = max(0.7 + 1.6 * now.upwelling + 0.15 * now.folds.x, 0.06);
    let parting = 0.22 * (1.0 - flow.crust) * welling / (0.15 + flow.crust);
    let seam = border_distance(raft) / RAFTS;
    let age = min(seam - parting, 0.7 * shore - 0.1) - 0.5 * saturate(1.0 - 4.0 * flow.crust);

    // Toward open lava a raft breaks into shards, which shrink as they drift out.
    let fraying = saturate(1.0 - age / (0.06 + 1.3 * parting));
    let fissure = border_distance(shard) / SHARDS;
    let erosion = 0.009 * fraying * fraying + max(-age, 0.0) * (0.12 + 1.1 * unit_number(shard.own.hash));
    let edge = min(min(fissure - erosion + 0.002 * (1.0 - fraying), seam - 0.005 - 0.25 * parting), 0.6 * shore - 0.02);
    let inside = edge + 0.004 * now.skin.x + 0.0015 * now.grain.x - 0.1 * saturate(1.0 - 8.0 * flow.crust);
    let cover = saturate(0.5 + inside / (0.0015 + pixel));

    // Crust is red at its rim and while it is young, most of all in the creases between its ropes.
    let rim = 1.0 / (1.0 + max(inside, 0.0) / (0.003 + 0.004 * fraying + 0.3 * pixel));
    let creases = saturate(0.25 - 0.9 * now.ropes.x - 0.5 * now.skin.x - 0.5 * now.grain.x);
    let ember = saturate(0.5 + fraying + 0.8 * now.upwelling + 0.6 * now.folds.x);
    let crust = 0.3 * rim * ember + 0.24 * fraying * creases * saturate(0.3 + parting * 6.0);
    // Open lava is brightest where it has just come up, and along the shores. Elsewhere it skins over in streaks.
    let fresh = max(saturate(0.35 + 0.3 * welling + 0.4 * now.folds.x) / (1.0 + seam * 22.0), 1.15 * sqrt(breadth) / (1.0 + max(shore, 0.0) * 28.0));
    let skinning = smoothstep(-0.7, 0.9, now.ropes.x + 0.45 * now.skin.x + 0.3 * now.grain.x);
    let open = 0.56 + 0.1 * saturate(-inside / 0.025) + 0.4 * fresh + 0.09 * now.folds.x - 0.32 * skinning * (1.0 - 0.5 * fresh);

    let rounding = from_aslant(toward_border(shard)) * saturate(1.0 - fissure / 0.022) * saturate(0.25 + fraying);
    let wrinkles = now.across * now.ropes.y * saturate(0.65 - 0.7 * now.folds.x);
    let lean = 0.07 * now.folds.yz + 0.08 * now.skin.yz + 0.08 * now.grain.yz + 0.3 * wrinkles + 0.45 * rounding + 0.1 * signed_pair(scramble(shard.own.hash));
    let tone = 1.0 + 0.3 * now.ropes.x + 0.25 * now.skin.x + 0.3 * now.folds.x;
    return Melt(mix(open, crust, cover) * (1.0 + now.throb), mix(0.25 * now.across * now.ropes.y + 0.1 * now.skin.yz, lean, cover), tone * mix(0.4, 1.0, cover * (1.0 - 0.6 * rim)), cover * (1.0 - rim) + 0.15 * now.ropes.x + 0.3 * now.folds.x);
}
