// One step of the bloom pyramid. One invocation is one texel of linear light.
// Each level is blurred on the way down, then blended with the coarser ones on the way up.

#import lib/bilinear
#import lib/screen

@binding(auto) var finer: texture_2d<f32>;
@binding(auto) var coarser: texture_2d<f32>;
// The share of a level's glow that comes from the coarser ones.
@binding(auto) var<uniform> spread: f32;

// Four bilinear taps, `reach` texels out along the diagonals.
fn blurred(level: texture_2d<f32>, uv: vec2f, reach: f32) -> vec4f {
    let falling = reach / vec2f(textureDimensions(level));
    let rising = vec2f(falling.x, -falling.y);
    return 0.25 * (filtered(level, uv + falling) + filtered(level, uv - falling)
        + filtered(level, uv + rising) + filtered(level, uv - rising));
}

@fragment
fn write_halved(screen: Screen) -> @location(0) vec4f {
    const REACH = 0.85;
    return blurred(finer, screen.uv, REACH);
}

@fragment
fn write_glow(screen: Screen) -> @location(0) vec4f {
    const REACH = 0.5;
    return mix(blurred(finer, screen.uv, REACH), blurred(coarser, screen.uv, REACH), spread);
}
