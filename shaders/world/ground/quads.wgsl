// Samples of the ground come in *quads* of 2×2. Those of a quad that lie on one surface are shaded together, so edges
// are smooth for little more than one shading a pixel.
//
// One invocation is a column of pixels. As in `world/shade.wgsl`, it passes over what is not its own in a loop apart.
// The tops are shaded first, and note which quads hold lava or walls, so that those two need load no others.

#import world/ground/seen
#import world/lens
#import world/lit

// The kind of face that this dispatch shades.
override KIND: u32;

// A column's quads are the bits of a word.
const MOST_QUADS: u32 = 32u;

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
// For each column, its quads with lava, and those with walls.
@binding(auto) var<storage, read_write> noted_quads: array<vec2u>;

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

// A column's number and its top pixel; its quads that are still to be loaded, and the last that was.
struct Queue {
    column: u32,
    top: vec2u,
    unloaded: u32,
    quad: Quad,
    noted: vec2u,
}

fn queue_of(column: u32) -> Queue {
    let size = vec2u(window.size);
    let top = vec2u(column % size.x, columns.first_row + column / size.x * columns.rows_each);
    if top.y >= size.y { return Queue(column, top, 0u, Quad(), vec2u()); }
    let count = min(columns.rows_each, size.y - top.y) * quads_a_side() * quads_a_side();
    var unloaded = 0xffffffffu >> (MOST_QUADS - count);
    if KIND == LAVA || KIND == WALL {
        unloaded = select(noted_quads[column].y, noted_quads[column].x, KIND == LAVA);
    }
    return Queue(column, top, unloaded, Quad(), vec2u());
}

// Goes on to a quad with samples that are still to be shaded, if there is one.
fn has_next(queue: ptr<function, Queue>) -> bool {
    loop {
        if any((*queue).quad.pending) || (*queue).unloaded == 0u { break; }
        let number = firstTrailingBit((*queue).unloaded);
        (*queue).unloaded ^= 1u << number;
        (*queue).quad = load_quad((*queue).top, number);
        let kinds = kinds_of((*queue).quad.identities);
        (*queue).noted |= vec2u(u32(any(kinds == vec4u(LAVA))), u32(any(kinds == vec4u(WALL)))) << vec2u(number);
    }
    return any((*queue).quad.pending);
}

fn leave_notes(queue: Queue) {
    if KIND == TOP && queue.top.y < u32(window.size.y) {
        noted_quads[queue.column] = queue.noted;
    }
}

// Adds what a group of its samples shows to their pixel. That is not premultiplied.
fn settle(queue: ptr<function, Queue>, group: vec4<bool>, shown: vec4f) {
    let share = shown.a * dot(vec4f(group), vec4f(0.25)) / f32(quads_a_side() * quads_a_side());
    let slot = (*queue).quad.row * columns.stride + (*queue).top.x;
    ground_lit[slot] = pack_layer(unpack_layer(ground_lit[slot]) + share * averageable(shown.rgb));
    (*queue).quad.pending = (*queue).quad.pending & !group;
}
