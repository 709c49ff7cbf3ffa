// The rectangle of the lava's world that a pass draws.
// In world units the picture's shorter side is 1, the origin is top left, and y runs down.

struct View {
    // The top left pixel, counted from the world's origin.
    origin: vec2f,
    // The size of a pixel, and of the whole picture, in world units.
    pixel: vec2f,
    extent: vec2f,
    // In pixels.
    size: vec2u,
}

@binding(auto) var<uniform> view: View;

fn world_from_pixel(pixel: vec2f) -> vec2f {
    return (view.origin + pixel) * view.pixel;
}

// 0 to 1 across the whole picture.
fn picture_uv(pixel: vec2f) -> vec2f {
    return world_from_pixel(pixel) / view.extent;
}
