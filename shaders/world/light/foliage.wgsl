// The light that the sun, the sky and the ground put on leaves and wood.

#import lib/curves
#import lib/noise
#import world/lens
#import world/light/day
#import world/light/daylight
#import world/light/shadow
#import world/materials
#import world/surface

// It is darker under the crown and deep within it.
fn sheltered(open: Surface) -> Surface {
    const AT_THE_HEART = 0.85;
    const THINNING_OUTWARD = 0.75;
    const THINNING_UPWARD = 0.3;
    const DARKEST = 0.68;
    if IS_FOREST { return open; }
    let radii = vec2f(daylight.crown_radius, daylight.crown_top - daylight.crown.y).xyx;
    let from_crown = (open.point - daylight.crown) / radii;
    let shelter = saturate(AT_THE_HEART - THINNING_OUTWARD * length(from_crown) - THINNING_UPWARD * from_crown.y);
    var surface = open;
    surface.outward *= 1.0 - DARKEST * daylight.fullness * shelter;
    return surface;
}

// The share of the sun that a surface scatters, from either of its sides.
fn sun_diffused(surface: Surface, toward_eye: vec3f) -> vec3f {
    // Light that has come through a leaf is yellower than the leaf.
    const TRANSMISSION = vec3f(1.25, 1.15, 0.35);
    const FROM_BEHIND = 0.55;
    const FROM_ANY_SIDE = 0.12;
    // Much of it carries straight on, so a crown glows against the sun.
    const ONWARD = 1.3;
    let facing = dot(surface.normal, daylight.toward_sun);
    let onward = ONWARD * cube(saturate(-dot(toward_eye, daylight.toward_sun)));
    let through = FROM_BEHIND * saturate(-facing) + FROM_ANY_SIDE + onward;
    return saturate(facing) + TRANSMISSION * surface.leafiness * through;
}

// The GGX lobe, with its peak kept low enough that a part smaller than a pixel does not sparkle.
fn sun_glint(surface: Surface, toward_eye: vec3f) -> f32 {
    const ROUGHNESSES = vec2f(0.16, 0.96);
    const STRENGTH = 0.009;
    const TERMINATOR = 1.0 / 3.0;
    let roughness = mix(ROUGHNESSES.x, ROUGHNESSES.y, square(1.0 - surface.smoothness));
    let lobe = ggx_lobe(dot(surface.normal, normalize(daylight.toward_sun + toward_eye)), roughness);
    return STRENGTH * square(lobe) * rising(dot(surface.normal, daylight.toward_sun), TERMINATOR);
}

// From the sky, from the ground, and from the sun by way of other leaves.
fn ambient_light(surface: Surface) -> vec3f {
    const DIRECTIONAL = 0.3;
    const SUN_OFF_GROUND = 0.35;
    const SKY_OFF_GROUND = 0.6;
    // The sky's share for a wall, and how much more for a roof.
    const SKYWARD = vec2f(0.6, 0.4);
    const SUN_OFF_LEAVES = 0.035;
    const FILL_LIGHT = 1.0;
    let openness = length(surface.outward);
    let seen = openness * mix(openness, dot(surface.normal, surface.outward), DIRECTIONAL);
    let on_ground = SUN_OFF_GROUND * daylight.sun * daylight.toward_sun.y + SKY_OFF_GROUND * daylight.sky;
    let surroundings = mix(daylight.ground_albedo * on_ground, daylight.sky, SKYWARD.x + SKYWARD.y * surface.normal.y);
    // What faces away from the sun sees the lit side of all round it. That tells one shaded wall from another.
    let filled = 1.0 - FILL_LIGHT * (1.0 - surface.leafiness) * dot(surface.normal.xz, daylight.toward_sun.xz);
    return surroundings * (seen * filled) + daylight.sun * (SUN_OFF_LEAVES * openness);
}

// The share of the ambient light that is mirrored.
fn ambient_sheen(surface: Surface, toward_eye: vec3f) -> f32 {
    const HEAD_ON = 0.012;
    const GRAZING = 0.112;
    return surface.smoothness * mix(HEAD_ON, GRAZING, cube(1.0 - saturate(dot(surface.normal, toward_eye))));
}

// What a polished surface mirrors of all round it, less what the rest of the plant hides.
fn mirrored(surface: Surface, toward_eye: vec3f) -> vec3f {
    const HEAD_ON = 0.05;
    let direction = reflect(-toward_eye, surface.normal);
    let grazing = cube(1.0 - saturate(dot(surface.normal, toward_eye)));
    let is_metal = is_made_of(surface.material, METAL);
    let share = mix(select(vec3f(HEAD_ON), surface.albedo, is_metal), vec3f(1.0), grazing * sqrt(grazing));
    let open = saturate(0.45 * length(surface.outward) + 0.55 * smoothstep(-0.9, 0.1, dot(direction, surface.outward)));
    return share * mix(surface.albedo * ambient_light(surface) * 0.5, surroundings(direction), open);
}

fn own_glow(surface: Surface) -> vec3f {
    // At its rim, and face on.
    const GLOW = vec2f(0.7, 3.2);
    let sight = sight_to(surface.point);
    let glow = mix(GLOW.x, GLOW.y, square(saturate(-dot(surface.normal, sight))));
    return select(vec3f(), surface.albedo * glow, is_made_of(surface.material, GLOWING));
}

// The share of the sun that the clouds leave to a forest. They keep clear of its middle, where the camera looks.
fn past_clouds(point: vec3f) -> f32 {
    const WIDTH = 48.0;
    const DARKEST = 0.85;
    const CLEARING = vec2f(14.0, 40.0);
    if !IS_FOREST { return 1.0; }
    let widths = WIDTH + 0.15 * length(point.xz);
    let cloud = noise_pair(turned(point.xz) / widths * 1.6 - vec2f(daylight.cloud_drift, 0.0), daylight.seed + 65u).x;
    let cover = smoothstep(0.0, 0.35, cloud + 2.0 * daylight.clouds - 1.0) * rising(daylight.clouds, 0.1);
    return 1.0 - DARKEST * cover * smoothstep(CLEARING.x, CLEARING.y, length(point.xz));
}

fn in_daylight(surface: Surface) -> vec3f {
    const SKY_THROUGH_LEAVES = 0.3;
    // Sunlight that has been through other leaves: its tint, and the depth of foliage that quarters it.
    const DAPPLE = vec3f(0.17, 0.2, 0.06);
    const DAPPLE_DEPTH = 0.6;
    const METAL_GLINT = 14.0;
    let is_metal = is_made_of(surface.material, METAL);
    let albedo = select(surface.albedo * surface.tint, vec3f(), is_metal);
    let toward_eye = -sight_to(surface.point);
    let sunlight = sunlight_at(surface.sun_probe, surface.outward);
    let dapple = DAPPLE * (surface.leafiness * (1.0 - sunlight.x) * square(fading(sunlight.y, DAPPLE_DEPTH)));
    let ambient_share = albedo * (1.0 + SKY_THROUGH_LEAVES * surface.leafiness) + ambient_sheen(surface, toward_eye);
    let glint = sun_glint(surface, toward_eye) * select(vec3f(1.0), METAL_GLINT * surface.albedo, is_metal);
    let sun_share = (albedo * sun_diffused(surface, toward_eye) + glint) * sunlight.x + albedo * dapple;
    var light = daylight.sun * sun_share * past_clouds(surface.point) + ambient_light(surface) * ambient_share
        + own_glow(surface);
    if is_metal || is_made_of(surface.material, GLOSSY) {
        light += mirrored(surface, toward_eye);
    }
    return light;
}
