// Lays the shaded geometry over the ground and the sky, adds the air, and finishes the picture.
// One invocation is a column of pixels.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/dispatch
#import post/backdrop
#import post/grade
#import world/air/flames
#import world/air/smoke
#import world/air/sparks
#import world/fire
#import world/ground/meadow
#import world/ground/plane
#import world/ground/wasteland
#import world/lens
#import world/lit

override HAS_BLOOM: bool;
// The camera is level, so the horizon runs along a row. The rows above it and those below are drawn apart.
override IS_GROUND: bool;

// The part of the section that geometry may cover, in pixels.
struct Occupied {
    corner: vec2u,
    size: vec2u,
}

// The rows of the section that one dispatch draws.
struct Band {
    width: u32,
    top: u32,
    bottom: u32,
    // Pixels in a column.
    rows_each: u32,
}

@binding(auto) var<uniform> band: Band;
@binding(auto) var<uniform> occupied: Occupied;
// The occupied part, as `shade.wgsl` wrote it.
@binding(auto) var lit: texture_2d<u32>;
@binding(auto) var glow: texture_2d<f32>;
@binding(auto) var colors: texture_storage_2d<rgba8unorm, write>;
@binding(auto) var lights: texture_storage_2d<rgba16float, write>;

// Squeezed light, premultiplied by the share of the pixel that geometry covers.
fn geometry_at(position: vec2f) -> vec4f {
    let pixel = vec2u(vec2i(position)) - occupied.corner;
    let words = select(vec4u(), textureLoad(lit, min(pixel, occupied.size - 1u), 0), all(pixel < occupied.size));
    return unpack_lit(words.xy) + unpack_lit(words.zw);
}

fn over_scenery(geometry: vec4f, scenery: vec3f) -> vec3f {
    return unsqueezed(geometry.rgb + (1.0 - geometry.a) * squeezed(max(scenery, vec3f())));
}

// Linear light and its coverage, without the flames.
fn light_at(position: vec2f) -> vec4f {
    let geometry = geometry_at(position);
    if HAS_BACKDROP {
        return vec4f(unsqueezed(unpremultiplied(geometry).rgb), geometry.a);
    }
    let at = position * f32(lens.factor);
    let seen = sighting_at(at, IS_GROUND);
    if BURNS {
        return vec4f(over_scenery(geometry, through_smoke(wasteland(seen), at)) + sparks(at), 1.0);
    }
    return vec4f(over_scenery(geometry, meadow(seen)), 1.0);
}

fn with_flames(light: vec4f, position: vec2f) -> vec4f {
    if !BURNS { return light; }
    let flame = flames(position * f32(lens.factor), lens.origin + position);
    // Straight alpha cannot add light, so a flame covers as much as it is bright.
    return unpremultiplied(vec4f(light.rgb * light.a + flame, max(light.a, saturate(brightest(flame)))));
}

fn glow_at(pixel: vec2f) -> vec3f {
    if !HAS_BLOOM { return vec3f(); }
    return filtered(glow, pixel / lens.picture).rgb;
}

// How far geometry of this color is alight: bright, and redder than a leaf in the sun.
fn alight(geometry: vec4f) -> f32 {
    const GLOWS = vec2f(0.25, 0.7);
    const GREEN_DISCOUNT = 0.4;
    const FIRST_BLAZE = 1.0 / 30.0;
    let glowing = smoothstep(GLOWS.x, GLOWS.y, brightest(geometry.rgb) - GREEN_DISCOUNT * geometry.g);
    return glowing * rising(fire.blaze, FIRST_BLAZE);
}

// For the small view that bloom blurs, and from whose alpha flames rise.
fn emission_at(position: vec2f) -> vec4f {
    // Only light above this blooms; the rest would just veil the picture.
    const THRESHOLD = 0.6;
    let light = light_at(position);
    return vec4f(max(light.rgb - THRESHOLD, vec3f()) * light.a, alight(geometry_at(position)));
}

fn color_at(position: vec2f) -> vec4f {
    let pixel = lens.origin + position;
    let light = with_flames(light_at(position), position);
    let color = vec4f(graded(light.rgb, glow_at(pixel), pixel), 1.0);
    if HAS_BACKDROP {
        return over_backdrop(color * light.a, pixel / lens.picture);
    }
    return color;
}

// The color before the tone curve: linear, premultiplied and unclamped.
fn radiance_at(position: vec2f) -> vec4f {
    let pixel = lens.origin + position;
    let light = with_flames(light_at(position), position);
    let layer = vec4f(exposed(light.rgb, glow_at(pixel)), 1.0) * light.a;
    if HAS_BACKDROP {
        return over_backdrop_as_light(layer, pixel / lens.picture);
    }
    return layer;
}

// An invocation's pixels, from `pixel` down to the row before `end`.
struct Column {
    pixel: vec2u,
    end: u32,
}

fn column_of(id: vec3u) -> Column {
    let number = invocation_number(id);
    let top = band.top + number / band.width * band.rows_each;
    return Column(vec2u(number % band.width, top), min(top + band.rows_each, band.bottom));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_emission(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        textureStore(lights, column.pixel, emission_at(vec2f(vec2i(column.pixel)) + 0.5));
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_color(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        textureStore(colors, column.pixel, color_at(vec2f(vec2i(column.pixel)) + 0.5));
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_radiance(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        textureStore(lights, column.pixel, radiance_at(vec2f(vec2i(column.pixel)) + 0.5));
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}
