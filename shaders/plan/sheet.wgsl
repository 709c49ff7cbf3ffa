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

@group(0) @binding(0) var<uniform> sheet: Sheet;

fn cell_from_pixel(pixel: vec2f) -> vec2f {
    return sheet.corner + pixel * sheet.pixel;
}

// How much of a pixel the grid's lines cover. They fade out where cells are too small to tell apart.
fn ruling(place: vec2f) -> f32 {
    let to_line = abs(fract(place + 0.5) - 0.5);
    return line_coverage(min(to_line.x, to_line.y), 0.022, sheet.pixel) * resolved(3.0, sheet.pixel);
}
