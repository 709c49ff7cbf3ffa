// Finds the samples that a prop covers, for the camera or for the sun. Each three vertices are a facet.

#import lib/table
#import prop/hull
#import world/ground/seen
#import world/lens
#import world/prop/pose

struct PropCorner {
    @builtin(position) position: vec4f,
    @location(0) from_eye: vec3f,
    // Those of the facet's second corner and its third.
    @location(1) shares: vec2f,
    @location(2) @interpolate(flat, either) facet: u32,
}

@vertex
fn place_prop(@builtin(vertex_index) vertex: u32) -> PropCorner {
    let facet = vertex / 3u;
    let corner = vertex - 3u * facet;
    let point = posed_node(word_of(facet_words(facet, 0u), corner), false);
    let shares = vec2f(vec2u(1u, 2u) == vec2u(corner));
    return PropCorner(clip_with_nearness(view_of(point)), point - lens.eye, shares, facet);
}

@fragment
fn write_facets(corner: PropCorner) -> @location(0) vec4u {
    let normal = normalize(cross(dpdy(corner.from_eye), dpdx(corner.from_eye)));
    let face = Face(corner.facet, PROP, corner.position.z, normal, 0.0, 0.0, 0.0);
    return vec4u(pack_face(face).xyz, pack2x16unorm(corner.shares));
}

// A `Visible` of `visibility.wgsl`.
@fragment
fn write_prop_nearness(corner: PropCorner) -> @location(0) vec2u {
    return vec2u(0u, bitcast<u32>(corner.position.z));
}
