// The camera or the sun, looking at one section of its picture. Positions there are in samples.
// In view space x is right, y is down and z is forward.

struct Lens {
    view_from_world: mat3x3f,
    eye: vec3f,
    // Samples for each unit: at depth 1 in perspective, and at any depth without.
    focal: f32,
    // Where the view axis meets the section, and the section's size.
    center: vec2f,
    size: vec2f,
    // Nothing is nearer or farther than these.
    near: f32,
    far: f32,
    // A subtree narrower than this is a clump.
    clump_width: f32,
    // A part narrower than this is drawn in compute.
    splat_width: f32,
    // Words in a row of `splats`.
    stride: u32,
    // Samples along a pixel's side.
    factor: u32,
    // The section's top left pixel, and the size of the whole picture.
    origin: vec2f,
    picture: vec2f,
    is_perspective: u32,
}

@group(0) @binding(1) var<uniform> lens: Lens;

fn view_from_world(point: vec3f) -> vec3f {
    return lens.view_from_world * (point - lens.eye);
}

fn foreshortening(depth: f32) -> f32 {
    return select(1.0, depth, lens.is_perspective != 0u);
}

// The ray through a point, scaled to advance one unit of depth.
fn ray_through(view: vec3f) -> vec3f {
    return vec3f(select(vec2f(), view.xy / view.z, lens.is_perspective != 0u), 1.0);
}

// 1 at the near limit and 0 at the far one; in perspective, as fine as a pixel is at each depth.
fn nearness(depth: f32) -> f32 {
    let logarithmic = log2(lens.far / depth) / log2(lens.far / lens.near);
    return saturate(select((lens.far - depth) / (lens.far - lens.near), logarithmic, lens.is_perspective != 0u));
}
