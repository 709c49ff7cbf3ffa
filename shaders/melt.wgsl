// The face of the lava: rafts of dark crust that drift apart on bright seams. Lengths are in cell widths.
//
// All motion is a bounded sway, linear in `swing`, plus a uniform drift. So nothing stretches without
// end, nothing cross-fades, and a loop closes as exactly as `swing` does.

struct Flow {
    // The eddies' phase, as a point on a circle.
    swing: vec2f,
    drift: vec2f,
    // How much crust there is, from 0 to 1.
    crust: f32,
    seed: u32,
}

struct Melt {
    // The surface's heat, as a share of the lava's beneath.
    warmth: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    tone: f32,
}

const RAFTS = 1.55;
const SHARDS = 6.0;

// `shore` is the distance to the nearest rock, and `breadth` how far the channel has grown into a lake, from 0 to 1.
fn melt_at(place: vec2f, shore: f32, breadth: f32, flow: Flow, pixel: f32) -> Melt {
    let seed = flow.seed;
    let eddy = noise(place * 0.62, seed + 100u);
    let counter_eddy = turned_noise(place * 0.83, seed + 101u);
    let stir = eddy.yz * flow.swing.x + counter_eddy.yz * flow.swing.y;
    let point = place + flow.drift + 0.075 * vec2f(stir.y, -stir.x);
    // Where the lava wells up, the rafts part.
    let upwelling = eddy.x * flow.swing.y - counter_eddy.x * flow.swing.x;

    let folds = turned_noise(point * 3.4, seed + 102u);
    let jag = noise_pair(point * 11.0, seed + 103u);
    let skin = turned_noise(point * 26.0 + 1.6 * jag + 1.4 * folds.yz, seed + 104u) * resolved(30.0, pixel);
    let grain = noise(point * 85.0, seed + 105u) * resolved(85.0, pixel);
    let torn = point + 0.02 * folds.yz + 0.02 * jag + 0.002 * skin.yz;
    let raft = cell_at(torn * RAFTS, seed + 106u);
    let shard = cell_at(turned(torn) * SHARDS, seed + 107u);

    // How far inside the crust the point is. Below 0 it is open lava.
    let liquid = 1.0 - flow.crust;
    let parting = 0.09 * liquid * liquid / (0.05 + flow.crust) * max(0.35 + 1.2 * upwelling + 0.35 * folds.x, 0.03);
    let from_seam = border_distance(raft) / RAFTS - parting - 0.003;
    let from_shore = 0.6 * shore - 0.016 - parting * 0.3;
    let age = min(from_seam, from_shore);
    // Near its edge a raft breaks into shards, and each lets go at its own time.
    let fissure = border_distance(shard) / SHARDS;
    let fraying = saturate(1.0 - age / (0.06 + 2.5 * parting));
    let gap = fissure - 0.02 * fraying * fraying * saturate(parting * 25.0);
    let inside = min(age + 0.004 * skin.x, gap + 0.004 * (1.0 - fraying));

    // New crust is red, and darkens in bands that follow the seam it grew from.
    let bands = noise(vec2f(age * 60.0 + 1.5 * folds.x, jag.x * 0.8), seed + 108u) * resolved(60.0, pixel);
    let young = 1.0 / (1.0 + max(age, 0.0) / (0.022 + 0.5 * parting));
    let leak = fraying * 0.4 + 0.24 * saturate(0.4 + folds.x + upwelling);
    let blur = 0.004 + 0.6 * pixel;
    let crust = 0.44 * young * (1.0 + 0.28 * (skin.x + bands.x) + 0.15 * grain.x) + leak * 0.004 / (blur + fissure);
    let open = 0.7 + 0.3 * saturate(-inside / 0.03) + 0.1 * folds.x + 0.09 * skin.x + 0.03 * grain.x;
    let cover = saturate(0.5 + inside / (0.005 + 1.2 * pixel)) * saturate(flow.crust * 8.0);

    let ropes = toward_border(raft) * bands.y * 0.1 * saturate(fissure * 60.0);
    let lean = 0.07 * folds.yz + 0.07 * skin.yz + 0.06 * grain.yz + ropes + 0.08 * signed_pair(scramble(shard.own.hash));
    return Melt(mix(open, crust, cover), lean * cover, 1.0 + 0.25 * skin.x + 0.5 * (unit_number(raft.own.hash) - 0.5) * saturate(age * 20.0));
}
