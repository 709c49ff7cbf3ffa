// Poses and draws the small parts, which are nearly all of them. A rasterizer's cost is for each
// triangle, and these are a few samples each, so they are ray cast here and never stored.
// One invocation is one twig: a part and up to three levels below it, walked depth first.

// Whether this is the sun's view, which wants depth alone.
override FOR_SUN: bool;

@group(0) @binding(10) var<storage, read> parts: array<Part>;
// As `cull` wrote them: in [3].w, the number of twigs.
@group(0) @binding(11) var<storage, read> arguments: array<vec4u, 4>;
@group(0) @binding(12) var<storage, read_write> splats: array<atomic<u32>>;

// How far a form reaches along one axis of the picture, given how far each of its own axes does.
fn half_width(form: Form, axes: vec3f) -> f32 {
    let sides = abs(axes);
    if is_surface(form, CUBE) { return sides.x + sides.y + sides.z; }
    if is_surface(form, LIMB) { return sides.y + length(axes.xz); }
    return length(axes);
}

// Across a small part, rays are as good as parallel.
fn draw(part: Part, form: Form) {
    let world_from_part = axes(part.rotation);
    let center = part.position + world_from_part[1] * form.lift;
    let view = view_from_world(center);
    let sight = ray_through(view);
    let magnification = lens.focal / foreshortening(view.z);
    let middle = lens.center + view.xy * magnification;

    let part_from_view = transpose(lens.view_from_world * world_from_part);
    let reach = magnification * vec2f(
        half_width(form, (part_from_view[0] - sight.x * part_from_view[2]) * form.half_size),
        half_width(form, (part_from_view[1] - sight.y * part_from_view[2]) * form.half_size),
    );
    let first = max(ceil(middle - reach - 0.5), vec2f());
    let last = min(floor(middle + reach - 0.5), lens.size - 1.0);
    if any(first > last) || form.half_size.x == 0.0 { return; }

    let per_sample = mat2x3f(part_from_view[0] / form.half_size, part_from_view[1] / form.half_size) * (1.0 / magnification);
    let direction = part_from_view * sight / form.half_size;
    var here: Setting;
    if !FOR_SUN {
        here = setting(form, part.index, part.outward, center, center + daylight.toward_sun * form.half_size.x);
    }
    let dither = fract(f32(i32(part.index & 0xffffu)) * 0.618034);
    // Depth is nearly linear across a small part.
    let own_nearness = nearness(view.z);
    let nearness_per_depth = (own_nearness - nearness(view.z + form.half_size.y)) / form.half_size.y;

    var at = first;
    loop {
        let hit = hit_form(form, Ray(per_sample * (at + 0.5 - middle), direction));
        if hit.distance < MISS {
            let near = saturate(own_nearness - hit.distance * nearness_per_depth);
            var key = shadow_key(near);
            if !FOR_SUN {
                key = depth_key(near) | pack_light(lit(here, normalize(world_from_part * hit.normal), hit.tint), SPLAT_BITS, dither);
            }
            atomicMax(&splats[u32(i32(at.y)) * lens.stride + u32(i32(at.x))], key);
        }
        at = select(vec2f(first.x, at.y + 1.0), vec2f(at.x + 1.0, at.y), at.x < last.x);
        if at.y > last.y { break; }
    }
}

@compute @workgroup_size(16)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arguments[3].w { return; }
    var part = parts[arrayLength(&parts) / 4u * 3u + id.x];
    let top = part.level & 0xffu;
    let bottom = top + (part.level >> 8u);
    part.level = top;

    // The part's ancestors in the twig. Not an array, which a CPU would index one lane at a time.
    var first = part;
    var second = part;
    var third = part;
    loop {
        let is_clump = part.level == bottom && bottom < plant.last_level;
        draw(part, plant.forms[part.level + select(0u, MAX_DEPTH, is_clump)]);

        var depth = part.level - top;
        var index = part.index + 1u;
        if part.level < bottom {
            if depth == 1u { second = part; }
            if depth == 2u { third = part; }
            depth++;
            index = part.index * CHILDREN;
        } else {
            // After a last child comes the next of its parent's, or of its grandparent's.
            let climb = min(depth, u32(index % 5u == 0u) + u32(index % 25u == 0u) + u32(index % 125u == 0u));
            depth -= climb;
            index = select(select(index / 25u, index / 5u, climb == 1u), index, climb == 0u);
        }
        if depth == 0u { break; }

        var parent = first;
        if depth == 2u { parent = second; }
        if depth == 3u { parent = third; }
        part = child(parent, index);
    }
}
