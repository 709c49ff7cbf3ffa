// The meadow that a plant stands in.

#import lib/curves
#import lib/noise
#import world/ground/litter
#import world/ground/plane
#import world/ground/skyline
#import world/ground/sward
#import world/ground/tuft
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

// What grows or lies on the lawn. These come from overrides, so that a scene pays only for what it has.
struct Cover {
    has_weeds: bool,
    has_litter: bool,
}

// With tussocks, and with broad patches that are rank or dry.
fn overgrown(lawn: vec3f, seen: Sighting, patches: vec2f) -> vec3f {
    // Of tussocks, and of the weeds that stand farther off; and the distances from the plant at which each come in.
    const HEIGHTS = vec2f(0.17, 0.5);
    const PAST_THE_BLADES = vec2f(4.0, 7.0);
    const FAR_OFF = vec2f(6.0, 16.0);
    const FIELDS = 0.075;
    const RANK_AND_DRY = mat2x3f(0.6, 0.45, 0.3, 0.65, 0.2, 0.4);
    let at = seen.point.xz;
    let fields = noise_pair(turned(at) * FIELDS + 0.15 * patches, daylight.seed + 3u);
    let tint = exp2(RANK_AND_DRY * fields * daylight.weeds);
    let crowding = daylight.weeds * saturate(0.65 - patches.y - 0.5 * fields.x)
        * smoothstep(PAST_THE_BLADES.x, PAST_THE_BLADES.y, length(at));
    let lie = vec3f(patches.x + fields.y, patches.y + 0.3, fields.x);
    let far = smoothstep(FAR_OFF.x, FAR_OFF.y, length(at)) * daylight.weeds * saturate(0.3 - fields.x);
    let low = tussock_at(at, seen.direction, seen.pixel, HEIGHTS.x, crowding);
    let high = tussock_at(at, seen.direction, seen.pixel, HEIGHTS.y, far);
    return with_tussock(with_tussock(lawn * tint, daylight.ground_albedo, low, lie), daylight.ground_albedo, high, lie);
}

fn meadow_ground(seen: Sighting, cover: Cover, blades: Sward) -> Litter {
    const TUFT_SLOPE = 0.05;
    const PATCHES = 0.55;
    const SPECKS = 48.0;
    const COMBING = 0.4;
    // Of patches, tufts, specks and blades.
    const DRYNESS = vec4f(0.8, 0.3, 0.4, 0.6);
    const TONE = vec4f(0.45, 0.42, 0.4, 0.85);
    const DRY_AT_THE_STEM = 0.9;
    const DRY_RADIUS_SQUARED = 0.3;
    const STRAW = vec3f(0.26, 0.04, 0.12);
    let at = seen.point.xz;
    let tufts = tufts_at(seen);
    let patches = noise_pair(turned(at) * PATCHES + 0.2 * tufts.x, daylight.seed) * resolved(PATCHES, blur_at(seen));
    let specks = noise_pair(turned(at) * SPECKS + tufts.yz * COMBING, daylight.seed + 2u);
    let fine = specks * resolved(0.6 * SPECKS, blur_at(seen)) * (1.0 - blades.cover);
    let dryness = dot(DRYNESS, vec4f(patches.x, tufts.x, fine.y, blades.dryness))
        + DRY_AT_THE_STEM * fading(dot(at, at), DRY_RADIUS_SQUARED);
    let tone = exp2(dot(TONE, vec4f(patches.y, tufts.x, fine.x, blades.tone)));
    let lawn = daylight.ground_albedo * tone * (1.0 + dryness * STRAW);
    let facing_sun = saturate(daylight.toward_sun.y - TUFT_SLOPE * dot(tufts.yz, daylight.toward_sun.xz));
    var ground = Litter(lawn, facing_sun, 1.0);
    if cover.has_litter {
        ground = littered(ground, seen, blur_at(seen));
    }
    if cover.has_weeds {
        ground.albedo = overgrown(ground.albedo, seen, patches);
    }
    return ground;
}

// How much of the sky the plant leaves to the ground.
fn grass_openness(point: vec3f) -> f32 {
    const UNDER_THE_CROWN = 0.7;
    const AT_THE_FOOT = 0.6;
    let under_crown = daylight.fullness * fading(dot(point.xz, point.xz), square(daylight.crown_radius));
    return (1.0 - UNDER_THE_CROWN * square(under_crown)) * (1.0 - AT_THE_FOOT * daylight.fullness * at_the_foot(point));
}

fn blades_seen(seen: Sighting, cover: Cover) -> Sward {
    return meadow_blades(seen.point.xz, 0.0, seen.direction, seen.pixel, cover.has_weeds);
}

fn meadow_albedo(seen: Sighting, cover: Cover) -> vec3f {
    return meadow_ground(seen, cover, blades_seen(seen, cover)).albedo;
}

fn meadow(seen: Sighting, cover: Cover) -> vec3f {
    let blades = blades_seen(seen, cover);
    let ground = meadow_ground(seen, cover, blades);
    let on_blade = seen.point + up_blade(blades, seen.direction) * (1.0 - daylight.litter);
    let openness = grass_openness(seen.point);
    var shares = vec2f(ground.sun * select(openness, sun_on_ground(on_blade), HAS_SHADOWS), ground.sky * openness);
    if cover.has_litter {
        shares *= through_canopy(seen.point.xz);
    }
    let light = ground.albedo * (daylight.sun * shares.x + daylight.sky * shares.y);
    return through_day_haze(light, clamp(seen.distance, 0.0, MEADOW_RADIUS), seen.direction);
}
