// Blends a limb into the limb that bears it. Their skins only cross, and it is the shading that rounds the corner.

#import lib/curves
#import lib/quaternion
#import world/lens
#import world/plants/limb
#import world/plants/plant
#import world/plants/pose
#import world/surface

// 1 where a limb's skin meets its parent's, and 0 clear of that. `view` is a point of the limb.
fn nearness_to_joint(part: Part, parent: Bearer, view: vec3f) -> f32 {
    // In the limb's radii.
    const FILLET = 2.6;
    let radius = kind_at(part.kind).radii.x * part.girth;
    let from_end = (view - view_of(parent.part.position)) * lens.view_from_world;
    let point = unrotated(parent.part.rotation, from_end);
    let on = nearer_on_limb(parent, point, on_limb(parent, point).along);
    let skin = skin_radius(parent, on.along, normalize(on.radial.xz + 1e-20));
    // Past the parent's end there is no side to blend into.
    let beside = falling(on.radial.y, skin + 1e-20);
    let nearness = smooth_fall(0.0, 1.0, (length(on.radial) - skin) / (FILLET * radius + 1e-20)) * beside;
    return select(0.0, nearness, part.level > 0u && min(radius, parent.kind.radii.x) > 0.0);
}

// `parent` is the parent's own surface, carried out to the same point.
fn blended_into(own: Surface, parent: Surface, nearness: f32) -> Surface {
    var surface = own;
    surface.normal = normalize(mix(own.normal, parent.normal, square(nearness)) + 1e-6);
    surface.albedo = mix(own.albedo, parent.albedo, nearness);
    surface.tint = mix(own.tint, parent.tint, nearness);
    return surface;
}
