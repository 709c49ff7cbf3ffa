// How long the lists have grown. Each vec4u has a count for each list, and counts on past the end of a full one.

#import world/plants/plant

const MAX_CULL_WORKGROUPS: u32 = 128u;

struct Tally {
    before_level: array<vec4u, MAX_DEPTH + 1u>,
    // What each workgroup adds, on the level that is being walked.
    by_workgroup: array<vec4u, MAX_CULL_WORKGROUPS>,
}

@binding(auto) var<storage, read_write> tally: Tally;
