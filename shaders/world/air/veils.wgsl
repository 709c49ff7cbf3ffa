// The volumes that stand between the eye and what it sees.

#import world/air/volume

override HAS_SMOKE: bool;
override HAS_FIRE: bool;

@binding(auto) var<uniform> smoke_volume: Volume;
@binding(auto) var<uniform> fire_volume: Volume;
@binding(auto) var smoke_slices: texture_2d<f32>;
@binding(auto) var fire_slices: texture_2d<f32>;

// Each takes a premultiplied layer at a depth. `at` is in samples.
fn behind_smoke(layer: vec4f, at: vec2f, depth: f32) -> vec4f {
    if !HAS_SMOKE { return layer; }
    return behind_air(layer, air_before(smoke_volume, smoke_slices, at, depth));
}

fn behind_fire(layer: vec4f, at: vec2f, depth: f32) -> vec4f {
    if !HAS_FIRE { return layer; }
    return behind_air(layer, air_before(fire_volume, fire_slices, at, depth));
}

// For a layer that is beyond both.
fn behind_all_air(layer: vec4f, at: vec2f) -> vec4f {
    var veiled = layer;
    if HAS_SMOKE { veiled = behind_air(veiled, all_air(smoke_volume, smoke_slices, at)); }
    if HAS_FIRE { veiled = behind_air(veiled, all_air(fire_volume, fire_slices, at)); }
    return veiled;
}
