// What cracking ground, or a prop, mirrors of the day.

#import lib/curves
#import world/air/haze
#import world/light/daylight

struct Gloss {
    albedo: vec3f,
    normal: vec3f,
    // From 0 for dull to 1 for glass; and 1 where it is metal.
    smoothness: f32,
    metallic: f32,
}

// Of the `sun` that falls on it: a GGX lobe, which brightens toward a grazing view.
fn highlight(gloss: Gloss, sun: vec3f, toward_eye: vec3f) -> vec3f {
    const ROUGHNESSES = vec2f(0.6, 0.12);
    const HEAD_ON = 0.012;
    const GRAZING = 0.09;
    const ON_METAL = 25.0;
    // A low sun would turn black glass khaki.
    const GRAYING = 0.5;
    let halfway = normalize(daylight.toward_sun + toward_eye);
    let roughness = mix(ROUGHNESSES.x, ROUGHNESSES.y, gloss.smoothness);
    let lobe = ggx_lobe(dot(gloss.normal, halfway), roughness);
    let strength = square(lobe) * mix(HEAD_ON, GRAZING, cube(1.0 - saturate(dot(halfway, toward_eye))));
    return mix(sun, vec3f(sun.g), GRAYING) * strength * mix(vec3f(1.0), ON_METAL * gloss.albedo, gloss.metallic);
}

// `frosting` is from 0 to 1. It blurs the horizon, which would else cut fine wrinkles into light and dark dashes.
fn mirrored_sky(gloss: Gloss, toward_eye: vec3f, frosting: f32) -> vec3f {
    const HORIZON_SHARPNESS = vec2f(4.0, 0.6);
    const HEAD_ON = 0.03;
    const GRAZING = 0.55;
    let mirrored = reflect(-toward_eye, gloss.normal);
    let grazing = square(square(1.0 - saturate(dot(gloss.normal, toward_eye))));
    let fresnel = gloss.smoothness * mix(HEAD_ON, GRAZING, grazing);
    let reflectance = mix(vec3f(fresnel), gloss.albedo + 0.3 * fresnel, gloss.metallic);
    let over_horizon = saturate(0.5 + mix(HORIZON_SHARPNESS.x, HORIZON_SHARPNESS.y, frosting) * mirrored.y);
    return open_sky(mirrored) * reflectance * mix(over_horizon, square(over_horizon) * 1.4, frosting);
}

// Metal scatters little of what falls on it.
fn diffused(light: vec3f, metallic: f32) -> vec3f {
    const DULL_METAL = 0.15;
    return light * mix(1.0, DULL_METAL, metallic);
}
