// Where the lava runs. Lengths are in cell widths.
//
// The cracks are joined into rivers, and every place belongs to one. Each river has coordinates of its own, along it
// and across it, and its skin is a pattern that slides down them. So the skin truly travels, yet nothing cross-fades
// or stretches without end. The skin parts along a seam where two rivers meet, and between a river's swift middle and
// its slow banks.
//
// The ground is a grid of squares. Each lists four rival rivers, with their values at its corners.

#import lib/curves
#import lib/lava/pattern
#import lib/table

const RIVALS: u32 = 4u;
// A rival's distance is stored up to this much more than the nearest one's.
const FARTHEST_RIVAL: f32 = 1.3;
const HIGHEST_RANK: f32 = 15.0;
// A river of the highest rank counts as this much nearer: before the melt, so that it runs unbroken past the mouths of
// lesser ones; and after it, so that it swallows them.
const NARROWEST_FLOOD: f32 = 0.2;
const WIDEST_FLOOD: f32 = 1.1;
// Distances along a river are stored over this range, which starts so far upstream of its head.
const ALONG_RANGE: f32 = 32.0;
const UPSTREAM: f32 = 8.0;
// Rivers take different lanes of the pattern.
const LANES: u32 = 8u;
const LANE_WIDTH: f32 = 16.0;

struct Flow {
    // The grid's top left corner, the squares in a cell width, and the squares along each side.
    corner: vec2f,
    per_square: vec2f,
    squares: vec2f,
    // How far the pattern has slid, how much farther it slides by the next frame, and the length at which it repeats.
    travel: f32,
    step: f32,
    repeat: f32,
    // How far the melt has gone, from 0 to 1.
    flood: f32,
}

@binding(auto) var<uniform> flow: Flow;
// For each square, a texel of its rivals' distances, and then two for each rival: its coordinates, and its traits.
@binding(auto) var courses: texture_2d<u32>;

// The river at one place.
struct Course {
    // Where the bit of skin that is here now lies in the pattern: along the river, and across it.
    point: vec2f,
    // The distances downstream from the river's head, and to one side of its middle.
    along: f32,
    aside: f32,
    // The unit vector downstream.
    heading: vec2f,
    // From 0 for a backwater to 1 for a trunk.
    vigor: f32,
    // 1 at a source, and 0 clear of it.
    vent: f32,
    // About the distance to the next river, or to the edge of its own bank.
    seam: f32,
    // How much the pattern is drawn out along it, which is also its relative speed.
    pace: f32,
    // How far the skin moves by the next frame.
    motion: vec2f,
}

// From 0 to 1. Each is spelled by the lowest bits of a word's four bytes.
fn ranks_of(words: vec4u) -> vec4f {
    return vec4f(vec4i(((words & vec4u(0x01010101u)) * 0x10204080u) >> vec4u(28u))) * (1.0 / HIGHEST_RANK);
}

fn bytes_of(words: vec4u) -> mat4x4f {
    return mat4x4f(unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z), unpack4x8unorm(words.w));
}

fn halves_of(words: vec4u) -> mat4x2f {
    return mat4x2f(
        unpack2x16unorm(words.x),
        unpack2x16unorm(words.y),
        unpack2x16unorm(words.z),
        unpack2x16unorm(words.w),
    );
}

// The rival that a place belongs to.
struct Claim {
    slot: u32,
    rank: f32,
    // How much nearer it is than the next.
    lead: f32,
}

fn strongest_claim(words: vec4u, weights: vec4f) -> Claim {
    let ranks = ranks_of(words);
    let distances = weights * bytes_of(words & vec4u(0xfefefefeu)) * FARTHEST_RIVAL;
    let far = distances - ranks * mix(NARROWEST_FLOOD, WIDEST_FLOOD, flow.flood);
    let is_later = far.zw < far.xy;
    let winners = select(far.xy, far.zw, is_later);
    let losers = select(far.zw, far.xy, is_later);
    let slots = select(vec2u(0u, 1u), vec2u(2u, 3u), is_later);
    let winning_ranks = select(ranks.xy, ranks.zw, is_later);
    let is_second = winners.y < winners.x;
    let best = select(winners.xy, winners.yx, is_second);
    let lead = min(best.y, min(losers.x, losers.y)) - best.x;
    return Claim(select(slots.x, slots.y, is_second), select(winning_ranks.x, winning_ranks.y, is_second), lead);
}

