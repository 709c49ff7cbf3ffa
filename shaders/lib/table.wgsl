// A table is an array that is stored in a texture, row by row, with four words in each texel.

const TABLE_WIDTH: u32 = 2048u;

fn table_texel(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn table_item(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, table_texel(index), 0);
}

fn word_of(texel: vec4u, index: u32) -> u32 {
    let pair = select(texel.xy, texel.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn table_word(table: texture_2d<u32>, index: u32) -> u32 {
    return word_of(table_item(table, index / 4u), index);
}
