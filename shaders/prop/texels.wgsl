// The point of a model that each pixel of its texture stands for.

#import lib/dispatch
#import lib/table
#import prop/hull

// A pixel that no face is near.
const NO_FACET: u32 = 0xffffffffu;

// One section of the texture.
struct Sheet {
    origin: vec2u,
    size: vec2u,
    picture: vec2f,
}

@binding(auto) var<uniform> sheet: Sheet;
// For each pixel, in rows: its facet; its corners' shares; its tangent, with the sign of its bitangent in the top bit;
// and as two halves, the cell widths that it spans along each of those.
@binding(auto) var texels: texture_2d<u32>;

struct Texel {
    is_used: bool,
    point: Point,
    // The texture's right and its down, on the model, and a pixel's length along each.
    axes: mat2x3f,
    span: vec2f,
    width: f32,
}

fn is_past_the_sheet(id: vec3u) -> bool {
    return invocation_number(id) >= sheet.size.x * sheet.size.y;
}

fn texel_at(number: u32) -> Texel {
    let words = table_item(texels, number);
    var texel: Texel;
    texel.is_used = words.x != NO_FACET;
    texel.point = point_on(select(0u, words.x, texel.is_used), words.y);
    let tangent = unpack_direction(words.z);
    let right = normalize(tangent - texel.point.normal * dot(tangent, texel.point.normal) + 1e-6);
    texel.axes = mat2x3f(right, cross(right, texel.point.normal) * select(1.0, -1.0, (words.z >> 31u) == 1u));
    texel.span = unpack2x16float(words.w) + 1e-6;
    texel.width = max(texel.span.x, texel.span.y);
    return texel;
}
