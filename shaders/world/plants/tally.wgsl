// How long the lists have grown. A count goes on past the end of a full list.

#import world/plants/lists
#import world/plants/plant

const MAX_CULL_WORKGROUPS: u32 = 128u;

// Each has a row for each level or workgroup, with a count for each list.
struct Tally {
    before_level: array<u32, LISTS * (MAX_DEPTH + 1u)>,
    // What each workgroup adds, on the level that is being walked.
    by_workgroup: array<u32, LISTS * MAX_CULL_WORKGROUPS>,
}

// Where a list lies in the buffer of entries, and how it is drawn.
struct Shelf {
    first: u32,
    room: u32,
    vertices_each: u32,
    instances_in_batch: u32,
}

@binding(auto) var<storage, read_write> tally: Tally;
@binding(auto) var<uniform> shelves: array<Shelf, LISTS>;
