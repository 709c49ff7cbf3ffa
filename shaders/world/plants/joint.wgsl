// Blends a limb into the limb that bears it. Their skins only cross, and it is the shading that rounds the corner.

#import lib/curves
#import world/plants/limb
#import world/plants/pose
#import world/surface

// Nearer than this to a joint, a limb wears its parent's bark.
const COLLAR = 0.5;

// 1 where a limb's skin meets its parent's, and 0 clear of that. `on` is a point of the limb, from its parent's axis.
fn nearness_to_joint(limb: Bearer, parent: Bearer, on: OnLimb) -> f32 {
    // In the limb's radii.
    const FILLET = 2.6;
    let radius = limb.kind.radii.x * limb.part.girth;
    let skin = skin_radius(parent, on.along, normalize(on.radial.xz + 1e-20));
    // Past the parent's end there is no side to blend into.
    let beside = falling(on.radial.y, skin + 1e-20);
    let nearness = smooth_fall(0.0, 1.0, (length(on.radial) - skin) / (FILLET * radius + 1e-20)) * beside;
    return select(0.0, nearness, limb.part.level > 0u && min(radius, parent.kind.radii.x) > 0.0);
}

// Each bark dies out toward the collar, where the two would meet in a seam.
fn clear_of_collar(nearness: f32) -> f32 {
    const HALF_WIDTH = 0.18;
    return rising(abs(nearness - COLLAR), HALF_WIDTH);
}

// The normal and the albedo are the parent's, carried out to the same point.
fn blended_into(own: Surface, normal: vec3f, albedo: vec3f, nearness: f32) -> Surface {
    var surface = own;
    surface.normal = normalize(mix(own.normal, normal, square(nearness)) + 1e-6);
    surface.albedo = mix(own.albedo, albedo, nearness);
    return surface;
}
