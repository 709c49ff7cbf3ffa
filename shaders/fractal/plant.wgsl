// The plant at one moment, and how a part follows from its parent. Y is up.
// Nothing is stored for a part: its sag, speed and color come from its level and index.

const CHILDREN = 5u;
const MAX_DEPTH = 14u;
// `forms` has one for each level's parts, then one for each level's clumps, then the stem's.
const STEM_FORM = 28u;
const TAU = 6.2831853;
const UP = vec3f(0.0, 1.0, 0.0);

struct Level {
    // For this level and the next three: how far a subtree reaches, or 0 where there is none to
    // simplify; and how wide a part or a clump is.
    reaches: vec4f,
    widths: vec4f,
    // How far a part and all that it bears reach from its position.
    reach: f32,
    // From a part to its parent.
    offset: f32,
}

// How something is drawn: a surface in a box, and a range of finishes.
struct Form {
    // Linear color in xyz, and smoothness in w.
    finish_a: vec4f,
    finish_b: vec4f,
    // In 32-bit fixed point: the multiplier and the start for color, then those for smoothness.
    weyl: vec4u,
    half_size: vec3f,
    // The height of the box's center in the part's frame.
    lift: f32,
    surface: u32,
    // 1 for a leaf, which light passes through, and 0 for a branch.
    leafiness: f32,
    // For a clump in a fire, how far its leaves lag behind its root.
    leaf_lag: f32,
}

struct Plant {
    tilt: vec4f,
    root_position: vec3f,
    seed: u32,
    // Ranges: radians, and turns a second.
    sag: vec2f,
    spin: vec2f,
    reverse_chance: f32,
    // A part has turned by its speed times this.
    clock: f32,
    // If above 0, speeds are first rounded to whole turns in this many seconds.
    period: f32,
    last_level: u32,
    // The most that a part starts turned, in turns.
    twist: f32,
    levels: array<Level, 14>,
    forms: array<Form, 29>,
}

@group(0) @binding(0) var<uniform> plant: Plant;

struct Part {
    position: vec3f,
    index: u32,
    // A unit quaternion.
    rotation: vec4f,
    // The way out of the foliage. Its length is how much of the sky the part sees.
    outward: vec3f,
    // In a list this is the part's form, plus 256 times the levels that a twig has below it.
    level: u32,
}

fn compose(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn axes(rotation: vec4f) -> mat3x3f {
    return mat3x3f(rotate(rotation, vec3f(1.0, 0.0, 0.0)), rotate(rotation, UP), rotate(rotation, vec3f(0.0, 0.0, 1.0)));
}

fn part_key(level: u32, index: u32) -> u32 {
    return plant.seed + level * HASH_Y + index * HASH_X;
}

struct Traits {
    sag: f32,
    spin: vec4f,
}

fn traits(level: u32, index: u32) -> Traits {
    let first = scramble(part_key(level, index) + HASH_X);
    let second = scramble(first + HASH_X);
    let third = scramble(second + HASH_X);
    let draws = vec4f(vec4i(vec4u(first, second, third, scramble(third + HASH_X)) >> vec4u(8u))) / 16777216.0;
    var speed = mix(plant.spin.x, plant.spin.y, draws.y);
    if plant.period > 0.0 && speed > 0.0 {
        speed = max(floor(speed * plant.period + 0.501), 1.0) / plant.period;
    }
    let turns = speed * plant.clock * select(1.0, -1.0, draws.z < plant.reverse_chance) + plant.twist * (2.0 * draws.w - 1.0);
    let half_angle = (turns - round(turns)) * (TAU / 2.0);
    return Traits(mix(plant.sag.x, plant.sag.y, draws.x), vec4f(0.0, sin(half_angle), 0.0, cos(half_angle)));
}

fn root() -> Part {
    let rotation = compose(plant.tilt, traits(0u, 0u).spin);
    return Part(plant.root_position, 0u, rotation, rotate(rotation, UP), 0u);
}

// No turn, then quarter turns about -Z, +Z, +X and -X.
fn slot_rotation(slot: u32) -> vec4f {
    let axis = vec3f(f32(slot == 3u) - f32(slot == 4u), 0.0, f32(slot == 2u) - f32(slot == 1u));
    return normalize(vec4f(axis, 1.0));
}

// The rotation whose vector is `turn`. A series is exact enough for a quarter turn, and has no 0 / 0.
fn from_rotation_vector(turn: vec3f) -> vec4f {
    let a = dot(turn, turn) / 4.0;
    let sinc = 1.0 - a / 6.0 * (1.0 - a / 20.0 * (1.0 - a / 42.0));
    return vec4f(turn * sinc / 2.0, 1.0 - a / 2.0 * (1.0 - a / 12.0 * (1.0 - a / 30.0 * (1.0 - a / 56.0))));
}

// Parts that grow back into the foliage see less of the sky than their parent, and those that grow out
// of it see more. On average it stays the same, so that a clump is as bright as the parts it stands for.
fn way_out(parent: vec3f, direction: vec3f, level: u32) -> vec3f {
    let openness = length(parent);
    let heading = parent / openness;
    let change = select(1.0 + 0.33 * (dot(heading, direction) - 0.22), 0.85, level == 1u);
    return normalize(heading + select(0.7, 3.0, level == 1u) * direction) * clamp(openness * change, 0.15, 1.5);
}

fn child(parent: Part, index: u32) -> Part {
    let level = parent.level + 1u;
    let own = traits(level, index);
    let upright = compose(parent.rotation, slot_rotation(index % CHILDREN));
    let sag = from_rotation_vector(own.sag * cross(UP, rotate(upright, UP)));
    let rotation = compose(sag, compose(upright, own.spin));
    let direction = rotate(rotation, UP);
    return Part(parent.position + direction * plant.levels[level].offset, index, rotation, way_out(parent.outward, direction, level), level);
}

// Linear color and smoothness, from two Weyl sequences. They wrap in fixed point, because an f32 has no
// fraction left at a large index.
fn weyl_finish(form: Form, index: u32) -> vec4f {
    let shares = vec2f(vec2i((index * form.weyl.xz + form.weyl.yw) >> vec2u(8u))) / 16777216.0;
    return mix(form.finish_a, form.finish_b, shares.xxxy);
}
