// The rooms' color, as far as it has spread, and the paper under it all. One invocation is one pixel.

#import flat/plan/sheet
#import lib/curves
#import lib/screen
#import lib/table
#import post/backdrop

// For each cell, the index of the push that takes it, or -1. A push is one wall's slide over a row of cells.
@binding(auto) var push_of: texture_2d<u32>;
// For each push: when it starts and ends, its side (up, right, down or left), and its room's color.
@binding(auto) var pushes: texture_2d<u32>;
// The floor with its marks.
@binding(auto) var drawn: texture_2d<f32>;

// How much of a pixel the grid's lines cover. They fade out where cells are too small to tell apart.
fn ruling(pixel: vec2f) -> f32 {
    const HALF_WIDTH = 0.022;
    const DETAIL = 3.0;
    let to_line = abs(fract(cell_from_pixel(pixel) + 0.5) - 0.5);
    return line_coverage(min(to_line.x, to_line.y), HALF_WIDTH, sheet.pixel) * resolved(DETAIL, sheet.pixel);
}

// When a push passes a place within one of its cells.
fn arrival_of(push: vec4u, within: vec2f) -> f32 {
    const UP = 0u;
    const LEFT = 3u;
    let across = select(within.y, within.x, (push.z & 1u) == 1u);
    let passed = select(across, 1.0 - across, push.z == UP || push.z == LEFT);
    return mix(bitcast<f32>(push.x), bitcast<f32>(push.y), passed);
}

// Color goes on deep, and dries pale.
fn paint_at(dry: vec3f, age: f32) -> vec3f {
    const BARE_FLOOR = vec3f(1.0);
    const DRYING_TIME = 0.25;
    const WETTEST = 0.45;
    const WET_BRIGHTNESS = 0.94;
    let color = mix(dry, WET_BRIGHTNESS * dry * dry * dry, WETTEST * falling(age, DRYING_TIME));
    return select(BARE_FLOOR, color, age > 0.0);
}

fn floor_at(place: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(push_of));
    let index = bitcast<i32>(textureLoad(push_of, vec2i(clamp(place, vec2f(), size - 1.0)), 0).x);
    let push = table_item(pushes, u32(max(index, 0)));
    let color = paint_at(unpack4x8unorm(push.w).rgb, sheet.time - arrival_of(push, fract(place)));
    let is_floor = index >= 0 && all(place >= vec2f()) && all(place < size);
    return select(vec4f(), vec4f(color, 1.0), is_floor);
}

@fragment
fn write_floor(screen: Screen) -> @location(0) vec4f {
    const RULING_DARKNESS = 0.06;
    var sum = vec4f();
    var step = vec2u();
    loop {
        sum += floor_at(cell_from_pixel(floor(screen.position.xy) + (vec2f(step) + 0.5) / f32(sheet.factor)));
        step = select(vec2u(0u, step.y + 1u), vec2u(step.x + 1u, step.y), step.x + 1u < sheet.factor);
        if step.y == sheet.factor { break; }
    }
    let shade = 1.0 - RULING_DARKNESS * ruling(screen.position.xy);
    return sum / f32(sheet.factor * sheet.factor) * vec4f(vec3f(shade), 1.0);
}

@fragment
fn write_page(screen: Screen) -> @location(0) vec4f {
    const RULING_DARKNESS = 0.035;
    let layer = textureLoad(drawn, vec2i(screen.position.xy), 0);
    if HAS_BACKDROP {
        return over_backdrop(layer, vec2f(0.5));
    }
    let paper = sheet.paper * (1.0 - RULING_DARKNESS * ruling(screen.position.xy));
    return vec4f(layer.rgb + (1.0 - layer.a) * paper, 1.0);
}
