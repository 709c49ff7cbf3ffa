// The cracks' fields from above, in a texture that the lava's surface filters. One invocation is one block.

#import flat/strokes
#import flat/tiles
#import lib/dispatch

// A cell width, in the units of the strokes.
@binding(auto) var<uniform> cell_width: f32;
// Depth and radius in cell widths, temperature and heat, in the order of `crack_from_above`.
@binding(auto) var fields: texture_storage_2d<rgba16float, write>;

// Each column is the greatest so far of one field, for a row of pixels. As warmth carries the nearest crack's
// temperature without a jump, a like field carries its radius.
fn deepened(best: mat4x4f, stroke: Stroke, first: vec2f) -> mat4x4f {
    let near = approach(stroke, first);
    var of_radius = stroke;
    of_radius.temperature = stroke.radius / cell_width;
    let falling_off = sampling.warmth_slope * near.depth;
    return mat4x4f(
        greater(near.depth, best[0]),
        greater(approach(of_radius, first).temperature + falling_off, best[1]),
        greater(near.temperature + falling_off, best[2]),
        greater(near.heat, best[3]),
    );
}

fn store_row(first: vec2u, best: mat4x4f) {
    let falling_off = sampling.warmth_slope * best[0];
    let pixels = transpose(mat4x4f(best[0] / cell_width, best[1] - falling_off, best[2] - falling_off, best[3]));
    textureStore(fields, first, pixels[0]);
    textureStore(fields, first + vec2u(1u, 0u), pixels[1]);
    textureStore(fields, first + vec2u(2u, 0u), pixels[2]);
    textureStore(fields, first + vec2u(3u, 0u), pixels[3]);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_ground_fields(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    if number >= run.count * BLOCKS_IN_TILE { return; }
    let block = load_block(number / BLOCKS_IN_TILE, number % BLOCKS_IN_TILE);
    let center = vec2f(block.corner) + 0.5;
    let coldest = vec4f(sampling.min_depth * sampling.warmth_slope);
    var top = mat4x4f(vec4f(sampling.min_depth), coldest, coldest, vec4f());
    var bottom = top;
    var entry = block.first;
    loop {
        let stroke = load_stroke(entry);
        top = deepened(top, stroke, center);
        bottom = deepened(bottom, stroke, center + vec2f(0.0, 1.0));
        entry++;
        if entry >= block.end { break; }
    }
    store_row(block.corner, top);
    store_row(block.corner + vec2u(0u, 1u), bottom);
}
