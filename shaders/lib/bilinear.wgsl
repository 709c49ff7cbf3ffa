// The one sampler. It clamps at the edges, or wraps for a picture that tiles.

@binding(auto) var bilinear: sampler;

fn filtered(picture: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, bilinear, uv, 0.0);
}
