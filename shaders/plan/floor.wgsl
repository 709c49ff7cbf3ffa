// The rooms' color, as far as it has spread, and the paper under it all. One invocation is one pixel.

// For each cell, the index of the push that takes it, or -1.
@group(0) @binding(10) var push_of: texture_2d<u32>;
// For each push: when it starts and ends, its side (up, right, down or left), and its room's color.
@group(0) @binding(11) var pushes: texture_2d<u32>;
@group(0) @binding(12) var drawn: texture_2d<f32>;

const BARE_FLOOR = vec3f(1.0);
// Color goes on deep, and dries pale in this time.
const DRYING = 0.25;

fn floor_at(place: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(push_of));
    let index = bitcast<i32>(textureLoad(push_of, vec2i(clamp(place, vec2f(), size - 1.0)), 0).x);
    let push = textureLoad(pushes, table_texel(u32(max(index, 0))), 0);
    let within = fract(place);
    let across = select(within.y, within.x, (push.z & 1u) == 1u);
    let arrival = mix(bitcast<f32>(push.x), bitcast<f32>(push.y), select(across, 1.0 - across, push.z == 0u || push.z == 3u));

    let dry = unpack4x8unorm(push.w).rgb;
    let wetness = saturate(1.0 - (sheet.time - arrival) / DRYING);
    let color = mix(dry, 0.94 * dry * dry * dry, wetness * 0.45);
    let is_floor = index >= 0 && all(place >= vec2f()) && all(place < size);
    return select(vec4f(), vec4f(select(BARE_FLOOR, color, sheet.time > arrival), 1.0), is_floor);
}

@fragment
fn flood(screen: Screen) -> @location(0) vec4f {
    var sum = vec4f();
    for (var index = 0u; index < sheet.factor * sheet.factor; index++) {
        let step = vec2f(vec2u(index % sheet.factor, index / sheet.factor));
        sum += floor_at(cell_from_pixel(floor(screen.position.xy) + (step + 0.5) / f32(sheet.factor)));
    }
    let shade = 1.0 - 0.06 * ruling(cell_from_pixel(screen.position.xy));
    return sum / f32(sheet.factor * sheet.factor) * vec4f(vec3f(shade), 1.0);
}

// Once the marks are on it.
@fragment
fn mount(screen: Screen) -> @location(0) vec4f {
    let layer = textureLoad(drawn, vec2i(screen.position.xy), 0);
    if HAS_BACKDROP {
        return over_backdrop(layer, vec2f(0.5));
    }
    return vec4f(layer.rgb + (1.0 - layer.a) * sheet.paper * (1.0 - 0.035 * ruling(cell_from_pixel(screen.position.xy))), 1.0);
}
