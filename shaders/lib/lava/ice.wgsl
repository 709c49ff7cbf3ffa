// Still lake ice: clear and dark, with white fracture planes and bubbles inside it, and drifts of frost on it. Lengths
// are in cell widths. `slant` is how far aside a point seems for each unit that it lies below the surface.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/pattern
#import lib/lava/rock

// The line of sight is bent as it enters. `toward_eye` is the part of that unit vector which lies along the surface.
fn slant_into_ice(toward_eye: vec2f) -> vec2f {
    const ICE_INDEX = 1.31;
    let aside = -toward_eye / ICE_INDEX;
    return aside * inverseSqrt(1.0 - dot(aside, aside));
}

// A plane that hangs from a line on the surface shows as a ribbon on one side of it. `aside` is the distance from the
// line, `width` the ribbon's, and `feathering` a noise that varies along it.
fn hanging_sheet(aside: f32, width: f32, feathering: f32, pixel: f32) -> f32 {
    const AT_FOOT = 0.16;
    const FEATHERED = 0.4;
    let reach = max(width * (1.0 + FEATHERED * feathering), 0.0);
    let veil = mix(AT_FOOT, 1.0, square(falling(aside, reach + 1e-5))) * (1.0 + FEATHERED * feathering);
    return veil * saturate((reach - aside) / (pixel + 0.15 * reach) + 0.5) * rising(reach, pixel);
}

// Old, healed cracks round the cells of a lattice. Each has its own depth, and many have none.
fn healed_cracks(point: vec2f, frequency: f32, slant: vec2f, pixel: f32, salt: u32) -> f32 {
    const DEEPEST = 0.24;
    const HALF_WIDTH = 0.0007;
    // Fine feathers, and the scallops of its lower edge.
    const FEATHERS = vec2f(46.0, 4.5);
    const SHEET = 0.6;
    let cell = cells(point, frequency, salt);
    let draws = signed_pair(scramble(cell.own.hash + cell.next.hash));
    let toward = toward_border(cell);
    let aside = 0.5 * (cell.next.distance_squared - cell.own.distance_squared)
        / (frequency * distance(cell.next.offset, cell.own.offset));
    let on_line = point + toward * aside;
    let scallops = blotches(on_line, FEATHERS.y, salt + 7u) * resolved(FEATHERS.y, pixel);
    let presence = saturate(0.7 + 1.2 * draws.x + 0.3 * scallops.y);
    let feathers = 0.4 * blotches(on_line, FEATHERS.x, salt + 1u).x * resolved(FEATHERS.x, pixel) + 1.2 * scallops.x;
    let width = DEEPEST * inverseSqrt(frequency) * (0.65 + 0.35 * draws.y) * dot(toward, slant);
    let sheet = SHEET * hanging_sheet(aside, width, feathers, pixel);
    return presence * max(sheet, line_coverage(aside, HALF_WIDTH, pixel));
}

// Flat bubbles, frozen at one depth.
fn bubbles(point: vec2f, frequency: f32, density: f32, pixel: f32, salt: u32) -> f32 {
    const LARGEST = 0.3;
    const CLEAR_MIDDLE = 0.5;
    let cell = cells(point, frequency, salt);
    let radius = LARGEST * square(square(unit_number(cell.own.hash))) * saturate(density);
    let from_middle = sqrt(cell.own.distance_squared);
    let cover = disc_coverage(from_middle, radius, frequency * pixel);
    return cover * (1.0 - CLEAR_MIDDLE * falling(from_middle, radius + 1e-5));
}

// Rosettes of feathery crystals, one in each cell of a lattice. They are larger where there is more `damp`.
fn frost_flowers(point: vec2f, frequency: f32, damp: f32, pixel: f32, salt: u32) -> f32 {
    const FEATHERS = 9.0;
    const LONGEST = 0.85;
    // In cells: a feather's half width for each unit of its length, that of its spine, and the gap between barbs.
    const VANE = 0.17;
    const SPINE = 0.004;
    const BARB_GAP = 0.06;
    let cell = cells(point, frequency, salt).own;
    let radius = sqrt(cell.distance_squared);
    let around = (atan2(cell.offset.y, cell.offset.x + 1e-9) / TURN + 0.5) * FEATHERS + unit_number(cell.hash) * radius;
    let own = draw_for(floor(around) % FEATHERS, cell.hash);
    let reach = LONGEST * saturate(damp * (1.6 + signed_pair(cell.hash).x)) * (0.45 + 0.55 * own) + 1e-5;
    let aside = abs(fract(around) - 0.5) * radius * (TURN / FEATHERS);
    let blur = frequency * pixel;
    let left = saturate(1.0 - radius / reach);
    let barbs = mix(0.5, abs(2.0 * fract((radius - aside) / BARB_GAP) - 1.0), resolved(1.0 / BARB_GAP, blur));
    let vane = edge_coverage(2.0 * VANE * reach * left * (0.25 + 1.2 * barbs) - aside, blur) * rising(left, 0.1);
    return vane * (0.06 + 0.5 * cube(barbs) + 0.35 * left * left + 0.6 * line_coverage(aside, SPINE, blur));
}

