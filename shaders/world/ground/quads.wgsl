// Samples of the ground come in *quads* of 2×2. Those of a quad that lie on one surface are shaded together, so edges
// are smooth for little more than one shading a pixel.
//
// One invocation is a column of pixels. As in `world/shade.wgsl`, it passes over what is not its own in a loop apart.

#import world/ground/seen
#import world/lens
#import world/lit

// The kind of face that this dispatch shades.
override KIND: u32;

struct Columns {
    // Pixels in a row of `ground_lit`, and in a column.
    stride: u32,
    rows_each: u32,
    // The rows above this one show only sky.
    first_row: u32,
}

@binding(auto) var<uniform> columns: Columns;
// For each pixel, a `pack_layer`. They start as 0.
@binding(auto) var<storage, read_write> ground_lit: array<vec2u>;

struct Quad {
    // Its top left sample, and its pixel's row.
    corner: vec2u,
    row: u32,
    // Each word of `seen.wgsl`, for its four samples.
    identities: vec4u,
    nearnesses: vec4u,
    normals: vec4u,
    wear: vec4u,
    // Those that are still to be shaded.
    pending: vec4<bool>,
}

// Quads along a pixel's side.
fn quads_a_side() -> u32 {
    return max(lens.factor / 2u, 1u);
}

// With one sample a pixel, a quad is that sample four times.
fn load_quad(top: vec2u, number: u32) -> Quad {
    let side = quads_a_side();
    let step = u32(lens.factor > 1u);
    let quad_row = u32((f32(number) + 0.5) / f32(side));
    var quad: Quad;
    quad.row = top.y + u32((f32(quad_row) + 0.5) / f32(side));
    quad.corner = top * lens.factor + (vec2u(number - quad_row * side, quad_row) << vec2u(step));
    let a = textureLoad(ground_samples, quad.corner, 0);
    let b = textureLoad(ground_samples, quad.corner + vec2u(step, 0u), 0);
    let c = textureLoad(ground_samples, quad.corner + vec2u(0u, step), 0);
    let d = textureLoad(ground_samples, quad.corner + step, 0);
    quad.identities = vec4u(a.x, b.x, c.x, d.x);
    quad.nearnesses = vec4u(a.y, b.y, c.y, d.y);
    quad.normals = vec4u(a.z, b.z, c.z, d.z);
    quad.wear = vec4u(a.w, b.w, c.w, d.w);
    quad.pending = kinds_of(quad.identities) == vec4u(KIND);
    return quad;
}

fn first_of(words: vec4u, among: vec4<bool>) -> u32 {
    return select(select(select(words.w, words.z, among.z), words.y, among.y), words.x, among.x);
}

fn normals_of(quad: Quad) -> mat4x4f {
    return mat4x4f(
        unpack4x8snorm(quad.normals.x),
        unpack4x8snorm(quad.normals.y),
        unpack4x8snorm(quad.normals.z),
        unpack4x8snorm(quad.normals.w),
    );
}

// A column's top pixel, how many of its quads have been loaded and how many it has, and the last that was.
struct Queue {
    top: vec2u,
    loaded: u32,
    length: u32,
    quad: Quad,
}

fn queue_of(invocation: u32) -> Queue {
    let size = vec2u(window.size);
    let top = vec2u(invocation % size.x, columns.first_row + invocation / size.x * columns.rows_each);
    let rows = min(columns.rows_each, size.y - min(top.y, size.y));
    return Queue(top, 0u, rows * quads_a_side() * quads_a_side(), Quad());
}

// Goes on to a quad with samples that are still to be shaded, if there is one.
fn has_next(queue: ptr<function, Queue>) -> bool {
    loop {
        if any((*queue).quad.pending) || (*queue).loaded == (*queue).length { break; }
        (*queue).quad = load_quad((*queue).top, (*queue).loaded);
        (*queue).loaded++;
    }
    return any((*queue).quad.pending);
}

// Adds what a group of its samples shows to their pixel. That is not premultiplied.
fn settle(queue: ptr<function, Queue>, group: vec4<bool>, shown: vec4f) {
    let share = shown.a * dot(vec4f(group), vec4f(0.25)) / f32(quads_a_side() * quads_a_side());
    let slot = (*queue).quad.row * columns.stride + (*queue).top.x;
    ground_lit[slot] = pack_layer(unpack_layer(ground_lit[slot]) + share * averageable(shown.rgb));
    (*queue).quad.pending = (*queue).quad.pending & !group;
}
