// A *volume* is a box of air, as the camera sees it. Rays are marched through it at one low resolution,
// whatever the picture's. Each leaves what it has gathered at several depths, as *slices* side by side in one texture,
// so a pixel of any size finds the air in front of its own surface, with no halo round what is near.
// All rays step through the same depths. Steps that shared out each ray's own length would draw stripes.

#import lib/bilinear
#import world/lens

// Slices along each side of the texture.
const SLICES_A_SIDE: u32 = 4u;
const SLICES = SLICES_A_SIDE * SLICES_A_SIDE;
// Air is its light, and the share of what is behind that it lets through.
const CLEAR_AIR = vec4f(0.0, 0.0, 0.0, 1.0);

struct Volume {
    // The box's corners, in the world.
    low: vec3f,
    high: vec3f,
    // The depth at which the steps start, and how much they cover.
    near: f32,
    depth: f32,
    // From 0 for even steps to 1 for steps that grow with distance.
    stretch: f32,
    // The part of the picture that a slice covers, from 0 to 1, and its size in texels.
    corner: vec2f,
    size: vec2f,
    texels: vec2u,
}

// The depth that a share of the steps reaches, and the reverse.
fn depth_after(volume: Volume, share: f32) -> f32 {
    return volume.near + volume.depth * mix(share, share * share, volume.stretch);
}

fn share_before(volume: Volume, depth: f32) -> f32 {
    let covered = saturate((depth - volume.near) / volume.depth);
    let even = 1.0 - volume.stretch;
    return 2.0 * covered / (even + sqrt(even * even + 4.0 * volume.stretch * covered));
}

fn slice_corner(slice: u32) -> vec2u {
    return vec2u(slice % SLICES_A_SIDE, slice / SLICES_A_SIDE);
}

fn in_slice(slices: texture_2d<f32>, slice: u32, uv: vec2f) -> vec4f {
    return filtered(slices, (vec2f(slice_corner(slice)) + uv) / f32(SLICES_A_SIDE));
}

// `at` is in samples.
fn place_in_slice(volume: Volume, at: vec2f) -> vec2f {
    let in_volume = ((lens.origin + at / f32(lens.factor)) / lens.picture - volume.corner) / volume.size;
    let border = 0.5 / vec2f(volume.texels);
    return clamp(in_volume, border, 1.0 - border);
}

fn all_air(volume: Volume, slices: texture_2d<f32>, at: vec2f) -> vec4f {
    return in_slice(slices, SLICES - 1u, place_in_slice(volume, at));
}

// The air between the eye and a depth.
fn air_before(volume: Volume, slices: texture_2d<f32>, at: vec2f, depth: f32) -> vec4f {
    let passed = f32(SLICES) * share_before(volume, depth);
    let slice = min(u32(passed), SLICES - 1u);
    let uv = place_in_slice(volume, at);
    let before = select(CLEAR_AIR, in_slice(slices, max(slice, 1u) - 1u, uv), slice > 0u);
    return mix(before, in_slice(slices, slice, uv), passed - f32(slice));
}

// Both the layer and the result are premultiplied.
fn behind_air(layer: vec4f, air: vec4f) -> vec4f {
    return vec4f(air.rgb + air.a * layer.rgb, 1.0 - air.a * (1.0 - layer.a));
}
