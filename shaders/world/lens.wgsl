// The camera or the sun, looking at one section of its picture. Positions there are in samples.
// In the world Y is up. In view space x is right, y is down and z is forward.

const UP = vec3f(0.0, 1.0, 0.0);

struct Lens {
    view_from_world: mat3x3f,
    eye: vec3f,
    // Samples for each unit: at depth 1 in perspective, and at any depth without.
    focal: f32,
    // Where the view axis meets the section, and the section's size.
    center: vec2f,
    size: vec2f,
    // The section's top left corner, and the size of the whole picture, in pixels.
    origin: vec2f,
    picture: vec2f,
    // In perspective nothing is nearer than `near`. Without, nothing is farther than `far`.
    near: f32,
    far: f32,
    is_perspective: u32,
    // Samples along a pixel's side.
    factor: u32,
}

@binding(auto) var<uniform> lens: Lens;

fn view_of(point: vec3f) -> vec3f {
    return lens.view_from_world * (point - lens.eye);
}

fn point_of(view: vec3f) -> vec3f {
    return lens.eye + view * lens.view_from_world;
}

fn foreshortening(depth: f32) -> f32 {
    return select(1.0, depth, lens.is_perspective != 0u);
}

// Samples for each unit, at a depth.
fn magnification_at(depth: f32) -> f32 {
    return lens.focal / foreshortening(depth);
}

// The line of sight through a point of view space, scaled to advance one unit of depth.
fn sight_through(view: vec3f) -> vec3f {
    return vec3f(select(vec2f(), view.xy / view.z, lens.is_perspective != 0u), 1.0);
}

// The same, through a place in the section.
fn sight_at(at: vec2f) -> vec3f {
    return sight_through(vec3f(at - lens.center, lens.focal));
}

// What the depth buffer holds: 1 at the near limit, falling toward 0. As floats, these have the order of their bits.
fn nearness_at(depth: f32) -> f32 {
    return saturate(select(1.0 - depth / lens.far, lens.near / depth, lens.is_perspective != 0u));
}
