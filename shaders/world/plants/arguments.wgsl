// Turns the lists' lengths into the arguments of the passes that draw them. One invocation is one batch: as many
// instances of each list as one submit may draw.

#import lib/dispatch
#import world/plants/lists
#import world/plants/tally

struct Batching {
    batches: u32,
    levels: u32,
    invocations_per_twig: u32,
}

@binding(auto) var<uniform> batching: Batching;
// For each batch and list.
@binding(auto) var<storage, read_write> arguments: array<Arguments>;
// The longest that each list has been in any view. The CPU checks it when the frame comes back.
@binding(auto) var<storage, read_write> demand: array<u32, LISTS>;

fn wanted_of(list: u32) -> u32 {
    return tally.before_level[batching.levels * LISTS + list];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_arguments(@builtin(global_invocation_id) id: vec3u) {
    let batch = invocation_number(id);
    if batch >= batching.batches { return; }
    // After an overflow the frame is drawn again with more room, so nothing is drawn now.
    var fits = 1u;
    for (var list = 0u; list < LISTS; list++) {
        fits &= u32(wanted_of(list) <= shelves[list].room);
    }
    for (var list = 0u; list < LISTS; list++) {
        let shelf = shelves[list];
        let length = fits * wanted_of(list);
        let instances = min(length - min(length, batch * shelf.instances_in_batch), shelf.instances_in_batch);
        var call = Arguments(vec3u(shelf.vertices_each, instances, 0u), 0u, 0u);
        if list == TWIGS {
            call = Arguments(workgroups_for(length * batching.invocations_per_twig), length, 0u);
        }
        arguments[LISTS * batch + list] = call;
        if batch == 0u {
            demand[list] = max(demand[list], wanted_of(list));
        }
    }
}
