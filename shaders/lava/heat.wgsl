// Heat of the crack network; `src/lava/field.rs` defines the fields.
// One invocation is a block of 4×2 pixels, so that each segment it loads serves up to 32 samples.
// A vec4 holds one value for each pixel of a row. Heat runs from 0 (cold) to 3.

// Whether this dispatch has the tiles that need every sample, or those that need only pixel centers.
override DETAILED: bool;
override LINEAR_FALLOFF: bool;

const TINY = 1e-20;
const COLUMNS = vec4f(0.0, 1.0, 2.0, 3.0);

struct Sampling {
    // Positions within the pixel, and weights that add up to 1, in groups of four samples.
    x: array<vec4f, 16>,
    y: array<vec4f, 16>,
    weight: array<vec4f, 16>,
    groups: u32,
    falloff: f32,
    // In world units.
    min_depth: f32,
    warmth_slope: f32,
}

@group(0) @binding(10) var<uniform> sampling: Sampling;
@group(0) @binding(11) var strokes: texture_2d<u32>;
@group(0) @binding(12) var packed: texture_storage_2d<rgba32uint, write>;

struct Stroke {
    start: vec2f,
    along: vec2f,
    // At the start, and the change from there to the end.
    temperature: vec2f,
    radius: vec2f,
}

// A stroke as seen from four points.
struct Approach {
    temperature: vec4f,
    depth: vec4f,
    heat: vec4f,
}

// A group of samples of a block's two rows. Each column of a matrix is one sample.
struct Samples {
    top: mat4x4f,
    bottom: mat4x4f,
    weights: vec4f,
}

fn own_block(id: vec3u) -> Block {
    let first = select(view.detailed_tiles, 0u, DETAILED);
    let last = select(view.all_tiles, view.detailed_tiles, DETAILED) - 1u;
    // Invocations past the end repeat the last tile, and write the same pixels.
    return load_block(min(first + id.y, last), id.x);
}

fn load_stroke(entry: u32) -> Stroke {
    let texel = listed_texel(entry);
    let line = bitcast<vec4f>(textureLoad(strokes, texel, 0));
    let glow = bitcast<vec4f>(textureLoad(strokes, texel + vec2u(1u, 0u), 0));
    return Stroke(line.xy, line.zw, glow.xy, glow.zw);
}

// `first` is the row's leftmost point, in world units; the others follow a pixel apart.
fn approach(stroke: Stroke, first: vec2f) -> Approach {
    let x = first.x - stroke.start.x + COLUMNS * view.pixel.x;
    let y = first.y - stroke.start.y;
    let per_length = stroke.along / (dot(stroke.along, stroke.along) + TINY);
    let share = saturate(x * per_length.x + y * per_length.y);
    let dx = x - share * stroke.along.x;
    let dy = y - share * stroke.along.y;
    let radius = stroke.radius.x + share * stroke.radius.y;
    let temperature = stroke.temperature.x + share * stroke.temperature.y;
    let depth = radius - sqrt(dx * dx + dy * dy);
    var fall = saturate(depth / (abs(radius) + TINY));
    if !LINEAR_FALLOFF {
        fall = select(vec4f(), pow(fall, vec4f(sampling.falloff)), fall > vec4f());
    }
    return Approach(temperature, depth, temperature * fall);
}

// Not `max`, whose care for NaN costs three instructions on a CPU.
fn greater(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a > b);
}

fn heat_row(best: mat4x4f, stroke: Stroke, corner: vec2f, x: vec4f, y: vec4f) -> mat4x4f {
    var heat = best;
    heat[0] = greater(approach(stroke, world_from_pixel(corner + vec2f(x[0], y[0]))).heat, best[0]);
    if DETAILED {
        heat[1] = greater(approach(stroke, world_from_pixel(corner + vec2f(x[1], y[1]))).heat, best[1]);
        heat[2] = greater(approach(stroke, world_from_pixel(corner + vec2f(x[2], y[2]))).heat, best[2]);
        heat[3] = greater(approach(stroke, world_from_pixel(corner + vec2f(x[3], y[3]))).heat, best[3]);
    }
    return heat;
}

fn sample_group(block: Block, group: u32) -> Samples {
    let x = select(vec4f(0.5), sampling.x[group], DETAILED);
    let y = select(vec4f(0.5), sampling.y[group], DETAILED);
    var samples = Samples(mat4x4f(), mat4x4f(), select(vec4f(1.0, 0.0, 0.0, 0.0), sampling.weight[group], DETAILED));
    var entry = block.first;
    loop {
        let stroke = load_stroke(entry);
        samples.top = heat_row(samples.top, stroke, vec2f(block.corner), x, y);
        samples.bottom = heat_row(samples.bottom, stroke, vec2f(block.corner), x, y + 1.0);
        entry++;
        if entry >= block.end { break; }
    }
    return samples;
}

fn is_last(group: u32) -> bool {
    return !DETAILED || group + 1u >= sampling.groups;
}

// For each pixel, the mean over its samples of how far the heat is along a span.
fn mean_along(heat: mat4x4f, weights: vec4f, start: f32, per_heat: f32) -> vec4f {
    return mat4x4f(
        saturate((heat[0] - start) * per_heat),
        saturate((heat[1] - start) * per_heat),
        saturate((heat[2] - start) * per_heat),
        saturate((heat[3] - start) * per_heat),
    ) * weights;
}

