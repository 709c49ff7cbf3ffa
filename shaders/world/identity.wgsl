// Geometry does not shade. For each sample it writes only how near it is, and this one word that says what it is.
// From that, `shade.wgsl` poses the part again and finds the point on it. Where two are equally near, the greater
// identity wins, so no order of drawing shows.

const NOTHING = 0u;
const PATH_BITS: u32 = 10u;
const ENTRY_SHIFT: u32 = PATH_BITS + 1u;

struct Identity {
    // A place in the plants' lists.
    entry: u32,
    // Which of that entry's descendants it is, as `pose.wgsl` names them; 0 for the listed part itself.
    path: u32,
    is_clump: bool,
}

fn pack_identity(identity: Identity) -> u32 {
    return ((identity.entry + 1u) << ENTRY_SHIFT) | (identity.path << 1u) | u32(identity.is_clump);
}

fn unpack_identity(word: u32) -> Identity {
    return Identity(max(word >> ENTRY_SHIFT, 1u) - 1u, (word >> 1u) & ((1u << PATH_BITS) - 1u), (word & 1u) != 0u);
}
