// The meadow and the sky behind a plant. They lose detail with distance, as if out of focus.

#import lib/curves
#import lib/noise
#import world/ground/plane
#import world/light/daylight
#import world/light/shadow

// `shade` is in stops.
fn woods_light(shade: f32) -> vec3f {
    const DARKER_THAN_GRASS = vec3f(0.1, 0.2, 0.15);
    const HAZE = 0.035;
    let light = daylight.sun * daylight.toward_sun.y + daylight.sky;
    return daylight.ground_albedo * DARKER_THAN_GRASS * light * exp2(shade) + HAZE * daylight.sky;
}

fn clear_sky(height: f32) -> vec3f {
    const ZENITH = vec3f(0.55, 0.9, 1.35);
    const SKY_IN_HAZE = 0.9;
    const SUN_IN_HAZE = 0.17;
    const HAZE_HEIGHT_SQUARED = 1.0 / 45.0;
    let haze = SKY_IN_HAZE * daylight.sky + SUN_IN_HAZE * daylight.sun;
    return mix(daylight.sky * ZENITH, haze, fading(square(height), HAZE_HEIGHT_SQUARED));
}

fn sky_over_hills(direction: vec3f, height: f32) -> vec3f {
    const HILL_HEIGHT = 0.085;
    const ROLL = 0.02;
    const ROLLS = vec2f(9.0, 4.0);
    const BLUR = 0.012;
    const SKY_ON_HILLS = vec3f(0.3, 0.42, 0.45);
    const SUN_ON_HILLS = 0.02;
    let crest = HILL_HEIGHT + ROLL * sin(direction.x * ROLLS.x + 1.0) * cos(direction.z * ROLLS.y);
    let hills = daylight.sky * SKY_ON_HILLS + SUN_ON_HILLS * daylight.sun;
    return mix(clear_sky(height), hills, smooth_fall(-BLUR, BLUR, height - crest));
}

// `broad` is a noise over directions.
fn sky_over_woods(direction: vec3f, broad: vec2f) -> vec3f {
    const TREE_LINE = 0.05;
    const RAGGEDNESS = 0.017;
    const BLUR = 0.02;
    // In stops: the woods' mottling, and how they brighten with height. Both start above the undergrowth.
    const MOTTLING = 0.7;
    const SUNLIT_TOPS = 12.0;
    const UNDERGROWTH = 0.02;
    let height = max(direction.y, 0.0);
    let woods = woods_light((MOTTLING * broad.y + SUNLIT_TOPS * height) * rising(height, UNDERGROWTH));
    let cover = smooth_fall(-BLUR, BLUR, height - TREE_LINE - RAGGEDNESS * broad.x);
    // Mixed as brightness is seen, or the bright sky would eat the soft edge.
    let blend = mix(sqrt(sky_over_hills(direction, height)), sqrt(woods), cover);
    return blend * blend;
}

// `blur` is the width of ground that a pixel sees, and `broad` a noise over the ground.
fn grass_albedo(point: vec3f, blur: f32, broad: vec2f, tufts: vec3f) -> vec3f {
    const BLADES = 23.0;
    const BLADE_DETAIL = 20.0;
    const COMBING = 0.3;
    const SPECKS = vec2f(75.0, 40.0);
    const SPECK_DETAIL = 45.0;
    // Of the broad noise, tufts, blades and specks.
    const DRYNESS = vec4f(0.5, 0.3, 0.45, 0.4);
    const TONE = vec4f(0.22, 0.15, 0.3, 0.4);
    const DRY_AT_THE_STEM = 0.9;
    const DRY_RADIUS_SQUARED = 0.5;
    const STRAW = vec3f(0.22, 0.02, 0.12);
    let combed = turned(point.xz) * BLADES + tufts.yz * COMBING;
    let blades = noise_pair(combed, daylight.seed + 2u) * resolved(BLADE_DETAIL, blur);
    let specks = noise_pair(point.xz * SPECKS + blades, daylight.seed + 3u) * resolved(SPECK_DETAIL, blur);
    let dryness = dot(DRYNESS, vec4f(broad.x, tufts.x, blades.y, specks.y))
        + DRY_AT_THE_STEM * fading(dot(point.xz, point.xz), DRY_RADIUS_SQUARED);
    let tone = 1.0 + dot(TONE, vec4f(broad.y, tufts.x, blades.x, specks.x));
    return daylight.ground_albedo * tone * (1.0 + dryness * STRAW);
}

// How much of the sky the plant leaves to the ground.
fn grass_openness(point: vec3f) -> f32 {
    const UNDER_THE_CROWN = 0.7;
    const AT_THE_FOOT = 0.6;
    let under_crown = daylight.fullness * fading(dot(point.xz, point.xz), square(daylight.crown_radius));
    return (1.0 - UNDER_THE_CROWN * square(under_crown)) * (1.0 - AT_THE_FOOT * daylight.fullness * at_the_foot(point));
}

fn tufts_at(point: vec3f, blur: f32) -> vec3f {
    const TUFTS = vec2f(7.0, 5.0);
    return noise(point.xz * TUFTS, daylight.seed + 1u) * resolved(TUFTS.x, blur);
}

fn grass_light(point: vec3f, blur: f32, broad: vec2f) -> vec3f {
    const TUFT_SLOPE = 0.07;
    let tufts = tufts_at(point, blur);
    let openness = grass_openness(point);
    let facing_sun = saturate(daylight.toward_sun.y - TUFT_SLOPE * dot(tufts.yz, daylight.toward_sun.xz));
    let sunlight = facing_sun * select(openness, sun_on_ground(point), HAS_SHADOWS);
    return grass_albedo(point, blur, broad, tufts) * (daylight.sun * sunlight + daylight.sky * openness);
}

// One noise serves whichever of the ground and the sky is seen.
fn broad_noise(seen: Sighting) -> vec2f {
    const OVER_GROUND = 0.8;
    const OVER_SKY = 19.0;
    const SKEW = vec2f(0.4, 0.3);
    const OCTAVE = 2.7;
    let on_sky = (seen.direction.xy + SKEW * seen.direction.z) * OVER_SKY;
    let place = select(on_sky, seen.point.xz * OVER_GROUND, seen.is_ground);
    return noise_pair(place, daylight.seed) + 0.5 * noise_pair(turned(place) * OCTAVE, daylight.seed + 4u);
}

// The width of ground that a pixel sees.
fn blur_at(seen: Sighting) -> f32 {
    const IN_FOCUS = 2.0;
    const DEFOCUS = 0.0035;
    const FLATTEST = 1e-3;
    let defocus = DEFOCUS * max(length(seen.point.xz) - IN_FOCUS, 0.0);
    return (seen.pixel + defocus) * inverseSqrt(max(-seen.direction.y, FLATTEST));
}

fn meadow_albedo(seen: Sighting) -> vec3f {
    let blur = blur_at(seen);
    return grass_albedo(seen.point, blur, broad_noise(seen) * resolved(0.5, blur), tufts_at(seen.point, blur));
}

fn meadow(seen: Sighting) -> vec3f {
    // The meadow fades into the woods round it at about this distance.
    const RADIUS = 30.0;
    let broad = broad_noise(seen);
    if !seen.is_ground {
        return sky_over_woods(seen.direction, broad);
    }
    let blur = blur_at(seen);
    let grass = grass_light(seen.point, blur, broad * resolved(0.5, blur));
    return mix(woods_light(0.0), grass, fading(square(seen.distance), RADIUS * RADIUS));
}
