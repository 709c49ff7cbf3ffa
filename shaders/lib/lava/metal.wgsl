// Still steel tread plate: studded, brushed and scratched, with patches of scale. Lengths are in cell widths.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/pattern
#import lib/lava/rock

// One straight scratch through each seed of a lattice, thinning toward its ends.
fn scratches(place: vec2f, frequency: f32, pixel: f32, salt: u32) -> f32 {
    const HALF_WIDTH = 0.0022;
    let cell = cells(place, frequency, salt);
    let way = normalize(signed_pair(scramble(cell.own.hash)) + vec2f(0.6, 1e-4));
    let aside = abs(dot(cell.own.offset, vec2f(way.y, -way.x))) / frequency;
    let depth = unit_number(cell.own.hash) * rising(border_distance(cell), 0.25);
    return line_coverage(aside, HALF_WIDTH * depth, pixel);
}

// The raised lozenges of a tread plate, which lie crosswise to their neighbors.
struct Tread {
    // How much of the pixel is on a lozenge, and how near it is to one's foot, where dirt gathers.
    coverage: f32,
    foot: f32,
    lean: vec2f,
}

fn tread_at(place: vec2f, pixel: f32) -> Tread {
    // Each cell of a diagonal lattice has a lozenge in its middle, and another at its corners. Sizes are in its cells.
    const FREQUENCY = 3.4;
    const HALF_SIZE = vec2f(0.3, 0.08);
    const SLOPE = 0.46;
    const FOOT = 0.07;
    let diagonal = mat2x2f(1.0, 1.0, 1.0, -1.0);
    let point = diagonal * lattice(place, vec2f(FREQUENCY), vec2f()).point;
    let from_middle = fract(point) - 0.5;
    let is_middle = abs(from_middle.x) + abs(from_middle.y) < 0.5;
    let offset = select(point - round(point), from_middle, is_middle);
    let across = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), is_middle);
    let aside = dot(offset, across);
    let outside = abs(aside) - HALF_SIZE.y * (1.0 - square(dot(offset, across.yx) / HALF_SIZE.x));
    let detail = resolved(4.0 * FREQUENCY, pixel);
    let coverage = edge_coverage(-outside, sqrt(2.0) * FREQUENCY * pixel) * detail;
    let slope = SLOPE * coverage * square(falling(-outside, HALF_SIZE.y)) * sign(aside);
    return Tread(coverage, falling(outside, FOOT) * (detail - coverage), slope * (diagonal * across));
}

// Its `height` is above 0 where it is bare and below where it is scaled over, and its `veins` are scratches.
fn metal(place: vec2f, pixel: f32) -> Rock {
    const BRUSHING = vec2f(2.5, 130.0);
    const BRUSH_STOPS = 0.24;
    // On a lozenge, which wear has polished, and at its foot.
    const TREAD_STOPS = vec2f(0.55, -0.7);
    const SCALE = vec3f(0.85, 0.72, 0.62);
    const TEETH = 13.0;
    const BUCKLING = 0.085;
    let patches = rough(place, 1.1, pixel, 510u);
    let flecks = rough(place, 19.0, pixel, 513u);
    let tread = tread_at(place, pixel);
    let brushed = streaks(place, BRUSHING, vec2f(), 521u) * resolved(BRUSHING.y, pixel)
        + 0.6 * streaks(place, 0.3 * BRUSHING, vec2f(), 522u) * resolved(0.3 * BRUSHING.y, pixel);
    let scale = smoothstep(0.3, 0.6, 0.3 * flecks.x - 0.7 * patches.x + 0.25 * tread.foot) * (1.0 - tread.coverage);
    let stops = 0.2 * patches.x + 0.1 * flecks.x + dot(TREAD_STOPS, vec2f(tread.coverage, square(tread.foot)));

    var rock: Rock;
    rock.veins = saturate(scratches(place, 1.9, pixel, 530u) + 0.6 * scratches(place, 5.3, pixel, 531u));
    rock.height = 0.2 + 0.3 * tread.coverage - 0.3 * scale;
    rock.tint = mix(vec3f(exp2(BRUSH_STOPS * brushed.x)), SCALE, scale) * exp2(stops);
    rock.lean = tread.lean - BUCKLING * bumps(place, 0.33, vec2f(), 520u).yz - (0.005 + 0.03 * scale) * flecks.yz
        - vec2f(0.0, 0.009 * brushed.z);
    // It tears in teeth.
    let tooth = cells(aslant(place), TEETH, 540u);
    let draws = signed_triple(scramble(tooth.own.hash));
    rock.chip_lean = 0.15 * flecks.yz + 0.6 * draws.xy;
    rock.strength = saturate(0.45 + 0.25 * patches.x + 0.3 * draws.z + 0.5 * dot(draws.xy, tooth.own.offset));
    return rock;
}
