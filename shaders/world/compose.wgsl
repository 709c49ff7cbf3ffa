// Lays the shaded geometry over the scenery, adds the air, and finishes the picture, or a map of its surfaces.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/dispatch
#import post/backdrop
#import post/grade
#import post/planes
#import world/air/shimmer
#import world/air/veils
#import world/layers
#import world/lens
#import world/lit
#import world/scenery

override HAS_BLOOM: bool;
override HAS_SHIMMER: bool;
override HAS_EMBERS: bool;

struct Finish {
    shimmer: f32,
    // The most light that any pixel of the clip emits.
    energy: f32,
    // -1 where the normal map's green is turned over.
    green: f32,
}

@binding(auto) var<uniform> finish: Finish;
@binding(auto) var glow: texture_2d<f32>;
@binding(auto) var ember_light: texture_2d<f32>;
@binding(auto) var colors: texture_storage_2d<rgba8unorm, write>;
@binding(auto) var lights: texture_storage_2d<rgba16float, write>;

// The ground and the scenery, through all the air in front of them. It is premultiplied.
fn behind_the_plant(position: vec2f) -> vec4f {
    var bent = position;
    if HAS_SHIMMER {
        bent += finish.shimmer * shimmer_at(lens.origin + position, glow);
    }
    let at = position * f32(lens.factor);
    if TIER == OPEN_SKY {
        return behind_all_air(averaged(scenery_at(bent)), at);
    }
    let depth = ground_depth(position);
    return behind_fire(behind_smoke(averaged(laid_over(ground_at(bent), scenery_at(bent))), at, depth), at, depth);
}

// Linear light, premultiplied.
fn light_at(position: vec2f) -> vec4f {
    var light = behind_the_plant(position);
    if HAS_PLANT {
        let plant = plant_at(position);
        let whole = vec4f(unpremultiplied(averaged(plant)).rgb, 1.0);
        let veiled = behind_fire(whole, position * f32(lens.factor), plant_depth(position));
        light = averaged(mix(as_sum(light), averageable(veiled.rgb), plant.a));
    }
    if HAS_EMBERS {
        // Straight alpha cannot add light, so an ember covers as much as it is bright.
        let ember = textureLoad(ember_light, vec2i(position), 0).rgb;
        light = vec4f(light.rgb + ember, max(light.a, saturate(brightest(ember))));
    }
    return light;
}

fn glow_at(pixel: vec2f) -> vec3f {
    if !HAS_BLOOM { return vec3f(); }
    return filtered(glow, pixel / lens.picture).rgb;
}

// What of it shows on a backdrop. A plant's sprite keeps a clean outline, and any sprite a clear border.
fn spilled_glow(pixel: vec2f) -> vec3f {
    // In radii of the ellipse that fills the picture. A fade along its sides would show as a box.
    const FADES = vec2f(0.35, 0.98);
    if HAS_PLANT { return vec3f(); }
    return glow_at(pixel) * square(smooth_fall(FADES.x, FADES.y, length(2.0 * pixel / lens.picture - 1.0)));
}

fn color_at(position: vec2f) -> vec4f {
    let pixel = lens.origin + position;
    let light = unpremultiplied(light_at(position));
    let color = vec4f(graded(light.rgb, glow_at(pixel), pixel), 1.0);
    if HAS_BACKDROP {
        // Straight alpha cannot add light, so a glow covers as much as it is bright.
        let halo = graded(vec3f(), spilled_glow(pixel), pixel) * (1.0 - light.a);
        return over_backdrop(color * light.a + vec4f(halo, brightest(halo)), pixel / lens.picture);
    }
    return color;
}

// The color before the tone curve: linear, premultiplied and unclamped.
fn radiance_at(position: vec2f) -> vec4f {
    let pixel = lens.origin + position;
    let light = unpremultiplied(light_at(position));
    let layer = vec4f(exposed(light.rgb, glow_at(pixel)), 1.0) * light.a;
    if HAS_BACKDROP {
        let halo = exposed(vec3f(), spilled_glow(pixel)) * (1.0 - light.a);
        return over_backdrop_as_light(layer + vec4f(halo, 0.0), pixel / lens.picture);
    }
    return layer;
}

// Where there is no surface, albedo and emission are black, and the normal is 0.
fn surface_map_at(position: vec2f) -> vec4f {
    let layer = averaged(laid_over(plant_at(position), laid_over(ground_at(position), scenery_at(position))));
    if SHOWN == NORMAL {
        let normal = (2.0 * layer.rgb - layer.a) * vec3f(1.0, finish.green, 1.0);
        return vec4f(0.5 + 0.5 * normal * inverseSqrt(dot(normal, normal) + 1e-8), 1.0);
    } else if SHOWN == EMISSIVE {
        return vec4f(srgb_from_linear(saturate(layer.rgb / finish.energy)), 1.0);
    }
    let albedo = select(layer, unpremultiplied(layer), HAS_BACKDROP);
    let encoded = vec4f(srgb_from_linear(saturate(albedo.rgb)), 1.0);
    return select(encoded, unpremultiplied(encoded * layer.a), HAS_BACKDROP);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_color(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        if SHOWN == COLOR {
            textureStore(colors, column.pixel, color_at(middle_of(column.pixel)));
        } else {
            textureStore(colors, column.pixel, surface_map_at(middle_of(column.pixel)));
        }
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_radiance(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        textureStore(lights, column.pixel, min(radiance_at(middle_of(column.pixel)), vec4f(LARGEST_HALF)));
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}
