// The fire's values for one frame.

override BURNS: bool;

struct Fire {
    // Where the plant's foot stands in the lava's world, which is one unit square; and that unit's length here.
    foot: vec2f,
    ground_size: f32,
    // The value at the foot.
    value: f32,
    stem_resistance: f32,
    first_resistance: f32,
    variation: f32,
    threshold: f32,
    // The part of the lava's world that is drawn finely.
    near_corner: vec2f,
    near_side: f32,
    emission: f32,
    // The flames' phase, as a point on a circle.
    flicker: vec2f,
    // How far sparks have risen, in cells of their lattice, and after how many cells that repeats.
    rise: f32,
    rise_period: f32,
    // The share of the leaves that are alight.
    blaze: f32,
    sparks: f32,
}

@binding(auto) var<uniform> fire: Fire;
