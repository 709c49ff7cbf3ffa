// What the ground is made of at a pixel, and the daylight on it.

#import lib/color
#import lib/curves
#import lib/lava/look
#import lib/lava/rock
#import lib/lava/substance

// In the height map, which runs from 0 to 1.
const GROUND_HEIGHT = 0.75;
const LAVA_HEIGHT = 0.2;

struct Material {
    albedo: vec3f,
    normal: vec3f,
    // How much of the sky it sees, from 0 to 1.
    openness: f32,
    // From 0 for dull rock to 1 for glass.
    gloss: f32,
    // 1 where it is metal, whose color is that of its reflections.
    metallic: f32,
    height: f32,
}

// A material with light on it.
struct Lit {
    material: Material,
    reflected: vec3f,
    // The heat at which it glows.
    heat: f32,
    // How much of a backdrop it hides.
    alpha: f32,
}

// The light that the lava casts.
struct LavaLight {
    // From the nearest crack, and from the whole picture, blurred.
    near: vec3f,
    ambient: vec3f,
    // The way that the ambient light comes from. It is short where that is all round.
    toward: vec2f,
}

fn mix_materials(a: Material, b: Material, share: f32) -> Material {
    var blend: Material;
    blend.albedo = mix(a.albedo, b.albedo, share);
    blend.normal = mix(a.normal, b.normal, share);
    blend.openness = mix(a.openness, b.openness, share);
    blend.gloss = mix(a.gloss, b.gloss, share);
    blend.metallic = mix(a.metallic, b.metallic, share);
    blend.height = mix(a.height, b.height, share);
    return blend;
}

fn albedo_of(rock: Rock) -> vec3f {
    return saturate(look.rock_albedo * rock.tint);
}

// From 0 to 1, as the front passes its plate; unless that has an arrival of 1.
fn freedom_of(rock: Rock) -> f32 {
    const HEAD_START = 0.3;
    return smoothstep(0.0, 1.0, (look.front - rock.arrival) / look.heave_span + HEAD_START) * f32(rock.arrival < 0.999);
}

fn with_relief(baked: Rock) -> Rock {
    var rock = baked;
    rock.lean = clamp(baked.lean * look.relief, vec2f(-MAX_LEAN), vec2f(MAX_LEAN));
    rock.height = clamp(baked.height * look.relief, -MAX_ROCK_HEIGHT, MAX_ROCK_HEIGHT);
    rock.veins = saturate(baked.veins * look.fine_cracks);
    return rock;
}

// The sun's highlight, for a viewer straight above.
fn sheen(material: Material) -> f32 {
    // Each is for dull rock, and then for glass.
    const TIGHTNESS = vec2f(14.0, 26.0);
    const STRENGTH = vec2f(0.045, 0.5);
    let off_mirror = 1.0 - dot(material.normal, normalize(look.toward_sun + vec3f(0.0, 0.0, 1.0)));
    let lobe = 1.0 / (1.0 + off_mirror * mix(TIGHTNESS.x, TIGHTNESS.y, material.gloss));
    return square(lobe) * mix(STRENGTH.x, STRENGTH.y, material.gloss);
}

fn in_daylight(material: Material) -> vec3f {
    const MIRRORED_SKY = 0.004;
    let sunlit = look.sun * saturate(dot(material.normal, look.toward_sun)) * (material.albedo + sheen(material));
    let skylit = look.sky * (material.albedo * material.normal.z + MIRRORED_SKY * material.gloss);
    return material.openness * (sunlit + skylit);
}

// What a smooth face mirrors toward a viewer straight above: the sky, the glare round the sun, and the sun itself.
fn mirrored_daylight(material: Material) -> vec3f {
    const TIGHTNESS = vec2f(11.0, 70.0);
    const STRENGTH = vec2f(1.5, 7.0);
    // A bright cloud has its edge here, as a share of the way from the sun to what level ground mirrors.
    const CLOUD_EDGE = vec2f(0.65, 0.98);
    const CLOUD = 0.8;
    let halfway = normalize(look.toward_sun + vec3f(0.0, 0.0, 1.0));
    let off_mirror = 1.0 - dot(material.normal, halfway);
    let cloud = smooth_fall(CLOUD_EDGE.x, CLOUD_EDGE.y, off_mirror / (1.001 - halfway.z))
        * square(material.gloss) * (1.0 - material.metallic);
    let lobes = 1.0 / (1.0 + off_mirror * TIGHTNESS);
    let glare = dot(lobes * lobes * vec2f(lobes.x, material.gloss), STRENGTH);
    return 0.7 * look.sky + look.sun * (CLOUD * cloud + glare);
}

// As `in_daylight`, for what is not rock or lava. What is glossy mirrors a little of the day, and metal all of it.
fn smooth_in_daylight(material: Material) -> vec3f {
    // The glare round the sun is partly blue sky.
    const MIRRORED = vec3f(0.032, 0.064, 0.085);
    const DULL_METAL = 0.2;
    // Sun that arrives whichever way a face looks: through ice, and off the pale mud round it.
    const SCATTERED = vec4f(0.0, 0.5, 0.3, 0.0);
    let facing = mix(saturate(dot(material.normal, look.toward_sun)), look.toward_sun.z, by_surface(SCATTERED));
    let diffuse = material.albedo * (look.sun * facing + look.sky) * mix(1.0, DULL_METAL, material.metallic);
    // `mirror.wgsl` has what ice mirrors.
    let reflectance = mix(MIRRORED * material.gloss * f32(SURFACE != OF_ICE), material.albedo, material.metallic);
    return material.openness * (diffuse + reflectance * mirrored_daylight(material));
}

fn ground_in_daylight(material: Material) -> vec3f {
    if SURFACE == OF_ROCK {
        return in_daylight(material);
    }
    return smooth_in_daylight(material);
}

// Lava lies low, so its light rakes the ground. This is the share that falls on a face with this lean.
fn raking(lean: vec2f, light: LavaLight) -> f32 {
    const OVER_THE_EDGE = 0.17;
    const GAIN = 36.0;
    const ON_ANY_SLOPE = 1.0;
    return GAIN * square(saturate(OVER_THE_EDGE + dot(lean, light.toward))) + ON_ANY_SLOPE * dot(lean, lean);
}

// Blue daylight and red glow would add up to pink, so the glow dims the daylight, and most in the colors that it lacks.
fn in_glow(daylight: vec3f, light: LavaLight) -> vec3f {
    const DIMMING = 0.3;
    const TINTING = 2.2;
    let strength = brightest(light.ambient);
    return daylight / (1.0 + DIMMING * strength + TINTING * strength * (strength - light.ambient));
}
