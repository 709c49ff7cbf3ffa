// A burning plant's values for one frame.

#import lib/ramp

override BURNS: bool;

struct Fire {
    // The value at the foot.
    value: f32,
    // Of a link, which is what a part's costs count.
    resistance: f32,
    threshold: f32,
    emission: f32,
    // The flames' phase, as a point on a circle.
    flicker: vec2f,
    // The share of the leaves that are alight, and how thickly it smokes, from 0 to 1.
    blaze: f32,
    smoking: f32,
}

@binding(auto) var<uniform> fire: Fire;

fn flame_color() -> vec3f {
    const HEAT = 2.6;
    const BRIGHTNESS = 0.25;
    return incandescence(HEAT, BRIGHTNESS * fire.emission);
}
