// Heat of the crack network; `src/lava/field.rs` defines the fields. A stroke is a segment with its heat.
// Work is done for a block of 4×2 pixels at once, so that each stroke that is loaded serves up to 32 samples.
// A vec4 holds one value for each pixel of a row.

#import flat/tiles
#import flat/view
#import lib/table

// Whether these tiles need every sample, or only pixel centers.
override IS_DETAILED: bool;
override HAS_LINEAR_FALLOFF: bool;

// Keeps a degenerate segment, or a closed crack, from dividing by zero.
const TINY = 1e-20;

// Four samples: their positions within the pixel, and their weights, which over all groups add up to 1.
struct SampleGroup {
    x: vec4f,
    y: vec4f,
    weights: vec4f,
}

struct Sampling {
    groups: u32,
    falloff: f32,
    // In world units.
    min_depth: f32,
    warmth_slope: f32,
}

@binding(auto) var<uniform> sampling: Sampling;
@binding(auto) var<uniform> sample_groups: array<SampleGroup, 16>;
@binding(auto) var strokes: texture_2d<u32>;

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

// The heat at a group of samples in a block's two rows. Each column of a matrix is one sample.
struct Samples {
    top: mat4x4f,
    bottom: mat4x4f,
    weights: vec4f,
}

fn load_stroke(entry: u32) -> Stroke {
    let texel = table_texel(listed_texel(entry));
    let line = bitcast<vec4f>(textureLoad(strokes, texel, 0));
    let glow = bitcast<vec4f>(textureLoad(strokes, texel + vec2u(1u, 0u), 0));
    return Stroke(line.xy, line.zw, glow.xy, glow.zw);
}

// Not `max`, whose care for NaN costs three instructions on a CPU.
fn greater(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a > b);
}

// `first` is the row's leftmost point, in pixels; the others follow a pixel apart.
fn approach(stroke: Stroke, first: vec2f) -> Approach {
    const COLUMNS = vec4f(0.0, 1.0, 2.0, 3.0);
    let offset = world_from_pixel(first) - stroke.start;
    let x = offset.x + COLUMNS * view.pixel.x;
    let per_length = stroke.along / (dot(stroke.along, stroke.along) + TINY);
    let share = saturate(x * per_length.x + offset.y * per_length.y);
    let dx = x - share * stroke.along.x;
    let dy = offset.y - share * stroke.along.y;
    let radius = stroke.radius.x + share * stroke.radius.y;
    let temperature = stroke.temperature.x + share * stroke.temperature.y;
    let depth = radius - sqrt(dx * dx + dy * dy);
    var fall = depth / radius;
    if !HAS_LINEAR_FALLOFF {
        fall = pow(fall, vec4f(sampling.falloff));
    }
    return Approach(temperature, depth, select(vec4f(), temperature * fall, depth > vec4f()));
}

fn heat_row(best: mat4x4f, stroke: Stroke, corner: vec2f, x: vec4f, y: vec4f) -> mat4x4f {
    var heat = best;
    heat[0] = greater(approach(stroke, corner + vec2f(x[0], y[0])).heat, best[0]);
    if IS_DETAILED {
        heat[1] = greater(approach(stroke, corner + vec2f(x[1], y[1])).heat, best[1]);
        heat[2] = greater(approach(stroke, corner + vec2f(x[2], y[2])).heat, best[2]);
        heat[3] = greater(approach(stroke, corner + vec2f(x[3], y[3])).heat, best[3]);
    }
    return heat;
}

fn sample_group(block: Block, group: u32) -> Samples {
    var own = SampleGroup(vec4f(0.5), vec4f(0.5), vec4f(1.0, 0.0, 0.0, 0.0));
    if IS_DETAILED {
        own = sample_groups[group];
    }
    var top = mat4x4f();
    var bottom = mat4x4f();
    var entry = block.first;
    loop {
        let stroke = load_stroke(entry);
        top = heat_row(top, stroke, vec2f(block.corner), own.x, own.y);
        bottom = heat_row(bottom, stroke, vec2f(block.corner), own.x, own.y + 1.0);
        entry++;
        if entry >= block.end { break; }
    }
    return Samples(top, bottom, own.weights);
}

fn is_last_group(group: u32) -> bool {
    return !IS_DETAILED || group + 1u >= sampling.groups;
}

fn squared(m: mat4x4f) -> mat4x4f {
    return mat4x4f(m[0] * m[0], m[1] * m[1], m[2] * m[2], m[3] * m[3]);
}

// The means of heat and of its square, for the top row and then the bottom.
fn heat_moments(block: Block) -> mat4x4f {
    var sums = mat4x4f();
    var group = 0u;
    loop {
        let samples = sample_group(block, group);
        sums += mat4x4f(
            samples.top * samples.weights,
            squared(samples.top) * samples.weights,
            samples.bottom * samples.weights,
            squared(samples.bottom) * samples.weights,
        );
        if is_last_group(group) { break; }
        group++;
    }
    return sums;
}

// Values from 0 to 1, as whole numbers up to `levels`.
fn quantized(values: vec4f, levels: f32) -> vec4u {
    return vec4u(vec4i(saturate(values) * levels + 0.5));
}
