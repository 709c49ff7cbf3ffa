// The sun, the sky and the ground, and the light that they put on the plant.

override SHADOWS: bool;

struct Daylight {
    // To x and y in texels of the shadow map, and its nearness.
    shadow_from_world: mat4x4f,
    toward_sun: vec3f,
    // The size of a shadow texel, and the depth of the shadow map.
    shadow_texel: f32,
    sun: vec3f,
    shadow_depth: f32,
    sky: vec3f,
    ground_height: f32,
    ground_albedo: vec3f,
    // How far the plant has filled out, from 0 to 1.
    fullness: f32,
    // The middle of the foliage, and its radius.
    crown: vec4f,
}

@group(0) @binding(2) var<uniform> daylight: Daylight;
@group(0) @binding(3) var shadow_map: texture_2d<u32>;

// Sunlight fades over this depth of foliage.
const SHADOW_SOFTNESS = 0.035;
// Light that has come through a leaf is yellower than the leaf.
const TRANSMISSION = vec3f(1.25, 1.15, 0.35);

fn shadow_row(texel: vec2i, own: f32) -> vec3f {
    let keys = vec3u(
        textureLoad(shadow_map, texel - vec2i(1, 0), 0).x,
        textureLoad(shadow_map, texel, 0).x,
        textureLoad(shadow_map, texel + vec2i(1, 0), 0).x,
    );
    return saturate(1.0 - (vec3f(vec3i(keys)) / SHADOW_LEVELS - own) * (daylight.shadow_depth / SHADOW_SOFTNESS));
}

// How much of the sun reaches a point. Without shadows, the way out of the foliage is a fair guess.
fn sunlight_at(point: vec3f, outward: vec3f) -> f32 {
    if !SHADOWS {
        return saturate(0.45 * length(outward) + 0.55 * dot(outward, daylight.toward_sun) + 0.15);
    }
    let at = (daylight.shadow_from_world * vec4f(point + daylight.toward_sun * daylight.shadow_texel, 1.0)).xyz;
    let texel = clamp(vec2i(at.xy), vec2i(1), vec2i(textureDimensions(shadow_map)) - 2);
    // Quadratic B-spline weights, so that a shadow's edge glides from one texel to the next.
    let f = fract(at.xy);
    let before = 0.5 * (1.0 - f) * (1.0 - f);
    let after = 0.5 * f * f;
    let rows = mat3x3f(shadow_row(texel - vec2i(0, 1), at.z), shadow_row(texel, at.z), shadow_row(texel + vec2i(0, 1), at.z));
    let middle = 1.0 - before - after;
    return dot(vec3f(before.x, middle.x, after.x), rows * vec3f(before.y, middle.y, after.y));
}

// All that is the same across a small part.
struct Setting {
    albedo: vec3f,
    smoothness: f32,
    leafiness: f32,
    toward_eye: vec3f,
    // The way out of the foliage, scaled by how much of the sky shows that way.
    outward: vec3f,
    sunlight: f32,
    // In a fire: its own light, that of the flames round it, and that of the lava below.
    emitted: vec3f,
    firelight: vec3f,
    underlight: vec3f,
    // 1 for a twig that is a live coal all over.
    coal: f32,
}

// `lit_point` is where to look for the sun, clear of the part's own shadow.
fn setting(form: Form, index: u32, outward: vec3f, point: vec3f, lit_point: vec3f) -> Setting {
    let finish = weyl_finish(form, index);
    // It is darker under the crown and deep within it.
    let from_crown = (point - daylight.crown.xyz) / daylight.crown.w;
    let shelter = daylight.fullness * saturate(0.85 - 0.75 * length(from_crown) - 0.3 * from_crown.y);
    let open = outward * (1.0 - 0.58 * shelter);
    return Setting(finish.rgb, finish.a, form.leafiness, normalize(lens.eye - point), open, sunlight_at(lit_point, open), vec3f(), vec3f(), vec3f(), 0.0);
}

fn lit(here: Setting, normal: vec3f, tint: f32) -> vec3f {
    let albedo = here.albedo * tint;
    let facing_sun = dot(normal, daylight.toward_sun);
    let diffuse = saturate(facing_sun) + TRANSMISSION * here.leafiness * (0.55 * saturate(-facing_sun) + 0.12);

    // The GGX lobe, with its peak kept low enough that a part smaller than a pixel does not sparkle.
    let roughness = mix(0.16, 0.96, (1.0 - here.smoothness) * (1.0 - here.smoothness));
    let mirrored = saturate(dot(normal, normalize(daylight.toward_sun + here.toward_eye)));
    let lobe = roughness / (1.0 + mirrored * mirrored * (roughness * roughness - 1.0));
    let glint = 0.009 * lobe * lobe * saturate(facing_sun * 3.0);

    let openness = length(here.outward);
    let sky_seen = openness * (0.7 * openness + 0.3 * dot(normal, here.outward));
    let bounce = daylight.ground_albedo * (0.35 * daylight.sun * daylight.toward_sun.y + 0.6 * daylight.sky);
    let ambient = mix(bounce, daylight.sky, 0.6 + 0.4 * normal.y) * sky_seen + daylight.sun * (0.035 * openness);
    let grazing = 1.0 - saturate(dot(normal, here.toward_eye));
    let sheen = here.smoothness * (0.012 + 0.1 * grazing * grazing * grazing);
    return daylight.sun * here.sunlight * (albedo * diffuse + glint) + ambient * (albedo * (1.0 + 0.3 * here.leafiness) + sheen);
}
