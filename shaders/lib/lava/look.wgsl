// The lava's values for one frame. Directions have x to the right, y down the picture, and z toward the viewer.

struct Look {
    toward_sun: vec3f,
    // How rugged the rock is; 1 is as it was baked.
    relief: f32,
    sun: vec3f,
    // How much crust there is, from 0 to 1.
    crust: f32,
    sky: vec3f,
    emission: f32,
    // The rock's mean color, in linear light.
    rock_albedo: vec3f,
    // How well rock stands up to a widening crack, from 0 to 1.
    hold: f32,
    // The pulse's phase, on a circle whose radius is its depth.
    beat: vec2f,
    // Nothing shows farther than `reach` from the impact. Both are in world units.
    impact: vec2f,
    reach: f32,
    // Where the front stands, and how long a plate takes to tilt, on the scale of a plate's arrival.
    front: f32,
    heave_span: f32,
    // The most light that any pixel of the clip emits.
    energy: f32,
    // Each is a factor on what the surface has by itself.
    scorch: f32,
    gloss: f32,
    fine_cracks: f32,
    // The crater's radius in cell widths, and the time since the blast in that which the cracks take to spread.
    crater: f32,
    blast: f32,
    // That time in the next frame, if motion is wanted.
    next_blast: f32,
    // How far the lava in a shape has risen to its lips, from 0 to 1. Walls would show in thin strokes as dark specks.
    brimming: f32,
    // 1, or less where its strokes are thin. Their banks are then narrower.
    boldness: f32,
}

@binding(auto) var<uniform> look: Look;
