// Averages a picture that was drawn larger than it is wanted. One invocation is one pixel.

// The drawn pixels along each side of a wanted one.
override FACTOR: u32;
// Averaging light keeps thin glowing lines bright. But a picture with a backdrop must average its
// encoded values, as its layers blend, to match the same overlay laid on that backdrop later.
override AS_LIGHT: bool;
override IS_PREMULTIPLIED: bool;

// The result is stored as this is.
@group(0) @binding(0) var drawn: texture_2d<f32>;

@fragment
fn resolve(screen: Screen) -> @location(0) vec4f {
    let corner = vec2u(screen.position.xy) * FACTOR;
    var sum = vec4f();
    for (var index = 0u; index < FACTOR * FACTOR; index++) {
        let color = textureLoad(drawn, corner + vec2u(index % FACTOR, index / FACTOR), 0);
        sum += vec4f(select(color.rgb, color.rgb * color.rgb, AS_LIGHT) * select(color.a, 1.0, IS_PREMULTIPLIED), color.a);
    }
    let mean = sum.rgb / select(max(sum.a, 1e-4), f32(FACTOR * FACTOR), IS_PREMULTIPLIED);
    return vec4f(select(mean, sqrt(mean), AS_LIGHT), sum.a / f32(FACTOR * FACTOR));
}
