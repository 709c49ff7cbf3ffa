// Walls, doors and windows. Six vertices are one mark: a quad round a bar or an arc, with exact coverage.

#import flat/plan/sheet
#import lib/curves
#import lib/table

const VERTICES_IN_MARK: u32 = 6u;

// Two texels a mark: its two ends; then an arc's center, its half width, and its color with 1 in alpha for an arc.
@binding(auto) var marks: texture_2d<u32>;

struct Mark {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4f,
    @location(1) @interpolate(flat, either) center: vec2f,
    @location(2) @interpolate(flat, either) half_width: f32,
    @location(3) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place_mark(@builtin(vertex_index) vertex: u32) -> Mark {
    // A bit for each vertex of the two triangles: whether it is on the right, and at the bottom.
    const FAR_SIDES = vec2u(0x32u, 0x2cu);
    const MARGIN_PIXELS = 1.5;
    let texel = vertex / VERTICES_IN_MARK * 2u;
    let rest = table_item(marks, texel + 1u);
    var mark: Mark;
    mark.ends = bitcast<vec4f>(table_item(marks, texel));
    mark.center = bitcast<vec2f>(rest.xy);
    mark.half_width = bitcast<f32>(rest.z);
    mark.color = unpack4x8unorm(rest.w);

    // An arc starts on an axis and turns a quarter at most, so it too lies in the box of its ends.
    let margin = mark.half_width + MARGIN_PIXELS * sheet.pixel;
    let is_far = ((FAR_SIDES >> vec2u(vertex % VERTICES_IN_MARK)) & vec2u(1u)) == vec2u(1u);
    let corner = select(min(mark.ends.xy, mark.ends.zw) - margin, max(mark.ends.xy, mark.ends.zw) + margin, is_far);
    let uv = (corner - sheet.corner) / (sheet.pixel * sheet.size);
    mark.position = vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    return mark;
}

fn turn(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn bar_coverage(mark: Mark, place: vec2f) -> f32 {
    let span = distance(mark.ends.xy, mark.ends.zw);
    let way = (mark.ends.zw - mark.ends.xy) / max(span, 1e-9);
    let offset = place - (mark.ends.xy + mark.ends.zw) / 2.0;
    return line_coverage(abs(dot(offset, way)), span / 2.0, sheet.pixel)
        * line_coverage(abs(turn(offset, way)), mark.half_width, sheet.pixel);
}

fn arc_coverage(mark: Mark, place: vec2f) -> f32 {
    let offset = place - mark.center;
    let first = mark.ends.xy - mark.center;
    let last = mark.ends.zw - mark.center;
    let is_between = turn(first, offset) * turn(offset, last) > 0.0 && dot(offset, first + last) > 0.0;
    return f32(is_between) * line_coverage(abs(length(offset) - length(first)), mark.half_width, sheet.pixel);
}

@fragment
fn write_marks(mark: Mark) -> @location(0) vec4f {
    let place = cell_from_pixel(mark.position.xy);
    let is_arc = mark.color.a > 0.5;
    return vec4f(mark.color.rgb, 1.0) * select(bar_coverage(mark, place), arc_coverage(mark, place), is_arc);
}
