// Shades the solid ground, and averages the samples of each pixel.

#import lib/color
#import lib/dispatch
#import lib/lava/pixel_rock
#import lib/lava/substance
#import post/planes
#import world/air/haze
#import world/ground/pixel_art
#import world/ground/pool_stuff
#import world/ground/quads
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/ground/top_stuff
#import world/ground/undergrowth
#import world/ground/wall_stuff
#import world/lens
#import world/light/on_ground
#import world/light/shadow
#import world/lit

// Whether a backdrop takes the place of unbroken rock.
override IS_OVERLAY: bool;

// The pending samples that lie on the same surface as the first.
fn first_group(quad: Quad) -> vec4<bool> {
    return quad.pending & (quad.identities == vec4u(first_of(quad.identities, quad.pending)));
}

// A group is shaded at its middle, with the mean of its normals.
fn spot_of(quad: Quad, group: vec4<bool>) -> Spot {
    let weights = vec4f(group) / dot(vec4f(group), vec4f(1.0));
    let side = f32(min(lens.factor, 2u));
    let middle = vec2f(weights.y + weights.w, weights.z + weights.w) * (side - 1.0) + 0.5;
    var face = unpack_face(vec4u(first_of(quad.identities, group), 0u, 0u, first_of(quad.wear, group)));
    face.kind = KIND;
    face.nearness = dot(bitcast<vec4f>(quad.nearnesses), weights);
    face.normal = normalize((normals_of(quad) * weights).xyz + 1e-4);
    return spot_at(vec2f(quad.corner) + middle, face, side);
}

fn shown_as_drawn(spot: Spot) -> vec4f {
    let pixel = drawn_at(spot);
    let alpha = f32(!IS_OVERLAY || pixel.is_marked || spot.pose.freedom > 0.0);
    let normal = leaning_normal(spot, vec3f(pixel.lean.x, 0.0, pixel.lean.y));
    let map = surface_map(pixel.albedo, pixel.emitted, normal);
    return vec4f(select(map, pixel.reflected + pixel.emitted, SHOWN == COLOR), alpha);
}

// Not premultiplied.
fn shown_at(spot: Spot) -> vec4f {
    const SHADOW_ON_BACKDROP = 0.55;
    // The unbroken rock is not drawn, so its own bumps must cast no shadow.
    const OVER_BUMPS = 0.07;
    if IS_PIXEL_ART { return shown_as_drawn(spot); }
    var stuff: Stuff;
    if KIND == LAVA && FILL != WITH_LAVA {
        stuff = filling_stuff(spot);
    } else if KIND == LAVA {
        stuff = lava_stuff(spot);
    } else if KIND == TOP && IS_FOREST && SURFACE == OF_ROCK && !HAS_PAVING {
        stuff = with_undergrowth(top_stuff(spot), spot);
    } else if KIND == TOP {
        stuff = top_stuff(spot);
    } else {
        stuff = wall_stuff(spot);
    }
    let alpha = select(1.0, overlay_alpha(spot, stuff), IS_OVERLAY);
    if SHOWN != COLOR {
        return vec4f(surface_map(stuff.albedo, stuff.emitted, stuff.normal), alpha);
    }
    let light = lit_ground(spot, stuff);
    if IS_OVERLAY {
        let shaded = mix(SHADOW_ON_BACKDROP * (1.0 - sunlight_on(spot, OVER_BUMPS)), 1.0, alpha);
        return vec4f(unpremultiplied(vec4f(light * alpha, shaded)).rgb, shaded);
    }
    if IS_FOREST || KIND == LAVA { return vec4f(through_haze(light, spot.depth, -spot.toward_eye), 1.0); }
    return vec4f(through_fumes(light, spot.depth, -spot.toward_eye), 1.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_lit_ground(@builtin(global_invocation_id) id: vec3u) {
    var queue = queue_of(invocation_number(id));
    loop {
        if !has_next(&queue) { break; }
        let group = first_group(queue.quad);
        // A setting is seen so low that most pixels span several slabs, and there the first stands for all of its kind.
        let settled = select(group, queue.quad.pending, IS_SETTING && !IS_OVERLAY);
        settle(&queue, settled, shown_at(spot_of(queue.quad, group)));
    }
    leave_notes(queue);
}
