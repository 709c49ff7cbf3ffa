// Averages the plant's samples over the scenery, and finishes the picture. One invocation is one pixel.

override HAS_BLOOM: bool;

@group(0) @binding(10) var splats: texture_2d<u32>;
@group(0) @binding(11) var drawn: texture_2d<u32>;
@group(0) @binding(13) var glow: texture_2d<f32>;

// Only light above this blooms; the rest would just veil the picture.
const BLOOM_THRESHOLD = 0.6;

// Squeezed light, premultiplied by the share of the pixel that the plant covers.
fn plant_at(pixel: vec2u) -> vec4f {
    var sum = vec4f();
    var step = vec2u();
    loop {
        let texel = pixel * lens.factor + step;
        let small = textureLoad(splats, texel, 0).x;
        let large = textureLoad(drawn, texel, 0).xy;
        let color = select(unpack_light(large.y, DRAW_BITS), unpack_light(small, SPLAT_BITS), small > large.x);
        sum += vec4f(color, f32((small | large.x) != 0u));
        step = select(vec2u(0u, step.y + 1u), vec2u(step.x + 1u, step.y), step.x + 1u < lens.factor);
        if step.y == lens.factor { break; }
    }
    return sum / f32(lens.factor * lens.factor);
}

fn over_scenery(plant: vec4f, scenery: vec3f) -> vec3f {
    return unsqueezed(plant.rgb + (1.0 - plant.a) * squeezed(max(scenery, vec3f())));
}

// Linear light and its coverage.
fn light_at(position: vec2f) -> vec4f {
    let sum = plant_at(vec2u(position));
    if HAS_BACKDROP {
        return vec4f(unsqueezed(sum.rgb / max(sum.a, 1e-4)), sum.a);
    }
    let at = position * f32(lens.factor);
    if BURNS {
        return vec4f(over_scenery(sum, wasteland(at)) + sparks(at), 1.0);
    }
    return vec4f(over_scenery(sum, meadow(at)), 1.0);
}

// For the small view that bloom blurs, and from whose alpha flames rise.
@fragment
fn emit(screen: Screen) -> @location(0) vec4f {
    let light = light_at(screen.position.xy);
    let own = plant_at(vec2u(screen.position.xy));
    let blazing = smoothstep(0.25, 0.7, brightest(own.rgb) - 0.4 * own.g) * saturate(30.0 * fire.blaze);
    return vec4f(max(light.rgb - BLOOM_THRESHOLD, vec3f()) * light.a, blazing);
}

fn with_flames(light: vec4f, position: vec2f) -> vec4f {
    if !BURNS { return light; }
    let flame = flames(position * f32(lens.factor), lens.origin + position);
    // Straight alpha cannot add light, so a flame covers as much as it is bright.
    let alpha = max(light.a, saturate(brightest(flame)));
    return vec4f((light.rgb * light.a + flame) / max(alpha, 1e-4), alpha);
}

fn glow_at(pixel: vec2f) -> vec3f {
    if !HAS_BLOOM { return vec3f(); }
    return textureSampleLevel(glow, bilinear, pixel / lens.picture, 0.0).rgb;
}

@fragment
fn develop(screen: Screen) -> @location(0) vec4f {
    let pixel = lens.origin + screen.position.xy;
    let light = with_flames(light_at(screen.position.xy), screen.position.xy);
    let color = vec4f(finish(light.rgb, glow_at(pixel), pixel), 1.0);
    if HAS_BACKDROP {
        return over_backdrop(color * light.a, pixel / lens.picture);
    }
    return color;
}

// The same before the tone curve: linear, premultiplied and unclamped.
@fragment
fn radiance(screen: Screen) -> @location(0) vec4f {
    let pixel = lens.origin + screen.position.xy;
    let light = with_flames(light_at(screen.position.xy), screen.position.xy);
    let layer = vec4f(exposed(light.rgb, glow_at(pixel)), 1.0) * light.a;
    return select(layer, over_backdrop_as_light(layer, pixel / lens.picture), HAS_BACKDROP);
}
