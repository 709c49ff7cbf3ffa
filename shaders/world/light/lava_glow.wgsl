// The light of the lava under a burning plant, and of its flames.

#import lib/bilinear
#import lib/ramp
#import world/fire

// What the lava emits, seen from above and blurred.
@binding(auto) var ground_glow: texture_2d<f32>;

// `place` is on the ground, from the plant's foot.
fn lava_uv(place: vec2f) -> vec2f {
    return fire.foot + place / fire.ground_size;
}

fn glow_under(place: vec2f) -> vec3f {
    return filtered(ground_glow, lava_uv(place)).rgb;
}

fn flame_color() -> vec3f {
    const HEAT = 2.6;
    const BRIGHTNESS = 0.25;
    return incandescence(HEAT, BRIGHTNESS * fire.emission);
}
