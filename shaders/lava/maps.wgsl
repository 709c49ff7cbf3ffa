// What `surface` can write of a pixel. Each entry point is one map.

override IS_NORMAL_Y_DOWN: bool;

const ROCK_ROUGHNESS = 0.9;
const CRUST_ROUGHNESS = 0.35;

fn at_pixel(screen: Screen) -> Pixel {
    return pixel_at(screen.position.xy, vec3f());
}

fn picture_uv(screen: Screen) -> vec2f {
    return world_from_pixel(screen.position.xy) / view.extent;
}

// It ends where the cracks' reach does, so that a decal's border is clear.
fn glow_at(screen: Screen) -> vec3f {
    let inside = look.reach - distance(world_from_pixel(screen.position.xy), look.impact);
    return textureSampleLevel(glow, bilinear, picture_uv(screen), 0.0).rgb * saturate(inside * 10.0);
}

// For the small view that bloom blurs.
@fragment
fn emit(screen: Screen) -> @location(0) vec4f {
    return vec4f(at_pixel(screen).emitted, 1.0);
}

@fragment
fn color(screen: Screen) -> @location(0) vec4f {
    let blurred = glow_at(screen);
    let pixel = pixel_at(screen.position.xy, blurred);
    let finished = finish(pixel.reflected + pixel.emitted, blurred, view.origin + screen.position.xy);
    if HAS_BACKDROP {
        // Straight alpha cannot add light, so a glow covers as much as it is bright.
        return over_backdrop(vec4f(finished, max(pixel.alpha, brightest(finished))), picture_uv(screen));
    }
    return vec4f(finished, 1.0);
}

// The color map before the tone curve: linear, premultiplied and unclamped.
@fragment
fn radiance(screen: Screen) -> @location(0) vec4f {
    let blurred = glow_at(screen);
    let pixel = pixel_at(screen.position.xy, blurred);
    let light = vec4f(exposed(pixel.reflected + pixel.emitted, blurred), select(1.0, pixel.alpha, HAS_BACKDROP));
    return select(light, over_backdrop_as_light(light, picture_uv(screen)), HAS_BACKDROP);
}

@fragment
fn albedo(screen: Screen) -> @location(0) vec4f {
    let pixel = at_pixel(screen);
    let encoded = vec4f(srgb_from_linear(saturate(pixel.material.albedo)), 1.0);
    return select(encoded, over_backdrop(encoded * pixel.alpha, picture_uv(screen)), HAS_BACKDROP);
}

@fragment
fn emissive(screen: Screen) -> @location(0) vec4f {
    return vec4f(srgb_from_linear(saturate(at_pixel(screen).emitted / look.energy)), 1.0);
}

// The bloom alone, to be added.
@fragment
fn glow_layer(screen: Screen) -> @location(0) vec4f {
    return vec4f(finish(vec3f(), glow_at(screen), view.origin + screen.position.xy), 1.0);
}

// Where a backdrop shows, these are those of flat, dull ground.
fn over_flat(value: vec3f, flat: vec3f, pixel: Pixel) -> vec3f {
    return select(value, mix(flat, value, pixel.alpha), HAS_BACKDROP);
}

@fragment
fn normal(screen: Screen) -> @location(0) vec4f {
    let pixel = at_pixel(screen);
    let unit = normalize(over_flat(pixel.material.normal, vec3f(0.0, 0.0, 1.0), pixel));
    return vec4f(0.5 + 0.5 * unit * vec3f(1.0, select(-1.0, 1.0, IS_NORMAL_Y_DOWN), 1.0), 1.0);
}

@fragment
fn orm(screen: Screen) -> @location(0) vec4f {
    let pixel = at_pixel(screen);
    let packed = vec3f(pixel.material.openness, mix(ROCK_ROUGHNESS, CRUST_ROUGHNESS, pixel.material.gloss), 0.0);
    return vec4f(over_flat(packed, vec3f(1.0, ROCK_ROUGHNESS, 0.0), pixel), 1.0);
}

// 16 bits: the high byte in red and the low in green.
@fragment
fn height(screen: Screen) -> @location(0) vec4f {
    let pixel = at_pixel(screen);
    let levels = round(saturate(over_flat(vec3f(pixel.material.height), vec3f(GROUND_HEIGHT), pixel).x) * 65535.0);
    let high = floor(levels / 256.0);
    return vec4f(high / 255.0, (levels - 256.0 * high) / 255.0, 0.0, 1.0);
}