// The lean of the sheet's gentle swells. They are too slight to be packed with the rest.
fn ice_swell(place: vec2f, pixel: f32) -> vec2f {
    const FREQUENCIES = vec3f(0.33, 1.1, 4.3);
    const SLOPES = vec3f(0.035, 0.009, 0.003);
    var lean = vec2f();
    for (var size = 0u; size < 3u; size++) {
        let swell = bumps(place, FREQUENCIES[size], vec2f(), 352u + size);
        lean += swell.yz * (SLOPES[size] * resolved(FREQUENCIES[size], pixel));
    }
    return lean;
}

// Its `height` is its frost, and its `veins` are all that is white inside it.
fn ice(place: vec2f, slant: vec2f, pixel: f32) -> Rock {
    // The frequencies of three generations of cracks, and how white each is.
    const CRACKS = vec3f(0.36, 0.62, 3.4);
    const WHITENESS = vec3f(0.75, 0.4, 0.2);
    // The depths of the cloudiness and of two layers of bubbles.
    const DEPTHS = vec3f(0.35, 0.04, 0.13);
    const CLOUD_STOPS = vec3f(1.7, 1.5, 1.2);
    const CLOUDS = 0.33;
    const PATCHES = 1.6;
    // The frequencies of two noises that bend the cracks, and how far each does.
    const BENDS = vec2f(2.9, 19.0);
    const BEND_REACHES = vec2f(0.016, 0.003);
    // Each is for the upper layer of bubbles and the lower.
    const BUBBLES = vec2f(31.0, 13.0);
    const BUBBLE_WHITENESS = vec2f(0.36, 0.18);
    const BUBBLE_DENSITIES = vec2f(0.35, 0.3);
    const FLOWERS = vec2f(1.5, 4.4);
    const SWELLS = vec2f(1.1, 4.3);
    const DRIFTS = vec2f(0.24, 0.5);
    const WISPS = vec2f(2.4, 11.0);
    const CRYSTALS = 170.0;
    const CLUMPS = 15.0;
    const WISP_LEAN = 0.03;
    const FROST_FREE = 0.25;
    let cloud = rough(place + DEPTHS.x * slant, CLOUDS, pixel, 310u);
    let patches = blotches(aslant(place), PATCHES, 313u);
    let point = place + BEND_REACHES.x * blotches(place, BENDS.x, 314u)
        + BEND_REACHES.y * blotches(aslant(place), BENDS.y, 315u);
    let cracks = WHITENESS * vec3f(
        healed_cracks(point, CRACKS.x, slant, pixel, 320u),
        healed_cracks(point, CRACKS.y, slant, pixel, 322u),
        healed_cracks(point, CRACKS.z, slant, pixel, 324u) * saturate(0.1 + 1.5 * patches.y),
    );
    let frozen_in = dot(BUBBLE_WHITENESS, vec2f(
        bubbles(place + DEPTHS.y * slant, BUBBLES.x, BUBBLE_DENSITIES.x + patches.x, pixel, 330u),
        bubbles(place + DEPTHS.z * slant, BUBBLES.y, BUBBLE_DENSITIES.y + cloud.x, pixel, 331u),
    ));

    let drift = streaks(aslant(place), DRIFTS, 0.12 * patches, 340u);
    let wisps = streaks(aslant(place), WISPS, 1.2 * drift.yz, 341u) * resolved(WISPS.y, pixel);
    let crystals = rough(place, CLUMPS, pixel, 342u);
    let glitter = bumps(place, CRYSTALS, vec2f(), 345u) * resolved(CRYSTALS, pixel);
    let damp = 1.7 * (drift.x + 0.2 * patches.x - FROST_FREE);
    let flowers = max(
        frost_flowers(place + 0.14 * patches, FLOWERS.x, damp, pixel, 346u),
        0.7 * frost_flowers(aslant(place), FLOWERS.y, damp + 0.15 * wisps.x, pixel, 347u),
    );
    let rime = 0.22 * saturate(damp + 0.15 * wisps.x) * saturate(0.8 + 1.5 * glitter.x);
    let frost = 0.24 * (flowers + rime);
    let swell = bumps(place, SWELLS.x, vec2f(), 350u)
        + 0.25 * bumps(place, SWELLS.y, vec2f(), 351u) * resolved(SWELLS.y, pixel);

    var rock: Rock;
    rock.tint = exp2(CLOUD_STOPS * cloud.x);
    rock.veins = saturate(cracks.x + cracks.y + cracks.z + frozen_in);
    rock.height = frost;
    rock.lean = -frost * (0.1 * crystals.yz + 0.2 * glitter.yz);
    rock.chip_lean = 0.3 * crystals.yz + WISP_LEAN * wisps.yz;
    rock.strength = 0.5 + 0.4 * swell.x;
    return rock;
}
