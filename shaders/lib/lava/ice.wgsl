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

// Its `height` is its frost, and its `veins` are all that is white inside it.
fn ice(place: vec2f, slant: vec2f, pixel: f32) -> Rock {
    // The frequencies of three generations of cracks, and how white each is.
    const CRACKS = vec3f(0.36, 0.62, 3.4);
    const WHITENESS = vec3f(1.0, 0.62, 0.24);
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
    // Of drifts, wisps, crystals and glitter.
    const FROST_SHARES = vec4f(0.52, 0.07, 0.12, 0.24);
    const SWELLS = vec2f(1.1, 4.3);
    const DRIFTS = vec2f(0.24, 0.5);
    const WISPS = vec2f(2.4, 11.0);
    const CRYSTALS = 170.0;
    const CLUMPS = 15.0;
    const FROST_FREE = 0.29;
    const UNDULATION = vec2f(0.012, 0.03);
    // The whole sheet is warped, so it mirrors the sky in broad bands.
    const WARPING = 0.075;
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
    let drifted = saturate(dot(FROST_SHARES, vec4f(drift.x, wisps.x, crystals.x, glitter.x)) - FROST_FREE);
    let frost = saturate(2.2 * drifted) * 0.55 * saturate(8.0 * drifted);
    let swell = bumps(place, SWELLS.x, vec2f(), 350u)
        + 0.25 * bumps(place, SWELLS.y, vec2f(), 351u) * resolved(SWELLS.y, pixel);

    var rock: Rock;
    rock.tint = exp2(CLOUD_STOPS * cloud.x);
    rock.veins = saturate(cracks.x + cracks.y + cracks.z + frozen_in);
    rock.height = frost;
    rock.lean = -(UNDULATION.x * swell.yz + WARPING * drift.yz) * (1.0 - frost)
        - frost * (0.1 * crystals.yz + 0.2 * glitter.yz);
    rock.chip_lean = 0.3 * crystals.yz + UNDULATION.y * wisps.yz;
    rock.strength = 0.5 + 0.4 * swell.x;
    return rock;
}
