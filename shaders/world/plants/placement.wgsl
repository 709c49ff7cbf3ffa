// Where a part's box stands before the lens, and the rays into it. Both ways of drawing and the shading share this.

#import lib/quaternion
#import world/lens
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids

struct Placement {
    // The box's center, in view space.
    center: vec3f,
    view_from_part: mat3x3f,
    // To the cube from -1 to 1.
    box_from_view: mat3x3f,
}

fn place(part: Part, form: Form) -> Placement {
    let view_from_part = lens.view_from_world * axes(part.rotation);
    let unscaled = transpose(view_from_part);
    let per_unit = 1.0 / max(form.half_size, vec3f(1e-20));
    let box_from_view = mat3x3f(unscaled[0] * per_unit, unscaled[1] * per_unit, unscaled[2] * per_unit);
    // The lift is added in view space, where a tiny part far from the origin keeps its shape.
    return Placement(view_of(part.position) + view_from_part[1] * form.lift, view_from_part, box_from_view);
}

// A ray through the place `at` in the section, along `sight`. Its distances count from the depth of the box's center.
fn ray_into_box(center: vec3f, box_from_view: mat3x3f, at: vec2f, sight: vec3f) -> Ray {
    let offset = (at - lens.center) * (foreshortening(center.z) / lens.focal) - center.xy;
    return Ray(box_from_view[0] * offset.x + box_from_view[1] * offset.y, box_from_view * sight);
}
