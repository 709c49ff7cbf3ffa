// Facets are small, so a quad's samples are shaded together wherever they are about as near and face the same way.

#import world/ground/quads
#import world/lens
#import world/prop/sight

struct Group {
    members: vec4<bool>,
    // The first of them, which stands for all.
    sample: vec2u,
    sight: Sight,
}

// Of a quad's pending samples.
fn next_group(quad: Quad) -> Group {
    const NEARNESS = 0.01;
    const CREASE = 0.85;
    let first = vec4u(
        first_of(quad.identities, quad.pending),
        first_of(quad.nearnesses, quad.pending),
        first_of(quad.normals, quad.pending),
        first_of(quad.wear, quad.pending),
    );
    let nearness = bitcast<f32>(first.y);
    let is_as_near = abs(bitcast<vec4f>(quad.nearnesses) - nearness) <= vec4f(NEARNESS * nearness);
    let faces_alike = unpack4x8snorm(first.z) * normals_of(quad) > vec4f(CREASE);
    let members = quad.pending & ((quad.identities == vec4u(first.x)) | (is_as_near & faces_alike));
    let place = first_of(vec4u(0u, 1u, 2u, 3u), quad.pending);
    let sample = quad.corner + vec2u(place & 1u, place >> 1u);
    return Group(members, sample, sight_of(vec2f(sample) + 0.5, first, f32(min(lens.factor, 2u))));
}
