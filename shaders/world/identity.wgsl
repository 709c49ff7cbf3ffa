// Geometry does not shade. For each sample it writes only how near it is, and this one word that says what it is.
// From that, `shade.wgsl` poses the part again and finds the point on it. Where two are equally near, the greater
// identity wins, so no order of drawing shows.

const NOTHING = 0u;
const PATH_BITS = 8u;

struct Identity {
    // A place in the plants' lists.
    entry: u32,
    // Which of that entry's descendants it is, as `pose.wgsl` numbers them; 0 for the listed part itself.
    path: u32,
}

fn pack_identity(identity: Identity) -> u32 {
    return ((identity.entry + 1u) << PATH_BITS) | identity.path;
}

fn unpack_identity(word: u32) -> Identity {
    return Identity(max(word >> PATH_BITS, 1u) - 1u, word & ((1u << PATH_BITS) - 1u));
}
