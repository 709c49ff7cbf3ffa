// What the instanced draws of large parts have in common.

#import lib/noise
#import world/identity
#import world/lens
#import world/light/daylight
#import world/plants/lists

// Whether grass hides what is near the ground.
override IS_IN_GRASS: bool;

// The place in the lists of the batch's first instance.
@binding(auto) var<uniform> first_entry: u32;

// An `Entry`.
struct Instance {
    @builtin(instance_index) number: u32,
    @location(2) position: vec3f,
    @location(3) index: u32,
    @location(4) rotation: vec4f,
    @location(5) measures: vec4f,
    @location(6) words: vec4u,
}

struct Covered {
    @builtin(frag_depth) depth: f32,
    // A `Visible`. OpenGL could not read its nearness from the depth texture.
    @location(0) visible: vec2u,
    // Shading cannot cast a ray at a mesh, so a mesh leaves its normal, in view space.
    @location(1) mesh_normal: vec4f,
}

fn listed_in(instance: Instance) -> Listed {
    return unpack_entry(Entry(instance.position, instance.index, instance.rotation, instance.measures, instance.words));
}

fn identity_of(instance: Instance) -> u32 {
    return pack_identity(Identity(first_entry + instance.number, 0u, listed_in(instance).is_clump));
}

// Depth is written by the fragment stage, so z only clips at the near plane.
fn corner_position(view: vec3f) -> vec4f {
    return clip_position(view, select(0.5, view.z - 0.5 * lens.near, has_perspective()));
}

// `at` is in samples. Grass hides the foot of a stem.
fn is_hidden(at: vec2f, depth: f32) -> bool {
    const MEAN_HEIGHT = 0.006;
    const BLADES = 70.0;
    let point = point_of(view_at(at, depth));
    let grass = daylight.ground_height + MEAN_HEIGHT * (1.0 + noise_pair(point.xz * BLADES, 0u).x);
    return depth < lens.near || (IS_IN_GRASS && point.y < grass);
}

fn covered(identity: u32, depth: f32, normal: vec3f) -> Covered {
    let nearness = nearness_at(depth);
    return Covered(nearness, vec2u(identity, bitcast<u32>(nearness)), vec4f(normal, 0.0));
}
