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

// The same for the burst, which is a ball that swells and lifts off.
fn inside_burst(offset: vec3f) -> f32 {
    const RADII = vec2f(0.35, 1.3);
    const LIFT = vec2f(0.2, 0.75);
    let radius = mix(RADII.x, RADII.y, 1.0 - fading(blast.age, 0.3));
    return 1.0 - length(offset - vec3f(0.0, LIFT.x + LIFT.y * blast.age, 0.0)) / radius;
}

// The share of its height that smoke has had time to reach, or it would stand over the burst from the start.
fn risen_since_blast() -> f32 {
    const RISING_TIME = 3.6;
    return rising(blast.age, RISING_TIME);
}

fn may_be_dust(point: vec3f) -> bool {
    const FARTHEST_BILLOW = 0.6;
    let offset = from_impact(point);
    let inside = max(inside_ring(offset), inside_burst(offset));
    return inside > -FARTHEST_BILLOW && offset.y > -0.5 && dust_ring(blast.age).density > 0.0;
}

// The burst cools from its crests inward, into soot that tears apart. `billow` is as in `dust_at`.
fn burst_at(offset: vec3f, billow: f32, upper_side: f32) -> vec4f {
    const DENSITY = 14.0;
    const SOOT = 0.035;
    const BURNS_FOR = 1.9;
    const LASTS = 2.9;
    const FLASH_LASTS = 0.6;
    const HEAT = 3.7;
    // The age at which its underside starts to rise, and how fast that does.
    const LIFTS_OFF = 0.7;
    const CLEARING = 2.2;
    let torn = 0.7 * square(rising(blast.age, LASTS));
    // It leaves the ground, or it would hide the crater.
    let lifting = max(blast.age - LIFTS_OFF, 0.0);
    let under = falling(offset.y, CLEARING * lifting + 1e-3) * rising(lifting, 0.5);
    let inside = inside_burst(offset) + 0.8 * billow - 0.05 - torn - 1.5 * under;
    let burning = falling(blast.age, BURNS_FOR);
    let heat = HEAT * saturate(1.5 * burning - 0.35 + 0.8 * inside - 1.3 * billow - 0.55 * upper_side);
    let flash = square(falling(blast.age, FLASH_LASTS));
    let light = incandescence(heat + HEAT * flash, mix(min(blast.emission, 2.0), blast.emission, flash))
        * rising(burning, 0.3)
        + SOOT * (daylight.sky + daylight.sun * square(upper_side));
    return vec4f(light, 1.0) * (DENSITY * square(saturate(mix(1.7, 6.0, burning) * inside))
        * sqrt(falling(blast.age, LASTS)));
}

// As `air_at` returns it.
fn dust_at(point: vec3f) -> vec4f {
    const BILLOWS = vec3f(2.8, 5.5, 14.0);
    // The last two are folded into round heads.
    const SHARES = vec3f(0.5, 0.8, 0.45);
    const MEAN_FOLD = 0.33;
    const DENSITY = 4.2;
    // Red on gray would be pink.
    const YELLOWING = vec3f(0.8, 1.5, 0.6);
    const JETS = 3.3;
    let offset = from_impact(point);
    let ring = dust_ring(blast.age);
    let carried = offset / (0.6 * ring.radius + 1.0);
    let rolls = rising_noise(carried * BILLOWS.x, 1.0, 11u);
    let heads = rising_noise(carried * BILLOWS.y + rolls.yxy, 2.0, 12u);
    let curls = rising_noise(carried * BILLOWS.z + heads.yxy, 3.0, 13u);
    let billow = dot(SHARES, vec3f(rolls.x, abs(heads.x) - MEAN_FOLD, abs(curls.x) - MEAN_FOLD));
    let slope = 0.25 * rolls.z + 0.25 * heads.z * sign(heads.x) + 0.15 * curls.z * sign(curls.x);
    // It is flung out in jets, with gaps between them.
    let jets = 0.5 * rising_noise(normalize(offset * vec3f(1.0, 0.0, 1.0) + 1e-6) * JETS, 0.0, 14u).x;
    let in_ring = square(saturate(
        2.6 * (inside_ring(offset) + 1.3 * billow - 0.3 * (1.0 - ring.density) - 0.36 + jets),
    ));

    let upper_side = saturate(0.5 - slope + 0.3 * offset.y / ring.thickness);
    let near_fire = square(fading(dot(offset, offset), 4.0));
    let glow = cast_light(incandescence(2.0, blast.emission)) * (near_fire * (1.0 - upper_side)) * YELLOWING;
    let light = dust_albedo(blast.albedo) * (daylight.sky + 1.3 * daylight.sun * square(upper_side) + glow);
    let dust = vec4f(light, 1.0) * (DENSITY * square(ring.density) * in_ring);
    return (dust + burst_at(offset, billow, saturate(0.5 - slope)))
        * saturate(2.0 * draft.smoke) / (blast.crater * terrain.cell);
}
