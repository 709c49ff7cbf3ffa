// Still basalt: chiseled facets, flaking layers, grain, pores and fine cold cracks. Lengths are in cell widths, and
// `pixel` is a pixel's width. The last argument of each noise is a salt, which only has to differ from the others.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/pattern
#import lib/lava/rock

// Frequencies. Rock breaks into blocks, those into chips, and those into flakes.
const BLOCKS = 3.6;
const CHIPS = 10.0;
const FLAKES = 27.0;
const LAND = 1.1;

// A layer of the surface.
struct Relief {
    lean: vec2f,
    // Above 0 on ridges, below it in hollows.
    height: f32,
}

// All the layers at one point. A vec3 is a noise and its gradient; a vec2 is two unrelated noises.
struct Strata {
    patches: vec2f,
    crinkle: vec2f,
    land: vec3f,
    wander: vec3f,
    grain: vec3f,
    grit: vec3f,
    block: Cell,
    chip: Cell,
    blocks: Relief,
    chips: Relief,
    flakes: Relief,
    ledges: Relief,
    pores: Relief,
}

// Flat faces at random angles, as left by fracture.
fn facets(cell: Cell, frequency: f32, pixel: f32) -> Relief {
    const EDGE_WEAR = 0.015;
    const EDGE_PIXELS = 0.7;
    let blend = 0.5 * falling(border_distance(cell), frequency * pixel * EDGE_PIXELS + EDGE_WEAR);
    let own = signed_pair(scramble(cell.own.hash));
    let next = signed_pair(scramble(cell.next.hash));
    let height = mix(dot(own, cell.own.offset), dot(next, cell.next.offset), blend);
    return Relief(mix(own, next, blend) * resolved(frequency, pixel), height * resolved(frequency, pixel));
}

// Ledges along the contours of the land, where thin layers have flaked away: dark below, and worn pale on top.
fn ledges_along(land: vec3f, pixel: f32) -> Relief {
    const LAYERS = 2.4;
    const LEAST_SLOPE = 0.05;
    const RISER_HALF_WIDTH = 0.005;
    const SHARPEST = 0.004;
    const WEAR_REACH = 0.05;
    let along = fract(land.x * LAYERS) - 0.5;
    let slope = length(land.yz) + LEAST_SLOPE;
    let distance = along / (slope * LAYERS * LAND);
    let blur = max(pixel, SHARPEST);
    let riser = line_coverage(abs(distance), RISER_HALF_WIDTH, blur);
    let wear = falling(abs(along), 0.5) * falling(abs(distance), WEAR_REACH);
    return Relief(-land.yz / slope * riser, clamp(distance / blur, -1.0, 1.0) * wear);
}

// Gas bubbles.
fn pores_at(point: vec2f, density: f32, pixel: f32) -> Relief {
    const FREQUENCY = 30.0;
    // Radii, in cells of their lattice.
    const LARGEST = 0.4;
    const FLATTEST = 0.02;
    let cell = cells(point, FREQUENCY, 40u);
    let radius = LARGEST * square(unit_number(cell.own.hash)) * saturate(density);
    let blur = FREQUENCY * pixel;
    let inside = disc_coverage(sqrt(cell.own.distance_squared), radius, blur);
    let pit = inside * resolved(FREQUENCY, pixel);
    return Relief(cell.own.offset / (radius + FLATTEST) * pit, -pit);
}

fn strata_at(place: vec2f, pixel: f32, has_grain: bool) -> Strata {
    const PATCHES = vec2f(1.3, 3.7);
    const CRINKLES = vec2f(17.0, 43.0);
    const FINE_CRINKLE = 0.45;
    const WANDER = 3.0;
    const GRAIN = 34.0;
    const GRIT = 330.0;
    const BENDS = 4.3;
    // How far the fractures are bent and crinkled, and how far a chip shifts a ledge.
    const BEND_REACH = 0.06;
    const CRINKLE_REACH = 0.011;
    const LEDGE_SHIFT = 0.07;
    const POROSITY = 0.45;

    var strata: Strata;
    strata.patches = blotches(aslant(place), PATCHES.x, 23u) + 0.5 * blotches(place, PATCHES.y, 24u);
    strata.crinkle = blotches(aslant(place), CRINKLES.x, 20u) + FINE_CRINKLE * blotches(place, CRINKLES.y, 21u);

    let point = place + BEND_REACH * blotches(place, BENDS, 22u) + CRINKLE_REACH * strata.crinkle;
    strata.block = cells(point, BLOCKS, 30u);
    strata.chip = cells(aslant(point), CHIPS, 31u);
    strata.blocks = facets(strata.block, BLOCKS, pixel);
    strata.chips = facets(strata.chip, CHIPS, pixel);
    strata.wander.x = 0.6 * strata.patches.x;
    if has_grain {
        strata.wander = rough(place, WANDER, pixel, 10u);
        strata.land = rough(point, LAND, pixel, 50u) + vec3f(LEDGE_SHIFT * strata.chips.height, 0.0, 0.0);
        strata.ledges = ledges_along(strata.land, pixel);
        strata.grain = rough(place, GRAIN, pixel, 60u);
        strata.grit = bumps(place, GRIT, vec2f(), 63u) * resolved(GRIT, pixel);
        strata.flakes = facets(cells(point, FLAKES, 32u), FLAKES, pixel);
        strata.pores = pores_at(point, POROSITY + strata.patches.y, pixel);
    }
    return strata;
}

