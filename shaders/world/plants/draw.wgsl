// Finds the samples that the large parts of one list cover, with an instanced draw. A mesh is drawn as it is. Any other
// solid is ray cast from the back faces of its box, which gives an exact outline at any size, and works with the camera
// inside the box.

#import lib/noise
#import world/identity
#import world/lens
#import world/light/daylight
#import world/plants/heat
#import world/plants/lists
#import world/plants/placement
#import world/plants/plant
#import world/plants/solids

// A bit for each solid in the list; none for a mesh.
override SOLIDS: u32;
// Whether grass hides what is near the ground.
override IS_IN_GRASS: bool;

// The place in the lists of the batch's first instance.
@binding(auto) var<uniform> first_entry: u32;

// An `Entry`.
struct Instance {
    @builtin(instance_index) number: u32,
    @location(2) position: vec3f,
    @location(3) index: u32,
    @location(4) rotation: vec4f,
    @location(5) outward: vec3f,
    @location(6) bytes: u32,
}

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
    @location(7) @interpolate(flat, either) solid: u32,
    @location(8) @interpolate(flat, either) identity: u32,
}

@vertex
fn place_corner(@location(0) in_box: vec3f, @location(1) gradient: vec3f, instance: Instance) -> Corner {
    let entry = Entry(instance.position, instance.index, instance.rotation, instance.outward, instance.bytes);
    let listed = unpack_entry(entry);
    let green = plant_forms[listed.form];
    let form = shriveled(green, values_of(listed.part, green, part_key(listed.form, listed.part.index)));
    let placed = place(listed.part, form);
    var corner: Corner;
    corner.view = placed.center + placed.view_from_part * (in_box * form.half_size);
    // Depth is written by the fragment stage, so z only clips at the near plane.
    corner.position = clip_position(corner.view, select(0.5, corner.view.z - 0.5 * lens.near, is_converging()));
    corner.normal = gradient * placed.box_from_view;
    corner.center = placed.center;
    corner.box_from_x = placed.box_from_view[0];
    corner.box_from_y = placed.box_from_view[1];
    corner.box_from_z = placed.box_from_view[2];
    corner.half_size = form.half_size;
    corner.solid = form.solid;
    corner.identity = pack_identity(Identity(first_entry + instance.number, 0u));
    return corner;
}

// Grass hides the foot of the stem.
fn is_under_grass(point: vec3f) -> bool {
    const MEAN_HEIGHT = 0.02;
    const BLADES = 70.0;
    return point.y < daylight.ground_height + MEAN_HEIGHT * (1.0 + noise_pair(point.xz * BLADES, 0u).x);
}

struct Covered {
    @builtin(frag_depth) depth: f32,
    // A `Visible`. OpenGL could not read its nearness from the depth texture.
    @location(0) visible: vec2u,
    // Shading cannot cast a ray at a mesh, so a mesh leaves its normal, in view space.
    @location(1) mesh_normal: vec4f,
}

@fragment
fn write_large_parts(corner: Corner) -> Covered {
    let sight = sight_at(corner.position.xy);
    var depth = corner.view.z;
    var is_hit = true;
    if SOLIDS != 0u {
        let box_from_view = mat3x3f(corner.box_from_x, corner.box_from_y, corner.box_from_z);
        let ray = ray_into_box(corner.center, box_from_view, corner.position.xy, sight);
        let hit = hit_solid(Solid(corner.solid, SOLIDS, corner.half_size), ray);
        depth = corner.center.z + hit.distance;
        is_hit = hit.is_hit;
    }
    let is_hidden = is_under_grass(point_of(view_at(corner.position.xy, depth)));
    if !is_hit || depth < lens.near || (IS_IN_GRASS && is_hidden) { discard; }
    let normal = normalize(corner.normal);
    let nearness = nearness_at(depth);
    let visible = vec2u(corner.identity, bitcast<u32>(nearness));
    return Covered(nearness, visible, vec4f(faceForward(normal, sight, normal), 0.0));
}
