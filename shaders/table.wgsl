// Arrays are textures, read in rows.

const TABLE_WIDTH = 2048u;

fn table_texel(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}
