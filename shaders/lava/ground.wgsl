// Bakes the still basalt: plates, chiseled facets, flaking layers, grain, pores and fine cold cracks.
// One invocation is one pixel and one workgroup is one tile. Lengths are in cell widths.

struct Terrain {
    // The rock's mean color, in linear light.
    albedo: vec3f,
    // A cell width, in world units.
    scale: f32,
    seed: u32,
    relief: f32,
}

@group(0) @binding(10) var<uniform> terrain: Terrain;
// Two texels a segment: its start and direction; then its two plates, and their arrivals.
@group(0) @binding(11) var joints: texture_2d<u32>;
@group(0) @binding(12) var ground: texture_storage_2d<rgba32uint, write>;

struct Plate {
    hash: u32,
    arrival: f32,
    // To the nearest crack.
    distance: f32,
}

// The nearest segment, and the side of it that the point is on, name the plate.
fn plate_at(block: Block, world: vec2f) -> Plate {
    var nearest = 1e30;
    var winner = vec2u();
    var winner_side = 0.0;
    var entry = block.first;
    loop {
        let texel = listed_texel(entry);
        let line = bitcast<vec4f>(textureLoad(joints, texel, 0));
        let offset = world - line.xy;
        let length_squared = dot(line.zw, line.zw) + 1e-20;
        let side = (line.z * offset.y - line.w * offset.x) * inverseSqrt(length_squared);
        // Two segments tie beyond their shared end. The one seen more squarely knows the side.
        let distance = length(offset - line.zw * saturate(dot(offset, line.zw) / length_squared)) - 1e-3 * abs(side);
        if distance < nearest {
            nearest = distance;
            winner = texel;
            winner_side = side;
        }
        entry++;
        if entry >= block.end { break; }
    }
    let sides = textureLoad(joints, winner + vec2u(1u, 0u), 0);
    let plate = select(sides.yw, sides.xz, winner_side > 0.0);
    return Plate(scramble(plate.x * HASH_X + terrain.seed), bitcast<f32>(plate.y), max(nearest, 0.0) / terrain.scale);
}

fn domain() -> Domain {
    return Domain(view.extent / terrain.scale, terrain.seed);
}

// A layer of the surface.
struct Relief {
    lean: vec2f,
    // Above 0 on ridges, below it in hollows.
    height: f32,
}

// Flat faces at random angles, as left by fracture.
fn facets(cell: Cell, frequency: f32, pixel: f32) -> Relief {
    let blend = 0.5 * saturate(1.0 - border_distance(cell) / (frequency * pixel * 0.7 + 0.015));
    let own = scramble(cell.own.hash);
    let next = scramble(cell.next.hash);
    let lean = mix(signed_pair(own), signed_pair(next), blend);
    let height = mix(dot(signed_pair(own), cell.own.offset), dot(signed_pair(next), cell.next.offset), blend);
    return Relief(lean * resolved(frequency, pixel), height * resolved(frequency, pixel));
}

// Octaves of noise that all have the same slope: the value in x, its gradient in yz.
fn rough(point: vec2f, frequency: f32, pixel: f32, salt: u32) -> vec3f {
    let coarse = bumps(domain(), point, frequency, vec2f(), salt) * resolved(frequency, pixel);
    let middle = bumps(domain(), point, frequency * 2.3, vec2f(), salt + 1u) * resolved(frequency * 2.3, pixel);
    let fine = bumps(domain(), point, frequency * 5.1, vec2f(), salt + 2u) * resolved(frequency * 5.1, pixel);
    return vec3f(coarse.x + middle.x / 2.3 + fine.x / 5.1, coarse.yz + middle.yz + fine.yz);
}

// Ledges along the contours of a noise, where thin layers have flaked away.
fn ledges(land: vec3f, frequency: f32, pixel: f32) -> Relief {
    const LAYERS = 2.4;
    let along = fract(land.x * LAYERS) - 0.5;
    let slope = length(land.yz) + 0.05;
    let distance = along / (slope * LAYERS * frequency);
    let riser = line_coverage(abs(distance), 0.005, max(pixel, 0.004));
    // Dark under the ledge, and worn pale on top of it.
    let height = clamp(distance / max(pixel, 0.004), -1.0, 1.0) * saturate(1.0 - 2.0 * abs(along)) * saturate(1.0 - abs(distance) / 0.05);
    return Relief(-land.yz / slope * riser, height);
}

