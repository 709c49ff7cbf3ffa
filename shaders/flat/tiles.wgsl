// A view is cut into tiles, each with a list of the segments that can win there. A tile is eight blocks.
// One dispatch draws a run of tiles that need the same work.

#import lib/table

// In pixels.
const TILE: u32 = 8u;
const BLOCK_WIDTH: u32 = 4u;
const BLOCK_HEIGHT: u32 = 2u;
const BLOCKS_IN_TILE: u32 = 8u;

struct TileRun {
    first: u32,
    count: u32,
}

@binding(auto) var<uniform> run: TileRun;
// For each tile: its corner, x in the low half; where its list starts; its length; and 0, or in a crowded tile the
// distance from one block's own list to the next.
@binding(auto) var tiles: texture_2d<u32>;
@binding(auto) var lists: texture_2d<u32>;

struct Block {
    // The top left pixel, within the view.
    corner: vec2u,
    // Its part of `lists`. Loops read the first entry even if there is none, since Mesa's software drivers would run
    // the body once more anyway; a segment that cannot win does no harm.
    first: u32,
    end: u32,
}

// `tile` counts from the start of the run.
fn load_block(tile: u32, block: u32) -> Block {
    let words = table_item(tiles, run.first + min(tile, run.count - 1u));
    let within = vec2u(block & 1u, block >> 1u) * vec2u(BLOCK_WIDTH, BLOCK_HEIGHT);
    let first = words.y + block * words.w;
    return Block(vec2u(words.x & 0xffffu, words.x >> 16u) + within, first, first + words.z);
}

// Tables of segments have two texels for each. This is the index of a listed segment's first.
fn listed_texel(entry: u32) -> u32 {
    return 2u * table_word(lists, entry);
}
