// Poses one level of the plant from the branches of the level above, drops what is out of view, and lists the rest.
// One invocation is one child at a time. Only parts that are large in the picture are visited, whatever the depth.
//
// Each workgroup takes an equal share of the level. Places in the lists come from prefix sums, not from an atomic
// counter, so their order and the picture are the same on every run. For that, where there are several workgroups,
// a first round only counts.

#import world/plants/judge
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose
#import world/plants/tally

const CULL_LANES: u32 = 128u;
const WORDS_OF_VOTES = CULL_LANES / 32u;

struct Round {
    level: u32,
    workgroups: u32,
    is_counting: u32,
    // Of each list.
    capacity: u32,
}

@binding(auto) var<uniform> this_round: Round;
@binding(auto) var<storage, read_write> entries: array<Entry>;

// Candidates are numbered: the stem, the root, and then five for each branch.
const STEM = 0u;
const FIRST_CHILD = 2u;

// A workgroup's candidates.
struct Share {
    first: u32,
    end: u32,
}

var<workgroup> share: Share;
// For each list, a bit for each lane that adds to it.
var<workgroup> votes: array<atomic<u32>, LISTS * WORDS_OF_VOTES>;

fn share_of(workgroup: u32) -> Share {
    let level = this_round.level;
    let parents = vec2u(tally.before_level[max(level, 1u) - 1u][BRANCHES], tally.before_level[level][BRANCHES]);
    let children = FIRST_CHILD + CHILDREN * min(parents, vec2u(this_round.capacity));
    let candidates = select(children, vec2u(STEM, FIRST_CHILD), level == 0u);
    let each = (candidates.y - candidates.x + this_round.workgroups - 1u) / this_round.workgroups;
    let first = candidates.x + workgroup * each;
    return Share(first, min(first + each, candidates.y));
}

fn verdict_on(candidate: u32) -> Verdict {
    if candidate == STEM {
        return Verdict(OTHERS, Listed(stem_part(), STEM_FORM, 0u));
    }
    var part = root_part();
    if candidate >= FIRST_CHILD {
        let child = candidate - FIRST_CHILD;
        part = child_of(unpack_entry(entries[child / CHILDREN]).part, child % CHILDREN);
    }
    return judge(part);
}

// How many of the lanes below `lane` add to a list.
fn votes_before(list: u32, lane: u32) -> u32 {
    var count = 0u;
    for (var word = 0u; word < WORDS_OF_VOTES; word++) {
        let partial = select(0u, (1u << (lane % 32u)) - 1u, word == lane / 32u);
        let lanes_below = select(partial, ~0u, word < lane / 32u);
        count += countOneBits(atomicLoad(&votes[list * WORDS_OF_VOTES + word]) & lanes_below);
    }
    return count;
}

fn all_votes() -> vec4u {
    return vec4u(
        votes_before(BRANCHES, CULL_LANES),
        votes_before(LEAVES, CULL_LANES),
        votes_before(OTHERS, CULL_LANES),
        votes_before(TWIGS, CULL_LANES),
    );
}

// The lists' lengths when this workgroup starts on its share. Counting starts from nothing.
fn lengths_before(workgroup: u32) -> vec4u {
    var lengths = tally.before_level[this_round.level] * (1u - this_round.is_counting);
    for (var other = 0u; other < workgroup * (1u - this_round.is_counting); other++) {
        lengths += tally.by_workgroup[other];
    }
    return lengths;
}

fn add_to_list(verdict: Verdict, lengths: vec4u, lane: u32) {
    let place = lengths[verdict.list] + votes_before(verdict.list, lane);
    if place < this_round.capacity {
        entries[verdict.list * this_round.capacity + place] = pack_entry(verdict.listed);
    }
}

@compute @workgroup_size(CULL_LANES)
fn write_lists(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        share = share_of(workgroup.x);
    }
    let own = workgroupUniformLoad(&share);
    var lengths = lengths_before(workgroup.x);
    var first = own.first;
    let is_counting = this_round.is_counting != 0u;
    // FXC cannot compile a `return` in a loop with barriers.
    loop {
        if lane < LISTS * WORDS_OF_VOTES {
            atomicStore(&votes[lane], 0u);
        }
        workgroupBarrier();
        var verdict: Verdict;
        verdict.list = NO_LIST;
        if first + lane < own.end {
            verdict = verdict_on(first + lane);
        }
        if verdict.list != NO_LIST {
            atomicOr(&votes[verdict.list * WORDS_OF_VOTES + lane / 32u], 1u << (lane % 32u));
        }
        workgroupBarrier();
        if (verdict.list != NO_LIST) & !is_counting {
            add_to_list(verdict, lengths, lane);
        }
        lengths += all_votes();
        workgroupBarrier();
        first += CULL_LANES;
        if first >= own.end { break; }
    }

    if (lane == 0u) & is_counting {
        tally.by_workgroup[workgroup.x] = lengths;
    } else if (lane == 0u) & (workgroup.x + 1u == this_round.workgroups) {
        tally.before_level[this_round.level + 1u] = lengths;
    }
}
