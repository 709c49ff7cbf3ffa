// Lists of lines on a model. A table has a texel for each tract, with where its list starts and ends; and then the
// lists, with two texels for each line. `lava/prop/stroke.rs` measures the distance to one alike.

#import lib/table
#import prop/hull

const THROUGH_WALL: f32 = 2.0;
const FIRST_OPPOSED: f32 = -0.2;
const WHOLLY_OPPOSED: f32 = -0.7;

// A line, as it is seen from a point.
struct Line {
    along: vec3f,
    normal: vec3f,
    // To the point: from its start, and from its closest point, which is this share of the way along.
    offset: vec3f,
    aside: vec3f,
    share: f32,
    // More than the length of `aside`, if it is on the other side of a wall.
    distance: f32,
    // What its table says of it: 16 bits, and two words.
    tag: u32,
    words: vec2u,
}

fn list_of(table: texture_2d<u32>, point: Point) -> vec2u {
    return table_item(table, point.tract).xy;
}

fn line_at(table: texture_2d<u32>, texel: u32, point: Point) -> Line {
    let first = table_item(table, texel);
    let second = table_item(table, texel + 1u);
    var line: Line;
    line.along = vec3f(unpack2x16float(second.x), unpack2x16float(second.y).x);
    line.normal = unpack4x8snorm(first.w).xyz;
    line.offset = point.position - bitcast<vec3f>(first.xyz);
    line.share = saturate(dot(line.offset, line.along) / (dot(line.along, line.along) + 1e-20));
    line.aside = line.offset - line.along * line.share;
    let opposed = (dot(line.normal, point.welded_normal) - FIRST_OPPOSED) * (1.0 / (WHOLLY_OPPOSED - FIRST_OPPOSED));
    line.distance = length(line.aside) + THROUGH_WALL * saturate(opposed);
    line.tag = second.y >> 16u;
    line.words = second.zw;
    return line;
}
