// What stands round cracking ground: the walls of an old crater, fumes at their feet, and cloud that the lava lights.

#import lib/curves
#import lib/noise
#import world/air/haze
#import world/light/daylight

// Octaves of noise, each turned and bent by the last, with the gradient of their sum. `blur` is a pixel's width.
fn rugged(start: vec2f, octaves: u32, blur: f32, salt: u32) -> vec3f {
    const GROWTH = 2.25;
    const FALL = 0.5;
    const BENDING = 0.12;
    var sum = vec3f();
    var point = start;
    var frequency = 1.0;
    var share = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        let value = noise(point, daylight.seed + salt + octave);
        sum += vec3f(value.x, value.yz * sqrt(frequency)) * (share * resolved(frequency, blur));
        point = point * GROWTH + BENDING * value.yz;
        frequency *= GROWTH;
        share *= FALL;
    }
    return sum;
}

fn under_clouds(direction: vec3f, pixel: f32) -> vec3f {
    // The deck of cloud curves down to the horizon.
    const CURVATURE = 0.13;
    const SCALE = 0.8;
    const COVER = vec2f(-0.35, 0.55);
    const SHADED = 0.2;
    const SUNLIT = 2.4;
    const LAVA = 0.11;
    const LOST_IN_HAZE = 0.075;
    let height = max(direction.y, 0.0);
    let nearness = height + CURVATURE;
    let cloud = rugged(turned(direction.xz) * (SCALE / nearness), 5u, SCALE * pixel / square(nearness), 10u);
    let thickness = smoothstep(COVER.x, COVER.y, cloud.x);
    // Thin cloud, and cloud that thins toward the sun, lets its light through.
    let toward_sun = normalize(turned(daylight.toward_sun.xz - direction.xz * (daylight.toward_sun.y / nearness)));
    let sunlit = saturate(0.75 - 0.7 * thickness - 0.22 * dot(cloud.yz, toward_sun));
    let belly = saturate(0.5 + 0.3 * dot(cloud.yz, turned(direction.xz)));
    let light = SHADED * daylight.sky * (1.3 - 0.7 * thickness) + LAVA * belly * daylight.lava_light
        + daylight.sun * (SUNLIT * square(sunlit) * sun_scattered(direction));
    return mix(open_sky(direction), light, rising(thickness, 0.5) * (1.0 - square(fading(height, LOST_IN_HAZE))));
}

struct Range {
    // The mean angle of its crest, and how far that varies.
    height: f32,
    relief: f32,
    // Features in a radian.
    frequency: f32,
    // The share of its light that is haze.
    veil: f32,
    salt: u32,
}

// Its slopes are a noise over a ring of ground, whose gullies run down them. Returns its light and its coverage.
fn crater_wall(range: Range, direction: vec3f, pixel: f32) -> vec4f {
    const ROCK = vec3f(0.085, 0.07, 0.06);
    const RUN = 2.6;
    const STEEPNESS = 0.9;
    const GULLIES = 0.75;
    const FUMES = 0.02;
    let bearing = normalize(direction.xz + 1e-6);
    let height = max(direction.y, 0.0);
    let outline = noise_pair(bearing * (0.3 * range.frequency), daylight.seed + range.salt);
    let on_ring = bearing * (range.frequency * (1.0 + RUN * height));
    let slope = rugged(on_ring, 5u, range.frequency * pixel, range.salt + 1u);
    let crest = range.height + range.relief * (outline.x + 0.33 * slope.x);

    let downhill = -STEEPNESS * bearing - GULLIES * slope.yz;
    let normal = normalize(vec3f(downhill.x, 1.0, downhill.y));
    let light = daylight.sun * saturate(dot(normal, daylight.toward_sun)) + daylight.sky * normal.y;
    let fumes = square(fading(height, FUMES * (1.6 + outline.y + 0.6 * slope.x)));
    let color = mix(ROCK * light, haze_light(direction), mix(range.veil, 0.8, fumes));
    return vec4f(color, edge_coverage(crest - height, 1.5 * pixel));
}

// `pixel` is the angle that a pixel spans.
fn crater_sky(direction: vec3f, pixel: f32) -> vec3f {
    let far = crater_wall(Range(0.055, 0.03, 9.0, 0.66, 20u), direction, pixel);
    let near = crater_wall(Range(0.022, 0.036, 7.0, 0.36, 30u), direction, pixel);
    return mix(mix(under_clouds(direction, pixel), far.rgb, far.a), near.rgb, near.a);
}

// Under the horizon, where no ground was drawn.
fn abyss(direction: vec3f) -> vec3f {
    const AT_HORIZON = 0.8;
    const DARKEST = 0.1;
    const HALF_DARK = 0.12;
    return haze_light(direction) * mix(DARKEST, AT_HORIZON, fading(max(-direction.y, 0.0), HALF_DARK));
}
