// What geometry leaves of a view. A texel holds two samples side by side, since a CPU loads wide texels fastest.

struct Visible {
    // As `identity.wgsl` packs it.
    identity: u32,
    // The bits of its `nearness_at`.
    nearness: u32,
}

// The texel that holds a sample.
fn visible_pair(view: texture_2d<u32>, sample: vec2u) -> vec4u {
    return textureLoad(view, vec2u(sample.x / 2u, sample.y), 0);
}

fn visible_at(view: texture_2d<u32>, sample: vec2u) -> Visible {
    let pair = visible_pair(view, sample);
    let words = select(pair.xy, pair.zw, (sample.x & 1u) != 0u);
    return Visible(words.x, words.y);
}
