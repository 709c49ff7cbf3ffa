// Tiles of 8×8 pixels, each with a list of the segments that can win there.
// A tile is eight blocks of 4×2 pixels.

const BLOCK = vec2u(4u, 2u);

@group(0) @binding(1) var tiles: texture_2d<u32>;
@group(0) @binding(2) var lists: texture_2d<u32>;

struct Block {
    // The top left pixel, within the view.
    corner: vec2u,
    // Its part of `lists`. Loops read the first entry even if there is none, since Mesa's software
    // drivers would run the body once more anyway; a segment that cannot win does no harm.
    first: u32,
    end: u32,
}

fn load_block(tile_index: u32, block_index: u32) -> Block {
    let tile = textureLoad(tiles, table_texel(tile_index), 0);
    let corner = vec2u(tile.x & 0xffffu, tile.x >> 16u) + vec2u(block_index & 1u, block_index >> 1u) * BLOCK;
    let first = tile.y + block_index * tile.w;
    return Block(corner, first, first + tile.z);
}

// Where the first of a listed segment's two texels is, in its table.
fn listed_texel(entry: u32) -> vec2u {
    return table_texel(2u * textureLoad(lists, table_texel(entry), 0).x);
}