// Red, green and blue above the ramp's cold color, and how much of the backdrop is covered.
fn mean_color(heat: mat4x4f, weights: vec4f) -> mat4x4f {
    var color = mat4x4f();
    color[3] = mean_along(heat, weights, ramp.spans[0].start, ramp.spans[0].per_heat);
    for (var index = 0u; index < RAMP_SPANS; index++) {
        let span = ramp.spans[index];
        let share = mean_along(heat, weights, span.start, span.per_heat);
        color += mat4x4f(share * span.change.r, share * span.change.g, share * span.change.b, vec4f());
    }
    return color;
}

fn quantize(value: vec4f, levels: f32) -> vec4u {
    return vec4u(vec4i(saturate(value) * levels + 0.5));
}

fn laid_over(mean: vec4f, pixel: vec2u) -> u32 {
    let layer = vec4f(mean.rgb + ramp.cold * mean.a, mean.a);
    return pack4x8unorm(over_backdrop(layer, world_from_pixel(vec2f(pixel) + 0.5) / view.extent));
}

fn store_colors(channels: mat4x4f, first: vec2u) {
    var words = quantize(channels[0] + ramp.cold.r, 255.0) | (quantize(channels[1] + ramp.cold.g, 255.0) << vec4u(8u))
        | (quantize(channels[2] + ramp.cold.b, 255.0) << vec4u(16u));
    if HAS_BACKDROP {
        let pixels = transpose(channels);
        for (var x = 0u; x < 4u; x++) {
            words = vec4u(words.yzw, laid_over(pixels[x], first + vec2u(x, 0u)));
        }
    }
    textureStore(packed, vec2u(first.x / 4u, first.y), words);
}

// The classic picture: each sample's color from the ramp, averaged.
@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    let block = own_block(id);
    var top = mat4x4f();
    var bottom = mat4x4f();
    for (var group = 0u; ; group++) {
        let samples = sample_group(block, group);
        top += mean_color(samples.top, samples.weights);
        bottom += mean_color(samples.bottom, samples.weights);
        if is_last(group) { break; }
    }
    store_colors(top, block.corner);
    store_colors(bottom, block.corner + vec2u(0u, 1u));
}

// The means of heat / 3 and of its square, for the top row and then the bottom.
fn moments(block: Block) -> mat4x4f {
    var sums = mat4x4f();
    for (var group = 0u; ; group++) {
        let samples = sample_group(block, group);
        let top = samples.top * (1.0 / MAX_HEAT);
        let bottom = samples.bottom * (1.0 / MAX_HEAT);
        let weights = samples.weights;
        sums += mat4x4f(top * weights, squared(top) * weights, bottom * weights, squared(bottom) * weights);
        if is_last(group) { break; }
    }
    return sums;
}

fn squared(m: mat4x4f) -> mat4x4f {
    return mat4x4f(m[0] * m[0], m[1] * m[1], m[2] * m[2], m[3] * m[3]);
}

fn high_byte_first(value: vec4u) -> vec4u {
    return (value >> vec4u(8u)) | ((value & vec4u(0xffu)) << vec4u(8u));
}

// The heat map: mean heat / 3, in 16 bits.
@compute @workgroup_size(8, 8)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let block = own_block(id);
    let means = moments(block);
    let texel = vec2u(block.corner.x / 4u, block.corner.y);
    textureStore(packed, texel, high_byte_first(quantize(means[0], 65535.0)));
    textureStore(packed, texel + vec2u(0u, 1u), high_byte_first(quantize(means[2], 65535.0)));
}

// As `Approach`, with warmth in place of temperature, and each the greatest so far.
fn deepen(best: Approach, next: Approach) -> Approach {
    let warmth = next.temperature + sampling.warmth_slope * next.depth;
    return Approach(greater(warmth, best.temperature), greater(next.depth, best.depth), greater(next.heat, best.heat));
}

// Two words a pixel: the depth, then 12 bits of heat, 12 of temperature and 8 of coverage.
//
// A pixel that a crack partly covers is stored as a share of it at one heat and the rest cold, with the
// same mean and mean square as its samples. Shading then averages color, and a hairline stays bright.
fn store_field(center: Approach, mean: vec4f, mean_square: vec4f, first: vec2u) {
    let heat = select(center.heat / MAX_HEAT, mean_square / (mean + TINY), DETAILED);
    let coverage = select(vec4f(1.0), (mean * mean + 1e-5) / (mean_square + 1e-5), DETAILED);
    let temperature = (center.temperature - sampling.warmth_slope * center.depth) / MAX_HEAT;
    let words = quantize(heat, 4095.0) | (quantize(temperature, 4095.0) << vec4u(12u)) | (quantize(coverage, 255.0) << vec4u(24u));
    let depth = bitcast<vec4u>(center.depth);
    let texel = vec2u(first.x / 2u, first.y);
    textureStore(packed, texel, vec4u(depth.x, words.x, depth.y, words.y));
    textureStore(packed, texel + vec2u(1u, 0u), vec4u(depth.z, words.z, depth.w, words.w));
}

// All three fields, for the realistic style.
@compute @workgroup_size(8, 8)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    let block = own_block(id);
    let center = vec2f(block.corner) + 0.5;
    var top = Approach(vec4f(sampling.min_depth * sampling.warmth_slope), vec4f(sampling.min_depth), vec4f());
    var bottom = top;
    var entry = block.first;
    loop {
        let stroke = load_stroke(entry);
        top = deepen(top, approach(stroke, world_from_pixel(center)));
        bottom = deepen(bottom, approach(stroke, world_from_pixel(center + vec2f(0.0, 1.0))));
        entry++;
        if entry >= block.end { break; }
    }
    var means = mat4x4f();
    if DETAILED {
        means = moments(block);
    }
    store_field(top, means[0], means[1], block.corner);
    store_field(bottom, means[2], means[3], block.corner + vec2u(0u, 1u));
}
