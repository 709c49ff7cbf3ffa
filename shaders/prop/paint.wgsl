// A model's own colors.

#import lib/color
#import lib/table
#import prop/hull

// How a texture goes on past its edge.
const REPEATS: u32 = 0u;
const MIRRORS: u32 = 1u;
const CLAMPS: u32 = 2u;
// Each texture has a texel for each of this many levels.
const PAINT_LEVELS: u32 = 13u;

// A level's texel has the word at which its pixels start, its width and its height, and bytes of its two ways of going
// on and of whether it is sharp. The pixels follow all of those, in sRGB.
@binding(auto) var paints: texture_2d<u32>;

fn wrapped(texel: vec2f, size: vec2f, ways: vec2u) -> vec2u {
    let in_pair = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
    let folded = select(in_pair - size, 2.0 * size - 1.0 - in_pair, ways == vec2u(MIRRORS));
    let within = select(select(folded, in_pair, in_pair < size), texel, ways == vec2u(CLAMPS));
    return vec2u(clamp(within, vec2f(), size - 1.0));
}

fn paint_pixel(level: vec4u, x: u32, y: u32) -> vec3f {
    return unpack4x8unorm(table_word(paints, level.x + y * level.y + x)).rgb;
}

// `footprint` is the share of the texture's area that a pixel covers.
fn sampled_paint(texture: u32, uv: vec2f, footprint: f32) -> vec3f {
    let finest = table_item(paints, texture * PAINT_LEVELS);
    let wanted = clamp(0.5 * log2(footprint * f32(finest.y * finest.z) + 1e-9) + 0.2, 0.0, f32(PAINT_LEVELS - 1u));
    let level = table_item(paints, texture * PAINT_LEVELS + u32(wanted));
    let size = vec2f(level.yz);
    let ways = vec2u(level.w, level.w >> 8u) & vec2u(0xffu);
    let at = uv * size - 0.5;
    let share = select(fract(at), round(fract(at)), (level.w >> 16u) != 0u);
    let low = wrapped(floor(at), size, ways);
    let high = wrapped(floor(at) + 1.0, size, ways);
    let upper = mix(paint_pixel(level, low.x, low.y), paint_pixel(level, high.x, low.y), share.x);
    let lower = mix(paint_pixel(level, low.x, high.y), paint_pixel(level, high.x, high.y), share.x);
    return mix(upper, lower, share.y);
}

// In linear light. A facet's second texel ends with the share of its texture in a square cell width, and its last two
// have its corners' UVs, and their colors in 21 bits each.
fn paint_on(point: Point, pixel: f32) -> vec3f {
    let texture = facet_words(point.facet, 0u).w >> TRACT_BITS;
    let first = bitcast<vec4f>(facet_words(point.facet, 2u));
    let rest = facet_words(point.facet, 3u);
    let uv = mat3x2f(first.xy, first.zw, bitcast<vec2f>(rest.xy)) * point.weights;
    let footprint = bitcast<f32>(facet_words(point.facet, 1u).w) * pixel * pixel;
    let textured = select(sampled_paint(max(texture, 1u) - 1u, uv, footprint), vec3f(1.0), texture == 0u);
    let words = vec3u(rest.z, (rest.z >> 21u) | (rest.w << 11u), rest.w >> 10u);
    let channels = mat3x3f(
        vec3f(words & vec3u(127u)),
        vec3f((words >> vec3u(7u)) & vec3u(127u)),
        vec3f((words >> vec3u(14u)) & vec3u(127u)),
    );
    return linear_from_srgb(textured) * linear_from_srgb(point.weights * channels * (1.0 / 127.0));
}
