// From a face to the point of the ground that it shows. Lengths are in cell widths.

#import lib/quaternion
#import lib/table
#import world/ground/seen
#import world/ground/terrain
#import world/lens

// For each slab, a `SlabPose` for this frame, and one for the next. Each is three texels.
@binding(auto) var slab_poses: texture_2d<u32>;

struct SlabPose {
    rotation: vec4f,
    shift: vec3f,
    // Its number in the id map.
    id: u32,
    // How far it has broken free, from 0 to 1; and how far the front has gone past it, in heat values.
    freedom: f32,
    age: f32,
}

struct Spot {
    face: Face,
    pose: SlabPose,
    // In the world, and how far along the view that is.
    point: vec3f,
    depth: f32,
    toward_eye: vec3f,
    // In ground space: where it is, and where it lay before its slab moved.
    position: vec3f,
    at_rest: vec3f,
    // The width of ground that a pixel sees; and how many times that it sees along the line of sight.
    pixel: f32,
    slant: f32,
}

fn slab_pose(slab: u32, is_next: bool) -> SlabPose {
    let first = 6u * slab + 3u * u32(is_next);
    let rest = table_item(slab_poses, first + 1u);
    let rotation = bitcast<vec4f>(table_item(slab_poses, first));
    let state = bitcast<vec4f>(table_item(slab_poses, first + 2u));
    return SlabPose(rotation, bitcast<vec3f>(rest.xyz), rest.w, state.x, state.y);
}

// `at` is in samples, and `samples` is how many of them one shading spans.
fn spot_at(at: vec2f, face: Face, samples: f32) -> Spot {
    const MOST_GRAZING = 0.02;
    var spot: Spot;
    spot.face = face;
    spot.pose = slab_pose(face.slab, false);
    spot.depth = depth_at(face.nearness);
    spot.point = point_of(view_at(at, spot.depth));
    spot.toward_eye = -normalize(sight_at(at) * lens.view_from_world);
    spot.position = ground_from_world(spot.point);
    spot.at_rest = (spot.position - spot.pose.shift) * axes(spot.pose.rotation);
    // Between its width across the line of sight and that along it, which would blur.
    spot.slant = inverseSqrt(max(dot(face.normal, spot.toward_eye), MOST_GRAZING));
    spot.pixel = samples * spot.slant / (magnification_at(spot.depth) * terrain.cell);
    return spot;
}
