// The part of a plan's drawing that a pass covers. Colors are encoded sRGB, with premultiplied alpha.

struct Sheet {
    paper: vec3f,
    // Samples along a pixel's side.
    factor: u32,
    // The place of the section's top left corner, in cells.
    corner: vec2f,
    // The section's size, in pixels.
    size: vec2f,
    // The width of a pixel, in cells.
    pixel: f32,
    // On the clock of the growth, which is over at 1.
    time: f32,
}

@binding(auto) var<uniform> sheet: Sheet;

fn cell_from_pixel(pixel: vec2f) -> vec2f {
    return sheet.corner + pixel * sheet.pixel;
}
