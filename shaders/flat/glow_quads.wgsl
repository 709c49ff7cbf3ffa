// The glow, in a form that every pixel of lava can filter with one load, which on a CPU is a fifth of the work of a
// sampler. Each texel is a *quad*: the four texels of the glow that meet at its top left corner, a word each.
// A word is three 9-bit mantissas and the 5-bit exponent that they share.

const MANTISSA_SHIFTS = vec3u(0u, 9u, 18u);
const LARGEST_MANTISSA = 511u;
const EXPONENT_SHIFT = 27u;
// The bits of a float's exponent that an exponent of 0 stands for.
const LEAST_EXPONENT = 100u;

// What 1 in a mantissa is worth.
fn unit_at(exponent: u32) -> f32 {
    return bitcast<f32>((exponent + LEAST_EXPONENT) << 23u);
}

fn pack_glow(light: vec3f) -> u32 {
    let needed = bitcast<u32>(max(light.r, max(light.g, light.b)) / 256.0) >> 23u;
    let exponent = clamp(needed, LEAST_EXPONENT, LEAST_EXPONENT + 31u) - LEAST_EXPONENT;
    let fields = vec3u(min(light / unit_at(exponent) + 0.5, vec3f(f32(LARGEST_MANTISSA)))) << MANTISSA_SHIFTS;
    return fields.r | fields.g | fields.b | (exponent << EXPONENT_SHIFT);
}

fn unpack_glow(word: u32) -> vec3f {
    return vec3f(vec3i((vec3u(word) >> MANTISSA_SHIFTS) & vec3u(LARGEST_MANTISSA))) * unit_at(word >> EXPONENT_SHIFT);
}

struct Glow {
    light: vec3f,
    // How fast the sum of its channels rises with uv.
    slope: vec2f,
}

// There is one more quad along each side than the glow has texels.
fn filtered_quads(quads: texture_2d<u32>, uv: vec2f) -> Glow {
    let size = vec2f(textureDimensions(quads) - 1u);
    let at = saturate(uv) * size + 0.5;
    let quad = textureLoad(quads, vec2i(at), 0);
    let share = fract(at);
    let left = mat2x3f(unpack_glow(quad.x), unpack_glow(quad.z));
    let rightward = mat2x3f(unpack_glow(quad.y), unpack_glow(quad.w)) - left;
    let column = left + rightward * share.x;
    let rows = vec2f(1.0 - share.y, share.y);
    return Glow(column * rows, vec3f(1.0) * mat2x3f(rightward * rows, column[1] - column[0]) * size);
}
