// Flames, smoke and sparks lie on a plane through the plant's crown that faces the camera.
// Their noises rise with `fire.rise`, and repeat as a loop does.

#import lib/noise
#import world/fire
#import world/lens
#import world/light/daylight

// A place on that plane.
struct InPlume {
    // To the right of the stem, and above the ground.
    x: f32,
    height: f32,
    // The width of a pixel there.
    pixel: f32,
}

// `at` is in samples.
fn in_plume(at: vec2f) -> InPlume {
    const NEAREST = 0.5;
    let crown = view_of(daylight.crown);
    let per_sample = max(crown.z, NEAREST) / lens.focal;
    let offset = (at - lens.center) * per_sample - crown.xy;
    return InPlume(offset.x, daylight.crown.y - daylight.ground_height - offset.y, per_sample * f32(lens.factor));
}

// `speed` is a whole number, so that a loop closes.
fn risen(place: InPlume, frequency: vec2f, speed: f32) -> vec2f {
    return vec2f(place.x, place.height) * frequency - vec2f(0.0, speed * fire.rise);
}

fn rising_pair(place: InPlume, frequency: vec2f, warp: vec2f, speed: f32, salt: u32) -> vec2f {
    let repeat = vec2f(0.0, speed * fire.rise_period);
    return repeating_pair(risen(place, frequency, speed) + warp, repeat, daylight.seed + salt);
}
