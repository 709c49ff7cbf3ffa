// The light that the lava casts, from the pictures that `ground/hearth.wgsl` describes.

#import world/ground/terrain

@binding(auto) var hearth: texture_2d<f32>;
@binding(auto) var blurred_hearth: texture_2d<f32>;

// The lava's light round a place, and the rock's height there.
fn hearth_near(place: vec2f) -> vec4f {
    return from_above(hearth, place);
}

// The same from farther round.
fn hearth_around(place: vec2f) -> vec4f {
    return from_above(blurred_hearth, place);
}

fn glow_under(point: vec3f) -> vec3f {
    return hearth_around(ground_from_world(point).xz).rgb;
}
