// Turns the lists' lengths into the arguments of the passes that draw them. One invocation is one batch: as many
// instances of each list as one submit may draw.

#import lib/dispatch
#import world/plants/lists
#import world/plants/plant
#import world/plants/tally

// Each vec4u has a value for each list.
struct Batching {
    vertices_each: vec4u,
    instances_in_batch: vec4u,
    // The most entries that can be drawn.
    room: vec4u,
    batches: u32,
    invocations_per_twig: u32,
}

@binding(auto) var<uniform> batching: Batching;
// For each batch and list.
@binding(auto) var<storage, read_write> arguments: array<Arguments>;
// The longest that each list has been in any view. The CPU checks it when the frame comes back.
@binding(auto) var<storage, read_write> demand: vec4u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_arguments(@builtin(global_invocation_id) id: vec3u) {
    let batch = invocation_number(id);
    if batch >= batching.batches { return; }
    let wanted = tally.before_level[plant.last_level + 1u];
    // After an overflow the frame is drawn again with more room, so nothing is drawn now.
    let lengths = select(vec4u(), wanted, all(wanted <= batching.room));
    let instances = min(lengths - min(lengths, batch * batching.instances_in_batch), batching.instances_in_batch);
    for (var list = 0u; list < TWIGS; list++) {
        arguments[LISTS * batch + list] = Arguments(vec3u(batching.vertices_each[list], instances[list], 0u), 0u, 0u);
    }
    if batch == 0u {
        let twigs = lengths[TWIGS];
        arguments[TWIGS] = Arguments(workgroups_for(twigs * batching.invocations_per_twig), twigs, 0u);
        demand = max(demand, wanted);
    }
}
