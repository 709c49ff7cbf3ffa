// The meadow that a plant stands in.

#import lib/curves
#import lib/noise
#import world/ground/plane
#import world/ground/skyline
#import world/ground/sward
#import world/ground/tussocks
#import world/light/day
#import world/light/daylight
#import world/light/shadow

// The width of ground that a pixel sees, between its two sides.
fn blur_at(seen: Sighting) -> f32 {
    const FLATTEST = 1e-3;
    return seen.pixel * inverseSqrt(max(-seen.direction.y, FLATTEST));
}

fn tufts_at(seen: Sighting) -> vec3f {
    const TUFTS = vec2f(5.0, 4.0);
    return noise(seen.point.xz * TUFTS, daylight.seed + 1u) * resolved(TUFTS.x, blur_at(seen));
}

// Fallen leaves, which only a close view shows. They lie where a fine noise is over `LEVEL`.
fn littered(lawn: vec3f, seen: Sighting) -> vec3f {
    // Frequencies.
    const LEAVES = 27.0;
    const GRIT = 160.0;
    const LEVEL = 0.48;
    const BROWNING = vec3f(1.15, 0.66, 0.7);
    let at = seen.point.xz;
    let grit = noise_pair(at * GRIT, daylight.seed + 9u) * resolved(0.5 * GRIT, blur_at(seen));
    let leaf = noise_pair(turned(at) * LEAVES + 0.12 * grit, daylight.seed + 10u) * resolved(LEAVES, blur_at(seen));
    let cover = edge_coverage(leaf.x - LEVEL, 1.5 * LEAVES * blur_at(seen) + 1e-3) * rising(leaf.x, 0.2);
    return mix(lawn, daylight.ground_albedo * BROWNING * exp2(leaf.y), cover) * exp2(0.7 * grit.x);
}

// With tussocks, and with broad patches that are rank or dry.
fn overgrown(lawn: vec3f, seen: Sighting, patches: vec2f) -> vec3f {
    // Near the plant, and of the weeds that stand farther off.
    const HEIGHTS = vec2f(0.11, 0.5);
    const FAR_OFF = vec2f(6.0, 16.0);
    const FIELDS = 0.075;
    const RANK_AND_DRY = mat2x3f(0.6, 0.45, 0.3, 0.65, 0.2, 0.4);
    let at = seen.point.xz;
    let fields = noise_pair(turned(at) * FIELDS + 0.15 * patches, daylight.seed + 3u);
    let tint = exp2(RANK_AND_DRY * fields * daylight.weeds);
    let crowding = daylight.weeds * saturate(0.65 - patches.y - 0.5 * fields.x);
    let lie = vec3f(patches.x + fields.y, patches.y + 0.3, fields.x);
    let far = smoothstep(FAR_OFF.x, FAR_OFF.y, length(at)) * daylight.weeds * saturate(0.3 - fields.x);
    let low = tussock_at(at, seen.direction, seen.pixel, HEIGHTS.x, crowding);
    let high = tussock_at(at, seen.direction, seen.pixel, HEIGHTS.y, far);
    return with_tussock(with_tussock(lawn * tint, daylight.ground_albedo, low, lie), daylight.ground_albedo, high, lie);
}

fn grass_albedo(seen: Sighting, tufts: vec3f, has_weeds: bool) -> vec3f {
    const PATCHES = 0.55;
    const SPECKS = 48.0;
    const COMBING = 0.4;
    const BLADE_HEIGHT = 0.055;
    // Of patches, tufts, specks and blades.
    const DRYNESS = vec4f(0.8, 0.3, 0.4, 0.6);
    const TONE = vec4f(0.45, 0.42, 0.4, 0.85);
    const DRY_AT_THE_STEM = 0.9;
    const DRY_RADIUS_SQUARED = 0.3;
    const STRAW = vec3f(0.26, 0.04, 0.12);
    let at = seen.point.xz;
    let patches = noise_pair(turned(at) * PATCHES + 0.2 * tufts.x, daylight.seed) * resolved(PATCHES, blur_at(seen));
    let specks = noise_pair(turned(at) * SPECKS + tufts.yz * COMBING, daylight.seed + 2u);
    let fine = specks * resolved(0.6 * SPECKS, blur_at(seen));
    let blades = sward_at(at, seen.direction, seen.pixel, BLADE_HEIGHT);
    let dryness = dot(DRYNESS, vec4f(patches.x, tufts.x, fine.y, blades.y))
        + DRY_AT_THE_STEM * fading(dot(at, at), DRY_RADIUS_SQUARED);
    let tone = exp2(dot(TONE, vec4f(patches.y, tufts.x, fine.x, blades.x)));
    let lawn = daylight.ground_albedo * tone * (1.0 + dryness * STRAW);
    if has_weeds { return overgrown(littered(lawn, seen), seen, patches); }
    return lawn;
}

// How much of the sky the plant leaves to the ground.
fn grass_openness(point: vec3f) -> f32 {
    const UNDER_THE_CROWN = 0.7;
    const AT_THE_FOOT = 0.6;
    let under_crown = daylight.fullness * fading(dot(point.xz, point.xz), square(daylight.crown_radius));
    return (1.0 - UNDER_THE_CROWN * square(under_crown)) * (1.0 - AT_THE_FOOT * daylight.fullness * at_the_foot(point));
}

fn meadow_albedo(seen: Sighting, has_weeds: bool) -> vec3f {
    return grass_albedo(seen, tufts_at(seen), has_weeds);
}

fn meadow(seen: Sighting, has_weeds: bool) -> vec3f {
    const TUFT_SLOPE = 0.05;
    let tufts = tufts_at(seen);
    let openness = grass_openness(seen.point);
    let facing_sun = saturate(daylight.toward_sun.y - TUFT_SLOPE * dot(tufts.yz, daylight.toward_sun.xz));
    let sunlight = facing_sun * select(openness, sun_on_ground(seen.point), HAS_SHADOWS);
    let light = grass_albedo(seen, tufts, has_weeds) * (daylight.sun * sunlight + daylight.sky * openness);
    return through_day_haze(light, clamp(seen.distance, 0.0, MEADOW_RADIUS), seen.direction);
}
