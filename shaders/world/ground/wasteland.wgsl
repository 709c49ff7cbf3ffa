// The ground and the sky behind a burning plant: lava, mist, hills and cloud.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/noise
#import world/fire
#import world/ground/plane
#import world/light/daylight
#import world/light/lava_glow
#import world/light/shadow

// The lava's light from above: all of its world, and the part round the foot.
@binding(auto) var far_ground: texture_2d<f32>;
@binding(auto) var near_ground: texture_2d<f32>;

// The share of the haze's light that the far ground and the nearest hills have.
const FOOTHILLS = 0.3;

// `stretch` is the length of ground that a pixel sees, which three taps cover.
fn smeared(ground: texture_2d<f32>, uv: vec2f, stretch: vec2f) -> vec3f {
    let step = stretch / 3.0;
    return (filtered(ground, uv - step) + filtered(ground, uv) + filtered(ground, uv + step)).rgb / 3.0;
}

fn lava_seen(seen: Sighting) -> vec3f {
    const FLATTEST = 0.02;
    const BLEND_STARTS = 0.4;
    let stretch = seen.direction.xz * (seen.pixel / max(-seen.direction.y, FLATTEST) / fire.ground_size);
    let uv = lava_uv(seen.point.xz);
    let near_uv = (uv - fire.near_corner) / fire.near_side;
    let from_middle = abs(near_uv - 0.5);
    let farness = smoothstep(BLEND_STARTS, 0.5, max(from_middle.x, from_middle.y));
    return mix(smeared(near_ground, near_uv, stretch / fire.near_side), smeared(far_ground, uv, stretch), farness);
}

// The plant's shade and its flames act on the rock, and not on what glows.
fn under_the_plant(lava: vec3f, point: vec3f) -> vec3f {
    const GLOWS = vec2f(0.04, 0.2);
    const IN_SHADOW = 0.35;
    const IN_SUN = 0.75;
    const AT_THE_FOOT = 0.6;
    const FLAMES = 8.0;
    const FLAME_REACH_SQUARED = 1.0 / 0.35;
    let rockiness = smooth_fall(GLOWS.x, GLOWS.y, brightest(lava));
    let shade = mix(IN_SHADOW, IN_SUN, sun_on_ground(point)) * (1.0 - AT_THE_FOOT * at_the_foot(point));
    let firelight = flame_color() * (FLAMES * fire.blaze * fading(dot(point.xz, point.xz), FLAME_REACH_SQUARED));
    return mix(lava, lava * shade + lava.ggg * firelight, rockiness);
}

// What the far ground and the lowest sky fade into. It is lit by three points of the lava, evenly round the plant.
fn smog() -> vec3f {
    const PROBE_REACH = 0.14;
    const THIRD_OF_A_TURN = vec2f(-0.5, 0.87);
    const SKY = 0.14;
    const SUN = 0.008;
    const DUSK = 0.5;
    const LAVA = 0.28;
    const SATURATED = 1.0 / 1.4;
    // Smoke scatters the hot cores' yellow farther than the dull red round them.
    const YELLOWING = vec3f(1.0, 1.45, 1.0);
    let reach = PROBE_REACH * fire.ground_size;
    let side = THIRD_OF_A_TURN * reach;
    let lava = glow_under(vec2f(reach, 0.0)) + glow_under(side) + glow_under(vec2f(side.x, -side.y));
    let day = (SKY * daylight.sky + SUN * daylight.sun) * fading(brightest(lava), DUSK);
    return day + LAVA * lava * fading(brightest(lava), SATURATED) * YELLOWING;
}

fn clouds_at(direction: vec3f, height: f32) -> f32 {
    const CURVATURE = 0.22;
    const OCTAVES = vec3f(1.3, 3.1, 7.7);
    const SHARES = vec3f(1.0, 0.5, 0.22);
    let overhead = direction.xz / (height + CURVATURE);
    let curls = noise_pair(overhead * OCTAVES.x, daylight.seed);
    let puffs = noise_pair(turned(overhead) * OCTAVES.y + curls, daylight.seed + 1u);
    let wisps = noise_pair(overhead * OCTAVES.z + curls, daylight.seed + 2u);
    return dot(SHARES, vec3f(curls.x, puffs.x, wisps.y));
}

// How much of the sky two ranges of hills hide: the far one in x, and the near one in y.
fn hills_at(direction: vec3f, height: f32) -> vec2f {
    const HEIGHTS = vec2f(0.04, 0.018);
    const RELIEFS = vec2f(0.028, 0.013);
    const OCTAVES = vec3f(5.0, 17.0, 53.0);
    const SHARES = vec3f(1.0, 0.4, 0.13);
    const BLUR = 0.002;
    let bearing = normalize(direction.xz + 1e-6);
    let crests = mat3x2f(
        noise_pair(bearing * OCTAVES.x, daylight.seed + 3u),
        noise_pair(bearing * OCTAVES.y, daylight.seed + 4u),
        noise_pair(bearing * OCTAVES.z, daylight.seed + 5u),
    ) * SHARES;
    return smoothstep(vec2f(-BLUR), vec2f(BLUR), HEIGHTS + RELIEFS * crests - height);
}

fn smoky_sky(direction: vec3f, haze: vec3f) -> vec3f {
    const NIGHT = vec3f(0.03, 0.05, 0.075);
    const LOW_CLOUD = 1.7;
    const PATCHINESS = 0.7;
    // Cloud thins with the height, and with its square.
    const THINNING = vec2f(4.0, 70.0);
    // The haze's share at a range's foot, and how that falls with height, up to a height.
    const FAR_RANGE = vec3f(0.85, 4.0, 0.1);
    const NEAR_RANGE = vec3f(FOOTHILLS, 2.7, 0.04);
    let height = max(direction.y, 0.0);
    let cloud = (1.0 + PATCHINESS * clouds_at(direction, height)) / (1.0 + height * (THINNING.x + THINNING.y * height));
    let sky = mix(daylight.sky * NIGHT, haze * LOW_CLOUD, saturate(cloud));
    let hills = hills_at(direction, height);
    let far = haze * (FAR_RANGE.x - FAR_RANGE.y * min(height, FAR_RANGE.z));
    let near = haze * (NEAR_RANGE.x - NEAR_RANGE.y * min(height, NEAR_RANGE.z));
    return mix(mix(sky, far, hills.x), near, hills.y);
}

// Glowing mist lies in banks over the lava's edge, and thins toward the hills.
fn mist_at(seen: Sighting) -> f32 {
    const BANKS = 4.5;
    const THICKNESS = 1.15;
    const PATCHINESS = 0.6;
    const REACH = 0.55;
    let place = seen.point.xz * (BANKS / sqrt(length(seen.point.xz) * fire.ground_size + 1.0));
    let thickness = THICKNESS + PATCHINESS * noise_pair(place, daylight.seed + 6u).x;
    return FOOTHILLS + thickness * saturate(REACH * fire.ground_size / max(seen.distance, 1.0));
}

fn wasteland(seen: Sighting) -> vec3f {
    const MIST_STARTS = 0.12;
    let haze = smog();
    if !seen.is_ground {
        return smoky_sky(seen.direction, haze);
    }
    let remoteness = smoothstep(MIST_STARTS, 0.5, length(lava_uv(seen.point.xz) - 0.5));
    let ground = under_the_plant(lava_seen(seen), seen.point) * (1.0 - remoteness);
    return mix(ground, mist_at(seen) * haze, remoteness);
}
