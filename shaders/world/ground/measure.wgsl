// Depth, motion and identity, of the ground and of the sky.

#import lib/dispatch
#import lib/lava/flow
#import lib/quaternion
#import post/planes
#import world/facts
#import world/ground/plane
#import world/ground/seen
#import world/ground/spot
#import world/ground/terrain
#import world/lens

override HAS_MEADOW: bool;

// Of the meadow, and of all the rock round the plates.
const BEDROCK_ID: u32 = 0x3ffffeu;

// In ground space.
fn next_position(spot: Spot) -> vec3f {
    if spot.face.kind == LAVA {
        let moved = course_at(spot.position.xz).motion;
        return spot.position + vec3f(moved.x, 0.0, moved.y);
    }
    let next = slab_pose(spot.face.slab, true);
    return axes(next.rotation) * spot.at_rest + next.shift;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_ground_facts(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2u(lens.size) / lens.factor;
    let pixel = pixel_of(id, size);
    if pixel.y >= size.y { return; }
    let at = vec2f(sample_of(pixel)) + 0.5;
    let face = face_at(sample_of(pixel));
    if face.kind == PROP { return; }
    let seen = sighting_at(at);

    // The sky is so far that only the camera's turning moves it.
    var next_view = next_lens.view_from_world * seen.direction;
    if !has_perspective() {
        next_view = vec3f((at - next_lens.center) / next_lens.focal, 1.0);
    }
    var depth = 0.0;
    var identity = 0u;
    if face.kind != 0u {
        let spot = spot_at(at, face, 1.0);
        next_view = next_view_of(world_from_ground(next_position(spot)));
        depth = spot.depth;
        identity = select(spot.pose.id, LAVA_ID, face.kind == LAVA);
    } else if HAS_MEADOW && seen.direction.y < 0.0 && seen.distance > 0.0 {
        next_view = next_view_of(seen.point);
        depth = view_of(seen.point).z;
        identity = BEDROCK_ID;
    }
    store_fact(DEPTH, pixel, bitcast<u32>(depth));
    store_fact(ID, pixel, identity);
    store_motion(pixel, next_view);
}
