// A burning plant's values for one frame.

#import lib/ramp

override BURNS: bool;

// Of the light that flames cast.
const FLAME_HEAT: f32 = 2.6;
const FLAME_BRIGHTNESS: f32 = 0.25;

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
    return incandescence(FLAME_HEAT, FLAME_BRIGHTNESS * fire.emission);
}
