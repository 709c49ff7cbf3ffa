// Averages one map of a picture that was drawn larger than it is wanted. One invocation is one wanted pixel.

#import lib/color
#import lib/dispatch

// What a map's words hold. Four bytes, averaged as they are:
const BYTES: u32 = 0u;
// The same, averaged as light, which keeps thin glowing lines bright:
const BYTES_OF_LIGHT: u32 = 1u;
// One whole number:
const NUMBER: u32 = 2u;
// Four 16-bit floats in two words, premultiplied:
const HALVES: u32 = 3u;

override ENCODING: u32;

struct Reduction {
    // Of the wanted picture.
    size: vec2u,
    // The drawn pixels along each side of a wanted one.
    factor: u32,
    // Where the map starts in each buffer, in words, and the pixels from one of its rows to the next.
    drawn_start: u32,
    drawn_stride: u32,
    wanted_start: u32,
    wanted_stride: u32,
}

@binding(auto) var<uniform> reduction: Reduction;
@binding(auto) var<storage, read> drawn: array<u32>;
@binding(auto) var<storage, read_write> wanted: array<u32>;

// A pixel, in a form that can be averaged.
fn load_drawn(pixel: vec2u) -> vec4f {
    let index = pixel.y * reduction.drawn_stride + pixel.x;
    if ENCODING == HALVES {
        let word = reduction.drawn_start + 2u * index;
        return vec4f(unpack2x16float(drawn[word]), unpack2x16float(drawn[word + 1u]));
    }
    let word = drawn[reduction.drawn_start + index];
    if ENCODING == NUMBER {
        return vec4f(f32(word));
    }
    let color = unpack4x8unorm(word);
    return vec4f(select(color.rgb, color.rgb * color.rgb, ENCODING == BYTES_OF_LIGHT), 1.0) * color.a;
}

fn store_wanted(pixel: vec2u, mean: vec4f) {
    let index = pixel.y * reduction.wanted_stride + pixel.x;
    if ENCODING == HALVES {
        wanted[reduction.wanted_start + 2u * index] = pack2x16float(mean.rg);
        wanted[reduction.wanted_start + 2u * index + 1u] = pack2x16float(mean.ba);
    } else if ENCODING == NUMBER {
        wanted[reduction.wanted_start + index] = u32(mean.x + 0.5);
    } else {
        let color = unpremultiplied(mean).rgb;
        let encoded = select(color, sqrt(color), ENCODING == BYTES_OF_LIGHT);
        wanted[reduction.wanted_start + index] = pack4x8unorm(vec4f(encoded, mean.a));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_average(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_of(id, reduction.size);
    if pixel.y >= reduction.size.y { return; }
    var sum = vec4f();
    var step = vec2u();
    loop {
        sum += load_drawn(pixel * reduction.factor + step);
        step = select(vec2u(0u, step.y + 1u), vec2u(step.x + 1u, step.y), step.x + 1u < reduction.factor);
        if step.y == reduction.factor { break; }
    }
    store_wanted(pixel, sum / f32(reduction.factor * reduction.factor));
}
