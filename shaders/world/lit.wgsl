// What shading leaves of a pixel, as four 16-bit floats: the mean light of the samples that are covered, and their
// share of the pixel. On both sides it is squeezed light, premultiplied by that share.

#import lib/color

fn pack_lit(mean: vec4f) -> vec2u {
    let light = unsqueezed(mean.rgb / mean.a);
    return vec2u(pack2x16float(light.rg), pack2x16float(vec2f(light.b, mean.a)));
}

fn unpack_lit(words: vec2u) -> vec4f {
    let stored = vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
    return vec4f(squeezed(stored.rgb), 1.0) * stored.a;
}
