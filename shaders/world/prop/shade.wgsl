// Shades a prop into the ground's layer, in quads as the ground is.

#import lib/dispatch
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock
#import lib/lava/substance
#import lib/lava/surface
#import post/planes
#import prop/chart
#import prop/course
#import prop/site
#import world/ground/quads
#import world/light/daylight
#import world/light/gloss
#import world/light/lamps
#import world/light/shadow
#import world/lit
#import world/prop/groups
#import world/prop/sight

// As `write_still_prop` left them.
@binding(auto) var rocks: texture_2d<u32>;
@binding(auto) var bearings: texture_2d<u32>;

fn sunlight_on_prop(sight: Sight) -> f32 {
    // In texels of the shadow map.
    const OFF_THE_FACE = 1.8;
    return sunlight_at(sight.point + sight.normal * (OFF_THE_FACE * daylight.shadow_texel), sight.normal).x;
}

// The surface has the light of its own crack already.
fn lit_prop(sight: Sight, material: Material, normal: vec3f) -> vec3f {
    const ROCK_GLOSS = 0.42;
    const OFF_THE_GROUND = 0.06;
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
fn shown_on_prop(sight: Sight, surface: Surface) -> vec4f {
    let normal = normalize(chart.axes * surface.material.normal);
    let alpha = select(1.0, surface.alpha, SHOWS_ONLY_MARKS);
    if SHOWN != COLOR {
        return vec4f(surface_map(surface.material.albedo, surface.emitted, normal), alpha);
    }
    let own = (surface.reflected + surface.emitted) / max(alpha, 1e-3);
    return vec4f(lit_prop(sight, surface.material, normal) + own, alpha);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_lit_prop(@builtin(global_invocation_id) id: vec3u) {
    var queue = queue_of(invocation_number(id));
    loop {
        if !has_next(&queue) { break; }
        let group = next_group(queue.quad);
        bearing = unpack_bearing(textureLoad(bearings, group.sample, 0));
        let surface = surface_seen(group.sight, unpack_rock(textureLoad(rocks, group.sample, 0)));
        settle(&queue, group.members, shown_on_prop(group.sight, surface));
    }
}
