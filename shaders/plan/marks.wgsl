// Walls, doors and windows. Six vertices are one mark: a quad round a bar or an arc, with exact coverage.

// Two texels a mark: its two ends; then an arc's center, its half width, and its color with 1 in alpha for an arc.
@group(0) @binding(10) var marks: texture_2d<u32>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4f,
    // In z, the half width.
    @location(1) @interpolate(flat, either) center: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Varyings {
    let texel = table_texel(vertex / 6u * 2u);
    let ends = bitcast<vec4f>(textureLoad(marks, texel, 0));
    let rest = textureLoad(marks, texel + vec2u(1u, 0u), 0);
    let center = bitcast<vec3f>(rest.xyz);

    // An arc starts on an axis and turns a quarter at most, so it too lies in the box of its ends.
    let margin = center.z + 1.5 * sheet.pixel;
    let bits = vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u);
    let corner = select(min(ends.xy, ends.zw) - margin, max(ends.xy, ends.zw) + margin, (bits & vec2u(1u)) == vec2u(1u));
    let uv = (corner - sheet.corner) / (sheet.pixel * sheet.size);
    return Varyings(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), ends, center, unpack4x8unorm(rest.w));
}

fn turn(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn bar_coverage(place: vec2f, ends: vec4f, half_width: f32) -> f32 {
    let span = distance(ends.xy, ends.zw);
    let way = (ends.zw - ends.xy) / max(span, 1e-9);
    let offset = place - (ends.xy + ends.zw) / 2.0;
    return line_coverage(abs(dot(offset, way)), span / 2.0, sheet.pixel) * line_coverage(abs(turn(offset, way)), half_width, sheet.pixel);
}

// All are from the arc's center.
fn arc_coverage(place: vec2f, first: vec2f, last: vec2f, half_width: f32) -> f32 {
    let is_between = turn(first, place) * turn(place, last) > 0.0 && dot(place, first + last) > 0.0;
    return f32(is_between) * line_coverage(abs(length(place) - length(first)), half_width, sheet.pixel);
}

@fragment
fn ink(in: Varyings) -> @location(0) vec4f {
    let place = cell_from_pixel(in.position.xy);
    let arc = arc_coverage(place - in.center.xy, in.ends.xy - in.center.xy, in.ends.zw - in.center.xy, in.center.z);
    return vec4f(in.color.rgb, 1.0) * select(bar_coverage(place, in.ends, in.center.z), arc, in.color.a > 0.5);
}
