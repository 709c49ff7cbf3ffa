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
    // Nothing is nearer than `near`, and without perspective nothing is farther than `far`.
    near: f32,
    far: f32,
    is_perspective: u32,
    // Samples along a pixel's side.
    factor: u32,
}

@binding(auto) var<uniform> lens: Lens;

fn has_perspective() -> bool {
    return lens.is_perspective != 0u;
}

fn view_of(point: vec3f) -> vec3f {
    return lens.view_from_world * (point - lens.eye);
}

fn point_of(view: vec3f) -> vec3f {
    return lens.eye + view * lens.view_from_world;
}

fn foreshortening(depth: f32) -> f32 {
    return select(1.0, depth, has_perspective());
}

// Samples for each unit, at a depth.
fn magnification_at(depth: f32) -> f32 {
    return lens.focal / foreshortening(depth);
}

// The line of sight through a point of view space, scaled to advance one unit of depth.
fn sight_through(view: vec3f) -> vec3f {
    return vec3f(select(vec2f(), view.xy / view.z, has_perspective()), 1.0);
}

// The same, through a place in the section.
fn sight_at(at: vec2f) -> vec3f {
    return sight_through(vec3f(at - lens.center, lens.focal));
}

// The unit line of sight to a point, in the world.
fn sight_to(point: vec3f) -> vec3f {
    return normalize(sight_through(view_of(point)) * lens.view_from_world);
}

// What the depth buffer holds: 1 at the near limit, falling toward 0. As floats, these have the order of their bits.
fn nearness_at(depth: f32) -> f32 {
    return saturate(select(1.0 - (depth - lens.near) / (lens.far - lens.near), lens.near / depth, has_perspective()));
}

fn depth_at(nearness: f32) -> f32 {
    return select(mix(lens.far, lens.near, nearness), lens.near / max(nearness, 1e-20), has_perspective());
}

// The point of view space at a place in the section, and a depth; and the reverse.
fn view_at(at: vec2f, depth: f32) -> vec3f {
    return vec3f((at - lens.center) / lens.focal * foreshortening(depth), depth);
}

fn sample_at(view: vec3f) -> vec2f {
    return lens.center + view.xy * magnification_at(view.z);
}

// For the rasterizer, with this z.
fn clip_position(view: vec3f, z: f32) -> vec4f {
    let w = foreshortening(view.z);
    let screen = (view.xy * lens.focal + lens.center * w) / lens.size * 2.0 - w;
    return vec4f(screen.x, -screen.y, z, w);
}

// The same, with a z that is its nearness once it is divided.
fn clip_with_nearness(view: vec3f) -> vec4f {
    let in_parallel = 1.0 - (view.z - lens.near) / (lens.far - lens.near);
    return clip_position(view, select(in_parallel, lens.near, has_perspective()));
}
