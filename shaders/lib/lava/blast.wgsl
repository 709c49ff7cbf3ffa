// The ring of dust that a blast rolls out. Lengths are in crater radii, and `age` is as `look.blast` counts it.

#import lib/curves
#import lib/lava/substance

struct DustRing {
    radius: f32,
    thickness: f32,
    // From 1 as it starts to 0 once it has settled.
    density: f32,
}

fn dust_ring(age: f32) -> DustRing {
    const RADII = vec2f(0.7, 3.3);
    const THICKNESSES = vec2f(0.15, 0.8);
    const HALF_WAY = 0.55;
    const SETTLED = 3.6;
    let spread = 1.0 - fading(age, HALF_WAY);
    let density = smooth_fall(0.0, SETTLED, age) * rising(age, 0.1);
    return DustRing(mix(RADII.x, RADII.y, spread), mix(THICKNESSES.x, THICKNESSES.y, spread), density);
}

// Ground that has been crushed to powder is paler.
fn dust_albedo(ground: vec3f) -> vec3f {
    const POWDER = vec3f(0.15, 0.12, 0.075);
    const CRUSHED_ICE = vec3f(0.44, 0.79, 1.0);
    return select(POWDER + 0.6 * ground, CRUSHED_ICE, SURFACE == OF_ICE);
}
