// What stands round the meadow: woods, wooded hills behind them, and mountains behind those.

#import lib/curves
#import lib/hash
#import lib/noise
#import world/ground/mountains
#import world/light/day
#import world/light/daylight

// The sine of the angle that no mountain rises above.
const HIGHEST_PEAK: f32 = 0.087;
// The woods are about this far off.
const MEADOW_RADIUS = 120.0;

// How far the tip of a conifer stands out of the woods.
fn spire_at(heading: vec2f, blur: f32) -> f32 {
    const ALL_ROUND = 1500.0;
    const TALLEST = 0.0075;
    let along = atan2(heading.y, heading.x) * (ALL_ROUND / TURN);
    let draw = draw_for(floor(along), daylight.seed);
    return TALLEST * max(square(draw) - 0.8 * abs(2.0 * fract(along) - 1.0), 0.0) * resolved(ALL_ROUND / TURN, blur);
}

// Heights and `pixel` are angles.
fn behind_skyline(sky: vec3f, direction: vec3f, pixel: f32) -> vec3f {
    // Frequencies: of ranges, spurs, peaks, groves, crowns and boughs.
    const RANGES = 4.5;
    const SPURS = 9.5;
    const PEAKS = 17.0;
    const GROVES = 47.0;
    const CROWNS = 150.0;
    const BOUGHS = 560.0;
    // Each of these is for the woods, the hills and the mountains.
    const HEIGHTS = vec3f(0.014, 0.027, 0.054);
    const HAZES = vec3f(0.06, 0.17, 0.4);
    const FOLIAGE = vec3f(0.02, 0.036, 0.013);
    const ROCK = vec3f(0.045, 0.062, 0.075);
    const SNOW = vec3f(0.5, 0.53, 0.6);
    const SNOW_LINE = 0.052;
    // How far noises move each crest. Of the woods: groves, ranges, crowns and boughs. Of the hills: ranges, peaks,
    // crowns and boughs. Of the mountains: ranges and spurs.
    const WOODS_CREST = vec4f(0.007, 0.009, 0.0032, 0.0009);
    const HILLS_CREST = vec4f(0.012, 0.004, 0.0005, 0.0004);
    const MOUNTAINS_CREST = vec2f(0.02, 0.016);
    // Of the meadow: the mean, and by ranges and peaks.
    const FIELD_CREST = vec3f(0.003, 0.008, 0.003);
    const BY_SUN = 0.25;
    const BY_SKY = 0.3;
    // The least and the most light on a slope.
    const STOPS = vec2f(-2.0, 1.0);
    const VALLEY_HAZE = 0.25;
    const VALLEY_HEIGHT = 0.012;
    const DEFOCUS = 1e-4;
    let height = max(direction.y, 0.0);
    let blur = pixel + DEFOCUS;
    // A ring of the noise's plane, so that there is no seam.
    let heading = normalize(direction.xz + 1e-6);
    let place = heading * (1.0 + height);
    let ranges = noise_pair(heading * RANGES, daylight.seed + 4u);
    let peaks = noise(place * PEAKS, daylight.seed + 5u);
    let groves = noise(place * GROVES + peaks.x, daylight.seed + 6u);
    let crowns = noise(place * CROWNS, daylight.seed + 7u) * resolved(CROWNS, blur);
    let boughs = noise_pair(place * BOUGHS, daylight.seed + 8u) * resolved(0.6 * BOUGHS, blur);
    let spur = spurs(heading * (SPURS * (1.0 + 1.5 * height)), 0.6 * SPURS * blur);
    let crests = HEIGHTS + vec3f(
        dot(WOODS_CREST, vec4f(groves.x, ranges.y, crowns.x, boughs.x)) + spire_at(heading, blur),
        dot(HILLS_CREST, vec4f(ranges.y, peaks.x, crowns.x, boughs.y)),
        dot(MOUNTAINS_CREST, vec2f(ranges.x, spur.x)),
    );
    let covers = saturate((crests - height) / blur + 0.5);

    // A slope of the noise toward the sun, or the sky, is lit.
    let lit = BY_SUN * daylight.toward_sun.xz + BY_SKY * heading;
    let shades = vec3f(
        1.5 * boughs.y - 1.4 * dot(crowns.yz, lit) + 0.6 * groves.x + min(130.0 * height, 1.3) - 1.2,
        0.5 * groves.x + 0.5 * crowns.x + boughs.x - dot(peaks.yz, lit),
        -4.5 * BY_SUN * dot(spur.yz, daylight.toward_sun.xz) + 0.25 * dot(spur.yz, heading),
    );
    let lights = exp2(clamp(shades, vec3f(STOPS.x), vec3f(STOPS.y)));
    let light = daylight.sun * daylight.toward_sun.y + daylight.sky;
    let haze = clear_sky(direction);
    let snowy = edge_coverage(height - SNOW_LINE - 0.004 * (length(spur.yz) - 1.0) - 0.03 * spur.x, blur);
    let in_valley = VALLEY_HAZE * fading(height, VALLEY_HEIGHT);
    let mountains = mix(mix(ROCK, SNOW, snowy) * light * lights.z, haze, HAZES.z + in_valley);
    let hills = mix(FOLIAGE * light * lights.y, haze, HAZES.y);
    let woods = mix(FOLIAGE * light * lights.x, haze, HAZES.x);
    let far = mix(mix(mix(sky, mountains, covers.z), hills, covers.y), woods, covers.x);
    // The meadow rolls up to the woods, or it would end at a ruled line.
    let field = through_day_haze(daylight.ground_albedo * light * exp2(0.3 * groves.x), MEADOW_RADIUS, direction);
    return mix(far, field, edge_coverage(dot(FIELD_CREST, vec3f(1.0, ranges.y, peaks.x)) - height, blur));
}
