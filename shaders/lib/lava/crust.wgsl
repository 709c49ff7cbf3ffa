// Where crust lies on the lava. It is whole in slack water, and parts along the seams between rivers. Where it is
// stirred it breaks into rafts, which shrink and sink. Lengths are in cell widths.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/current
#import lib/lava/look

const RAFTS = vec2f(4.4, 5.6);
// The stir at which crust starts to break.
const BREAKING = 0.27;

struct Crust {
    // The distance to the border of its raft, sunk or not, and that raft's downhill direction.
    fissure: f32,
    tilt: vec2f,
    // How far it has drawn back from the seam.
    parting: f32,
    // How far inside its edge the point is; below 0 on open lava.
    inside: f32,
    // The share of the pixel that it covers.
    cover: f32,
}

// The point, moved so that the rafts' edges look torn.
fn torn_point(now: Current) -> vec2f {
    const BY_SWELL = 0.025;
    const BY_JAG = 0.022;
    const BY_GRAIN = 0.005;
    const BY_GRIT = 0.0015;
    return now.course.point + BY_SWELL * now.swell.yz + BY_JAG * now.jag + BY_GRAIN * now.grain + BY_GRIT * now.grit;
}

// How far a raft's edge has drawn back. Each has a rate of its own, and a few outlast the rest.
fn raft_erosion(raft: Cell, stir: f32) -> f32 {
    const RATES = vec2f(0.035, 0.4);
    // With less crust than this, even the last rafts melt back, by up to `LAST_MELT`.
    const VANISHING_CRUST = 0.2;
    const LAST_MELT = 0.15;
    let rate = mix(RATES.x, RATES.y, square(unit_number(raft.own.hash)));
    return rate * (stir - BREAKING) * saturate(stir) + LAST_MELT * falling(look.crust, VANISHING_CRUST);
}

fn seam_parting(now: Current, stir: f32) -> f32 {
    const AT_REST = -0.0025;
    const BY_STIR = 0.016;
    // By the swell, the jag, the grain and the grit.
    const RAGGEDNESS = vec4f(0.016, 0.004, 0.0024, 0.0012);
    // Where all else is crust, the seams take the strain.
    const UNDER_FULL_CRUST = 0.011;
    const THICK_CRUST = 0.5;
    let ragged = dot(RAGGEDNESS, vec4f(now.swell.x, now.jag.x, now.grain.x, now.grit.x));
    return AT_REST + BY_STIR * stir + ragged + UNDER_FULL_CRUST * falling(1.0 - look.crust, THICK_CRUST);
}

// The share of open lava, over many rafts.
fn mean_opening(stir: f32) -> f32 {
    const IN_SEAMS = 0.02;
    const ALL_SUNK = 1.15;
    return mix(IN_SEAMS, 1.0, smoothstep(BREAKING, ALL_SUNK, stir));
}

fn crust_at(now: Current, stir: f32, pixel: f32) -> Crust {
    const EDGE_SOFTNESS = 0.001;
    // Detail this fine stands for the rafts' edges, in choosing when to leave them out.
    const EDGES = 8.0;
    let raft = carried_cells(torn_point(now), RAFTS, 110u);
    let erosion = raft_erosion(raft, stir);
    var crust: Crust;
    crust.fissure = border_distance(raft) * (2.0 / (RAFTS.x + RAFTS.y));
    crust.tilt = signed_pair(raft.own.hash);
    crust.parting = seam_parting(now, stir);
    crust.inside = min(crust.fissure - erosion, now.course.seam - crust.parting);
    let in_fissure = line_coverage(crust.fissure, erosion, EDGE_SOFTNESS + pixel);
    let in_seam = line_coverage(now.course.seam, crust.parting, EDGE_SOFTNESS + pixel);
    crust.cover = 1.0 - mix(mean_opening(stir), saturate(max(in_fissure, in_seam)), resolved(EDGES, pixel));
    return crust;
}
