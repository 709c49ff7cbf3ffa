// What stands round the meadow: woods, wooded hills behind them, and mountains behind those.

#import lib/curves
#import lib/noise
#import world/light/day
#import world/light/daylight

// The sine of the angle that no mountain rises above.
const HIGHEST_PEAK: f32 = 0.087;

// Heights and `pixel` are angles.
fn behind_skyline(sky: vec3f, direction: vec3f, pixel: f32) -> vec3f {
    // Frequencies: of ranges, peaks, groves, crowns and boughs.
    const RANGES = 4.5;
    const PEAKS = 17.0;
    const GROVES = 47.0;
    const CROWNS = 150.0;
    const BOUGHS = 480.0;
    // Each of these is for the woods, the hills and the mountains.
    const HEIGHTS = vec3f(0.014, 0.027, 0.06);
    const HAZES = vec3f(0.035, 0.15, 0.42);
    const FOLIAGE = vec3f(0.026, 0.05, 0.015);
    const ROCK = vec3f(0.05, 0.068, 0.09);
    // How far noises move each crest. Of the woods: groves, ranges, crowns and boughs. Of the hills: ranges, peaks,
    // crowns and boughs. Of the mountains: ranges, folded peaks, folded groves and crowns.
    const WOODS_CREST = vec4f(0.008, 0.009, 0.005, 0.0022);
    const HILLS_CREST = vec4f(0.012, 0.004, 0.0005, 0.0004);
    const MOUNTAINS_CREST = vec4f(0.025, -0.016, -0.005, 0.0008);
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
    let boughs = noise_pair(place * BOUGHS, daylight.seed + 8u) * resolved(BOUGHS, blur);
    let crests = HEIGHTS + vec3f(
        dot(WOODS_CREST, vec4f(groves.x, ranges.y, crowns.x, boughs.x)),
        dot(HILLS_CREST, vec4f(ranges.y, peaks.x, crowns.x, boughs.y)),
        dot(MOUNTAINS_CREST, vec4f(ranges.x, abs(peaks.x), abs(groves.x), crowns.x)),
    );
    let covers = saturate((crests - height) / blur + 0.5);

    // A slope of the noise toward the sun, or the sky, is lit.
    let lit = BY_SUN * daylight.toward_sun.xz + BY_SKY * heading;
    let shades = vec3f(
        0.9 * boughs.y - 1.4 * dot(crowns.yz, lit) + 0.6 * groves.x + min(130.0 * height, 1.3) - 1.2,
        0.5 * groves.x + 0.5 * crowns.x + 0.5 * boughs.x - dot(peaks.yz, lit),
        2.0 * dot(clamp(8.0 * peaks.x, -1.0, 1.0) * peaks.yz + sign(groves.x) * groves.yz, lit)
            + sign(crowns.x) * dot(crowns.yz, lit) + 0.3 * boughs.x,
    );
    let lights = exp2(clamp(shades, vec3f(STOPS.x), vec3f(STOPS.y)));
    let light = daylight.sun * daylight.toward_sun.y + daylight.sky;
    let haze = clear_sky(direction);
    let mountains = mix(ROCK * light * lights.z, haze, HAZES.z + VALLEY_HAZE * fading(height, VALLEY_HEIGHT));
    let hills = mix(FOLIAGE * light * lights.y, haze, HAZES.y);
    let woods = mix(FOLIAGE * light * lights.x, haze, HAZES.x);
    return mix(mix(mix(sky, mountains, covers.z), hills, covers.y), woods, covers.x);
}
