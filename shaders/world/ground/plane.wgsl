// The meadow's level ground. It lies behind all geometry, so it needs no place in the depth buffer.

#import world/lens
#import world/light/daylight

// A line of sight, and where it meets the ground.
struct Sighting {
    direction: vec3f,
    distance: f32,
    point: vec3f,
    // The width of a pixel there, across the line of sight.
    pixel: f32,
}

// `at` is in samples.
fn sighting_at(at: vec2f) -> Sighting {
    const FARTHEST = 1e4;
    let direction = normalize(sight_at(at) * lens.view_from_world);
    let start = point_of(view_at(at, 0.0));
    let distance = clamp((start.y - daylight.ground_height) / max(-direction.y, 1e-20), -FARTHEST, FARTHEST);
    let pixel = f32(lens.factor) / magnification_at(distance);
    return Sighting(direction, distance, start + direction * distance, pixel);
}

// From 1 at the plant's foot to 0 a step away: where the stem hides the sky.
fn at_the_foot(point: vec3f) -> f32 {
    const TIGHTNESS = 60.0;
    let from_stem = dot(point.xz, point.xz);
    return 1.0 / (1.0 + TIGHTNESS * from_stem * from_stem);
}
