// Writes each wanted map of a lit pixel.

#import lib/color
#import lib/lava/look
#import lib/lava/material
#import lib/lava/substance
#import lib/lava/surface
#import post/backdrop
#import post/grade
#import post/planes

// The bits of the maps to write. The rest cost nothing.
override MAPS: u32;
override IS_NORMAL_Y_DOWN: bool;

// A lit pixel.
struct Shaded {
    surface: Surface,
    // What veils it, premultiplied.
    dust: vec4f,
    glow: vec3f,
    // Its center in the whole picture: in pixels, and from 0 to 1.
    center: vec2f,
    uv: vec2f,
    // The id of the plate that is here, or was.
    plate: u32,
    // In pixels.
    motion: vec2f,
}

// Premultiplied.
fn veiled(shaded: Shaded) -> vec4f {
    let surface = vec4f(shaded.surface.reflected + shaded.surface.emitted, shaded.surface.alpha);
    return shaded.dust + (1.0 - shaded.dust.a) * surface;
}

fn color_of(shaded: Shaded) -> vec4f {
    let color = graded(veiled(shaded).rgb, shaded.glow, shaded.center);
    if HAS_BACKDROP {
        // Straight alpha cannot add light, so a glow covers as much as it is bright.
        return over_backdrop(vec4f(color, max(veiled(shaded).a, brightest(color))), shaded.uv);
    }
    return vec4f(color, 1.0);
}

// The color before the tone curve: linear, premultiplied and unclamped.
fn radiance_of(shaded: Shaded) -> vec4f {
    let light = exposed(veiled(shaded).rgb, shaded.glow);
    if HAS_BACKDROP {
        return over_backdrop_as_light(vec4f(light, veiled(shaded).a), shaded.uv);
    }
    return vec4f(light, 1.0);
}

fn encoded(light: vec3f) -> vec4f {
    return vec4f(srgb_from_linear(saturate(light)), 1.0);
}

fn albedo_map(shaded: Shaded) -> vec4f {
    let albedo = encoded(shaded.surface.material.albedo);
    if HAS_BACKDROP {
        return over_backdrop(albedo * shaded.surface.alpha, shaded.uv);
    }
    return albedo;
}

// Where a backdrop shows, the material is that of flat, dull ground.
fn mapped_material(surface: Surface) -> Material {
    const FLAT_GROUND = Material(vec3f(), vec3f(0.0, 0.0, 1.0), 1.0, 0.0, 0.0, GROUND_HEIGHT);
    if HAS_BACKDROP {
        return mix_materials(FLAT_GROUND, surface.material, surface.alpha);
    }
    return surface.material;
}

fn normal_map(material: Material) -> vec4f {
    let normal = normalize(material.normal) * vec3f(1.0, select(-1.0, 1.0, IS_NORMAL_Y_DOWN), 1.0);
    return vec4f(0.5 + 0.5 * normal, 1.0);
}

fn orm_map(material: Material) -> vec4f {
    const ROCK_ROUGHNESS = 0.9;
    const GLOSSY_ROUGHNESS = vec4f(0.35, 0.08, 0.2, 0.2);
    let roughness = mix(ROCK_ROUGHNESS, by_surface(GLOSSY_ROUGHNESS), material.gloss);
    return vec4f(material.openness, roughness, material.metallic, 1.0);
}

// With y up.
fn motion_map(shaded: Shaded) -> vec2f {
    return shaded.motion * vec2f(1.0, -1.0);
}

fn id_map(shaded: Shaded) -> u32 {
    const BACKDROP = 0u;
    let solid = select(shaded.plate, BACKDROP, HAS_BACKDROP && shaded.surface.alpha < 0.5);
    return select(solid, LAVA_ID, shaded.surface.lava >= 0.5);
}

fn store_bytes(map: u32, pixel: vec2u, value: vec4f) {
    if (MAPS & map) != 0u {
        store_word(map, pixel, pack4x8unorm(value));
    }
}

fn store_maps(pixel: vec2u, shaded: Shaded) {
    let material = mapped_material(shaded.surface);
    store_bytes(COLOR, pixel, color_of(shaded));
    store_bytes(ALBEDO, pixel, albedo_map(shaded));
    store_bytes(EMISSIVE, pixel, encoded(shaded.surface.emitted / look.energy));
    store_bytes(NORMAL, pixel, normal_map(material));
    store_bytes(ORM, pixel, orm_map(material));
    store_bytes(GLOW, pixel, vec4f(graded(vec3f(), shaded.glow, shaded.center), 1.0));
    if (MAPS & HEIGHT) != 0u {
        store_word(HEIGHT, pixel, pack2x16unorm(vec2f(material.height, 0.0)));
    }
    if (MAPS & MOTION) != 0u {
        store_word(MOTION, pixel, pack2x16float(motion_map(shaded)));
    }
    if (MAPS & ID) != 0u {
        store_word(ID, pixel, id_map(shaded));
    }
    if (MAPS & RADIANCE) != 0u {
        store_radiance(pixel, radiance_of(shaded));
    }
}
