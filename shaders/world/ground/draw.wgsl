// Finds the samples that the solid ground covers.

#import world/ground/seen
#import world/ground/terrain
#import world/lens

// Stands in place of a slab's number.
const LAVA_SLAB: u32 = 0xffffffffu;

struct GroundCorner {
    @builtin(position) position: vec4f,
    @location(0) from_eye: vec3f,
    // The rim, temperature and radius of a `Face`.
    @location(1) wear: vec3f,
    @location(2) @interpolate(flat, either) slab: u32,
    // OpenGL takes the position's own z through -1 to 1, which leaves far ground too few digits, so it would flicker.
    @location(3) clip_z: f32,
}

@vertex
fn place_ground(@location(0) position: vec3f, @location(1) slab: u32, @location(2) wear: vec3f) -> GroundCorner {
    let point = world_from_ground(position);
    let in_clip = clip_with_nearness(view_of(point));
    return GroundCorner(in_clip, point - lens.eye, wear, slab, in_clip.z);
}

// It reads no uniform, which a CPU would load for each lane apart.
@fragment
fn write_faces(corner: GroundCorner) -> @location(0) vec4u {
    let is_lava = corner.slab == LAVA_SLAB;
    var face: Face;
    face.slab = select(corner.slab, 0u, is_lava);
    face.kind = select(select(TOP, WALL, corner.wear.x < 0.0), LAVA, is_lava);
    face.nearness = corner.clip_z * corner.position.w;
    face.normal = normalize(cross(dpdy(corner.from_eye), dpdx(corner.from_eye)));
    face.rim = corner.wear.x;
    face.temperature = corner.wear.y;
    face.radius = corner.wear.z;
    return pack_face(face);
}
