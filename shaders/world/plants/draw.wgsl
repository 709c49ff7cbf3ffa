// Finds the samples that the large solids of one list cover, with an instanced draw. A mesh is drawn as it is. Any
// other solid is ray cast from the back faces of its box, which gives an exact outline at any size, and works with the
// camera inside the box.

#import world/lens
#import world/plants/heat
#import world/plants/placement
#import world/plants/plant
#import world/plants/raster
#import world/plants/solids

// A bit for each solid in the list; none for a mesh.
override AMONG: u32;

struct Corner {
    @builtin(position) position: vec4f,
    // Of a mesh, in view space.
    @location(0) view: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) center: vec3f,
    @location(3) @interpolate(flat, either) box_from_x: vec3f,
    @location(4) @interpolate(flat, either) box_from_y: vec3f,
    @location(5) @interpolate(flat, either) box_from_z: vec3f,
    @location(6) @interpolate(flat, either) half_size: vec3f,
    // Its solid, its outline and its identity.
    @location(7) @interpolate(flat, either) words: vec3u,
}

@vertex
fn place_corner(@location(0) in_box: vec3f, @location(1) gradient: vec3f, instance: Instance) -> Corner {
    let listed = listed_in(instance);
    let green = form_at(listed.part.kind, listed.is_clump, listed.part.size);
    let form = shriveled(green, values_of(listed.part, green));
    let placed = place(listed.part, form);
    var corner: Corner;
    corner.view = placed.center + placed.view_from_part * (in_box * form.half_size);
    corner.position = corner_position(corner.view);
    corner.normal = gradient * placed.box_from_view;
    corner.center = placed.center;
    corner.box_from_x = placed.box_from_view[0];
    corner.box_from_y = placed.box_from_view[1];
    corner.box_from_z = placed.box_from_view[2];
    corner.half_size = form.half_size;
    corner.words = vec3u(form.solid, form.outline, identity_of(instance));
    return corner;
}

@fragment
fn write_large_parts(corner: Corner) -> Covered {
    let sight = sight_at(corner.position.xy);
    let facet = cross(dpdx(corner.view), dpdy(corner.view));
    var depth = corner.view.z;
    var is_hit = true;
    if AMONG != 0u {
        let box_from_view = mat3x3f(corner.box_from_x, corner.box_from_y, corner.box_from_z);
        let ray = ray_into_box(corner.center, box_from_view, corner.position.xy, sight);
        let hit = hit_solid(Solid(corner.words.x, AMONG, corner.half_size, corner.words.y), ray);
        depth = corner.center.z + hit.distance;
        is_hit = hit.is_hit;
    }
    if !is_hit || is_hidden(corner.position.xy, depth) { discard; }
    // A mesh has two sides. The facet says which is seen, since near an outline a smooth normal leans past edge on.
    let is_back = dot(facet, sight) * dot(facet, corner.normal) > 0.0;
    return covered(corner.words.z, depth, normalize(corner.normal) * select(1.0, -1.0, is_back));
}
