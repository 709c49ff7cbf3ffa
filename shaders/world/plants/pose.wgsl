// How a part follows from its parent, after Jasper Flick's "Organic Variety". `src/fractal/pose.rs` is its twin.
// Nothing is stored for a part: its sag and its speed come from its level and index.

#import lib/hash
#import lib/quaternion
#import world/lens
#import world/plants/plant

struct Part {
    position: vec3f,
    rotation: vec4f,
    // The way out of the foliage. Its length is how much of the sky the part sees.
    outward: vec3f,
    level: u32,
    // Within its level. Its parent's is this divided by `CHILDREN`.
    index: u32,
}

struct Traits {
    // In radians, when it points sideways.
    sag: f32,
    // Its rotation about its own axis.
    spin: vec4f,
}

// In turns a second. `draw` is from 0 to 1.
fn spin_speed(draw: f32) -> f32 {
    // Not quite a half, where round numbers would put f32 and f64 on different sides.
    const ROUNDING = 0.501;
    let speed = mix(plant.spin.x, plant.spin.y, draw);
    let in_whole_turns = max(floor(speed * plant.period + ROUNDING), 1.0) / plant.period;
    return select(speed, in_whole_turns, min(plant.period, speed) > 0.0);
}

fn traits_of(level: u32, index: u32) -> Traits {
    const PI = 3.14159265;
    let first = scramble(part_key(level, index) + HASH_X);
    let second = scramble(first + HASH_X);
    let third = scramble(second + HASH_X);
    let draws = fractions(vec4u(first, second, third, scramble(third + HASH_X)));
    let direction = select(1.0, -1.0, draws.z < plant.reverse_chance);
    let turns = spin_speed(draws.y) * plant.clock * direction + plant.twist * (2.0 * draws.w - 1.0);
    let half_angle = (turns - round(turns)) * PI;
    return Traits(mix(plant.sag.x, plant.sag.y, draws.x), vec4f(0.0, sin(half_angle), 0.0, cos(half_angle)));
}

fn root_part() -> Part {
    let rotation = compose(plant.tilt, traits_of(0u, 0u).spin);
    return Part(plant.root_position, rotation, y_axis(rotation), 0u, 0u);
}

fn stem_part() -> Part {
    return Part(plant.root_position, NO_ROTATION, UP, 0u, 0u);
}

// No turn, then quarter turns about -Z, +Z, +X and -X.
fn slot_rotation(slot: u32) -> vec4f {
    let axis = vec3f(f32(slot == 3u) - f32(slot == 4u), 0.0, f32(slot == 2u) - f32(slot == 1u));
    return vec4f(axis, 1.0) * select(sqrt(0.5), 1.0, slot == 0u);
}

// Parts that grow back into the foliage see less of the sky than their parent, and those that grow out of it see more.
// On average it stays the same, so that a clump is as bright as the parts that it stands for.
fn way_out(parent: Part, direction: vec3f) -> vec3f {
    const SENSITIVITY = 0.33;
    const MEAN_ALIGNMENT = 0.22;
    const OPENNESS_LIMITS = vec2f(0.15, 1.5);
    // How far a part turns the way out toward its own direction.
    const PULL = 0.7;
    const BOUGH_PULL = 3.0;
    const BOUGH_OPENNESS = 0.85;
    let is_bough = parent.level == 0u;
    let openness = length(parent.outward);
    let heading = parent.outward / openness;
    let change = select(1.0 + SENSITIVITY * (dot(heading, direction) - MEAN_ALIGNMENT), BOUGH_OPENNESS, is_bough);
    let way = normalize(heading + select(PULL, BOUGH_PULL, is_bough) * direction);
    return way * clamp(openness * change, OPENNESS_LIMITS.x, OPENNESS_LIMITS.y);
}

fn child_of(parent: Part, slot: u32) -> Part {
    var child: Part;
    child.level = parent.level + 1u;
    child.index = parent.index * CHILDREN + slot;
    let traits = traits_of(child.level, child.index);
    let upright = compose(parent.rotation, slot_rotation(slot));
    let sag = from_rotation_vector(traits.sag * cross(UP, y_axis(upright)));
    child.rotation = compose(sag, compose(upright, traits.spin));
    let direction = y_axis(child.rotation);
    child.position = parent.position + direction * plant_levels[child.level].offset;
    child.outward = way_out(parent, direction);
    return child;
}

// A path names a part up to three levels below another: that one is 0, and the children of n are 5n + 1 to 5n + 5.
fn child_path(path: u32, slot: u32) -> u32 {
    return CHILDREN * path + 1u + slot;
}

fn descendant_of(top: Part, path: u32) -> Part {
    // The slots on the way down, an octal digit each, from 1. The first step is the lowest.
    const DIGIT_BITS = 3u;
    var slots = 0u;
    var above = path;
    for (var level = 0u; level < 3u; level++) {
        let parent = (max(above, 1u) - 1u) / CHILDREN;
        slots = select(slots, (slots << DIGIT_BITS) | (above - CHILDREN * parent), above > 0u);
        above = parent;
    }
    var part = top;
    loop {
        if slots != 0u {
            part = child_of(part, slots % (1u << DIGIT_BITS) - 1u);
        }
        slots >>= DIGIT_BITS;
        if slots == 0u { break; }
    }
    return part;
}
