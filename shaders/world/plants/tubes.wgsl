// Finds the samples that large limbs cover. Each is an instance of one tube, which is bent along the limb's axis.

#import lib/quaternion
#import world/lens
#import world/plants/curve
#import world/plants/limb
#import world/plants/pose
#import world/plants/raster

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) depth: f32,
    @location(1) @interpolate(flat, either) identity: u32,
}

// `on_skin` is the way from the axis, in radii. `on_axis` is how far along the limb that is, and 1 under its foot.
@vertex
fn place_tube_corner(@location(0) on_skin: vec3f, @location(1) on_axis: vec3f, instance: Instance) -> Corner {
    let limb = bearer_of(listed_in(instance).part);
    let bend = bend_at(limb.curve, on_axis.x);
    let skin = on_skin * skin_radius(limb, on_axis.x, on_skin.xz + 1e-6) - UP * (on_axis.y * limb.kind.footing);
    let offset = rotated(limb.part.rotation, bend.place * limb_length(limb) + rotated(bend.turn, skin));
    // The offset is added in view space, where a tiny part far from the origin keeps its shape.
    let view = view_of(limb.part.position) + lens.view_from_world * offset;
    return Corner(corner_position(view), view.z, identity_of(instance));
}

@fragment
fn write_large_limbs(corner: Corner) -> Covered {
    if is_hidden(corner.position.xy, corner.depth) { discard; }
    return covered(corner.identity, corner.depth, vec3f());
}
