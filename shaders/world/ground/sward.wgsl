// Blades of grass. A flat texture would smear across the picture, where real blades stand up in it. These stand in
// ranks across whichever axis of the world the eye looks down, and a ray is tested against the last few that it passes.

#import lib/curves
#import lib/hash

// A line of sight among ranks. Distances across them are in widths, and those along it in gaps.
struct Ranks {
    // Where it meets the ground.
    place: vec2f,
    // How far it goes across them, and comes down in heights, from one to the next.
    per_rank: vec2f,
}

// `size` is a width and a gap, in heights.
fn among_ranks(point: vec2f, direction: vec3f, height: f32, size: vec2f) -> Ranks {
    // Keeps a view from straight above from dividing by zero.
    const LEAST_ADVANCE = 1e-6;
    let is_along_z = abs(direction.z) > abs(direction.x);
    var way = select(direction.zyx, direction, is_along_z);
    way.z = select(way.z, LEAST_ADVANCE, abs(way.z) < LEAST_ADVANCE);
    let place = select(point.yx, point, is_along_z) / (height * size * vec2f(1.0, sign(way.z)));
    return Ranks(place, way.xy * vec2f(1.0 / size.x, -1.0) * (size.y / abs(way.z)));
}

// How far ranks have given way to the view from above, from 1 to 0.
fn standing_out(direction: vec3f) -> f32 {
    const STEEP = vec2f(0.35, 0.8);
    return smooth_fall(STEEP.x, STEEP.y, -direction.y);
}

// How much lighter and how much drier than the mean the ground looks at `point`. `scale` is the height of a blade.
fn sward_at(point: vec2f, direction: vec3f, pixel: f32, scale: f32) -> vec2f {
    const RANKS = 3;
    // In heights.
    const WIDTH = 0.34;
    const RANK_GAP = 1.25;
    const LEANING = 0.38;
    // In widths: how far a rank is slid along, and the waves by which its blades crowd together.
    const STAGGER = 37.0;
    const CLUMPS = vec4f(0.047, 0.113, 0.29, 0.41);
    const CROWDING = vec4f(0.9, 0.5, 0.14, 0.08);
    // Of the ground between blades, and of a blade's foot and its tip.
    const TONES = vec3f(-0.6, -0.45, 1.25);
    let ranks = among_ranks(point, direction, scale, vec2f(WIDTH, RANK_GAP));
    let place = ranks.place;
    let per_rank = ranks.per_rank;
    let sharpness = scale * WIDTH / pixel;
    var seen = vec2f(TONES.x, 0.0);
    for (var nearer = 0; nearer < RANKS; nearer++) {
        let rank = floor(place.y) - f32(nearer);
        let even = place.x - (place.y - rank) * per_rank.x + STAGGER * fract(0.618 * rank);
        let across = even + dot(CROWDING, waves(even * CLUMPS + 0.38 * rank));
        let keys = lattice_keys(vec2f(floor(across), rank), vec2f());
        let own = signed_triple(scramble(keys.x + keys.y));
        let height = 0.8 + 0.4 * own.y + 0.2 * (across - even);
        let up = (place.y - rank - 0.5 - 0.5 * own.x) * per_rank.y / height;
        let aside = abs(fract(across) - 0.5 - LEANING * own.z * (2.0 * up * up - 0.6));
        let cover = saturate((0.3 * (1.0 - up * up) - aside) * sharpness + 0.5) * saturate(8.0 * min(up, 1.0 - up));
        seen = mix(seen, vec2f(mix(TONES.y, TONES.z, up) + 0.7 * own.z, own.x + up - 0.3), cover);
    }
    return seen * (smoothstep(0.4, 1.6, sharpness) * standing_out(direction));
}
