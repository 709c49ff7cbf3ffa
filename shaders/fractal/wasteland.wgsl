// The scenery of a burning plant: the lava's own picture laid flat, mist, and a smoky sky.

// The lava's light from above: all of its world, and the part round the foot.
@group(0) @binding(14) var far_ground: texture_2d<f32>;
@group(0) @binding(15) var near_ground: texture_2d<f32>;

// The share of the haze's light that the far ground and the nearest hills have.
const FOOTHILLS = 0.3;

// `stretch` is the length of ground that a pixel sees, which three taps cover.
fn smeared(ground: texture_2d<f32>, uv: vec2f, stretch: vec2f) -> vec3f {
    let ends = textureSampleLevel(ground, ground_sampler, uv - stretch / 3.0, 0.0) + textureSampleLevel(ground, ground_sampler, uv + stretch / 3.0, 0.0);
    return (ends + textureSampleLevel(ground, ground_sampler, uv, 0.0)).rgb / 3.0;
}

fn lava_light(point: vec3f, stretch: vec2f) -> vec3f {
    let world = fire.foot + point.xz / fire.ground_size;
    let near_uv = (world - fire.near.xy) / fire.near.z;
    let from_middle = abs(near_uv - 0.5);
    let near = smeared(near_ground, near_uv, stretch / (fire.ground_size * fire.near.z));
    let light = mix(near, smeared(far_ground, world, stretch / fire.ground_size), smoothstep(0.4, 0.5, max(from_middle.x, from_middle.y)));

    // Shade and firelight act on the rock, and not on what glows.
    let rockiness = 1.0 - smoothstep(0.04, 0.2, brightest(light));
    let from_stem = dot(point.xz, point.xz);
    let shade = mix(0.35, 0.75, sun_on_ground(point)) * (1.0 - 0.6 / (1.0 + 60.0 * from_stem * from_stem));
    return light * mix(1.0, shade, rockiness) + rockiness * light.ggg * flame_color() * (8.0 * fire.blaze / (1.0 + 0.35 * from_stem));
}

// What the far ground and the lowest sky fade into.
fn smog() -> vec3f {
    let reach = 0.14 * fire.ground_size;
    let lava = glow_under(vec2f(reach, 0.0)) + glow_under(vec2f(-0.5, 0.87) * reach) + glow_under(vec2f(-0.5, -0.87) * reach);
    // Smoke scatters the hot cores' yellow farther than the dull red round them.
    return (0.14 * daylight.sky + 0.008 * daylight.sun) / (1.0 + 2.0 * brightest(lava)) + 0.28 * lava / (1.0 + 1.4 * brightest(lava)) * vec3f(1.0, 1.45, 1.0);
}

fn smoky_sky(direction: vec3f, haze: vec3f) -> vec3f {
    let height = max(direction.y, 0.0);
    let overhead = direction.xz / (height + 0.22);
    let curls = noise_pair(overhead * 1.3, plant.seed);
    let clouds = curls.x + 0.5 * noise_pair(turned(overhead) * 3.1 + curls, plant.seed + 1u).x + 0.22 * noise_pair(overhead * 7.7 + curls, plant.seed + 2u).y;
    let clear = daylight.sky * vec3f(0.03, 0.05, 0.075);
    let sky = mix(clear, haze * 1.7, saturate((1.0 + 0.7 * clouds) / (1.0 + 4.0 * height + 70.0 * height * height)));

    // Two ranges of hills, the nearer darker.
    let bearing = normalize(direction.xz + 1e-6);
    let crests = noise_pair(bearing * 5.0, plant.seed + 3u) + 0.4 * noise_pair(bearing * 17.0, plant.seed + 4u) + 0.13 * noise_pair(bearing * 53.0, plant.seed + 5u);
    let hills = smoothstep(vec2f(0.002), vec2f(-0.002), height - vec2f(0.04, 0.018) - vec2f(0.028, 0.013) * crests);
    return mix(mix(sky, haze * (0.85 - 4.0 * min(height, 0.1)), hills.x), haze * FOOTHILLS * (1.0 - 9.0 * min(height, 0.04)), hills.y);
}

// `at` is in samples.
fn wasteland(at: vec2f) -> vec3f {
    let direction = direction_at(at);
    let distance = distance_to_ground(direction);
    let point = lens.eye + direction * distance;
    let stretch = direction.xz * (distance * f32(lens.factor) / lens.focal / max(-direction.y, 0.02));
    let haze = smog();
    let remoteness = smoothstep(0.12, 0.5, length(fire.foot + point.xz / fire.ground_size - 0.5));
    // Glowing mist lies in banks over the lava's edge, and thins toward the hills.
    let banks = noise_pair(point.xz * (4.5 / sqrt(length(point.xz) * fire.ground_size + 1.0)), plant.seed + 6u).x;
    let mist = FOOTHILLS + (1.15 + 0.6 * banks) * saturate(0.55 * fire.ground_size / max(distance, 1.0));
    let ground = mix(lava_light(point, stretch) * (1.0 - remoteness), mist * haze, remoteness);

    // The air round the crown catches its light.
    let place = on_fire_plane(at);
    let from_crown = (place.xy - vec2f(0.0, 0.45 - daylight.ground_height)) / daylight.crown.w;
    let halo = flame_color() * (0.13 * fire.blaze / (1.0 + dot(from_crown, from_crown) * dot(from_crown, from_crown)));
    return (select(smoky_sky(direction, haze), ground, distance > 0.0) + halo) * (1.0 - 0.85 * smoke(place));
}
