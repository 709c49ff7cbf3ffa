// The spurs, gullies and snow of the mountains round a forest or a meadow.

#import lib/curves
#import lib/noise
#import world/light/daylight

struct Mountain {
    albedo: vec3f,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
}

// Sharp ridges, each of which sends finer ones down its sides: a height about 0, and its gradient.
fn spurs(start: vec2f, blur: f32) -> vec3f {
    const OCTAVES = 5u;
    const GROWTH = 2.17;
    // Of the heights, and of the slopes.
    const FALLS = vec3f(0.58, 0.82, 0.82);
    const MEAN_FOLD = 0.3;
    const DRAGGING = 0.07;
    var sum = vec3f();
    var frequency = 1.0;
    var shares = vec3f(1.0);
    for (var octave = 0u; octave < OCTAVES; octave++) {
        let value = noise((start + DRAGGING / sqrt(frequency) * sum.yz) * frequency, daylight.seed + 10u + octave);
        let side = soft_sign(value.x, square(frequency * blur) + 1e-6);
        sum += vec3f(MEAN_FOLD - side * value.x, -side * value.yz) * shares * resolved(frequency, blur);
        frequency *= GROWTH;
        shares *= FALLS;
    }
    return sum;
}

// `pixel` is the width that a pixel spans there.
fn mountain_at(point: vec3f, pixel: f32) -> Mountain {
    // Mountains are seen from the side, so their noises run round the forest and up their slopes.
    const RING = 13.0;
    const BY_HEIGHT = 0.005;
    const BY_DISTANCE = 0.0016;
    const SLOPE = 0.5;
    const WOODS = vec3f(0.016, 0.032, 0.014);
    const PASTURE = vec3f(0.075, 0.085, 0.035);
    const ROCK = vec3f(0.095, 0.1, 0.105);
    const SNOW = vec3f(0.72, 0.8, 0.92);
    // Woods climb higher up the spurs, and snow comes lower down the gullies, by this much.
    const STRAYING = 85.0;
    const TREE_LINE = vec2f(105.0, 125.0);
    const GRASS_LINE = vec2f(150.0, 200.0);
    const SNOW_LINE = vec2f(228.0, 236.0);
    let distance = length(point.xz) + 1.0;
    let place = point.xz / distance * (RING + BY_HEIGHT * point.y + BY_DISTANCE * distance);
    let spur = spurs(place, 0.5 * RING * pixel / distance);
    let altitude = point.y - STRAYING * spur.x - 0.1 * STRAYING * length(spur.yz);
    let green = mix(WOODS, PASTURE, smoothstep(TREE_LINE.x, TREE_LINE.y, altitude));
    let bare = mix(green, ROCK, smoothstep(GRASS_LINE.x, GRASS_LINE.y, point.y + STRAYING * spur.x));
    return Mountain(mix(bare, SNOW, smoothstep(SNOW_LINE.x, SNOW_LINE.y, altitude)), -SLOPE * spur.yz);
}
