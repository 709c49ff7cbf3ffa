// Finds the rock and the river for each group of a prop's samples. Every map of a view is then shaded from those.

#import lib/dispatch
#import lib/lava/rock
#import prop/course
#import world/ground/quads
#import world/prop/groups
#import world/prop/sight

@binding(auto) var rocks: texture_storage_2d<rgba32uint, write>;
@binding(auto) var bearings: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_still_prop(@builtin(global_invocation_id) id: vec3u) {
    var queue = queue_of(invocation_number(id));
    loop {
        if !has_next(&queue) { break; }
        let group = next_group(queue.quad);
        textureStore(rocks, group.sample, pack_rock(rock_seen(group.sight)));
        textureStore(bearings, group.sample, pack_bearing(bearing_on(group.sight.on_hull)));
        queue.quad.pending &= !group.members;
    }
}
