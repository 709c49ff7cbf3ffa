// Tongues of flame, drawn up from whatever blazes just below.

#import lib/bilinear
#import lib/noise
#import lib/ramp
#import world/air/plume
#import world/fire
#import world/lens
#import world/light/daylight

// A small picture whose alpha says where the plant is alight.
@binding(auto) var blazing: texture_2d<f32>;

// How much blazes along a line down from a pixel of the whole picture. The nearest counts the most.
fn fuel_below(pixel: vec2f, down: vec2f) -> f32 {
    const TAPS = 5u;
    const NEAREST_WEIGHT = 1.15;
    var fuel = 0.0;
    for (var tap = 0u; tap < TAPS; tap++) {
        let share = (f32(tap) + 0.5) / f32(TAPS);
        fuel += filtered(blazing, (pixel + down * share) / lens.picture).a * (NEAREST_WEIGHT - share);
    }
    return fuel / f32(TAPS);
}

// Three rising noises, coarse to fine; and in w, a second coarse one.
fn turbulence(place: InPlume) -> vec4f {
    const SHEETS = vec2f(7.0, 3.3);
    const TONGUES = vec2f(15.0, 5.5);
    const WISPS = vec2f(41.0, 13.0);
    const WISP_WARP = 1.5;
    let sheets = rising_pair(place, SHEETS, vec2f(), 1.0, 0u);
    let on_tongues = risen(place, TONGUES, 2.0) + vec2f(sheets.x, 0.0);
    let tongues = repeating_noise(on_tongues, vec2f(0.0, 2.0 * fire.rise_period), daylight.seed + 1u).x;
    let wisps = rising_pair(place, WISPS, vec2f(WISP_WARP * tongues, 0.0), 4.0, 2u).x;
    return vec4f(sheets.x, tongues, wisps, sheets.y);
}

// `at` is in samples, and `pixel` is in the whole picture.
fn flames(at: vec2f, pixel: vec2f) -> vec3f {
    const HEIGHT = 0.6;
    // Of sheets and tongues.
    const SWAY = vec2f(0.22, 0.16);
    // A constant, and the shares of tongues and wisps.
    const LICKING = vec3f(0.6, 0.42, 0.12);
    const FIERCENESS = 9.5;
    const IGNITION = 0.75;
    // Heat levels off toward the first, and is halfway there at the second.
    const LEVELING = vec2f(4.8, 2.8);
    const BRIGHTNESS = 0.95;
    let place = in_plume(at);
    let swirl = turbulence(place);
    let down = vec2f(dot(SWAY, swirl.xy), 1.0) * (HEIGHT * (1.0 + 0.5 * swirl.w) / place.pixel);
    let heat = FIERCENESS * sqrt(fuel_below(pixel, down)) * dot(LICKING, vec3f(1.0, swirl.yz)) - IGNITION;
    return incandescence(LEVELING.x * heat / (LEVELING.y + abs(heat)), BRIGHTNESS * fire.emission);
}
