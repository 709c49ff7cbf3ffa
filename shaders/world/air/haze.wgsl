// The air over cracking ground, with nothing in it: its light in each direction, and how that veils what is far.

#import lib/curves
#import lib/noise
#import world/lens
#import world/light/daylight

// The share of the light from the end of the plain that is the haze's own.
const THICKEST_HAZE = 0.27;

// Air scatters the sun mostly onward.
fn sun_scattered(direction: vec3f) -> f32 {
    const ALL_ROUND = 0.012;
    // A wide lobe and a narrow one: their strengths, and how far from the sun each has halved.
    const STRENGTHS = vec2f(0.1, 0.22);
    const WIDTHS = vec2f(0.22, 0.02);
    let off_sun = 1.0 - dot(direction, daylight.toward_sun);
    return ALL_ROUND + dot(STRENGTHS, vec2f(square(fading(off_sun, WIDTHS.x)), fading(off_sun, WIDTHS.y)));
}

// A dim sky is one under a pall of ash, and a bright one is clear. From 0 to 1.
fn clearness_of_sky() -> f32 {
    const BRIGHTNESS = vec2f(0.4, 1.1);
    return smoothstep(BRIGHTNESS.x, BRIGHTNESS.y, daylight.sky.b);
}

// At the horizon.
fn haze_light(direction: vec3f) -> vec3f {
    const SKY = 0.3;
    const REDDENED = vec3f(1.1, 0.85, 0.55);
    const LAVA = 0.08;
    let lava = LAVA * (1.0 - clearness_of_sky()) * daylight.lava_light;
    return SKY * daylight.sky + daylight.sun * REDDENED * sun_scattered(direction) + lava;
}

// Low down in the crater, out of the sun. Under a clear sky it is blue.
fn fume_light(direction: vec3f) -> vec3f {
    const SKY = 0.42;
    const SHADED = 0.75;
    return mix(haze_light(direction), SKY * daylight.sky, SHADED * clearness_of_sky());
}

// With no cloud in it.
fn open_sky(direction: vec3f) -> vec3f {
    // Each is under ash, and then clear.
    const ZENITHS = mat2x3f(0.13, 0.22, 0.3, 0.2, 0.36, 0.46);
    const OVER_THE_RIM = vec2f(3.2, 1.9);
    const HAZE_HEIGHT = 0.2;
    let clearness = clearness_of_sky();
    let over_rim = mix(OVER_THE_RIM.x, OVER_THE_RIM.y, clearness) * haze_light(direction);
    let haziness = square(fading(max(direction.y, 0.0), HAZE_HEIGHT));
    return mix(daylight.sky * mix(ZENITHS[0], ZENITHS[1], clearness), over_rim, haziness);
}

// It starts at the subject, so that a long lens sees that as clearly as a short one does.
fn haziness_at(depth: f32) -> f32 {
    return 1.0 - fading(max(depth - view_of(vec3f()).z, 0.0), daylight.haze_depth);
}

fn through_haze(light: vec3f, depth: f32, direction: vec3f) -> vec3f {
    return mix(light, fume_light(direction), THICKEST_HAZE * haziness_at(depth));
}

// Through the haze, and the banks of fume that drift out from the crater's wall over the end of the plain.
fn through_fumes(light: vec3f, depth: f32, direction: vec3f) -> vec3f {
    const THICKEST = 0.8;
    // They are half as thick this far under the horizon.
    const REACH = 0.007;
    const BANKS = 14.0;
    const FAR = vec2f(0.05, 0.3);
    let haziness = haziness_at(depth);
    let drifts = noise_pair(BANKS * direction.xz, daylight.seed + 60u);
    let bank = REACH * exp2(1.8 * drifts.x);
    let fumes = fading(square(direction.y), square(bank)) * smoothstep(FAR.x, FAR.y, haziness);
    let clear = (1.0 - THICKEST_HAZE * haziness) * (1.0 - THICKEST * fumes * saturate(0.45 + 0.7 * drifts.y));
    return mix(fume_light(direction), light, clear);
}
