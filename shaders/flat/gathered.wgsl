// In the textures that pass between the lava's stages, each tile's pixels lie together in one row. A CPU then misses
// its cache once for a tile, not once for each of its rows.

// Such a texture's width is a multiple of this many pixels.
const GATHERED_WIDTH: u32 = 64u;

// In each run of eight tiles, a pixel's row trades places with its tile's number.
fn gathered(pixel: vec2u) -> vec2u {
    let trade = ((pixel.x >> 3u) ^ pixel.y) & 7u;
    return pixel ^ vec2u(trade << 3u, trade);
}
