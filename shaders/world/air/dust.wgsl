// What a blast throws into the air: a burst of fire, and a ring of dust that rolls out. Lengths are in crater radii.

#import lib/curves
#import lib/lava/blast
#import lib/ramp
#import world/air/draft
#import world/ground/terrain
#import world/light/daylight

override HAS_DUST: bool;

struct Blast {
    // In cell widths.
    impact: vec2f,
    crater: f32,
    // As `look.blast` counts it.
    age: f32,
    albedo: vec3f,
    emission: f32,
}

@binding(auto) var<uniform> blast: Blast;

fn from_impact(point: vec3f) -> vec3f {
    return (ground_from_world(point) - vec3f(blast.impact.x, 0.0, blast.impact.y)) / blast.crater;
}

// How far inside the ring a point is before it billows, in the ring's own thicknesses.
fn inside_ring(offset: vec3f) -> f32 {
    let ring = dust_ring(blast.age);
    return 1.0 - length(vec2f(length(offset.xz) - ring.radius, offset.y - 0.4 * ring.thickness)) / ring.thickness;
}

// The same for the burst, which is a cone that stands on its tip.
fn inside_burst(offset: vec3f) -> f32 {
    const HEIGHT = 3.4;
    const RADIUS = vec2f(0.5, 0.36);
    let height = HEIGHT * (1.0 - fading(blast.age, 0.25));
    return 1.0 - length(vec2f(length(offset.xz) / (RADIUS.x + RADIUS.y * max(offset.y, 0.0)), offset.y / height));
}

fn may_be_dust(point: vec3f) -> bool {
    const FARTHEST_BILLOW = 0.6;
    let offset = from_impact(point);
    let inside = max(inside_ring(offset), inside_burst(offset));
    return inside > -FARTHEST_BILLOW && offset.y > -0.5 && dust_ring(blast.age).density > 0.0;
}

// As `air_at` returns it.
fn dust_at(point: vec3f) -> vec4f {
    const BILLOWS = vec2f(5.0, 13.0);
    const JETS = 7.0;
    const DENSITIES = vec2f(7.0, 9.0);
    const SOOTINESS = 0.25;
    const BURNS_FOR = 1.7;
    const HEAT = 3.6;
    let offset = from_impact(point);
    let ring = dust_ring(blast.age);
    let carried = offset / (0.6 * ring.radius + 1.0);
    let heads = rising_noise(carried * BILLOWS.x, 1.0, 11u);
    let curls = rising_noise(carried * BILLOWS.y + heads.yxy, 2.0, 12u);
    let billow = 0.6 * heads.x + 0.45 * curls.x - 0.3 * (1.0 - ring.density);
    let jets = rising_noise(normalize(offset + vec3f(0.0, 0.7, 0.0)) * JETS + 0.25 * curls.xyx, 0.0, 13u).x;
    let in_ring = square(saturate(2.2 * (inside_ring(offset) + billow - 0.2)));
    let in_burst = saturate(4.0 * (inside_burst(offset) + 0.55 * jets + 0.3 * billow - 0.15));
    let burning = falling(blast.age, BURNS_FOR);
    let heat = HEAT * burning * saturate(0.9 + billow + 0.4 * jets - 0.15 * offset.y);
    let fire = incandescence(heat, blast.emission) * (DENSITIES.y * in_burst * saturate(3.0 * burning));

    let upper_side = saturate(0.5 - 0.3 * heads.z - 0.2 * curls.z + 0.3 * offset.y / ring.thickness);
    let near_fire = square(fading(dot(offset, offset), 2.0));
    let glow = cast_light(incandescence(2.0, blast.emission)) * (near_fire * (1.0 - upper_side));
    let light = dust_albedo(blast.albedo) * (daylight.sky + 1.3 * daylight.sun * square(upper_side) + glow);
    let dust = DENSITIES.x * square(ring.density) * in_ring;
    let soot = DENSITIES.y * in_burst * square(falling(blast.age, 1.6 * BURNS_FOR)) * (1.0 + 2.0 * burning);
    return vec4f(light * (dust + SOOTINESS * soot) + fire, dust + soot)
        * saturate(2.0 * draft.smoke) / (blast.crater * terrain.cell);
}
