// The wind's push on a part. `src/fractal/wind.rs` is its twin.

#import lib/curves
#import world/plants/plant

// From one gust to the next.
const GUST_LENGTH: f32 = 26.0;

// On a part at `place` that swings at `phase`. `own` are its draws, from 0 to 1.
fn wind_push(place: vec3f, phase: f32, own: vec4f) -> vec3f {
    // A gust's front wanders by this share of its length.
    const WANDERING = 0.15;
    const STEADY = 0.6;
    // Downwind, across it, and up.
    const SWINGS = vec3f(0.4, 0.35, 0.35);
    // Downwind, parts swing nearly together.
    const DISCORD = 0.3;
    let aside = sideways(plant.heading);
    let on_map = vec2f(dot(place.xz, plant.heading), dot(place.xz, aside)) * (1.0 / GUST_LENGTH);
    let swings = waves(vec4f(phase + DISCORD * own.x, phase + own.y, 2.0 * phase + own.z, on_map.y));
    let gust = waves(vec4f(plant.gust_phase - on_map.x + WANDERING * swings.w)).x;
    let level = plant.heading * (STEADY + SWINGS.x * swings.x) + aside * (SWINGS.y * swings.y);
    return vec3f(level.x, SWINGS.z * swings.z, level.y) * (1.0 + plant.gusts * gust);
}
