// Poses one level of the plants from the queue of the level above, drops what is out of view, and lists the rest.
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

// The roots come from their sites, and every other level from the queue.
override IS_FOR_ROOTS: bool;

struct Round {
    level: u32,
    // The most slots that a parent has.
    slots: u32,
    workgroups: u32,
    is_counting: u32,
}

@binding(auto) var<uniform> this_round: Round;
@binding(auto) var<storage, read_write> entries: array<Entry>;

// A workgroup's candidates. They are numbered by their sites, or with `Round.slots` for each place in the queue.
struct Share {
    first: u32,
    end: u32,
}

var<workgroup> share: Share;
// For each list: a bit for each lane that adds to it; and where its next entry goes, and where its room ends.
var<workgroup> votes: array<atomic<u32>, LISTS * WORDS_OF_VOTES>;
var<workgroup> places: array<vec2u, LISTS>;

fn share_of(workgroup: u32) -> Share {
    var candidates = vec2u(0u, plant.sites);
    if !IS_FOR_ROOTS {
        let row = this_round.level * LISTS + QUEUE;
        let parents = vec2u(tally.before_level[row - LISTS], tally.before_level[row]);
        candidates = this_round.slots * min(parents, vec2u(shelves[QUEUE].room));
    }
    let each = (candidates.y - candidates.x + this_round.workgroups - 1u) / this_round.workgroups;
    let first = candidates.x + workgroup * each;
    return Share(first, min(first + each, candidates.y));
}

fn verdict_on(candidate: u32) -> Verdict {
    if IS_FOR_ROOTS { return judge(root_at(candidate), candidate); }
    let queued = candidate / this_round.slots;
    let place = candidate - queued * this_round.slots;
    let parent = bearer_of(unpack_entry(entries[queued]).part);
    var child = child_of(parent, slot_of(parent, min(place, parent.kind.slots - 1u)));
    child.size *= f32(place < parent.kind.slots);
    return judge(child, (queued << SLOT_BITS) | place);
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

fn vote(list: u32, lane: u32) {
    if list != NO_LIST {
        atomicOr(&votes[list * WORDS_OF_VOTES + lane / 32u], 1u << (lane % 32u));
    }
}

fn add_to_list(list: u32, entry: Entry, lane: u32) {
    if list != NO_LIST {
        let place = places[list] + vec2u(votes_before(list, lane), 0u);
        if place.x < place.y {
            entries[place.x] = entry;
        }
    }
}

// A list's length when this workgroup starts on its share. Counting starts from nothing.
fn length_before(list: u32, workgroup: u32) -> u32 {
    var length = tally.before_level[this_round.level * LISTS + list] * (1u - this_round.is_counting);
    for (var other = 0u; other < workgroup * (1u - this_round.is_counting); other++) {
        length += tally.by_workgroup[other * LISTS + list];
    }
    return length;
}

// The first lanes also keep the books of one list each.
@compute @workgroup_size(CULL_LANES)
fn write_lists(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let is_counting = this_round.is_counting != 0u;
    let shelf = shelves[lane % LISTS];
    if lane < LISTS {
        places[lane] = shelf.first + vec2u(length_before(lane, workgroup.x), select(shelf.room, 0u, is_counting));
    }
    if lane == 0u {
        share = share_of(workgroup.x);
    }
    let own = workgroupUniformLoad(&share);
    var first = own.first;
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
        let queue = select(NO_LIST, QUEUE, verdict.is_queued);
        vote(verdict.list, lane);
        vote(queue, lane);
        workgroupBarrier();
        let entry = pack_entry(verdict.listed);
        add_to_list(verdict.list, entry, lane);
        add_to_list(queue, entry, lane);
        workgroupBarrier();
        if lane < LISTS {
            places[lane].x += votes_before(lane, CULL_LANES);
        }
        workgroupBarrier();
        first += CULL_LANES;
        if first >= own.end { break; }
    }

    let length = places[lane % LISTS].x - shelf.first;
    if (lane < LISTS) & is_counting {
        tally.by_workgroup[workgroup.x * LISTS + lane] = length;
    } else if (lane < LISTS) & (workgroup.x + 1u == this_round.workgroups) {
        tally.before_level[(this_round.level + 1u) * LISTS + lane] = length;
    }
}
