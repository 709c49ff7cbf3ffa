// The plant at one moment: a few values for each level, and none for any part.
//
// A *clump* is a ball that stands for a part and all that it bears, when those are too small to tell apart.
// A *form* says how the parts of one level, or its clumps, or the stem, are drawn.

#import lib/hash

const CHILDREN: u32 = 5u;
const MAX_DEPTH: u32 = 14u;
// `plant_forms` has one for each level's parts, then one for each level's clumps, then the stem's.
const FIRST_CLUMP_FORM: u32 = MAX_DEPTH;
const STEM_FORM: u32 = 2u * MAX_DEPTH;

struct Level {
    // For this level and the next three: how far a subtree reaches, or 0 where there is none to simplify; and how
    // wide a part or a clump is.
    reaches: vec4f,
    widths: vec4f,
    // How far a part and all that it bears reach from its position.
    reach: f32,
    // From a part to its parent.
    offset: f32,
}

// A solid in a box, and a range of finishes.
struct Form {
    // Linear color in xyz, and smoothness in w.
    finish_a: vec4f,
    finish_b: vec4f,
    // In 32-bit fixed point: the multiplier and the start for color, then those for smoothness.
    weyl: vec4u,
    half_size: vec3f,
    // The height of the box's center in the part's frame.
    lift: f32,
    // As `solids.wgsl` numbers them.
    solid: u32,
    // 1 for a leaf, which light passes through, and 0 for a branch.
    leafiness: f32,
    // For a clump in a fire, how far its leaves lag behind its root.
    leaf_lag: f32,
}

struct Plant {
    // The root's rotation.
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
    // The most that a part starts turned, in turns.
    twist: f32,
    last_level: u32,
}

@binding(auto) var<uniform> plant: Plant;
@binding(auto) var<uniform> plant_levels: array<Level, MAX_DEPTH>;
@binding(auto) var<uniform> plant_forms: array<Form, STEM_FORM + 1u>;

// What a part's random draws start from. `group` is its level or its form.
fn part_key(group: u32, index: u32) -> u32 {
    return plant.seed + group * HASH_Y + index * HASH_X;
}

// Linear color and smoothness, from two Weyl sequences. They wrap in fixed point, because an f32 has no fraction left
// at a large index.
fn weyl_finish(form: Form, index: u32) -> vec4f {
    return mix(form.finish_a, form.finish_b, fractions(index * form.weyl.xxxz + form.weyl.yyyw));
}
