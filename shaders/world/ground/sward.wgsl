// Blades of grass. A flat texture would smear across the picture, where real blades stand up in it. These stand in
// ranks across whichever axis of the world the eye looks down, and a ray is tested against the first few that it meets.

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
    const STEEP = vec2f(0.6, 0.95);
    return smooth_fall(STEEP.x, STEEP.y, -direction.y);
}

// Any regular stagger would show from afar as furrows.
fn stagger_of(rank: f32) -> f32 {
    return draw_for(rank, 0u);
}

struct Sward {
    // How much lighter, in stops, and how much drier it looks than the mean.
    tone: f32,
    dryness: f32,
    // How high the line of sight is where it meets the blades, and how much of the pixel they cover.
    risen: f32,
    cover: f32,
}

// From the ground to where a shadow is looked up, on the blade that is seen along `direction`.
fn up_blade(seen: Sward, direction: vec3f) -> vec3f {
    // Any higher, a thin shadow would break into specks.
    const SHARE = 0.55;
    const FLATTEST = 0.1;
    return direction * (SHARE * seen.risen / min(direction.y, -FLATTEST));
}

// One rank's blade, with `risen` in heights. `along` is in widths, and `up` is the line of sight's height there.
fn blade_in(rank: f32, along: f32, up: f32, sharpness: f32) -> Sward {
    // In widths: the waves by which blades lean together and stand taller, and how far they do. Any more lean
    // would fold a rank over itself.
    const CLUMPS = vec4f(0.013, 0.037, 0.041, 0.017);
    const FANNING = vec2f(2.6, 1.0);
    const HEIGHTS = vec2f(0.11, 0.1);
    const MEAN_HEIGHT = 0.66;
    const OWN_LEAN = 0.3;
    const HALF_WIDTH = 0.27;
    // At the ground, for each height above it, by the blade's own draw, and across its fold.
    const TONES = vec4f(-1.5, 3.6, 0.85, 0.4);
    let stagger = stagger_of(rank);
    let clumps = waves(along * CLUMPS + stagger * vec4f(7.0, 19.0, 43.0, 3.0));
    let across = along + stagger - dot(FANNING, clumps.xy) * up * (0.4 + 1.6 * up);
    let keys = lattice_keys(vec2f(floor(across), rank), vec2f());
    let own = signed_triple(scramble(keys.x + keys.y));
    let share = up / ((MEAN_HEIGHT + dot(HEIGHTS, clumps.zw)) * (0.75 + 0.25 * own.y));
    let aside = fract(across) - 0.5 - OWN_LEAN * own.z * (2.0 * share * share - 0.7);
    let half_width = HALF_WIDTH * saturate(1.0 - share * share);
    let cover = line_coverage(abs(aside), half_width, 1.0 / sharpness) * f32(up > 0.0);
    let tone = dot(TONES, vec4f(1.0, min(up, 0.7), own.x, clamp(aside * sharpness * own.z, -1.0, 1.0)));
    return Sward(tone, 2.0 * cube(own.z) + share - 0.5, up, cover);
}

// The grass in front of `point`, which is `risen` above the ground. `scale` is the height of the tallest blades, and
// `most_ranks` is how many are tried.
fn sward_before(point: vec2f, risen: f32, direction: vec3f, pixel: f32, scale: f32, most_ranks: i32) -> Sward {
    // In heights.
    const WIDTH = 0.135;
    // Between ranks, if there were one. The more there are, the closer they stand.
    const GAP = 1.5;
    // The line of sight is taken up from this height, over which few blades stand.
    const TOP = 0.8;
    // The tone of what shows between blades: for each rank that shades it, and for each height above the ground.
    const BETWEEN = vec2f(-0.12, 0.25);
    // Blades fade in between these widths, in pixels.
    const FINEST = vec2f(0.15, 0.7);
    // They fade out as the eye sees this far down between ranks, which would then show as stripes.
    const APART = vec2f(0.35, 0.9);
    let ranks = among_ranks(point, direction, scale, vec2f(WIDTH, GAP * inverseSqrt(f32(most_ranks))));
    let descent = max(ranks.per_rank.y, 1e-3);
    let lowest = risen / scale;
    let sharpness = scale * WIDTH / pixel;
    let first = ceil(ranks.place.y - (TOP - lowest) / descent);
    var sum = vec3f();
    var clear = 1.0;
    let presence = smoothstep(FINEST.x, FINEST.y, sharpness) * standing_out(direction)
        * smooth_fall(APART.x, APART.y, descent);
    let to_try = select(0, most_ranks, presence > 0.0);
    for (var tried = 0; tried < to_try && first + f32(tried) < ranks.place.y; tried++) {
        let rank = first + f32(tried);
        let before = ranks.place.y - rank;
        let up = lowest + before * descent;
        let blade = blade_in(rank, ranks.place.x - before * ranks.per_rank.x, up, sharpness);
        sum += vec3f(blade.tone, blade.dryness, up) * (blade.cover * clear);
        clear *= 1.0 - blade.cover;
    }
    // At a graze the ranks run out above the ground, and what is beyond them is lighter.
    let below = max(TOP - f32(most_ranks + 1) * descent, 0.0) * 0.8;
    let between = dot(BETWEEN, vec2f(1.0, below)) * f32(most_ranks);
    let seen = (sum + clear * vec3f(between, 0.0, below) * f32(risen == 0.0)) * presence;
    return Sward(seen.x, seen.y, seen.z * scale, (1.0 - clear) * presence);
}
