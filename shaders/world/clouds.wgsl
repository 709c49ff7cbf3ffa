// The sky of a fair day, with heaps of cloud in it.

#import lib/curves
#import lib/noise
#import world/light/day
#import world/light/daylight

// Round heads on round heads: the depth of cloud in x, and its gradient in yz. `blur` is a pixel's width.
fn heaps(start: vec2f, blur: f32) -> vec3f {
    const GROWTH = 2.6;
    const FALL = 0.52;
    const MEAN_FOLD = 0.3;
    const ROUNDING = 0.01;
    var sum = noise(start, daylight.seed + 60u);
    var frequency = 1.0;
    var share = 1.15;
    for (var octave = 1u; octave < 5u; octave++) {
        frequency *= GROWTH;
        share *= FALL;
        let value = noise(start * frequency + 17.0 * f32(octave), daylight.seed + 60u + octave);
        let fold = sqrt(value.x * value.x + ROUNDING);
        let slope = value.yz * (value.x / fold * sqrt(frequency));
        sum += vec3f(fold - MEAN_FOLD, slope) * (share * resolved(frequency, blur));
    }
    return sum;
}

// `pixel` is the angle that a pixel spans.
fn fair_sky(direction: vec3f, pixel: f32) -> vec3f {
    // The deck of cloud curves down to the horizon.
    const CURVATURE = 0.17;
    const SCALE = 1.45;
    // The depth at which there is cloud: with hardly any, and with all.
    const THRESHOLDS = vec2f(0.85, -0.55);
    const EDGE = 0.3;
    // A cloud is seen from below and from the side, so its far edge is its flat base, and its near edge its sunlit top.
    const BASE_STEP = 0.16;
    const SHADED = 0.62;
    const SUNLIT = 0.36;
    const LOST_IN_HAZE = 0.07;
    let height = max(direction.y, 0.0);
    let nearness = height + CURVATURE;
    let on_deck = direction.xz * (SCALE / nearness) - vec2f(daylight.cloud_drift, 0.0);
    let cloud = heaps(on_deck, SCALE * pixel / square(nearness));
    let threshold = mix(THRESHOLDS.x, THRESHOLDS.y, daylight.clouds);
    let higher = noise(on_deck - direction.xz * BASE_STEP, daylight.seed + 60u).x;
    let base = smoothstep(-0.15, 0.55, higher - threshold);
    let facing = dot(cloud.yz, 0.045 * direction.xz - 0.035 * daylight.toward_sun.xz);
    let sunlit = saturate(0.85 - 0.8 * base + facing);
    let light = SHADED * mix(daylight.sky, vec3f(daylight.sky.g), 0.45) + SUNLIT * sunlit * daylight.sun;
    let cover = smoothstep(0.0, EDGE, cloud.x - threshold) * (1.0 - square(fading(height, LOST_IN_HAZE)));
    return mix(clear_sky(direction), light, cover);
}
