// A model's surface, as facets between nodes. Lengths are in cell widths.

#import lib/table

// A facet's last word is its tract, and above these bits one more than its texture's number.
const TRACT_BITS: u32 = 22u;

// For each node: its position; and in bytes its welded normal, and how much of the sky it sees.
@binding(auto) var nodes: texture_2d<u32>;
// For each facet: its nodes, with its tract and its texture; its corners' normals; and two texels for `paint.wgsl`.
@binding(auto) var hull_facets: texture_2d<u32>;

const FACET_TEXELS = 4u;

struct Point {
    facet: u32,
    // Of the facet's corners.
    weights: vec3f,
    position: vec3f,
    // The model's own, of unit length; and the welded one, which is the same on both sides of any edge.
    normal: vec3f,
    welded_normal: vec3f,
    openness: f32,
    tract: u32,
}

// Ten bits for each axis.
fn unpack_direction(word: u32) -> vec3f {
    return vec3f(bitcast<vec3i>(vec3u(word) << vec3u(22u, 12u, 2u)) >> vec3u(22u)) * (1.0 / 511.0);
}

fn facet_words(facet: u32, texel: u32) -> vec4u {
    return table_item(hull_facets, FACET_TEXELS * facet + texel);
}

// `shares` holds those of the facet's second corner and its third, in 16 bits each.
fn point_on(facet: u32, shares: u32) -> Point {
    let words = facet_words(facet, 0u);
    let normals = facet_words(facet, 1u);
    let a = table_item(nodes, words.x);
    let b = table_item(nodes, words.y);
    let c = table_item(nodes, words.z);
    let later = unpack2x16unorm(shares);
    let weights = vec3f(1.0 - later.x - later.y, later);
    let welded = mat3x4f(unpack4x8snorm(a.w), unpack4x8snorm(b.w), unpack4x8snorm(c.w)) * weights;
    let own = mat3x3f(unpack_direction(normals.x), unpack_direction(normals.y), unpack_direction(normals.z)) * weights;

    var point: Point;
    point.facet = facet;
    point.weights = weights;
    point.position = mat3x3f(bitcast<vec3f>(a.xyz), bitcast<vec3f>(b.xyz), bitcast<vec3f>(c.xyz)) * weights;
    point.normal = normalize(own + 1e-6);
    point.welded_normal = welded.xyz;
    point.openness = welded.w;
    point.tract = words.w & ((1u << TRACT_BITS) - 1u);
    return point;
}
