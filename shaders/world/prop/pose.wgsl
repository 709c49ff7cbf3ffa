// Where a prop's nodes are in the world.

#import lib/table
#import prop/hull

// A cell width in the world.
@binding(auto) var<uniform> prop_scale: f32;
// For each node, two halves: how far it has risen along its normal, in this frame and in the next.
@binding(auto) var lifts: texture_2d<u32>;

fn posed_node(node: u32, is_next: bool) -> vec3f {
    let words = table_item(nodes, node);
    let both = unpack2x16float(table_word(lifts, node));
    return prop_scale * (bitcast<vec3f>(words.xyz) + unpack4x8snorm(words.w).xyz * select(both.x, both.y, is_next));
}
