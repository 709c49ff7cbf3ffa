// What the camera sees of the solid ground. For each sample there are four words: the slab and the kind of face, the
// bits of its nearness, its normal, and what its crack has done to it.

#import lib/ramp
#import world/lens

override HAS_GROUND: bool;

// The kinds of face. Where there is no ground, the kind is 0.
const LAVA: u32 = 1u;
const TOP: u32 = 2u;
const WALL: u32 = 3u;
// A prop's sample has its facet in place of a slab, and in its last word where it is on that.
const PROP: u32 = 4u;
const KIND_BITS = 3u;
const WIDEST_RADIUS = 1.0;

// The pixels of the whole picture that were drawn. That is a little more than a section, for shimmer to reach into.
struct Window {
    origin: vec2f,
    size: vec2f,
}

@binding(auto) var<uniform> window: Window;
@binding(auto) var ground_samples: texture_2d<u32>;

struct Face {
    slab: u32,
    kind: u32,
    nearness: f32,
    // Of its triangle, in the world.
    normal: vec3f,
    // On a top, how far it is from the edge. On a wall, minus how far it is below the lip. In cell widths.
    rim: f32,
    // Of the nearest crack.
    temperature: f32,
    radius: f32,
}

fn pack_face(face: Face) -> vec4u {
    let crack = pack4x8unorm(vec4f(0.0, 0.0, face.temperature / MAX_HEAT, sqrt(face.radius / WIDEST_RADIUS)));
    return vec4u(
        (face.slab << KIND_BITS) | face.kind,
        bitcast<u32>(face.nearness),
        pack4x8snorm(vec4f(face.normal, 0.0)),
        pack2x16snorm(vec2f(0.25 * face.rim, 0.0)) | crack,
    );
}

fn kinds_of(identities: vec4u) -> vec4u {
    return identities & vec4u((1u << KIND_BITS) - 1u);
}

fn unpack_face(words: vec4u) -> Face {
    let crack = unpack4x8unorm(words.w).zw;
    var face: Face;
    face.slab = words.x >> KIND_BITS;
    face.kind = kinds_of(words).x;
    face.nearness = bitcast<f32>(words.y);
    face.normal = unpack4x8snorm(words.z).xyz;
    face.rim = 4.0 * unpack2x16snorm(words.w).x;
    face.temperature = MAX_HEAT * crack.x;
    face.radius = WIDEST_RADIUS * crack.y * crack.y;
    return face;
}

// `sample` is one of the section that `lens` sees.
fn sample_words(sample: vec2u) -> vec4u {
    return textureLoad(ground_samples, sample + vec2u(lens.origin - window.origin) * lens.factor, 0);
}

fn face_at(sample: vec2u) -> Face {
    if !HAS_GROUND { return Face(); }
    return unpack_face(sample_words(sample));
}
