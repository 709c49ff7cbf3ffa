// Tussocks of tall grass and weeds, which stand in ranks as the blades of `sward.wgsl` do.

#import lib/curves
#import lib/hash
#import world/ground/sward

struct Tussock {
    // How much of the pixel it covers, and how much light it gets there, from 0 to 1.
    cover: f32,
    light: f32,
    // Its own draw, from -1 to 1.
    kind: f32,
    // 1 at the tips of a few of its blades.
    flower: f32,
}

// `crowding` is the share of their places that they fill.
fn tussock_at(point: vec2f, direction: vec3f, pixel: f32, height: f32, crowding: f32) -> Tussock {
    const RANKS = 4;
    // A width and a gap, in heights.
    const SIZE = vec2f(2.3, 1.2);
    const BLADES = 17.0;
    let ranks = among_ranks(point, direction, height, SIZE);
    let sharpness = height / pixel;
    let detail = smoothstep(3.0, 9.0, sharpness);
    var seen = vec4f();
    for (var nearer = 0; nearer < RANKS; nearer++) {
        let rank = floor(ranks.place.y) - f32(nearer);
        let across = ranks.place.x - (ranks.place.y - rank) * ranks.per_rank.x + stagger_of(rank);
        let keys = lattice_keys(vec2f(floor(across), rank), vec2f());
        let hash = scramble(keys.x + keys.y);
        let own = signed_triple(hash);
        let size = (0.7 + 0.3 * own.y) * sqrt(saturate(2.0 * (crowding - unit_number(hash)))) + 1e-4;
        let up = (ranks.place.y - rank - 0.5 - 0.5 * own.x) * ranks.per_rank.y / size;
        let aside = (2.0 * fract(across) - 1.0 - own.x * (1.0 - size)) / size;
        let fanned = BLADES * (aside + 0.35 * own.z * up * up) / (1.0 + 1.5 * abs(up));
        let blade = signed_pair(scramble(hash + bitcast<u32>(i32(floor(fanned))) * HASH_Z)) * detail;
        let inside = 0.85 + 0.22 * blade.x - 0.8 * detail * abs(fract(fanned) - 0.5) - length(vec2f(aside, up));
        let cover = edge_coverage(min(inside, up + 0.1 * blade.y), 1.0 / (sharpness * size)) * rising(size, 0.1);
        let light = saturate(0.1 + 0.9 * up + 0.25 * abs(aside) + 0.25 * blade.y);
        seen = mix(seen, vec4f(1.0, light, own.z, f32(blade.y > 0.4 && inside < 0.14 && up > 0.3)), cover);
    }
    let own = seen.yzw / max(seen.x, 1e-4);
    return Tussock(seen.x * smoothstep(0.8, 2.5, sharpness) * standing_out(direction), own.x, own.y, own.z);
}

// `low` is the color of the grass round it, and `mean` the meadow's. In `lie`, x is how dry the place is and y how
// flowery, about 0; and the sign of z picks the flowers' color.
fn with_tussock(low: vec3f, mean: vec3f, tussock: Tussock, lie: vec3f) -> vec3f {
    // Factors on the mean: green, and bleached.
    const TUSSOCKS = mat2x3f(0.36, 0.55, 0.42, 2.0, 1.4, 2.1);
    const FLOWERS = mat2x3f(0.75, 0.55, 0.03, 0.7, 0.68, 0.62);
    let bleached = smoothstep(-0.5, 0.9, 0.6 * tussock.kind + lie.x) * sqrt(tussock.light);
    let tall = mean * mix(TUSSOCKS[0], TUSSOCKS[1], bleached) * mix(0.22, 1.6, tussock.light);
    let flowering = tussock.flower * tussock.cover * smoothstep(0.2, 0.5, lie.y);
    return mix(mix(low, tall, tussock.cover), mix(FLOWERS[0], FLOWERS[1], f32(lie.z > 0.0)), flowering);
}
