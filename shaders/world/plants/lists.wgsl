// The lists that `cull` sorts the parts in view into. They share one buffer, and each has a quarter of it.
//
// A *twig* is a part that is small in the picture, with up to three levels to draw below it. Only the twig is listed;
// `twigs` poses the rest. The deepest of those are its *tips*: leaves, or clumps if the plant goes on below them.

#import world/plants/plant
#import world/plants/pose

// Large parts with children. This list is also the queue of the walk.
const BRANCHES: u32 = 0u;
const LEAVES: u32 = 1u;
// The stem, and large clumps.
const OTHERS: u32 = 2u;
const TWIGS: u32 = 3u;
const LISTS: u32 = 4u;

struct Listed {
    part: Part,
    form: u32,
    // For a twig, how many levels are drawn below it.
    levels_below: u32,
}

// A `Listed` in 48 bytes.
struct Entry {
    position: vec3f,
    index: u32,
    rotation: vec4f,
    outward: vec3f,
    // From the lowest byte: level, form and levels below.
    bytes: u32,
}

// Of the indirect call that draws a list.
struct Arguments {
    // Indices, instances and 0; or for the twigs, workgroups.
    counts: vec3u,
    // A draw reads these as its first vertex and its first instance, so for the other lists both are 0.
    twigs: u32,
    zero: u32,
}

fn pack_entry(listed: Listed) -> Entry {
    let part = listed.part;
    let bytes = part.level | (listed.form << 8u) | (listed.levels_below << 16u);
    return Entry(part.position, part.index, part.rotation, part.outward, bytes);
}

fn unpack_entry(entry: Entry) -> Listed {
    let part = Part(entry.position, entry.rotation, entry.outward, entry.bytes & 0xffu, entry.index);
    return Listed(part, (entry.bytes >> 8u) & 0xffu, entry.bytes >> 16u);
}

// The form of a twig's descendants on this level.
fn form_in_twig(twig: Listed, level: u32) -> u32 {
    let is_clump = level == twig.part.level + twig.levels_below && level < plant.last_level;
    return level + select(0u, FIRST_CLUMP_FORM, is_clump);
}