// Fine cracks round the blocks, and in places round the chips.
fn basalt_veins(strata: Strata, pixel: f32) -> f32 {
    const HALF_WIDTH = 0.003;
    const PREVALENCE = 0.6;
    const ROUND_CHIPS = 0.55;
    let block_vein = HALF_WIDTH * saturate(PREVALENCE + strata.patches.x + 0.5 * strata.crinkle.x);
    let chip_vein = ROUND_CHIPS * block_vein * saturate(strata.patches.x + strata.wander.x);
    return saturate(line_coverage(border_distance(strata.block) / BLOCKS, block_vein, pixel)
        + line_coverage(border_distance(strata.chip) / CHIPS, chip_vein, pixel));
}

fn basalt_lean(strata: Strata) -> vec2f {
    // Of blocks, chips and flakes.
    const FACETS = vec3f(0.24, 0.22, 0.15);
    const RUGGEDNESS = 0.6;
    const LEDGES = 0.8;
    const PORES = 0.9;
    const SWELL = 0.05;
    const GRAIN = 0.085;
    let rugged = saturate(RUGGEDNESS + 0.5 * strata.patches.x);
    let broken = mat3x2f(strata.blocks.lean, rugged * strata.chips.lean, rugged * strata.flakes.lean) * FACETS;
    let uphill = SWELL * (strata.land.yz + strata.wander.yz) + GRAIN * (strata.grain.yz + strata.grit.yz);
    return broken + LEDGES * strata.ledges.lean + PORES * strata.pores.lean - uphill;
}

fn basalt_height(strata: Strata) -> f32 {
    const FACETS = vec3f(0.3, 0.4, 0.3);
    const LEDGES = 0.3;
    const PORES = 0.7;
    const GRAIN = 0.12;
    let broken = dot(FACETS, vec3f(strata.blocks.height, strata.chips.height, strata.flakes.height));
    return broken + LEDGES * strata.ledges.height + PORES * strata.pores.height + GRAIN * strata.grain.x;
}

// Plates differ in tone, ridges are worn pale, and ash settles in the lowlands. In stops.
fn basalt_tone(strata: Strata, plate_tone: f32, height: f32) -> f32 {
    const BY_PLATE = 0.3;
    const MOTTLING = 0.25;
    const BY_HEIGHT = 0.55;
    const ASH = 0.5;
    const ASH_DEPTHS = vec2f(0.1, 0.7);
    let ash = smoothstep(ASH_DEPTHS.x, ASH_DEPTHS.y, -strata.land.x - 0.5 * height + MOTTLING * strata.grain.x);
    let mottle = strata.wander.x + strata.grain.x + strata.grit.x;
    return BY_PLATE * plate_tone + MOTTLING * mottle + BY_HEIGHT * height + ASH * ash;
}

// From bluish to rusty.
fn basalt_hue(strata: Strata, plate_rust: f32) -> vec3f {
    const RUST = vec3f(0.14, 0.0, -0.14);
    // By plate, by patch and in mottles.
    const SHARES = vec3f(0.5, 0.6, 0.4);
    return 1.0 + RUST * dot(SHARES, vec3f(plate_rust, strata.patches.y, strata.wander.x));
}

// Whole chips hold or give way together, so a crack's lips stay angular however wide it opens.
fn basalt_strength(strata: Strata, pixel: f32) -> f32 {
    const WEAKEST_BLOCK = 0.25;
    const WEAK_BORDER = 0.25;
    // Of blocks, of chips and of the crinkle.
    const SHARES = vec3f(0.5, 0.4, 0.05);
    let block = mix(WEAKEST_BLOCK, 1.0, unit_number(strata.block.own.hash))
        * rising(border_distance(strata.block), WEAK_BORDER);
    let chip = unit_number(strata.chip.own.hash) * rising(border_distance(strata.chip), WEAK_BORDER);
    return dot(SHARES, vec3f(block, chip * resolved(CHIPS, pixel), 1.0 + strata.crinkle.y));
}

// `variety` is two draws of its plate's. Without `has_grain`, all but blocks and chips is left to the caller.
fn basalt(place: vec2f, variety: vec2f, pixel: f32, has_grain: bool) -> Rock {
    // Of blocks, chips and flakes, at a crack's lip.
    const LIP_FACETS = vec3f(0.4, 0.8, 0.45);
    let strata = strata_at(place, pixel, has_grain);
    var rock: Rock;
    rock.veins = basalt_veins(strata, pixel);
    rock.height = basalt_height(strata);
    rock.tint = basalt_hue(strata, variety.y) * exp2(basalt_tone(strata, variety.x, rock.height));
    rock.lean = basalt_lean(strata);
    rock.chip_lean = mat3x2f(strata.blocks.lean, strata.chips.lean, strata.flakes.lean) * LIP_FACETS;
    rock.strength = basalt_strength(strata, pixel);
    return rock;
}
