// The meadow and the sky behind the plant. They lose detail with distance, as if out of focus.

// The share of the sun that the plant hides from the ground, as the sun sees it.
@group(0) @binding(12) var ground_shadow: texture_2d<f32>;

// The meadow fades into the woods round it at about this distance.
const MEADOW_RADIUS = 30.0;

fn haze() -> vec3f {
    return 0.9 * daylight.sky + 0.17 * daylight.sun;
}

fn woods_light(shade: f32) -> vec3f {
    let foliage = daylight.ground_albedo * vec3f(0.1, 0.2, 0.15) * (daylight.sun * daylight.toward_sun.y + daylight.sky);
    return foliage * exp2(shade) + 0.035 * daylight.sky;
}

// `broad` is a noise over directions.
fn sky_light(direction: vec3f, broad: vec2f) -> vec3f {
    let height = max(direction.y, 0.0);
    let sky = mix(daylight.sky * vec3f(0.55, 0.9, 1.35), haze(), 1.0 / (1.0 + 45.0 * height * height));
    let hills = smoothstep(0.012, -0.012, height - 0.085 - 0.02 * sin(direction.x * 9.0 + 1.0) * cos(direction.z * 4.0));
    let woods = smoothstep(0.02, -0.02, height - 0.05 - 0.017 * broad.x);
    let distant = mix(sky, daylight.sky * vec3f(0.3, 0.42, 0.45) + 0.02 * daylight.sun, hills);
    // Mixed as brightness is seen, or the bright sky would eat the soft edge.
    let blend = mix(sqrt(distant), sqrt(woods_light((0.7 * broad.y + 12.0 * height) * saturate(height * 50.0))), woods);
    return blend * blend;
}

fn sun_on_ground(point: vec3f) -> f32 {
    if !SHADOWS { return 1.0; }
    let uv = (daylight.shadow_from_world * vec4f(point, 1.0)).xy / vec2f(textureDimensions(shadow_map));
    let is_mapped = all(uv == saturate(uv));
    return 1.0 - select(0.0, 0.93 * textureSampleLevel(ground_shadow, bilinear, uv, 0.0).x, is_mapped);
}

// `blur` is the width of ground that a pixel sees, and `broad` a noise over the ground.
fn ground_light(point: vec3f, blur: f32, broad: vec2f) -> vec3f {
    let tufts = noise(point.xz * vec2f(7.0, 5.0), plant.seed + 1u) * resolved(7.0, blur);
    let blades = noise_pair(turned(point.xz) * 23.0 + tufts.yz * 0.3, plant.seed + 2u) * resolved(20.0, blur);
    let specks = noise_pair(point.xz * vec2f(75.0, 40.0) + blades, plant.seed + 3u) * resolved(45.0, blur);

    let from_stem = dot(point.xz, point.xz);
    let dryness = 0.5 * broad.x + 0.3 * tufts.x + 0.45 * blades.y + 0.4 * specks.y + 0.9 / (1.0 + 2.0 * from_stem);
    let tone = 1.0 + 0.22 * broad.y + 0.15 * tufts.x + 0.3 * blades.x + 0.4 * specks.x;
    let albedo = daylight.ground_albedo * tone * (1.0 + dryness * vec3f(0.22, 0.02, 0.12));

    let under_crown = daylight.fullness / (1.0 + from_stem / (daylight.crown.w * daylight.crown.w));
    let openness = (1.0 - 0.7 * under_crown * under_crown) * (1.0 - 0.6 * daylight.fullness / (1.0 + 60.0 * from_stem * from_stem));
    let facing_sun = saturate(daylight.toward_sun.y - 0.07 * dot(tufts.yz, daylight.toward_sun.xz));
    return albedo * (daylight.sun * facing_sun * sun_on_ground(point) * select(openness, 1.0, SHADOWS) + daylight.sky * openness);
}

// `at` is in samples.
fn direction_at(at: vec2f) -> vec3f {
    return normalize(vec3f((at - lens.center) / lens.focal, 1.0) * lens.view_from_world);
}

// 0 for a ray that never meets it.
fn distance_to_ground(direction: vec3f) -> f32 {
    let height = lens.eye.y - daylight.ground_height;
    return select(0.0, min(height / -direction.y, 1e4), direction.y < 0.0 && height > 0.0);
}

// `at` is in samples.
fn meadow(at: vec2f) -> vec3f {
    let direction = direction_at(at);
    let distance = distance_to_ground(direction);
    let is_ground = distance > 0.0;
    let point = lens.eye + direction * distance;

    let defocus = 0.0035 * max(length(point.xz) - 2.0, 0.0);
    let blur = (distance * f32(lens.factor) / lens.focal + defocus) * inverseSqrt(max(-direction.y, 1e-3));
    // One noise serves whichever of the two this is.
    let place = select(vec2f(direction.x + 0.4 * direction.z, direction.y + 0.3 * direction.z) * 19.0, point.xz * 0.8, is_ground);
    let broad = noise_pair(place, plant.seed) + 0.5 * noise_pair(turned(place) * 2.7, plant.seed + 4u);

    let ground = ground_light(point, blur, broad * resolved(1.0, blur * 0.5));
    let remoteness = distance * distance / (distance * distance + MEADOW_RADIUS * MEADOW_RADIUS);
    return select(sky_light(direction, broad), mix(ground, woods_light(0.0), remoteness), is_ground);
}
