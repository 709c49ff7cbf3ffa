// The light that the sun, the sky and the ground put on leaves and wood.

#import lib/curves
#import world/lens
#import world/light/daylight
#import world/light/shadow
#import world/surface

// It is darker under the crown and deep within it.
fn sheltered(open: Surface) -> Surface {
    const AT_THE_HEART = 0.85;
    const THINNING_OUTWARD = 0.75;
    const THINNING_UPWARD = 0.3;
    const DARKEST = 0.58;
    let from_crown = (open.point - daylight.crown) / daylight.crown_radius;
    let shelter = saturate(AT_THE_HEART - THINNING_OUTWARD * length(from_crown) - THINNING_UPWARD * from_crown.y);
    var surface = open;
    surface.outward *= 1.0 - DARKEST * daylight.fullness * shelter;
    return surface;
}

// The share of the sun that a surface scatters, from either of its sides.
fn sun_diffused(surface: Surface) -> vec3f {
    // Light that has come through a leaf is yellower than the leaf.
    const TRANSMISSION = vec3f(1.25, 1.15, 0.35);
    const FROM_BEHIND = 0.55;
    const FROM_ANY_SIDE = 0.12;
    let facing = dot(surface.normal, daylight.toward_sun);
    return saturate(facing) + TRANSMISSION * surface.leafiness * (FROM_BEHIND * saturate(-facing) + FROM_ANY_SIDE);
}

// The GGX lobe, with its peak kept low enough that a part smaller than a pixel does not sparkle.
fn sun_glint(surface: Surface, toward_eye: vec3f) -> f32 {
    const ROUGHNESSES = vec2f(0.16, 0.96);
    const STRENGTH = 0.009;
    const TERMINATOR = 1.0 / 3.0;
    let roughness = mix(ROUGHNESSES.x, ROUGHNESSES.y, square(1.0 - surface.smoothness));
    let mirrored = saturate(dot(surface.normal, normalize(daylight.toward_sun + toward_eye)));
    let lobe = roughness / (1.0 + square(mirrored) * (square(roughness) - 1.0));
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
    let openness = length(surface.outward);
    let seen = openness * mix(openness, dot(surface.normal, surface.outward), DIRECTIONAL);
    let on_ground = SUN_OFF_GROUND * daylight.sun * daylight.toward_sun.y + SKY_OFF_GROUND * daylight.sky;
    let surroundings = mix(daylight.ground_albedo * on_ground, daylight.sky, SKYWARD.x + SKYWARD.y * surface.normal.y);
    return surroundings * seen + daylight.sun * (SUN_OFF_LEAVES * openness);
}

// The share of the ambient light that is mirrored.
fn ambient_sheen(surface: Surface, toward_eye: vec3f) -> f32 {
    const HEAD_ON = 0.012;
    const GRAZING = 0.112;
    return surface.smoothness * mix(HEAD_ON, GRAZING, cube(1.0 - saturate(dot(surface.normal, toward_eye))));
}

fn in_daylight(surface: Surface) -> vec3f {
    const SKY_THROUGH_LEAVES = 0.3;
    let albedo = surface.albedo * surface.tint;
    let toward_eye = -normalize(sight_through(view_of(surface.point)) * lens.view_from_world);
    let sun = daylight.sun * sunlight_at(surface.sun_probe, surface.outward);
    let ambient_share = albedo * (1.0 + SKY_THROUGH_LEAVES * surface.leafiness) + ambient_sheen(surface, toward_eye);
    let sun_share = albedo * sun_diffused(surface) + sun_glint(surface, toward_eye);
    return sun * sun_share + ambient_light(surface) * ambient_share;
}
