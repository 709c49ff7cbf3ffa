// The slabs' shadows, as the height below which each place is in shade. Each pass looks four steps toward the sun, and
// the next takes steps four times as long, so three passes look 64 steps.

#import lib/bilinear
#import lib/screen

struct Sunward {
    // One step, across the texture, and how far a ray of the sun falls in it.
    step: vec2f,
    fall: f32,
    // How many steps out to start.
    first: f32,
}

@binding(auto) var<uniform> sunward: Sunward;
@binding(auto) var heights: texture_2d<f32>;

fn shade_from(uv: vec2f, steps: f32) -> f32 {
    return filtered(heights, uv + steps * sunward.step).x - steps * sunward.fall;
}

@fragment
fn write_sunfall(screen: Screen) -> @location(0) vec4f {
    let near = max(shade_from(screen.uv, sunward.first), shade_from(screen.uv, sunward.first + 1.0));
    let far = max(shade_from(screen.uv, sunward.first + 2.0), shade_from(screen.uv, sunward.first + 3.0));
    return vec4f(max(near, far));
}
