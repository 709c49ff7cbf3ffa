// The lists that `cull` sorts the parts in view into. They share one buffer.
//
// A *twig* is a part that is small in the picture, with up to three levels to draw below it. Only the twig is listed;
// `twigs` poses the rest. The parts that it ends in are its *tips*: solids that bear nothing, and clumps.

#import world/plants/pose

// Large parts that bear others. This list is only the queue of the walk; they are drawn from those that follow.
const QUEUE: u32 = 0u;
// Large solids and clumps.
const BOXES: u32 = 1u;
const THIN_LIMBS: u32 = 2u;
const THICK_LIMBS: u32 = 3u;
// One for each mesh.
const FIRST_MESH_LIST: u32 = 4u;
const TWIGS: u32 = 7u;
const LISTS: u32 = 8u;
const NO_LIST: u32 = LISTS;

const SLOT_BITS = 8u;

struct Listed {
    part: Part,
    is_clump: bool,
    // For a twig, how many levels are drawn below it.
    levels_below: u32,
    // For a root, its site. For any other part, its parent's place in the queue and then the place of its own slot.
    origin: u32,
}

// A `Listed` in 64 bytes.
struct Entry {
    position: vec3f,
    index: u32,
    rotation: vec4f,
    // Size, girth and costs.
    measures: vec4f,
    // The way out and the socket, as 16-bit floats; the kind, level, levels below and clump; and the origin.
    words: vec4u,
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
    let halves = vec2u(pack2x16float(part.outward.xy), pack2x16float(vec2f(part.outward.z, part.socket)));
    let fields = part.kind | (part.level << 16u) | (listed.levels_below << 24u) | (u32(listed.is_clump) << 31u);
    let measures = vec4f(part.size, part.girth, part.costs);
    return Entry(part.position, part.index, part.rotation, measures, vec4u(halves, fields, listed.origin));
}

fn unpack_entry(entry: Entry) -> Listed {
    let halves = vec4f(unpack2x16float(entry.words.x), unpack2x16float(entry.words.y));
    let fields = entry.words.z;
    let part = Part(
        entry.position, entry.rotation, entry.measures.x, entry.measures.y, halves.w, halves.xyz, entry.measures.zw,
        fields & 0xffffu, (fields >> 16u) & 0xffu, entry.index,
    );
    return Listed(part, (fields >> 31u) != 0u, (fields >> 24u) & 3u, entry.words.w);
}
