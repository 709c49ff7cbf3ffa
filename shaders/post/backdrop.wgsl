// The color or picture that a frame is laid over. Layers are premultiplied and blended as encoded sRGB, as editors
// and browsers blend them, so an overlay looks the same there as it does here.

#import lib/bilinear
#import lib/color

override HAS_BACKDROP: bool;

@binding(auto) var backdrop: texture_2d<f32>;

// `uv` spans the picture. Returns straight alpha, as PNG stores it.
fn over_backdrop(layer: vec4f, uv: vec2f) -> vec4f {
    return unpremultiplied(layer + (1.0 - layer.a) * filtered(backdrop, uv));
}

// The same for linear light. Both the layer and the result are premultiplied.
fn over_backdrop_as_light(layer: vec4f, uv: vec2f) -> vec4f {
    let under = over_backdrop(vec4f(), uv);
    return layer + (1.0 - layer.a) * under.a * vec4f(linear_from_srgb(under.rgb), 1.0);
}
