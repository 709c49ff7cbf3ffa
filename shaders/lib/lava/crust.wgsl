// Where crust lies on the lava: in rafts that drift apart on bright seams, and fray into shards toward open lava.
// Lengths are in cell widths. `shore` is the distance to the nearest rock.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/current
#import lib/lava/look
#import lib/lava/pattern

const RAFTS = 0.9;
const SHARDS = 3.9;

struct Crust {
    shard: Cell,
    // The distances to the nearest border between rafts, and between shards.
    seam: f32,
    fissure: f32,
    // How strongly lava rises here, and how far that has pushed the rafts from their seam.
    welling: f32,
    parting: f32,
    // 0 deep in a raft, and 1 where it has broken up.
    fraying: f32,
    // How far inside the crust's edge the point is; below 0 on open lava.
    inside: f32,
}

// The point, moved so that the crust's edges look torn.
fn torn_point(now: Current) -> vec2f {
    const BY_FOLDS = 0.025;
    const BY_JAG = 0.014;
    const BY_SKIN = 0.0015;
    return now.point + BY_FOLDS * now.folds.yz + BY_JAG * now.jag + BY_SKIN * now.skin.yz;
}

fn welling_in(now: Current) -> f32 {
    const USUAL = 0.7;
    const LEAST = 0.06;
    const BY_CURRENT = 1.6;
    const BY_FOLDS = 0.15;
    return max(USUAL + BY_CURRENT * now.upwelling + BY_FOLDS * now.folds.x, LEAST);
}

fn parting_by(welling: f32) -> f32 {
    const GAP = 0.22;
    const LEAST_CRUST = 0.15;
    return GAP * (1.0 - look.crust) * welling / (LEAST_CRUST + look.crust);
}

// How deep in the crust a point is. Crust grows from the seams and the shores inward.
fn crust_age(crust: Crust, shore: f32) -> f32 {
    const FROM_SHORE = 0.7;
    const OPEN_SHORE = 0.1;
    // With less crust than this, all of it is young.
    const SCANT_CRUST = 0.25;
    return min(crust.seam - crust.parting, FROM_SHORE * shore - OPEN_SHORE) - 0.5 * falling(look.crust, SCANT_CRUST);
}

// How far a shard's edge has drawn back. Shards shrink as they drift out, each at a rate of its own.
fn shard_erosion(crust: Crust, age: f32) -> f32 {
    const WHEN_FRAYED = 0.009;
    const OVERLAP_WHEN_WHOLE = 0.002;
    const RATES = vec2f(0.12, 1.22);
    let adrift = max(-age, 0.0) * mix(RATES.x, RATES.y, unit_number(crust.shard.own.hash));
    return WHEN_FRAYED * square(crust.fraying) + adrift - OVERLAP_WHEN_WHOLE * (1.0 - crust.fraying);
}

fn depth_in_crust(crust: Crust, now: Current, age: f32, shore: f32) -> f32 {
    const NARROWEST_SEAM = 0.005;
    const CLEAR_OF_SHARDS = 0.25;
    const FROM_SHORE = 0.6;
    const OPEN_SHORE = 0.02;
    // How far the skin and the grain roughen the edge.
    const ROUGHNESS = vec2f(0.004, 0.0015);
    // With less crust than this, the last shards melt back by up to `LAST_MELT`.
    const VANISHING_CRUST = 0.125;
    const LAST_MELT = 0.1;
    let in_shard = crust.fissure - shard_erosion(crust, age);
    let in_raft = crust.seam - NARROWEST_SEAM - CLEAR_OF_SHARDS * crust.parting;
    let edge = min(min(in_shard, in_raft), FROM_SHORE * shore - OPEN_SHORE);
    return edge + dot(ROUGHNESS, vec2f(now.skin.x, now.grain.x)) - LAST_MELT * falling(look.crust, VANISHING_CRUST);
}

fn crust_at(now: Current, shore: f32) -> Crust {
    // The width of a raft's frayed border: the least, and for each unit of parting.
    const FRAYED_BORDER = vec2f(0.06, 1.3);
    let torn = torn_point(now);
    var crust: Crust;
    crust.shard = cells(aslant(torn), SHARDS, 111u);
    crust.seam = border_distance(cells(torn, RAFTS, 110u)) * (1.0 / RAFTS);
    crust.fissure = border_distance(crust.shard) * (1.0 / SHARDS);
    crust.welling = welling_in(now);
    crust.parting = parting_by(crust.welling);
    let age = crust_age(crust, shore);
    crust.fraying = falling(age, FRAYED_BORDER.x + FRAYED_BORDER.y * crust.parting);
    crust.inside = depth_in_crust(crust, now, age, shore);
    return crust;
}
