// The two pictures that need nothing but heat. One invocation is one block.

#import flat/strokes
#import flat/tiles
#import flat/view
#import lib/dispatch
#import lib/ramp
#import post/backdrop
#import post/planes

fn store_row(map: u32, first: vec2u, row: vec4u) {
    store_word(map, first, row.x);
    store_word(map, first + vec2u(1u, 0u), row.y);
    store_word(map, first + vec2u(2u, 0u), row.z);
    store_word(map, first + vec2u(3u, 0u), row.w);
}

// For each pixel of a row, the mean over its samples of how far the heat is along a span.
fn mean_along(span: Span, heat: mat4x4f, weights: vec4f) -> vec4f {
    return mat4x4f(
        saturate((heat[0] - span.start) * span.per_heat),
        saturate((heat[1] - span.start) * span.per_heat),
        saturate((heat[2] - span.start) * span.per_heat),
        saturate((heat[3] - span.start) * span.per_heat),
    ) * weights;
}

// Red, green and blue above the ramp's cold color, and how much of the backdrop is covered.
fn mean_color(heat: mat4x4f, weights: vec4f) -> mat4x4f {
    var color = mat4x4f(vec4f(), vec4f(), vec4f(), mean_along(ramp.spans[0], heat, weights));
    for (var index = 0u; index < RAMP_SPANS; index++) {
        let span = ramp.spans[index];
        let share = mean_along(span, heat, weights);
        color += mat4x4f(share * span.change.r, share * span.change.g, share * span.change.b, vec4f());
    }
    return color;
}

fn laid_over(mean: vec4f, pixel: vec2u) -> u32 {
    let layer = vec4f(mean.rgb + ramp.cold * mean.a, mean.a);
    return pack4x8unorm(over_backdrop(layer, picture_uv(vec2f(pixel) + 0.5)));
}

fn packed_colors(channels: mat4x4f, first: vec2u) -> vec4u {
    if HAS_BACKDROP {
        let pixels = transpose(channels);
        return vec4u(
            laid_over(pixels[0], first),
            laid_over(pixels[1], first + vec2u(1u, 0u)),
            laid_over(pixels[2], first + vec2u(2u, 0u)),
            laid_over(pixels[3], first + vec2u(3u, 0u)),
        );
    }
    return quantized(channels[0] + ramp.cold.r, 255.0)
        | (quantized(channels[1] + ramp.cold.g, 255.0) << vec4u(8u))
        | (quantized(channels[2] + ramp.cold.b, 255.0) << vec4u(16u));
}

// Each sample's color from the ramp, averaged.
@compute @workgroup_size(WORKGROUP_SIZE)
fn write_classic_color(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    if number >= run.count * BLOCKS_IN_TILE { return; }
    let block = load_block(number / BLOCKS_IN_TILE, number % BLOCKS_IN_TILE);
    var top = mat4x4f();
    var bottom = mat4x4f();
    var group = 0u;
    loop {
        let samples = sample_group(block, group);
        top += mean_color(samples.top, samples.weights);
        bottom += mean_color(samples.bottom, samples.weights);
        if is_last_group(group) { break; }
        group++;
    }
    let below = block.corner + vec2u(0u, 1u);
    store_row(COLOR, block.corner, packed_colors(top, block.corner));
    store_row(COLOR, below, packed_colors(bottom, below));
}

// Mean heat as a share of the most, in 16 bits.
@compute @workgroup_size(WORKGROUP_SIZE)
fn write_heat_map(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    if number >= run.count * BLOCKS_IN_TILE { return; }
    let block = load_block(number / BLOCKS_IN_TILE, number % BLOCKS_IN_TILE);
    let means = heat_moments(block) * (1.0 / MAX_HEAT);
    store_row(HEAT, block.corner, quantized(means[0], 65535.0));
    store_row(HEAT, block.corner + vec2u(0u, 1u), quantized(means[2], 65535.0));
}
