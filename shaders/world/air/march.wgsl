// Fills a volume's slices. One invocation is one ray.

#import lib/dispatch
#import world/air/blaze
#import world/air/dust
#import world/air/flames
#import world/air/smoke
#import world/air/volume
#import world/lens

// Whether the volume holds a plant's fire, or the ground's smoke.
override IS_FIRE: bool;

@binding(auto) var<uniform> marched: Volume;
@binding(auto) var slices: texture_storage_2d<rgba16float, write>;

// Smoke lies in narrow plumes with much clear air between them, so it needs more steps and can afford them.
fn steps_in_slice() -> u32 {
    return select(6u, select(2u, 3u, IS_WILDFIRE), IS_FIRE);
}

fn depth_at_step(step: f32) -> f32 {
    return depth_after(marched, step / f32(SLICES * steps_in_slice()));
}

// The light that the air at a point gives for each unit of length, and in alpha how much it takes away.
fn air_at(point: vec3f, direction: vec3f) -> vec4f {
    if IS_FIRE {
        return fire_at(point, direction);
    }
    if HAS_DUST {
        return smoke_at(point, direction, risen_since_blast()) + dust_at(point);
    }
    return smoke_at(point, direction, 1.0);
}

fn may_hold_anything(point: vec3f) -> bool {
    if IS_FIRE {
        return may_be_fire(point);
    }
    if HAS_DUST {
        return may_be_smoke(point) | may_be_dust(point);
    }
    return may_be_smoke(point);
}

// The first step at which a line of sight is in the box, and the first after that at which it is not.
fn steps_in_box(start: vec3f, along: vec3f) -> vec2u {
    let per_unit = 1.0 / select(along, vec3f(1e-9), abs(along) < vec3f(1e-9));
    let to_low = (marched.low - start) * per_unit;
    let to_high = (marched.high - start) * per_unit;
    let entries = min(to_low, to_high);
    let exits = max(to_low, to_high);
    let nearest = select(clearing().x, entries.x, IS_FIRE);
    let entry = share_before(marched, max(max(entries.x, entries.y), max(entries.z, nearest)));
    let exit = share_before(marched, min(min(exits.x, exits.y), exits.z));
    return vec2u(vec2f(entry, exit) * f32(SLICES * steps_in_slice()) + 0.5);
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
        // Clear air and finished slices each have a loop apart, so they cost a software driver little.
        while step < in_box.y && !may_hold_anything(start + along * depth_at_step(f32(step) + 0.5)) {
            step++;
        }
        let finished = select(step / steps_in_slice(), SLICES, step >= in_box.y || air.a < OPAQUE);
        for (; slice < finished; slice++) {
            textureStore(slices, slice_corner(slice) * marched.texels + texel, air);
        }
        if slice == SLICES { break; }
        let here = air_at(start + along * depth_at_step(f32(step) + 0.5), normalize(along));
        air = deepened(air, here * ((depth_at_step(f32(step + 1u)) - depth_at_step(f32(step))) * length(along)));
        step++;
    }
}
