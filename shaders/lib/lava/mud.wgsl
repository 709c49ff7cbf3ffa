// Still, drying mud: fine silt with tide marks, grit, the pits of raindrops, and hairlines. Lengths are in cell widths.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/pattern
#import lib/lava/rock

// Round things strewn on a lattice: how much of the pixel one covers, and the way to its middle over its radius.
fn strewn(place: vec2f, frequency: f32, largest: f32, pixel: f32, salt: u32) -> vec3f {
    let cell = cells(place, frequency, salt);
    let radius = largest * cube(square(unit_number(cell.own.hash)));
    let blur = frequency * pixel;
    let cover = disc_coverage(sqrt(cell.own.distance_squared), radius, blur);
    return cover * vec3f(1.0, cell.own.offset / (radius + 0.02));
}

// `variety` is two draws of its plate's.
fn mud(place: vec2f, variety: vec2f, to_middle: vec2f, pixel: f32) -> Rock {
    const HAIRLINES = 2.7;
    const HALF_WIDTH = 0.0035;
    // In stops: by plate, by the swell, the lumps and the grain, in the tide marks, and on grit.
    const BY_PLATE = 0.1;
    const MOTTLING = vec3f(0.16, 0.09, 0.15);
    const SALT = 0.16;
    const ON_GRIT = -0.7;
    const OCHER = vec3f(0.05, 0.0, -0.1);
    // Of the swell, the lumps and the grain.
    const SLOPES = vec3f(0.03, 0.036, 0.055);
    // Of its bowl: the usual, and how many stops that differs by plate.
    const CURVATURE = vec2f(1.5, 0.45);
    let curvature = CURVATURE.x * exp2(CURVATURE.y * variety.y);
    let patches = blotches(aslant(place), 1.9, 410u);
    let swell = rough(place, 1.3, pixel, 411u);
    let lumps = rough(place, 11.0, pixel, 414u);
    let grain = rough(place, 70.0, pixel, 417u);
    let point = place + 0.06 * blotches(place, 3.7, 420u) + 0.0011 * lumps.yz;
    let hairline = HALF_WIDTH * saturate(0.2 + 1.1 * patches.x + 0.1 * lumps.x);
    let tide_marks = square(square(2.0 * fract(2.6 * swell.x + 0.25 * lumps.x) - 1.0)) * resolved(9.0, pixel);
    let pits = strewn(point, 13.0, 0.26 * saturate(0.6 + patches.y), pixel, 430u);
    let grit = strewn(place, 37.0, 0.3 * saturate(0.6 - patches.y), pixel, 431u);

    var rock: Rock;
    rock.veins = line_coverage(border_distance(cells(point, HAIRLINES, 421u)) / HAIRLINES, hairline, pixel);
    let stops = BY_PLATE * variety.x + dot(MOTTLING, vec3f(swell.x, lumps.x, grain.x)) + SALT * tide_marks;
    rock.tint = exp2(stops + ON_GRIT * grit.x + OCHER * (patches.y + 0.5 * variety.y));
    rock.height = 0.2 + 0.15 * lumps.x - 0.3 * pits.x;
    rock.lean = 0.3 * pits.yz - 0.7 * grit.yz - mat3x2f(swell.yz, lumps.yz, grain.yz) * SLOPES;
    rock.chip_lean = to_middle * (curvature * inverseSqrt(1.0 + dot(to_middle, to_middle)));
    rock.strength = 0.5 + 0.3 * lumps.x + 0.2 * patches.x;
    return rock;
}
