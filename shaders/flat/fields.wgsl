// The cracks' fields, for the realistic style. One invocation is one block.

#import flat/field_words
#import flat/strokes
#import flat/tiles
#import lib/dispatch
#import lib/ramp

// Two pixels in each texel, as `field_words.wgsl` describes.
@binding(auto) var fields: texture_storage_2d<rgba32uint, write>;

// The greatest of each field so far, at the centers of a row.
struct Deepest {
    warmth: vec4f,
    depth: vec4f,
    heat: vec4f,
}

fn deepen(best: Deepest, next: Approach) -> Deepest {
    let warmth = next.temperature + sampling.warmth_slope * next.depth;
    return Deepest(greater(warmth, best.warmth), greater(next.depth, best.depth), greater(next.heat, best.heat));
}

// A pixel that a crack partly covers is stored as a share of it at one heat and the rest cold, with the same mean and
// mean square as its samples. Shading then averages color, and a hairline stays bright.
fn store_fields(first: vec2u, center: Deepest, mean: vec4f, mean_square: vec4f) {
    // Makes a cold pixel count as wholly covered.
    const FAINTEST_SQUARE = 9e-5;
    let heat = select(center.heat, mean_square / (mean + TINY), IS_DETAILED);
    let coverage = select(vec4f(1.0), (mean * mean + FAINTEST_SQUARE) / (mean_square + FAINTEST_SQUARE), IS_DETAILED);
    let temperature = center.warmth - sampling.warmth_slope * center.depth;
    let packed = (quantized(heat * (1.0 / MAX_HEAT), FIELD_LEVELS.x) << vec4u(FIELD_SHIFTS.x))
        | (quantized(temperature * (1.0 / MAX_HEAT), FIELD_LEVELS.y) << vec4u(FIELD_SHIFTS.y))
        | (quantized(coverage, FIELD_LEVELS.z) << vec4u(FIELD_SHIFTS.z));
    let depth = bitcast<vec4u>(center.depth);
    let texel = field_texel(first);
    textureStore(fields, texel, vec4u(depth.x, packed.x, depth.y, packed.y));
    textureStore(fields, texel + vec2u(1u, 0u), vec4u(depth.z, packed.z, depth.w, packed.w));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_fields(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    if number >= run.count * BLOCKS_IN_TILE { return; }
    let block = load_block(number / BLOCKS_IN_TILE, number % BLOCKS_IN_TILE);
    let center = vec2f(block.corner) + 0.5;
    var top = Deepest(vec4f(sampling.min_depth * sampling.warmth_slope), vec4f(sampling.min_depth), vec4f());
    var bottom = top;
    var entry = block.first;
    loop {
        let stroke = load_stroke(entry);
        top = deepen(top, approach(stroke, center));
        bottom = deepen(bottom, approach(stroke, center + vec2f(0.0, 1.0)));
        entry++;
        if entry >= block.end { break; }
    }
    var means = mat4x4f();
    if IS_DETAILED {
        means = heat_moments(block);
    }
    store_fields(block.corner, top, means[0], means[1]);
    store_fields(block.corner + vec2u(0u, 1u), bottom, means[2], means[3]);
}