// Gas bubbles, in patches.
fn pores(point: vec2f, density: f32, pixel: f32) -> Relief {
    const FREQUENCY = 30.0;
    let cell = cells(domain(), point, FREQUENCY, 40u);
    let size = unit_number(cell.own.hash);
    let radius = 0.4 * size * size * saturate(density);
    let inside = saturate((radius - sqrt(cell.own.distance_squared)) / (FREQUENCY * pixel) + 0.5) * saturate(radius / (FREQUENCY * pixel));
    let pit = inside * resolved(FREQUENCY, pixel);
    return Relief(cell.own.offset / (radius + 0.02) * pit, -pit);
}

fn basalt(place: vec2f, plate: Plate, pixel: f32) -> Rock {
    let wander = rough(place, 3.0, pixel, 10u);
    let crinkle = blotches(domain(), aslant(place), 17.0, 20u) + 0.45 * blotches(domain(), place, 43.0, 21u);
    let point = place + 0.06 * blotches(domain(), place, 4.3, 22u) + 0.011 * crinkle;
    let patches = blotches(domain(), aslant(place), 1.3, 23u) + 0.5 * blotches(domain(), place, 3.7, 24u);

    let blocks = cells(domain(), point, 3.6, 30u);
    let chips = cells(domain(), aslant(point), 10.0, 31u);
    let large = facets(blocks, 3.6, pixel);
    let small = facets(chips, 10.0, pixel);
    let tiny = facets(cells(domain(), point, 27.0, 32u), 27.0, pixel);
    let land = rough(point, 1.1, pixel, 50u) + vec3f(0.07 * small.height, 0.0, 0.0);
    let layers = ledges(land, 1.1, pixel);
    let holes = pores(point, 0.45 + patches.y, pixel);
    let grain = rough(place, 34.0, pixel, 60u);
    let grit = bumps(domain(), place, 390.0, vec2f(), 63u) * resolved(390.0, pixel);

    let vein_width = 0.003 * saturate(0.6 + patches.x + 0.5 * crinkle.x);
    let veins = saturate(line_coverage(border_distance(blocks) / 3.6, vein_width, pixel)
        + line_coverage(border_distance(chips) / 10.0, 0.55 * vein_width * saturate(patches.x + wander.x), pixel));

    let ruggedness = saturate(0.6 + 0.5 * patches.x);
    let lean = 0.24 * large.lean + ruggedness * (0.22 * small.lean + 0.15 * tiny.lean) + 0.8 * layers.lean + 0.9 * holes.lean
        - 0.05 * (land.yz + wander.yz) - 0.06 * (grain.yz + grit.yz);
    let height = 0.3 * large.height + 0.4 * small.height + 0.3 * tiny.height + 0.3 * layers.height + 0.7 * holes.height + 0.12 * grain.x;

    // Plates differ in tone, and between bluish and rusty. Ash settles in the lowlands.
    let variety = signed_pair(scramble(plate.hash));
    let rust = 0.5 * variety.y + 0.6 * patches.y + 0.4 * wander.x;
    let ash = smoothstep(0.1, 0.7, -land.x - 0.5 * height + 0.25 * grain.x);
    let tone = exp2(0.3 * variety.x + 0.25 * wander.x + 0.55 * height + 0.25 * (grain.x + grit.x) + 0.5 * ash);
    let albedo = terrain.albedo * tone * (1.0 + rust * vec3f(0.14, 0.0, -0.14)) * (1.0 - 0.8 * veins);

    // Whole chips hold or give way together, so a crack's lips stay angular however wide it opens.
    let block_hold = mix(0.25, 1.0, unit_number(blocks.own.hash)) * saturate(border_distance(blocks) * 4.0);
    let chip_hold = unit_number(chips.own.hash) * saturate(border_distance(chips) * 4.0);
    let strength = 0.5 * block_hold + 0.4 * chip_hold * resolved(10.0, pixel) + 0.05 * (1.0 + crinkle.y);
    let chip_lean = 0.8 * small.lean + 0.45 * tiny.lean + 0.4 * large.lean;

    let openness = saturate(0.85 + 0.45 * terrain.relief * height) * (1.0 - 0.6 * veins);
    return Rock(saturate(albedo), openness, lean * terrain.relief, strength, chip_lean, height * terrain.relief, plate.distance, veins, plate.arrival, signed_pair(plate.hash));
}

@compute @workgroup_size(8, 8)
fn bake(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    const ROW_OF_WORKGROUPS = 32768u;
    let within = local.xy / BLOCK;
    let block = load_block(min(group.y * ROW_OF_WORKGROUPS + group.x, view.all_tiles - 1u), within.y * 2u + within.x);
    let pixel = block.corner + local.xy % BLOCK;
    let world = world_from_pixel(vec2f(pixel) + 0.5);
    textureStore(ground, pixel, pack_rock(basalt(world / terrain.scale, plate_at(block, world), view.pixel.x / terrain.scale)));
}
