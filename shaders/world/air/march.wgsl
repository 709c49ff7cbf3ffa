// Fills a volume's slices. One invocation is one ray.

#import lib/dispatch
#import world/air/flames
#import world/air/smoke
#import world/air/volume
#import world/lens

// Whether the volume holds a plant's fire, or the ground's smoke.
override IS_FIRE: bool;

const STEPS_IN_SLICE = 3u;
const STEPS = SLICES * STEPS_IN_SLICE;

@binding(auto) var<uniform> marched: Volume;
@binding(auto) var slices: texture_storage_2d<rgba16float, write>;

// The light that the air at a point gives for each unit of length, and in alpha how much it takes away.
fn air_at(point: vec3f, direction: vec3f) -> vec4f {
    if IS_FIRE {
        return fire_at(point, direction);
    }
    return smoke_at(point, direction);
}

// The first step at which a line of sight is in the box, and the first after that at which it is not.
fn steps_in_box(start: vec3f, along: vec3f) -> vec2u {
    let per_unit = 1.0 / select(along, vec3f(1e-9), abs(along) < vec3f(1e-9));
    let to_low = (marched.low - start) * per_unit;
    let to_high = (marched.high - start) * per_unit;
    let entries = min(to_low, to_high);
    let exits = max(to_low, to_high);
    let entry = share_before(marched, max(max(entries.x, entries.y), entries.z));
    let exit = share_before(marched, min(min(exits.x, exits.y), exits.z));
    return vec2u(vec2f(entry, exit) * f32(STEPS) + 0.5);
}

// `gathered` is what `air_at` gives, times the length of a step.
fn deepened(air: vec4f, gathered: vec4f) -> vec4f {
    // A Padé form of the exponential, which cannot divide by a density of 0.
    let mean_clearness = 1.0 / (1.0 + gathered.a * (0.5 + 0.5 * gathered.a / (1.0 + gathered.a)));
    let clearness = max(1.0 - gathered.a * mean_clearness, 0.0);
    return vec4f(air.rgb + gathered.rgb * (air.a * mean_clearness), air.a * clearness);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_air(@builtin(global_invocation_id) id: vec3u) {
    // A ray stops once it lets less than this through.
    const OPAQUE = 0.004;
    let texel = vec2u(invocation_number(id) % marched.texels.x, invocation_number(id) / marched.texels.x);
    if texel.y >= marched.texels.y { return; }
    let at = (marched.corner + marched.size * (vec2f(texel) + 0.5) / vec2f(marched.texels)) * lens.size;
    let start = point_of(view_at(at, 0.0));
    let along = sight_at(at) * lens.view_from_world;
    let in_box = steps_in_box(start, along);

    var air = CLEAR_AIR;
    var step = in_box.x;
    var slice = 0u;
    loop {
        // Slices that are finished are stored in a loop apart, so empty air costs a software driver little.
        let finished = select(step / STEPS_IN_SLICE, SLICES, step >= in_box.y || air.a < OPAQUE);
        for (; slice < finished; slice++) {
            textureStore(slices, slice_corner(slice) * marched.texels + texel, air);
        }
        if slice == SLICES { break; }
        let before = depth_after(marched, f32(step) / f32(STEPS));
        let after = depth_after(marched, f32(step + 1u) / f32(STEPS));
        let here = air_at(start + along * (0.5 * (before + after)), normalize(along));
        air = deepened(air, here * ((after - before) * length(along)));
        step++;
    }
}
