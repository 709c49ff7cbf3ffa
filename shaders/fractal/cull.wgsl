// Poses the plant from the root down, drops what is out of view, and sorts the rest into lists.
//
// Only parts that are large in the picture are visited, a few thousand whatever the depth, so one
// workgroup walks them all, breadth first. One invocation is one child. Places in the lists come from
// prefix sums, not from an atomic counter, so their order and the picture are the same on every run.

const LANES = 128u;
// Large parts with children. This list is also the queue of the walk.
const BRANCHES = 0u;
const LEAVES = 1u;
// The stem, and large clumps.
const OTHERS = 2u;
// Subtrees small enough for one invocation of `splat` to pose and draw.
const TWIGS = 3u;
const NO_LIST = 4u;

const TWIGS_PER_WORKGROUP = 16u;
// The samples that a twig may test. Mesa silently ends an invocation's loops at 65,535 iterations, and
// twigs of different depths that run side by side add up.
const TWIG_BUDGET = 15000.0;

struct Arguments {
    // For each drawn list: vertices, instances, first vertex and first instance.
    draws: array<vec4u, 3>,
    // Workgroups in x, y and z; then twigs.
    splat: vec4u,
    // Not 0 once any list has run out of room.
    overflow: u32,
}

// The four lists, each a quarter of it.
@group(0) @binding(10) var<storage, read_write> parts: array<Part>;
@group(0) @binding(11) var<storage, read_write> arguments: Arguments;

// For each list, a bit for each lane that adds to it.
var<workgroup> votes: array<atomic<u32>, 16>;
var<workgroup> shared_lengths: vec4u;

struct Verdict {
    list: u32,
    // The value for `Part.level`.
    tag: u32,
}

fn is_in_view(view: vec3f, radius: f32) -> bool {
    // Each side of the frustum as a plane: a slope and an offset in x or y.
    let edges = vec4f(lens.center + 1.0, lens.size - lens.center + 1.0) / lens.focal;
    let beyond = vec4f(-view.xy, view.xy) - edges * foreshortening(view.z);
    let slant = sqrt(1.0 + edges * edges * f32(lens.is_perspective));
    return view.z + radius > lens.near && all(beyond < radius * slant);
}

fn judge(part: Part) -> Verdict {
    let level = plant.levels[part.level];
    let view = view_from_world(part.position);
    if level.reach == 0.0 || !is_in_view(view, level.reach) {
        return Verdict(NO_LIST, 0u);
    }
    let magnification = lens.focal / foreshortening(max(view.z - level.reach, lens.near));
    // Each subtree has a limit of its own, so that a change of detail is never a line across the picture.
    let clump_width = lens.clump_width * (0.8 + 0.4 * unit_number(scramble(part_key(part.level, part.index))));
    let ends = 2.0 * level.reaches * magnification <= vec4f(clump_width);
    let below = select(select(select(3u, 2u, ends.z), 1u, ends.y), 0u, ends.x);

    let is_drawn = vec4u(0u, 1u, 2u, 3u) <= vec4u(below);
    let widths = select(vec4f(), level.widths * magnification * length(ray_through(view)) + 1.0, is_drawn);
    let is_distant = lens.is_perspective == 0u || view.z > 8.0 * level.reach + lens.near;
    let is_small = all(widths <= vec4f(lens.splat_width)) && dot(widths * widths + 1.0, vec4f(1.0, 5.0, 25.0, 125.0)) <= TWIG_BUDGET;
    if any(ends) && is_distant && is_small {
        return Verdict(TWIGS, part.level | (below << 8u));
    }
    if part.level == plant.last_level {
        return Verdict(LEAVES, part.level);
    }
    if ends.x {
        return Verdict(OTHERS, MAX_DEPTH + part.level);
    }
    return Verdict(BRANCHES, part.level);
}

// How many of the lanes below `lane` add to a list.
fn votes_before(list: u32, lane: u32) -> u32 {
    let words = vec4u(atomicLoad(&votes[4u * list]), atomicLoad(&votes[4u * list + 1u]), atomicLoad(&votes[4u * list + 2u]), atomicLoad(&votes[4u * list + 3u]));
    let word = vec4u(0u, 1u, 2u, 3u);
    let partial = select(vec4u(), vec4u((1u << (lane % 32u)) - 1u), word == vec4u(lane / 32u));
    return dot(countOneBits(words & select(partial, vec4u(~0u), word < vec4u(lane / 32u))), vec4u(1u));
}

@compute @workgroup_size(LANES)
fn cull(@builtin(local_invocation_index) lane: u32) {
    let capacity = arrayLength(&parts) / 4u;
    if lane == 0u {
        parts[OTHERS * capacity] = Part(plant.root_position, 0u, vec4f(0.0, 0.0, 0.0, 1.0), UP, STEM_FORM);
        shared_lengths = vec4u(0u, 0u, 1u, 0u);
    }
    // Candidate 0 is the root, and each branch adds five.
    var first = 0u;
    loop {
        if lane < 16u { atomicStore(&votes[lane], 0u); }
        storageBarrier();
        let lengths = workgroupUniformLoad(&shared_lengths);
        let end = min(first + LANES, 1u + CHILDREN * lengths[BRANCHES]);
        if first >= end || any(lengths + LANES > vec4u(capacity)) {
            if lane == 0u { finish(lengths, first < end); }
            return;
        }

        var part = root();
        var verdict = Verdict(NO_LIST, 0u);
        let candidate = first + lane;
        if candidate < end {
            if candidate > 0u {
                let parent = parts[(candidate - 1u) / CHILDREN];
                part = child(parent, parent.index * CHILDREN + (candidate - 1u) % CHILDREN);
            }
            verdict = judge(part);
        }
        if verdict.list != NO_LIST { atomicOr(&votes[4u * verdict.list + lane / 32u], 1u << (lane % 32u)); }
        workgroupBarrier();

        if verdict.list != NO_LIST {
            part.level = verdict.tag;
            parts[verdict.list * capacity + lengths[verdict.list] + votes_before(verdict.list, lane)] = part;
        }
        if lane == 0u {
            shared_lengths = lengths + vec4u(votes_before(0u, LANES), votes_before(1u, LANES), votes_before(2u, LANES), votes_before(3u, LANES));
        }
        workgroupBarrier();
        first = end;
    }
}

// After an overflow the frame is drawn again with longer lists, so nothing is drawn now.
fn finish(lengths: vec4u, is_overflow: bool) {
    let counts = select(lengths, vec4u(), is_overflow);
    arguments.draws[BRANCHES].y = counts[BRANCHES];
    arguments.draws[LEAVES].y = counts[LEAVES];
    arguments.draws[OTHERS].y = counts[OTHERS];
    arguments.splat = vec4u((counts[TWIGS] + TWIGS_PER_WORKGROUP - 1u) / TWIGS_PER_WORKGROUP, 1u, 1u, counts[TWIGS]);
    arguments.overflow |= u32(is_overflow);
}
