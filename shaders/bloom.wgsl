// One step of the bloom pyramid. One invocation is one texel of linear light.
// Each level is blurred on the way down, then blended with the coarser ones on the way up.

@group(0) @binding(0) var finer: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
// In every channel: the share of a level's glow that comes from the coarser ones.
@group(0) @binding(3) var<uniform> spread: vec4f;

// Four bilinear taps, `reach` texels out along the diagonals.
fn blurred(level: texture_2d<f32>, uv: vec2f, reach: f32) -> vec4f {
    let step = reach / vec2f(textureDimensions(level));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (textureSampleLevel(level, bilinear, uv + step, 0.0) + textureSampleLevel(level, bilinear, uv - step, 0.0)
        + textureSampleLevel(level, bilinear, uv + across, 0.0) + textureSampleLevel(level, bilinear, uv - across, 0.0));
}

@fragment
fn shrink(screen: Screen) -> @location(0) vec4f {
    return blurred(finer, screen.uv, 0.85);
}

@fragment
fn grow(screen: Screen) -> @location(0) vec4f {
    return mix(blurred(finer, screen.uv, 0.5), blurred(coarser, screen.uv, 0.5), spread);
}
