// The plants at one moment: a table with a row for each kind and each slot, and nothing for any part.
// `src/fractal/kinds.rs` says what those are, and `src/render/world/plants/table.rs` writes the rows.
//
// A *clump* is one solid that stands for a part and all that it bears, when those are too small to tell apart.
// A *form* says how the parts of one kind, or its clumps, are drawn. Lengths in the table are for a part of size 1.

#import lib/hash
#import lib/table

// What the rules make use of. The rest costs nothing.
override SPINS: bool;
override VARIES: bool;
override CURVES: bool;
override IS_WINDY: bool;

const MAX_DEPTH: u32 = 14u;
const FORM_TEXELS: u32 = 5u;
const FIRST_FORM_TEXEL: u32 = 8u;
const KIND_TEXELS: u32 = FIRST_FORM_TEXEL + 2u * FORM_TEXELS;
const SLOT_TEXELS: u32 = 5u;

// The traits of a slot's child, as bits.
const SPINNING: u32 = 1u;
const FACING_UP: u32 = 2u;
const DECIDUOUS: u32 = 4u;
// It is no limb, so the wind turns it whole.
const RIGID: u32 = 8u;
// A root that `Plant.tilt` leaves alone.
const UPRIGHT: u32 = 16u;

struct Plant {
    // Every root's rotation.
    tilt: vec4f,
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
    // Where the wind blows to, in x and z; how gusty it is; and the phases of the gusts and of the leaves.
    heading: vec2f,
    gusts: f32,
    gust_phase: f32,
    flutter_phase: f32,
    // The share of the deciduous parts that have not fallen.
    kept: f32,
    // How much the resistance to fire differs from part to part.
    variation: f32,
    // A part whose foot is below this height dwindles away.
    floor: f32,
    sites: u32,
    // The texel of the first root's slot.
    first_root: u32,
}

@binding(auto) var<uniform> plant: Plant;
@binding(auto) var plant_table: texture_2d<u32>;
// For each root: its place; and from the lowest byte its slot, its size in 128ths, and how late fire reaches it in
// 256ths of a link.
@binding(auto) var plant_sites: texture_2d<u32>;

struct Kind {
    length: f32,
    // How far a part and all that it bears reach from its position.
    reach: f32,
    // The texel of its first slot. They run from the widest subtree to the narrowest.
    first_slot: u32,
    slots: u32,
    // A child's index is its parent's times this, plus the number of its slot.
    stride: u32,
    // Where a large part of this kind is listed.
    list: u32,
    // For the part itself and the three levels below it: the widest subtree that has a clump, or 0; and with all
    // above them, the widest part, the squares of their widths, and their count.
    spans: vec4f,
    widest: vec4f,
    areas: vec4f,
    counts: vec4f,
    // Of a limb, in radians: gravity, light, bend and crook.
    bending: vec4f,
    // At its foot, at each third, and at its end. 0 for anything but a limb.
    radii: vec4f,
    // How far the wind moves it, in radians, and the phase of its sway.
    give: f32,
    phase: f32,
    flare: f32,
    // How far a root's limb goes on into the ground, in world units.
    footing: f32,
}

// Angles are in radians, and each spread is how far a child's draw moves that value either way.
struct Slot {
    kind: u32,
    // In the order of the rule.
    number: u32,
    traits: u32,
    // The child leans by the angle toward this unit vector in its parent's x and z.
    toward: vec2f,
    angle: f32,
    size: f32,
    // The width of the child's subtree against the parent's size, or 0 if it has no clump.
    span: f32,
    length: f32,
    // The child's resistance to fire.
    link: f32,
    at: f32,
    chance: f32,
    thickness: f32,
    thickness_spread: f32,
    // Of at, angle, turn and size.
    spreads: vec4f,
    offset: vec3f,
    twist: f32,
}

// A solid in a box, and a range of finishes.
struct Form {
    half_size: vec3f,
    // The height of the box's center in the part's frame.
    lift: f32,
    // As `solids.wgsl` and `materials.wgsl` number them.
    solid: u32,
    material: u32,
    // For a leaf, its belly, teeth and cut, a byte each; for a card, the number of its picture.
    outline: u32,
    // 1 for a leaf, which light passes through, and 0 for a branch.
    leafiness: f32,
    // For a clump in a fire, how far its leaves lag behind its root.
    leaf_lag: f32,
    // Linear color in xyz, and smoothness in w.
    finish_a: vec4f,
    finish_b: vec4f,
    // In 32-bit fixed point: the multiplier and the start for color, then those for smoothness.
    weyl: vec4u,
}

fn words_at(texel: u32) -> vec4u {
    return table_item(plant_table, texel);
}

fn numbers_at(texel: u32) -> vec4f {
    return bitcast<vec4f>(words_at(texel));
}

fn bytes_of(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
}

// These load a whole row, and the compiler drops each texel that is not used.
fn kind_at(number: u32) -> Kind {
    let row = number * KIND_TEXELS;
    let head = words_at(row);
    let bytes = bytes_of(head.w);
    let last = numbers_at(row + 7u);
    return Kind(
        bitcast<f32>(head.x), bitcast<f32>(head.y), head.z, bytes.x, bytes.y, bytes.z,
        numbers_at(row + 1u), numbers_at(row + 2u), numbers_at(row + 3u), numbers_at(row + 4u),
        numbers_at(row + 5u), numbers_at(row + 6u), last.x, last.y, last.z, last.w,
    );
}

fn slot_at(row: u32) -> Slot {
    let lean = numbers_at(row);
    let child = words_at(row + 1u);
    let bytes = bytes_of(child.x);
    let sizes = bitcast<vec3f>(child.yzw);
    let odds = select(vec4f(1.0, 1.0, 1.0, 0.0), numbers_at(row + 2u), VARIES);
    let moves = numbers_at(row + 4u);
    return Slot(
        child.x >> 16u, bytes.x, bytes.y, lean.xy, lean.z, lean.w, sizes.x, sizes.y, sizes.z,
        odds.x, odds.y, odds.z, odds.w, numbers_at(row + 3u), moves.xyz, moves.w,
    );
}

// For a part of this size.
fn form_at(kind: u32, is_clump: bool, size: f32) -> Form {
    let row = kind * KIND_TEXELS + select(FIRST_FORM_TEXEL, FIRST_FORM_TEXEL + FORM_TEXELS, is_clump);
    let box = numbers_at(row) * size;
    let words = words_at(row + 1u);
    return Form(
        box.xyz, box.w, words.x & 0xffu, words.x >> 8u, words.y, bitcast<f32>(words.z), bitcast<f32>(words.w),
        numbers_at(row + 2u), numbers_at(row + 3u), words_at(row + 4u),
    );
}

// What a part's random draws start from.
fn part_key(level: u32, index: u32) -> u32 {
    return plant.seed + level * HASH_Y + index * HASH_X;
}

// Each is four draws: for a part's place, angle, turn and size; its thickness, chance, twist and fall; and its curve.
const PLACING = 1u;
const FATE = 2u;
const MANNER = 3u;

// Between 0 and 1.
fn byte_draws(key: u32, purpose: u32) -> vec4f {
    let hash = scramble(key ^ (HASH_Z * purpose));
    return (vec4f(vec4i(bytes_of(hash ^ (hash >> 16u)))) + 0.5) * (1.0 / 256.0);
}

// Linear color and smoothness, from two Weyl sequences. They wrap in fixed point, because an f32 has no fraction left
// at a large index.
fn weyl_finish(form: Form, index: u32) -> vec4f {
    return mix(form.finish_a, form.finish_b, fractions(index * form.weyl.xxxz + form.weyl.yyyw));
}