// The step that moves a place by one along its river and not at all across it, given how both change with x and y.
fn downstream(by_x: vec2f, by_y: vec2f) -> vec2f {
    const MOST_CROWDED = 0.2;
    return vec2f(by_y.y, -by_x.y) / max(by_x.x * by_y.y - by_y.x * by_x.y, MOST_CROWDED);
}

// A place in the grid.
struct InGrid {
    // Its square's first texel, and where it is in that square.
    texel: u32,
    share: vec2f,
}

fn in_grid(place: vec2f) -> InGrid {
    var at = (place - flow.corner) * flow.per_square;
    if TILES {
        at -= flow.squares * floor(at / flow.squares);
    }
    let square = clamp(floor(at), vec2f(), flow.squares - 1.0);
    return InGrid(u32(i32(square.y * flow.squares.x + square.x)) * (1u + 2u * RIVALS), saturate(at - square));
}

// How far the point is beyond the river's swift middle; below 0 within it.
fn onto_bank(aside: f32, vigor: f32, vent: f32) -> f32 {
    // For a backwater, and for a trunk.
    const HALF_WIDTHS = vec2f(0.2, 0.46);
    const AT_VENT = 0.6;
    return abs(aside) - mix(HALF_WIDTHS.x, HALF_WIDTHS.y, vigor) - AT_VENT * vent;
}

// `bank` is as `onto_bank` gives it.
fn pace_of(rank: f32, bank: f32) -> f32 {
    // On a bank, and in the middle of a river of the highest rank.
    const PACES = vec2f(0.6, 1.7);
    return mix(PACES.x, PACES.y, select(rank, 0.0, bank > 0.0));
}

fn course_at(place: vec2f) -> Course {
    const RANGES = vec2f(ALONG_RANGE, f32(LANES) * LANE_WIDTH);
    // Seams are made ragged by looking the river up a little way off, and stepping back in its coordinates.
    const RAGS = 7.0;
    const RAGGEDNESS = 0.035;
    let detour = RAGGEDNESS * blotches(aslant(place), RAGS, 99u);
    let spot = in_grid(place + detour);
    let share = spot.share;
    let rest = 1.0 - share;
    let weights = vec4f(rest.x, share.x, rest.x, share.x) * vec4f(rest.yy, share.yy);
    let claim = strongest_claim(table_item(courses, spot.texel), weights);
    let corners = halves_of(table_item(courses, spot.texel + 2u * claim.slot + 1u));
    let traits = bytes_of(table_item(courses, spot.texel + 2u * claim.slot + 2u)) * weights;
    let by_x = corners * vec4f(-rest.y, rest.y, -share.y, share.y) * RANGES * flow.per_square.x;
    let by_y = corners * vec4f(-rest.x, -share.x, rest.x, share.x) * RANGES * flow.per_square.y;

    var course: Course;
    course.heading = 2.0 * traits.xy - 1.0;
    course.vigor = traits.z;
    course.vent = traits.w;
    let step_back = vec2f(dot(course.heading, detour), dot(sideways(course.heading), detour));
    let coordinates = corners * weights * RANGES - step_back;
    course.along = coordinates.x - UPSTREAM;
    course.aside = (fract(coordinates.y * (1.0 / LANE_WIDTH)) - 0.5) * LANE_WIDTH;
    let bank = onto_bank(course.aside + step_back.y, course.vigor, course.vent);
    course.seam = min(0.5 * claim.lead, abs(bank));
    course.pace = pace_of(claim.rank, bank);
    course.point = vec2f(coordinates.x / course.pace - flow.travel, coordinates.y);
    course.motion = downstream(by_x, by_y) * (course.pace * flow.step);
    return course;
}

// The lattice of a noise that the skin carries. Its frequency along the river is rounded so that it repeats.
fn carried_lattice(point: vec2f, frequency: vec2f, warp: vec2f) -> Lattice {
    let repeat = max(round(frequency.x * flow.repeat), 1.0);
    return Lattice(point * vec2f(repeat / flow.repeat, frequency.y) + warp, vec2f(repeat, 0.0));
}
