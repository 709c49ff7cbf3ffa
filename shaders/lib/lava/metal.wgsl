// Still, forged steel: hammered, brushed and scratched, with patches of scale. Lengths are in cell widths.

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

// Its `height` is above 0 where it is bare and below where it is scaled over, and its `veins` are scratches.
fn metal(place: vec2f, pixel: f32) -> Rock {
    const DENTS = 7.5;
    const DENT_SLOPE = 0.3;
    const WORN_RIDGE = 0.05;
    const BRUSHING = vec2f(2.5, 130.0);
    const BRUSH_STOPS = 0.13;
    const SCALE = vec3f(0.6, 0.54, 0.5);
    const BUCKLING = 0.035;
    let patches = rough(place, 1.1, pixel, 510u);
    let flecks = rough(place, 19.0, pixel, 513u);
    let dent = cells(place + 0.02 * patches.yz, DENTS, 520u);
    let struck = rising(border_distance(dent), WORN_RIDGE) * resolved(DENTS, pixel) * saturate(0.75 + patches.x);
    let brushed = streaks(place, BRUSHING, vec2f(), 521u) * resolved(BRUSHING.y, pixel)
        + 0.6 * streaks(place, 0.3 * BRUSHING, vec2f(), 522u) * resolved(0.3 * BRUSHING.y, pixel);
    let scale = smoothstep(0.2, 0.9, 0.2 * flecks.x - patches.x + 0.25 * struck);

    var rock: Rock;
    rock.veins = saturate(scratches(place, 1.9, pixel, 530u) + 0.6 * scratches(place, 5.3, pixel, 531u));
    rock.height = 0.3 - 0.6 * scale;
    rock.tint = mix(vec3f(exp2(BRUSH_STOPS * brushed.x)), SCALE, scale) * exp2(0.2 * patches.x + 0.1 * flecks.x);
    rock.lean = DENT_SLOPE * struck * dent.own.offset - BUCKLING * patches.yz - (0.006 + 0.035 * scale) * flecks.yz
        - vec2f(0.0, 0.005 * brushed.z);
    rock.chip_lean = 0.15 * flecks.yz;
    rock.strength = 0.5 + 0.3 * patches.x;
    return rock;
}
