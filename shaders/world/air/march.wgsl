// Fills a volume's slices. One invocation is one ray.

#import lib/dispatch
#import world/air/flames
#import world/air/smoke
#import world/air/volume
#import world/lens

// Whether the volume holds a plant's fire, or the ground's smoke.
override IS_FIRE: bool;

const STEPS_IN_SLICE = 2u;

@binding(auto) var<uniform> marched: Volume;
@binding(auto) var slices: texture_storage_2d<rgba16float, write>;

// The light that the air at a point gives for each unit of length, and in alpha how much it takes away.
fn air_at(point: vec3f, direction: vec3f) -> vec4f {
    if IS_FIRE {
        return fire_at(point, direction);
    }
    return smoke_at(point, direction);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_air(@builtin(global_invocation_id) id: vec3u) {
    const STEPS = SLICES * STEPS_IN_SLICE;
    let texel = vec2u(invocation_number(id) % marched.texels.x, invocation_number(id) / marched.texels.x);
    if texel.y >= marched.texels.y { return; }
    let uv = marched.corner + marched.size * (vec2f(texel) + 0.5) / vec2f(marched.texels);
    let passage = passage_through(marched, uv * lens.size);
    let direction = normalize(passage.along);

    var air = CLEAR_AIR;
    for (var step = 0u; step < STEPS; step++) {
        let before = stretched(marched, f32(step) / f32(STEPS)) * passage.length;
        let after = stretched(marched, f32(step + 1u) / f32(STEPS)) * passage.length;
        let point = passage.start + passage.along * (passage.entry + 0.5 * (before + after));
        let gathered = air_at(point, direction) * ((after - before) * length(passage.along));
        // A Padé form of the exponential, which cannot divide by a density of 0.
        let mean_clearness = 1.0 / (1.0 + gathered.a * (0.5 + 0.5 * gathered.a / (1.0 + gathered.a)));
        air = vec4f(air.rgb + gathered.rgb * (air.a * mean_clearness), air.a * (1.0 - gathered.a * mean_clearness));
        if (step + 1u) % STEPS_IN_SLICE == 0u {
            textureStore(slices, slice_corner(step / STEPS_IN_SLICE) * marched.texels + texel, air);
        }
    }
}
