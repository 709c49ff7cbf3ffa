// The rectangle of the lava's world that a pass draws.
// In world units the picture's shorter side is 1, the origin is top left, and y runs down.

struct View {
    // The top left pixel, counted from the world's origin.
    origin: vec2f,
    // The size of a pixel, in world units.
    pixel: vec2f,
    // The size of the whole picture, in world units.
    extent: vec2f,
    // The tile table lists the tiles that need every sample first.
    detailed_tiles: u32,
    all_tiles: u32,
}

@group(0) @binding(0) var<uniform> view: View;

fn world_from_pixel(pixel: vec2f) -> vec2f {
    return (view.origin + pixel) * view.pixel;
}
