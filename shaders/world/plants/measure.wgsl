// Depth, motion and identity, where a plant is nearer than the ground. Motion takes two passes: the first notes which
// point of which part each pixel shows, and the second, which is given the next frame's plants, poses that part again.

#import lib/dispatch
#import lib/quaternion
#import post/planes
#import world/facts
#import world/ground/seen
#import world/identity
#import world/layers
#import world/lens
#import world/plants/curve
#import world/plants/finding
#import world/plants/limb
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose
#import world/visibility

// For each occupied pixel: its identity; how far along its part it is; and from there to the point, in the part's
// frame and in units of its size.
@binding(auto) var<storage, read_write> marks: array<vec4u>;

// The five-way plant's parts are numbered level by level, until the numbers run out at 12 million. Other plants have
// gaps between theirs, so a few may repeat sooner.
fn part_id(part: Part, stride: u32) -> u32 {
    var above = 0u;
    for (var level = 0u; level < MAX_DEPTH; level++) {
        above = select(above, stride * above + plant.sites, level < part.level);
    }
    return FIRST_PART_ID + (above + part.index) % (LAST_ID - FIRST_PART_ID);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_plant_facts(@builtin(global_invocation_id) id: vec3u) {
    let within = pixel_of(id, occupied.size);
    if within.y >= occupied.size.y { return; }
    let pixel = occupied.corner + within;
    let visible = visible_at(plant_samples, sample_of(within));
    let nearness = bitcast<f32>(visible.nearness);
    var mark = vec4u();
    if visible.identity != NOTHING && nearness >= face_at(sample_of(pixel)).nearness {
        let identity = unpack_identity(visible.identity);
        let part = descendant_of(unpack_entry(entries[identity.entry]).part, identity.path);
        let limb = bearer_of(part);
        let view = view_at(vec2f(sample_of(pixel)) + 0.5, depth_at(nearness));
        let point = (view - view_of(part.position)) * (lens.view_from_world * axes(part.rotation));
        let along = select(1.0, saturate(on_limb(limb, point).along), limb.kind.radii.x > 0.0);
        let own = point / part.size - bend_at(limb.curve, along).place * limb.kind.length;
        mark = vec4u(visible.identity, pack2x16float(vec2f(along, own.y)), bitcast<vec2u>(own.xz));
        store_fact(DEPTH, pixel, bitcast<u32>(view.z));
        store_fact(ID, pixel, part_id(part, limb.kind.stride));
    }
    marks[invocation_number(id)] = mark;
}

// Follows an entry's origins up to its site, and the same slots back down.
fn posed_from_root(entry: u32) -> Part {
    var places: array<u32, MAX_DEPTH>;
    var listed = unpack_entry(entries[entry]);
    let level = listed.part.level;
    for (var above = level; above > 0u; above--) {
        places[above] = listed.origin & ((1u << SLOT_BITS) - 1u);
        listed = unpack_entry(entries[listed.origin >> SLOT_BITS]);
    }
    var part = root_at(listed.origin);
    for (var below = 1u; below <= level; below++) {
        let parent = bearer_of(part);
        part = child_of(parent, slot_of(parent, places[below]));
    }
    return part;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_plant_motion(@builtin(global_invocation_id) id: vec3u) {
    let within = pixel_of(id, occupied.size);
    if within.y >= occupied.size.y { return; }
    let mark = marks[invocation_number(id)];
    if mark.x == NOTHING { return; }
    let identity = unpack_identity(mark.x);
    let limb = bearer_of(descendant_of(posed_from_root(identity.entry), identity.path));
    let own = vec3f(bitcast<f32>(mark.z), unpack2x16float(mark.y).y, bitcast<f32>(mark.w)) * limb.part.size;
    let offset = axis_point(limb, unpack2x16float(mark.y).x) + rotated(limb.part.rotation, own);
    store_motion(occupied.corner + within, next_view_of(limb.part.position) + next_lens.view_from_world * offset);
}
