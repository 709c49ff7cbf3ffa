// Flames, smoke and sparks round a burning plant. They lie on a plane through its crown that faces the camera.
// Their noises rise with `fire.rise`, and repeat as a loop does.

// A small picture whose alpha says where the plant is alight.
@group(0) @binding(16) var blazing: texture_2d<f32>;

const FLAME_HEIGHT = 0.6;
const SPARK_CELL = 0.3;

// `at` is in samples. Returns how far right of the stem and how high that is, and the size of a pixel there.
fn on_fire_plane(at: vec2f) -> vec3f {
    let crown = view_from_world(daylight.crown.xyz);
    let per_sample = max(crown.z, 0.5) / lens.focal;
    let offset = (at - lens.center) * per_sample - crown.xy;
    return vec3f(offset.x, daylight.crown.y - daylight.ground_height - offset.y, per_sample * f32(lens.factor));
}

// One lattice of sparks, each in a cell of its own, drifting up.
fn spark_layer(at: vec3f, scale: f32, salt: u32) -> f32 {
    let side = SPARK_CELL * scale;
    let sway = 0.22 * sin(at.y * 2.1 + at.x * 1.3 + f32(salt)) + 0.09 * at.y * at.y;
    let place = vec2f(at.x + sway * scale, at.y) / side - vec2f(0.37 * f32(salt), fire.rise.x);
    let keys = lattice_keys(floor(place), vec2f(0.0, fire.rise.y));
    let hash = scramble(keys.x + keys.y + plant.seed + salt);
    let offset = (fract(place) - 0.5 - 0.3 * signed_pair(hash)) * side;

    // They are thickest in the plume over the crown, and go out one by one as that thins.
    let from_crown = vec2f(at.x, at.y + daylight.ground_height - 0.9) / vec2f(1.15 * daylight.crown.w, 2.0);
    let plume = 2.4 * fire.blaze * exp(-dot(from_crown, from_crown)) + 0.9 * brightest(glow_under(vec2f(0.0))) / (1.0 + at.y * at.y);
    let life = saturate(5.0 * (fire.sparks * plume - unit_number(hash))) * saturate(at.y * 4.0);
    let radius = 0.0035 * scale;
    let blur = vec2f(1.0, 2.6) * max(radius, min(0.6 * at.z, 0.04 * side));
    return life * exp(-dot(offset / blur, offset / blur)) * radius * radius / (blur.x * blur.x);
}

// Tongues of flame, drawn up from whatever blazes just below. `pixel` is in the whole picture.
fn flames(at: vec2f, pixel: vec2f) -> vec3f {
    const TAPS = 5u;
    let place = on_fire_plane(at);
    let coarse = repeating_pair(vec2f(place.x * 7.0, place.y * 3.3 - fire.rise.x), vec2f(0.0, fire.rise.y), plant.seed);
    let fine = repeating_noise(vec2f(place.x * 15.0 + coarse.x, place.y * 5.5 - 2.0 * fire.rise.x), vec2f(0.0, 2.0 * fire.rise.y), plant.seed + 1u);
    let wisps = repeating_pair(vec2f(place.x * 41.0 + fine.x * 1.5, place.y * 13.0 - 4.0 * fire.rise.x), vec2f(0.0, 4.0 * fire.rise.y), plant.seed + 2u);
    let down = vec2f(0.22 * coarse.x + 0.16 * fine.x, 1.0) * (FLAME_HEIGHT * (1.0 + 0.5 * coarse.y) / place.z);
    var fuel = 0.0;
    for (var tap = 0u; tap < TAPS; tap++) {
        let share = (f32(tap) + 0.5) / f32(TAPS);
        fuel += textureSampleLevel(blazing, ground_sampler, (pixel + down * share) / lens.picture, 0.0).a * (1.15 - share);
    }
    let heat = 9.5 * sqrt(fuel / f32(TAPS)) * (0.6 + 0.42 * fine.x + 0.12 * wisps.x) - 0.75;
    return incandescence(4.8 * heat / (2.8 + abs(heat)), 0.95 * fire.emission);
}

// How much of the sky the smoke over the crown hides. `place` is on the fire's plane.
fn smoke(place: vec3f) -> f32 {
    let billows = repeating_pair(vec2f(place.x * 2.0, place.y * 2.0 - fire.rise.x), vec2f(0.0, fire.rise.y), plant.seed + 3u);
    let curls = repeating_pair(vec2f(place.x * 5.5, place.y * 5.0 - 2.0 * fire.rise.x) + billows, vec2f(0.0, 2.0 * fire.rise.y), plant.seed + 4u);
    let above = place.y + daylight.ground_height;
    let across = (place.x - 0.12 * above * above + 0.3 * billows.y) / (daylight.crown.w * (0.8 + 0.15 * abs(above)));
    return saturate(2.6 * fire.blaze * smoothstep(-0.6, 1.0, above) * exp(-across * across) * (0.8 + 0.45 * billows.x + 0.25 * curls.x));
}

// Light that the air in front of everything adds.
fn sparks(at: vec2f) -> vec3f {
    let place = on_fire_plane(at);
    return incandescence(2.9, 1.3 * fire.emission) * (spark_layer(place, 1.0, 0u) + spark_layer(place, 0.7, 1u) + spark_layer(place, 1.45, 2u));
}
