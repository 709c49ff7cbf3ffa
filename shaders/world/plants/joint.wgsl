// Blends a limb into the limb that bears it. Their skins only cross, and it is the shading that rounds the corner.

#import lib/curves
#import lib/quaternion
#import world/plants/limb
#import world/plants/pose

struct Joint {
    // 1 where the two skins meet, and 0 clear of the parent.
    nearness: f32,
    // The parent's, in the world.
    normal: vec3f,
}

// `from_end` is a point of the limb, from the parent's position. `radius` is the limb's.
fn joint_with(parent: Bearer, from_end: vec3f, radius: f32) -> Joint {
    // In the limb's radii.
    const FILLET = 2.2;
    let point = unrotated(parent.part.rotation, from_end);
    let on = nearer_on_limb(parent, point, on_limb(parent, point).along);
    let own_radius = skin_radius(parent, on.along, normalize(on.radial.xz + 1e-20));
    // A fork at the parent's end has no side to blend into.
    let beside = falling(on.radial.y, 0.5 * own_radius + 1e-20) * f32(parent.kind.radii.x > 0.0);
    let nearness = square(falling(length(on.radial) - own_radius, FILLET * radius + 1e-20)) * beside;
    return Joint(nearness, rotated(compose(parent.part.rotation, on.turn), normalize(on.radial + 1e-20)));
}
