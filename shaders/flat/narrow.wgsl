// Narrows a list that the CPU made for a box of many tiles to the strokes that can win in one tile. One invocation is
// one tile. `src/render/flat/bounds.rs` explains the bounds; here a vec4 holds a value for each corner of the tile.

#import flat/strokes
#import flat/tiles
#import flat/view
#import lib/dispatch
#import lib/table

// Longer lists are left as they are.
const LONGEST_NARROWED: u32 = 32u;
const NEVER_WINS = -1e30;
// In pixels. Beside a stroke its bounds are equal, and if rounding crossed them it would lose to itself.
const SLACK = 1.0 / 64.0;

struct Narrowing {
    // Where the tiles' own lists start, after those of the boxes. It is a multiple of 4.
    first_slot: u32,
    // No stroke matters where it is less deep than this.
    min_depth: f32,
}

@binding(auto) var<uniform> narrowing: Narrowing;
@binding(auto) var narrowed_tiles: texture_storage_2d<rgba32uint, write>;
// It starts as a copy of `lists`.
@binding(auto) var narrowed_lists: texture_storage_2d<rgba32uint, write>;

// The columns are heat, depth and warmth.
struct Bounds {
    low: mat3x4f,
    high: mat3x4f,
}

// Heat is raised to 1 / falloff, which keeps its order and makes it linear in the distance.
fn field_values(temperature: f32, radius: f32, distance: vec4f) -> mat3x4f {
    let depth = radius - distance;
    let heat = pow(max(temperature, TINY), 1.0 / sampling.falloff) * depth / max(radius, TINY);
    let is_hot = temperature > 0.0 && radius > 0.0;
    return mat3x4f(select(vec4f(NEVER_WINS), heat, is_hot), depth, temperature + sampling.warmth_slope * depth);
}

fn bounds_in_tile(stroke: Stroke, corner: vec2f) -> Bounds {
    let first = world_from_pixel(corner) - stroke.start;
    let size = f32(TILE) * view.pixel;
    let x = first.x + size.x * vec4f(0.0, 1.0, 0.0, 1.0);
    let y = first.y + size.y * vec4f(0.0, 0.0, 1.0, 1.0);
    let per_length = stroke.along / (dot(stroke.along, stroke.along) + TINY);
    let shares = saturate(x * per_length.x + y * per_length.y);
    let dx = x - shares * stroke.along.x;
    let dy = y - shares * stroke.along.y;

    let middle = first + 0.5 * size;
    let closest = stroke.along * saturate(dot(middle, per_length));
    let away = (middle - closest) / (distance(middle, closest) + TINY);
    let farthest = sqrt(dx * dx + dy * dy);
    let nearest = min((x - closest.x) * away.x + (y - closest.y) * away.y, farthest) - SLACK * view.pixel.x;

    let pairs = vec4f(min(shares.xy, shares.zw), max(shares.xy, shares.zw));
    let ends = vec2f(min(pairs.x, pairs.y), max(pairs.z, pairs.w));
    let temperature = stroke.temperature.x + stroke.temperature.y * ends;
    let radius = stroke.radius.x + stroke.radius.y * ends;
    return Bounds(
        field_values(min(temperature.x, temperature.y), min(radius.x, radius.y), farthest),
        field_values(max(temperature.x, temperature.y), max(radius.x, radius.y), nearest),
    );
}

fn stronger(a: vec4f, b: vec4f) -> vec4f {
    return select(a, b, dot(b - a, vec4f(1.0)) > 0.0);
}

// For each field, the low bounds of the stroke that is strongest across the tile.
fn champions_in(block: Block) -> mat3x4f {
    var best = mat3x4f(vec4f(NEVER_WINS), vec4f(NEVER_WINS), vec4f(NEVER_WINS));
    for (var entry = block.first; entry < block.end; entry++) {
        let low = bounds_in_tile(load_stroke(entry), vec2f(block.corner)).low;
        best = mat3x4f(stronger(best[0], low[0]), stronger(best[1], low[1]), stronger(best[2], low[2]));
    }
    return best;
}

fn can_win(high: vec4f, champion: vec4f, least: f32) -> bool {
    return any(high >= champion) && any(high >= vec4f(least));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_narrowed_lists(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    if number >= run.count { return; }
    var tile = table_item(tiles, number);
    if tile.z > 1u && tile.z <= LONGEST_NARROWED && tile.w == 0u {
        let block = load_block(number, 0u);
        let champions = champions_in(block);
        tile.y = narrowing.first_slot + number * LONGEST_NARROWED;
        tile.z = 0u;
        var texel = vec4u();
        for (var entry = block.first; entry < block.end; entry++) {
            let high = bounds_in_tile(load_stroke(entry), vec2f(block.corner)).high;
            // Written either way and kept by the count, so that even an empty list has a first entry to read.
            texel = select(texel, vec4u(table_word(lists, entry)), vec4u(0u, 1u, 2u, 3u) == vec4u(tile.z % 4u));
            textureStore(narrowed_lists, table_texel((tile.y + tile.z) / 4u), texel);
            tile.z += u32(can_win(high[0], champions[0], 0.0)
                || can_win(high[1], champions[1], narrowing.min_depth)
                || can_win(high[2], champions[2], narrowing.min_depth * sampling.warmth_slope));
        }
    }
    textureStore(narrowed_tiles, table_texel(number), tile);
}
