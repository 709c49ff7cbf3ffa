// A bark, unrolled into a texture that repeats both ways. One invocation is one texel.

#import lib/color
#import lib/curves
#import lib/dispatch
#import world/plants/bark

struct BarkTile {
    color: vec3f,
    material: u32,
    // Its width goes once round the limb.
    size: vec2u,
    seed: u32,
}

@binding(auto) var<uniform> bark_tile: BarkTile;
// Two for each texel: its color, and its normal in tangent space.
@binding(auto) var<storage, read_write> bark_words: array<vec2u>;

// The normal, and the factor on color. `height` is in the limb's radii.
fn unrolled_bark(outward: vec3f, height: f32, texel: f32) -> vec4f {
    let bark = bark_round(outward, bark_tile.material, vec3f(outward.x, height, outward.z), texel, bark_tile.seed);
    let normal = bumped(outward, bark.bump);
    let right = vec3f(outward.z, 0.0, -outward.x);
    return vec4f(dot(normal, right), normal.y, dot(normal, outward), exp2(bark.stops));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_bark_tile(@builtin(global_invocation_id) id: vec3u) {
    // Clear of what only a trunk's foot has.
    const START = 30.0;
    // Over this share of its length, its top fades to what lies under its foot.
    const OVERLAP = 0.1;
    let at = vec2f(pixel_of(id, bark_tile.size)) + 0.5;
    let size = vec2f(bark_tile.size);
    if at.y > size.y { return; }
    let texel = TURN / size.x;
    let outward = vec3f(sin(at.x * texel), 0.0, cos(at.x * texel));
    let under_foot = unrolled_bark(outward, START - at.y * texel, texel);
    let own = unrolled_bark(outward, START + (size.y - at.y) * texel, texel);
    let bark = mix(under_foot, own, smoothstep(0.0, OVERLAP, at.y / size.y));
    let color = srgb_from_linear(saturate(bark_tile.color * bark.w));
    let normal = 0.5 + 0.5 * normalize(bark.xyz);
    bark_words[invocation_number(id)] = vec2u(pack4x8unorm(vec4f(color, 1.0)), pack4x8unorm(vec4f(normal, 1.0)));
}
