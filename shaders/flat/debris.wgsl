// Chunks of ground that the impact has flung. Each keeps to a sector of its own, in one of a few layers, so a pixel
// looks at one chunk for each layer. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/hash
#import lib/lava/finish
#import lib/lava/look
#import lib/lava/material
#import lib/lava/pattern
#import lib/lava/surface
#import lib/noise
#import lib/ramp
#import lib/table

override HAS_DEBRIS: bool;

const DEBRIS_LAYERS: u32 = 4u;
const DEBRIS_SECTORS: u32 = 18u;
const CHUNK_FACES = 6u;

// Three texels a `Chunk`, layer by layer. Each layer's sectors start a share of a sector later than the last's.
@binding(auto) var chunks: texture_2d<u32>;

struct Chunk {
    center: vec2f,
    radius: f32,
    // Over the ground.
    height: f32,
    // The cosine and sine of how far it has spun.
    spin: vec2f,
    heat: f32,
    hash: u32,
    // By the next frame: how far it moves, and by what angle it turns.
    motion: vec3f,
}

fn chunk_over(place: vec2f, layer: u32) -> Chunk {
    const SECTORS = f32(DEBRIS_SECTORS);
    let offset = place - look.impact / domain.scale;
    let sectors = atan2(offset.y, offset.x + 1e-9) * (SECTORS / TURN) - f32(layer) / f32(DEBRIS_LAYERS);
    let first = 3u * (layer * DEBRIS_SECTORS + u32(sectors + 2.0 * SECTORS) % DEBRIS_SECTORS);
    let placed = bitcast<vec4f>(table_item(chunks, first));
    let rest = table_item(chunks, first + 1u);
    let motion = bitcast<vec3f>(table_item(chunks, first + 2u).xyz);
    return Chunk(placed.xy, placed.z, placed.w, bitcast<vec2f>(rest.xy), bitcast<f32>(rest.z), rest.w, motion);
}

// A chunk is a polygon. In x, how far out toward its edge a point is, where 1 is on it; in yz, the way to that edge.
fn toward_edge(chunk: Chunk, offset: vec2f) -> vec3f {
    const SIXTH_TURN = mat2x2f(0.5, 0.866, -0.866, 0.5);
    const SKEW = 0.45;
    // It is narrower across its spin by up to this factor.
    const SLENDER = 1.1;
    let across = sideways(chunk.spin);
    let squeezed = offset + across * (dot(offset, across) * SLENDER * unit_number(chunk.hash));
    var way = chunk.spin;
    var nearest = vec3f();
    for (var face = 0u; face < CHUNK_FACES; face++) {
        let facing = way + SKEW * signed_pair(scramble(chunk.hash + face * HASH_X));
        let out = dot(squeezed, facing) / (chunk.radius + 1e-6);
        nearest = select(nearest, vec3f(out, facing), out > nearest.x);
        way = SIXTH_TURN * way;
    }
    return nearest;
}

fn under_chunk(ground: Surface, chunk: Chunk, site: Site) -> Surface {
    const FLAT_TOP = 0.3;
    const FACET_SLOPE = 0.9;
    const CHARRED = 0.6;
    const SHADOW = 0.55;
    const SHADOW_REACH = 1.15;
    const SHADOW_SHIFT = 0.35;
    // It glows where its grain is above the first of these, and fully by the second.
    const EMBERS = vec2f(0.1, 0.8);
    const GRAIN = 1.6;
    let offset = site.place - chunk.center;
    let edge = toward_edge(chunk, offset);
    let cover = edge_coverage((1.0 - edge.x) * chunk.radius, site.pixel) * rising(chunk.radius, site.pixel);
    let from_shadow = length(offset + look.toward_sun.xy * (SHADOW_SHIFT * chunk.radius));
    let shadow = SHADOW * saturate(2.0 * falling(from_shadow, SHADOW_REACH * chunk.radius + 1e-6))
        * fading(chunk.height, chunk.radius + 1e-6);
    let own = vec2f(dot(offset, chunk.spin), dot(offset.yx, chunk.spin * vec2f(1.0, -1.0)));
    let grain = noise(own * (GRAIN / (chunk.radius + 1e-6)), chunk.hash);
    let on_facet = edge_coverage((edge.x - FLAT_TOP) * chunk.radius, site.pixel);

    var material: Material;
    material.albedo = saturate(broken_albedo(CHARRED * look.rock_albedo * exp2(0.7 * grain.x), 0.2, 1.0));
    material.normal = normalize(vec3f(mix(0.3 * chunk.spin, FACET_SLOPE * edge.yz, on_facet) + 0.15 * grain.yz, 1.0));
    material.openness = 1.0;
    material.height = 1.0;
    let heat = chunk.heat * smoothstep(EMBERS.x, EMBERS.y, grain.x + 0.2 * edge.x);
    let reflected = ground_in_daylight(material) * fading(brightest(site.glow), 0.5)
        + material.albedo * cast_light(site.glow) * (3.0 * on_facet);

    var surface = ground;
    surface.material = mix_materials(ground.material, material, cover);
    surface.reflected = mix(ground.reflected * (1.0 - shadow), reflected, cover);
    surface.emitted = mix(ground.emitted, incandescence(heat, look.emission), cover);
    surface.alpha = mix(ground.alpha, 1.0, max(cover, shadow));
    surface.lava = ground.lava * (1.0 - cover);
    let turned = offset * cos(chunk.motion.z) + sideways(offset) * sin(chunk.motion.z);
    surface.motion = select(ground.motion, chunk.motion.xy + turned - offset, cover > 0.0);
    return surface;
}

fn with_debris(ground: Surface, site: Site) -> Surface {
    var surface = ground;
    // From here on it is the pixel's motion, and not only its lava's.
    surface.motion *= ground.lava;
    for (var layer = 0u; layer < select(0u, DEBRIS_LAYERS, HAS_DEBRIS); layer++) {
        surface = under_chunk(surface, chunk_over(site.place, layer), site);
    }
    return surface;
}
