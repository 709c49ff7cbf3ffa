// Depth, motion and identity, where the plant is nearer than the ground. Motion takes two passes: the first notes which
// point of which part each pixel shows, and the second, which is given the next frame's plant, poses that part again.

#import lib/dispatch
#import lib/quaternion
#import post/planes
#import world/facts
#import world/ground/seen
#import world/identity
#import world/layers
#import world/lens
#import world/plants/finding
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose
#import world/visibility

// The place in the lists of the first twig.
@binding(auto) var<uniform> first_twig: u32;
// For each occupied pixel: the part's form plus 1, or 0; its index; and the point in its frame, in units of its size.
@binding(auto) var<storage, read_write> marks: array<vec4u>;

fn size_of_form(form: u32) -> f32 {
    return length(plant_forms[form].half_size) + 1e-20;
}

// Parts are numbered level by level, and the stem is the root. Past 12 million, the numbers repeat.
fn part_id(part: Part) -> u32 {
    var above = 0u;
    for (var level = 0u; level < MAX_DEPTH; level++) {
        above = select(above, CHILDREN * above + 1u, level < part.level);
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
        let listed = unpack_entry(entries[identity.entry]);
        let part = descendant_of(listed.part, identity.path);
        let form = select(listed.form, form_in_twig(listed, part.level), identity.entry >= first_twig);
        let view = view_at(vec2f(sample_of(pixel)) + 0.5, depth_at(nearness));
        let own = (view - view_of(part.position)) * (lens.view_from_world * axes(part.rotation)) / size_of_form(form);
        mark = vec4u(form + 1u, part.index, pack2x16float(own.xy), pack2x16float(own.zz));
        store_fact(DEPTH, pixel, bitcast<u32>(view.z));
        store_fact(ID, pixel, part_id(part));
    }
    marks[invocation_number(id)] = mark;
}

fn posed_from_root(level: u32, index: u32) -> Part {
    var in_subtree = 1u;
    for (var below = 1u; below < MAX_DEPTH; below++) {
        in_subtree *= select(1u, CHILDREN, below < level);
    }
    var part = root_part();
    loop {
        if part.level < level {
            part = child_of(part, index / in_subtree % CHILDREN);
            in_subtree = max(in_subtree / CHILDREN, 1u);
        }
        if part.level >= level { break; }
    }
    return part;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_plant_motion(@builtin(global_invocation_id) id: vec3u) {
    let within = pixel_of(id, occupied.size);
    if within.y >= occupied.size.y { return; }
    let mark = marks[invocation_number(id)];
    if mark.x == 0u { return; }
    let form = mark.x - 1u;
    var part = stem_part();
    if form != STEM_FORM {
        part = posed_from_root(form % FIRST_CLUMP_FORM, mark.y);
    }
    let own = vec3f(unpack2x16float(mark.z), unpack2x16float(mark.w).x) * size_of_form(form);
    let turned = next_lens.view_from_world * (axes(part.rotation) * own);
    store_motion(occupied.corner + within, next_view_of(part.position) + turned);
}
