// Packs the blurred glow into quads. One invocation is one quad. The sampler says what lies past the edges.

#import flat/glow_quads
#import lib/bilinear
#import lib/screen

@binding(auto) var blurred: texture_2d<f32>;

fn packed_texel(center: vec2f) -> u32 {
    return pack_glow(max(filtered(blurred, center / vec2f(textureDimensions(blurred))).rgb, vec3f()));
}

@fragment
fn write_glow_quads(screen: Screen) -> @location(0) vec4u {
    let last = screen.position.xy;
    let first = last - 1.0;
    return vec4u(
        packed_texel(first),
        packed_texel(vec2f(last.x, first.y)),
        packed_texel(vec2f(first.x, last.y)),
        packed_texel(last),
    );
}
