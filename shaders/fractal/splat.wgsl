// Poses and draws the small parts, which are nearly all of them. A rasterizer's cost is for each
// triangle, and these are a few samples each, so they are ray cast here and never stored.
// One invocation is one twig: a part and up to three levels below it, walked depth first.

// Whether this is the sun's view, which wants depth alone.
override FOR_SUN: bool;

@group(0) @binding(10) var<storage, read> parts: array<Part>;
// As `cull` wrote them: in [3].w, the number of twigs.
@group(0) @binding(11) var<storage, read> arguments: array<vec4u, 4>;
@group(0) @binding(12) var<storage, read_write> splats: array<atomic<u32>>;

// An ellipse in the picture that holds a part. Walking its rows tests half the samples that a box would.
struct Outline {
    middle: vec2f,
    half_height: f32,
    // Of its middle row.
    half_width: f32,
    // How far the middle of a row moves for each row down.
    shear: f32,
}

// `across` and `down` are how far each of the box's axes reaches in the picture.
fn outline(form: Form, middle: vec2f, across: vec3f, down: vec3f) -> Outline {
    let inflation = select(select(1.0, sqrt(2.0), is_surface(form, LIMB)), sqrt(3.0), is_surface(form, CUBE));
    let shear = dot(across, down) / dot(down, down);
    return Outline(middle, inflation * length(down), inflation * length(across - shear * down), shear);
}

// The first and the last sample of a row. The first is the greater if there are none.
fn row_span(ellipse: Outline, row: f32, width: f32) -> vec2f {
    let y = row + 0.5 - ellipse.middle.y;
    let share = y / ellipse.half_height;
    let half_width = ellipse.half_width * sqrt(saturate(1.0 - share * share));
    let x = ellipse.middle.x + ellipse.shear * y - 0.5;
    return vec2f(max(ceil(x - half_width), 0.0), min(floor(x + half_width), width - 1.0));
}

// Across a small part, rays are as good as parallel.
fn draw(part: Part, number: u32) {
    let values = values_of(plant.forms[number], number, part.index);
    let form = shriveled(plant.forms[number], values);
    let world_from_part = axes(part.rotation);
    let center = part.position + world_from_part[1] * form.lift;
    let view = view_from_world(center);
    let sight = ray_through(view);
    let magnification = lens.focal / foreshortening(view.z);
    let middle = lens.center + view.xy * magnification;

    let part_from_view = transpose(lens.view_from_world * world_from_part);
    let across = (part_from_view[0] - sight.x * part_from_view[2]) * form.half_size * magnification;
    let down = (part_from_view[1] - sight.y * part_from_view[2]) * form.half_size * magnification;
    let ellipse = outline(form, middle, across, down);
    let first_row = max(ceil(middle.y - ellipse.half_height - 0.5), 0.0);
    let last_row = min(floor(middle.y + ellipse.half_height - 0.5), lens.size.y - 1.0);
    if first_row > last_row || form.half_size.x == 0.0 { return; }

    let per_sample = mat2x3f(part_from_view[0] / form.half_size, part_from_view[1] / form.half_size) * (1.0 / magnification);
    let direction = part_from_view * sight / form.half_size;
    var here: Setting;
    if !FOR_SUN {
        let girth = select(form.half_size.x, length(form.half_size), is_surface(form, CUBE));
        here = setting(form, part.index, part.outward, center, center + daylight.toward_sun * girth);
        here = scorched(here, values, 0.75, part_key(number, part.index), center);
    }
    let dither = fract(f32(i32(part.index & 0xffffu)) * 0.618034);
    // Depth is nearly linear across a small part.
    let own_nearness = nearness(view.z);
    let nearness_per_depth = (own_nearness - nearness(view.z + form.half_size.y)) / form.half_size.y;

    var row = first_row;
    var span = row_span(ellipse, row, lens.size.x);
    loop {
        let at = vec2f(span.x, row);
        let hit = hit_form(form, Ray(per_sample * (at + 0.5 - middle), direction));
        if hit.distance < MISS && span.x <= span.y {
            let near = saturate(own_nearness - hit.distance * nearness_per_depth);
            var key = shadow_key(near);
            if !FOR_SUN {
                let normal = normalize(world_from_part * hit.normal);
                key = depth_key(near) | pack_light(lit(here, normal, hit.tint) + firelit(here, normal, hit.tint), SPLAT_BITS, dither);
            }
            atomicMax(&splats[u32(i32(at.y)) * lens.stride + u32(i32(at.x))], key);
        }
        let is_row_done = span.x >= span.y;
        row += f32(is_row_done);
        span = select(vec2f(span.x + 1.0, span.y), row_span(ellipse, row, lens.size.x), is_row_done);
        if row > last_row { break; }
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
        draw(part, part.level + select(0u, MAX_DEPTH, is_clump));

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
