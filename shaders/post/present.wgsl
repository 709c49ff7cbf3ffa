// Shows a finished picture in the window, over a checkerboard where it is clear. One invocation is one pixel of the
// window. Colors stay encoded, so a picture at its own size arrives byte for byte.

#import lib/bilinear
#import lib/screen

// Whether to show a magnified picture's pixels as squares.
override IS_CRISP: bool;

// In pixels of the window.
struct Placement {
    corner: vec2f,
    size: vec2f,
}

@binding(auto) var<uniform> placement: Placement;
@binding(auto) var picture: texture_2d<f32>;

fn checkerboard(pixel: vec2u) -> vec3f {
    const SIDE = 12u;
    const GRAYS = vec2f(0.3, 0.38);
    let square = pixel / SIDE;
    return vec3f(select(GRAYS.x, GRAYS.y, ((square.x ^ square.y) & 1u) == 1u));
}

fn shown_at(uv: vec2f) -> vec4f {
    if IS_CRISP {
        let size = vec2f(textureDimensions(picture));
        return textureLoad(picture, vec2i(clamp(uv * size, vec2f(), size - 1.0)), 0);
    }
    return filtered(picture, uv);
}

@fragment
fn write_window(screen: Screen) -> @location(0) vec4f {
    let color = shown_at((screen.position.xy - placement.corner) / placement.size);
    return vec4f(mix(checkerboard(vec2u(screen.position.xy)), color.rgb, color.a), 1.0);
}
