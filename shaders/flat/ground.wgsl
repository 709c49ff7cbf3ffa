// Bakes the still rock of a view. One invocation is one pixel.

#import flat/gathered
#import flat/tiles
#import flat/view
#import lib/dispatch
#import lib/hash
#import lib/lava/intact
#import lib/lava/pattern
#import lib/lava/pixel_rock
#import lib/lava/rock
#import lib/table

// Two texels a segment: its start and direction; then the ids of the plates on its two sides, and their arrivals.
@binding(auto) var joints: texture_2d<u32>;
// A texel for each plate.
@binding(auto) var plate_middles: texture_2d<u32>;
@binding(auto) var ground: texture_storage_2d<rgba32uint, write>;

struct NumberedPlate {
    id: u32,
    plate: Plate,
    to_crack: vec2f,
}

// In cell widths. On a tile, it is to that of the nearest copy.
fn to_middle_of(plate: u32, world: vec2f) -> vec2f {
    let offset = (bitcast<vec2f>(table_item(plate_middles, plate).xy) - world) / domain.scale;
    return offset - select(vec2f(), round(offset / domain.period) * domain.period, TILES);
}

// The nearest segment, and the side of it that the point is on, name the plate.
fn plate_at(block: Block, world: vec2f) -> NumberedPlate {
    // Two segments tie beyond their shared end. This favors the one seen more squarely, which knows the side.
    const TIE_BREAK = 1e-3;
    var nearest = 1e30;
    var winner = 0u;
    var winner_side = 0.0;
    var to_winner = vec2f();
    var entry = block.first;
    loop {
        let texel = listed_texel(entry);
        let line = bitcast<vec4f>(table_item(joints, texel));
        let offset = world - line.xy;
        let length_squared = dot(line.zw, line.zw) + 1e-20;
        let side = (line.z * offset.y - line.w * offset.x) * inverseSqrt(length_squared);
        let closest = line.zw * saturate(dot(offset, line.zw) / length_squared);
        let distance = length(offset - closest) - TIE_BREAK * abs(side);
        if distance < nearest {
            nearest = distance;
            winner = texel;
            winner_side = side;
            to_winner = closest - offset;
        }
        entry++;
        if entry >= block.end { break; }
    }
    let sides = table_item(joints, winner + 1u);
    let plate = select(sides.yw, sides.xz, winner_side > 0.0);
    let number = plate.x / 2u - 1u;
    let hash = scramble(number * HASH_X + domain.seed);
    let found = Plate(hash, bitcast<f32>(plate.y), max(nearest, 0.0) / domain.scale, to_middle_of(number, world));
    return NumberedPlate(plate.x, found, to_winner / domain.scale);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_rock(@builtin(global_invocation_id) id: vec3u) {
    const PIXELS_IN_BLOCK = BLOCK_WIDTH * BLOCK_HEIGHT;
    let number = invocation_number(id);
    if number >= run.count * TILE * TILE { return; }
    let block = load_block(number / (TILE * TILE), number / PIXELS_IN_BLOCK % BLOCKS_IN_TILE);
    let pixel = block.corner + vec2u(number % BLOCK_WIDTH, number / BLOCK_WIDTH % BLOCK_HEIGHT);
    let world = world_from_pixel(vec2f(pixel) + 0.5);
    let found = plate_at(block, world);
    var rock = intact_at(world / domain.scale, found.plate, FLAT_SLANT, view.pixel.x / domain.scale, true);
    if IS_PIXEL_ART {
        rock = drawn_rock(rock, world / domain.scale, found.to_crack, view.pixel.x / domain.scale);
    }
    rock.plate = found.id;
    textureStore(ground, gathered(pixel), pack_rock(rock));
}
