// What shading leaves of a pixel, as four 16-bit floats. While samples are summed, their light is squeezed, and
// premultiplied by their share of the pixel.

#import lib/color
#import post/planes

// The map that is being shaded, as `planes.wgsl` numbers them: color, albedo, emissive or normal.
override SHOWN: u32;

// For any of those maps but color.
fn surface_map(albedo: vec3f, emitted: vec3f, normal: vec3f) -> vec3f {
    return select(select(0.5 + 0.5 * normal, emitted, SHOWN == EMISSIVE), albedo, SHOWN == ALBEDO);
}

fn is_light() -> bool {
    return SHOWN == COLOR || SHOWN == EMISSIVE;
}

// This also drops a NaN, which bloom would spread into a black block.
fn averageable(value: vec3f) -> vec4f {
    const BRIGHTEST = 1e6;
    let finite = select(vec3f(), value, (value > vec3f()) & (value < vec3f(BRIGHTEST)));
    return vec4f(select(finite, squeezed(finite), is_light()), 1.0);
}

// From a sum of those to the value itself, premultiplied.
fn averaged(sum: vec4f) -> vec4f {
    let mean = unpremultiplied(sum).rgb;
    return vec4f(select(mean, unsqueezed(mean), is_light()), 1.0) * sum.a;
}

fn as_sum(layer: vec4f) -> vec4f {
    return averageable(unpremultiplied(layer).rgb) * layer.a;
}

// Stored as the value itself, premultiplied, so that a sampler can filter it.
fn pack_layer(sum: vec4f) -> vec2u {
    let layer = averaged(sum);
    return vec2u(pack2x16float(layer.rg), pack2x16float(layer.ba));
}

fn unpack_layer(words: vec2u) -> vec4f {
    return as_sum(vec4f(unpack2x16float(words.x), unpack2x16float(words.y)));
}
