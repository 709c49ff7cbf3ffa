// Shades a prop into the ground's layer, in quads as the ground is.

#import lib/dispatch
#import lib/lava/look
#import lib/lava/substance
#import post/planes
#import prop/chart
#import prop/site
#import world/ground/quads
#import world/lens
#import world/light/daylight
#import world/light/gloss
#import world/light/lamps
#import world/light/shadow
#import world/lit
#import world/prop/sight

// Facets are small, so samples are shaded together wherever they are about as near and face about the same way.
fn alike(quad: Quad, first: vec4u) -> vec4<bool> {
    const NEARNESS = 0.01;
    const CREASE = 0.85;
    let nearness = bitcast<f32>(first.y);
    let is_as_near = abs(bitcast<vec4f>(quad.nearnesses) - nearness) <= vec4f(NEARNESS * nearness);
    let is_first = (quad.identities == vec4u(first.x));
    return quad.pending & (is_first | (is_as_near & (unpack4x8snorm(first.z) * normals_of(quad) > vec4f(CREASE))));
}

fn sunlight_on_prop(sight: Sight) -> f32 {
    // In texels of the shadow map.
    const OFF_THE_FACE = 1.8;
    return sunlight_at(sight.point + sight.normal * (OFF_THE_FACE * daylight.shadow_texel), sight.normal).x;
}

// The surface has the light of its own crack already.
fn lit_prop(sight: Sight, normal: vec3f) -> vec3f {
    const ROCK_GLOSS = 0.42;
    const OFF_THE_GROUND = 0.06;
    let material = sight.surface.material;
    let own_gloss = max(material.gloss, select(0.0, ROCK_GLOSS * min(look.gloss, 1.0), SURFACE == OF_ROCK));
    let gloss = Gloss(material.albedo, normal, own_gloss, material.metallic);
    let openness = material.openness * sight.on_hull.openness;
    let sun = daylight.sun * (saturate(dot(normal, daylight.toward_sun)) * sunlight_on_prop(sight) * material.openness);
    let from_ground = OFF_THE_GROUND * daylight.sun * daylight.toward_sun.y * (1.0 - normal.y);
    let sky = (daylight.sky * (0.6 + 0.4 * normal.y) + from_ground) * openness;
    let fires = lamplight(sight.point, normal, 0.0) * material.openness;
    let mirrored = highlight(gloss, sun, sight.toward_eye) + openness * mirrored_sky(gloss, sight.toward_eye, 0.0);
    return material.albedo * (diffused(sun + sky, material.metallic) + fires) + mirrored;
}

// Not premultiplied.
fn shown_on_prop(sight: Sight) -> vec4f {
    let surface = sight.surface;
    let normal = normalize(chart.axes * surface.material.normal);
    let alpha = select(1.0, surface.alpha, SHOWS_ONLY_MARKS);
    if SHOWN != COLOR {
        return vec4f(surface_map(surface.material.albedo, surface.emitted, normal), alpha);
    }
    return vec4f(lit_prop(sight, normal) + (surface.reflected + surface.emitted) / max(alpha, 1e-3), alpha);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_lit_prop(@builtin(global_invocation_id) id: vec3u) {
    var queue = queue_of(invocation_number(id));
    loop {
        if !has_next(&queue) { break; }
        let quad = queue.quad;
        let first = vec4u(
            first_of(quad.identities, quad.pending),
            first_of(quad.nearnesses, quad.pending),
            first_of(quad.normals, quad.pending),
            first_of(quad.wear, quad.pending),
        );
        let place = first_of(vec4u(0u, 1u, 2u, 3u), quad.pending);
        let at = vec2f(quad.corner + vec2u(place & 1u, place >> 1u)) + 0.5;
        settle(&queue, alike(quad, first), shown_on_prop(sight_of(at, first, f32(min(lens.factor, 2u)))));
    }
}
