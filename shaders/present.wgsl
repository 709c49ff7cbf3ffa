// Shows a finished picture in the window, over a checkerboard where it is clear. One invocation is one
// pixel of the window. Colors stay encoded, so a picture at its own size arrives byte for byte.

struct Placement {
    // In pixels of the window.
    corner: vec2f,
    size: vec2f,
}

// Whether to show a magnified picture's pixels as squares.
override IS_CRISP: bool;

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

const CHECKER_SIDE = 12u;

@fragment
fn present(screen: Screen) -> @location(0) vec4f {
    let uv = (screen.position.xy - placement.corner) / placement.size;
    var color: vec4f;
    if IS_CRISP {
        let size = vec2f(textureDimensions(picture));
        color = textureLoad(picture, vec2i(clamp(uv * size, vec2f(), size - 1.0)), 0);
    } else {
        color = textureSampleLevel(picture, bilinear, uv, 0.0);
    }
    let square = vec2u(screen.position.xy) / CHECKER_SIDE;
    let checker = select(0.3, 0.38, ((square.x ^ square.y) & 1u) == 1u);
    return vec4f(mix(vec3f(checker), color.rgb, color.a), 1.0);
}
