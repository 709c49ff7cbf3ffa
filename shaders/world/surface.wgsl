// What geometry hands to the light: all that is known of one sample.

struct Surface {
    point: vec3f,
    normal: vec3f,
    // Where to look for the sun, clear of the surface's own shadow.
    sun_probe: vec3f,
    // The way out of the foliage, scaled by how much of the sky shows that way.
    outward: vec3f,
    albedo: vec3f,
    // A factor on the albedo: high on a leaf's ribs, and low in the furrows of bark.
    tint: f32,
    smoothness: f32,
    material: u32,
    // 1 for a leaf, which light passes through, and 0 for wood.
    leafiness: f32,
    // In a fire: the values at the part's foot and at its end, and how far the sample is from one to the other.
    values: vec2f,
    along: f32,
    // For the part's random draws.
    key: u32,
}
