// Depth, motion and identity, where a prop shows.

#import lib/dispatch
#import post/planes
#import prop/chart
#import prop/course
#import prop/hull
#import world/facts
#import world/ground/seen
#import world/lens
#import world/prop/pose
#import world/prop/sight

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_prop_facts(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2u(lens.size) / lens.factor;
    let pixel = pixel_of(id, size);
    if pixel.y >= size.y { return; }
    let words = sample_words(sample_of(pixel));
    if unpack_face(words).kind != PROP { return; }
    let sight = sight_of(vec2f(sample_of(pixel)) + 0.5, words, f32(lens.factor));
    let rock = rock_seen(sight);
    bearing = bearing_on(sight.on_hull);
    let surface = surface_seen(sight, rock);
    let corners = facet_words(sight.on_hull.facet, 0u);
    let next = mat3x3f(posed_node(corners.x, true), posed_node(corners.y, true), posed_node(corners.z, true));
    let is_lava = surface.lava >= 0.5;
    let flowed = select(vec3f(), prop_scale * from_chart(surface.motion), is_lava);
    store_fact(DEPTH, pixel, bitcast<u32>(view_of(sight.point).z));
    store_fact(ID, pixel, select(rock.plate, LAVA_ID, is_lava));
    store_motion(pixel, next_view_of(next * sight.on_hull.weights + flowed));
}
