// What the ground is made of at a pixel, and the daylight on it.

#import lib/color
#import lib/curves
#import lib/lava/look
#import lib/lava/rock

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
    blend.height = mix(a.height, b.height, share);
    return blend;
}

fn albedo_of(rock: Rock) -> vec3f {
    return saturate(look.rock_albedo * rock.tint);
}

fn with_relief(baked: Rock) -> Rock {
    var rock = baked;
    rock.lean = clamp(baked.lean * look.relief, vec2f(-MAX_LEAN), vec2f(MAX_LEAN));
    rock.height = clamp(baked.height * look.relief, -MAX_ROCK_HEIGHT, MAX_ROCK_HEIGHT);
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

// Lava lies low, so its light rakes the ground. This is the share that falls on a face with this lean.
fn raking(lean: vec2f, light: LavaLight) -> f32 {
    const OVER_THE_EDGE = 0.3;
    const GAIN = 30.0;
    const ON_ANY_SLOPE = 2.0;
    return GAIN * square(saturate(OVER_THE_EDGE + dot(lean, light.toward))) + ON_ANY_SLOPE * dot(lean, lean);
}

// Blue daylight and red glow would add up to pink, so the glow dims the daylight, and most in the colors that it lacks.
fn in_glow(daylight: vec3f, light: LavaLight) -> vec3f {
    const DIMMING = 0.3;
    const TINTING = 2.2;
    let strength = brightest(light.ambient);
    return daylight / (1.0 + DIMMING * strength + TINTING * strength * (strength - light.ambient));
}
