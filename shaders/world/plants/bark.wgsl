// Furrows along a large part's axis. Lengths are in units of its radius.

#import lib/curves
#import lib/noise
#import world/plants/solids

// Shade in stops in x, and slope in yz.
fn furrows(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    // Frequencies, round the part and along it.
    const RIDGES = vec2f(4.5, 0.9);
    const FIBERS = vec2f(15.0, 4.0);
    const GRAIN = vec2f(42.0, 24.0);
    const FURROW_DETAIL = 6.0;
    const FURROW_WIDTH = 1.0 / 3.0;
    const FLOOR_WIDTH = 0.1;
    const WALL_SLOPES = vec2f(0.55, 0.15);
    const ON_RIDGE = 0.4;
    const IN_FURROW = -1.0;
    const ROUGHNESS = vec3f(0.5, 0.14, 0.06);
    let ridges = noise(place * RIDGES, seed);
    let fibers = noise(place * FIBERS + ridges.x, seed + 1u) * resolved(FIBERS.x, pixel);
    let grain = noise(place * GRAIN, seed + 2u) * resolved(GRAIN.x, pixel);
    let depth = falling(abs(ridges.x), FURROW_WIDTH);
    let wall = clamp(ridges.x / FLOOR_WIDTH, -1.0, 1.0) * depth * ridges.yz * WALL_SLOPES;
    let furrow = vec3f(mix(ON_RIDGE, IN_FURROW, square(depth)), wall);
    return furrow * resolved(FURROW_DETAIL, pixel) + ROUGHNESS * (fibers + grain);
}

// Two flat projections, blended round the axis.
fn with_bark(hit: Hit, place: vec3f, pixel: f32, seed: u32) -> Hit {
    const BLEND = vec2f(0.3, 0.7);
    const TWIST = 0.1;
    const TWISTS = 1.3;
    let normal = normalize(hit.normal);
    let sideways = smoothstep(BLEND.x, BLEND.y, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-6));
    let twisted = place.xz + TWIST * noise_pair(vec2f(place.y * TWISTS, place.x + place.z), seed);
    let front = furrows(vec2f(twisted.x, place.y), pixel, seed + 1u);
    let side = furrows(vec2f(twisted.y, place.y), pixel, seed + 4u);
    let bump = mix(vec3f(front.yz, 0.0), vec3f(0.0, side.zy), sideways);
    return Hit(true, hit.distance, normal - bump + normal * dot(bump, normal), exp2(mix(front.x, side.x, sideways)));
}
