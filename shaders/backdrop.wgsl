// The color or picture that a frame is laid over. Layers are premultiplied and blended as encoded
// sRGB, as editors and browsers blend them, so an overlay looks the same there as it does here.

override HAS_BACKDROP: bool;

@group(0) @binding(4) var backdrop: texture_2d<f32>;
@group(0) @binding(5) var bilinear: sampler;

// `uv` spans the picture. Returns straight alpha, as PNG stores it.
fn over_backdrop(layer: vec4f, uv: vec2f) -> vec4f {
    let blend = layer + (1.0 - layer.a) * textureSampleLevel(backdrop, bilinear, uv, 0.0);
    return vec4f(blend.rgb / max(blend.a, 1e-4), blend.a);
}

// The same for linear light. Both the layer and the result are premultiplied.
fn over_backdrop_as_light(layer: vec4f, uv: vec2f) -> vec4f {
    let under = over_backdrop(vec4f(), uv);
    let light = select(pow((under.rgb + 0.055) / 1.055, vec3f(2.4)), under.rgb / 12.92, under.rgb <= vec3f(0.04045));
    return layer + (1.0 - layer.a) * under.a * vec4f(light, 1.0);
}
