// Shades the solid ground, and averages the samples of each pixel. Samples come in *quads* of 2×2, and those of a quad
// that lie on one surface are shaded together, so edges are smooth for little more than one shading a pixel.
//
// One invocation is a column of pixels. As in `world/shade.wgsl`, it passes over what is not its own in a loop apart.

#import lib/color
#import lib/dispatch
#import lib/lava/substance
#import post/planes
#import world/air/haze
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/lens
#import world/light/on_ground
#import world/lit

// The kind of face that this dispatch shades.
override KIND: u32;
// Whether a backdrop takes the place of unbroken rock.
override IS_OVERLAY: bool;

struct Columns {
    // Pixels in a row of `ground_lit`, and in a column.
    stride: u32,
    rows_each: u32,
}

@binding(auto) var<uniform> columns: Columns;
// For each pixel, a `pack_layer`. They start as 0.
@binding(auto) var<storage, read_write> ground_lit: array<vec2u>;

struct Quad {
    // Its top left sample, and its pixel's row.
    corner: vec2u,
    row: u32,
    // Each word of `seen.wgsl`, for its four samples.
    identities: vec4u,
    nearnesses: vec4u,
    normals: vec4u,
    wear: vec4u,
    // Those that are still to be shaded.
    pending: vec4<bool>,
}

// Quads along a pixel's side.
fn quads_a_side() -> u32 {
    return max(lens.factor / 2u, 1u);
}

// With one sample a pixel, a quad is that sample four times.
fn load_quad(top: vec2u, number: u32) -> Quad {
    let side = quads_a_side();
    let step = u32(lens.factor > 1u);
    let quad_row = u32((f32(number) + 0.5) / f32(side));
    var quad: Quad;
    quad.row = top.y + u32((f32(quad_row) + 0.5) / f32(side));
    quad.corner = top * lens.factor + (vec2u(number - quad_row * side, quad_row) << vec2u(step));
    let a = textureLoad(ground_samples, quad.corner, 0);
    let b = textureLoad(ground_samples, quad.corner + vec2u(step, 0u), 0);
    let c = textureLoad(ground_samples, quad.corner + vec2u(0u, step), 0);
    let d = textureLoad(ground_samples, quad.corner + step, 0);
    quad.identities = vec4u(a.x, b.x, c.x, d.x);
    quad.nearnesses = vec4u(a.y, b.y, c.y, d.y);
    quad.normals = vec4u(a.z, b.z, c.z, d.z);
    quad.wear = vec4u(a.w, b.w, c.w, d.w);
    quad.pending = kinds_of(quad.identities) == vec4u(KIND);
    return quad;
}

fn first_of(words: vec4u, among: vec4<bool>) -> u32 {
    return select(select(select(words.w, words.z, among.z), words.y, among.y), words.x, among.x);
}

// The pending samples that lie on the same surface as the first.
fn first_group(quad: Quad) -> vec4<bool> {
    return quad.pending & (quad.identities == vec4u(first_of(quad.identities, quad.pending)));
}

// A group is shaded at its middle, with the mean of its normals.
fn spot_of(quad: Quad, group: vec4<bool>) -> Spot {
    let weights = vec4f(group) / dot(vec4f(group), vec4f(1.0));
    let side = f32(min(lens.factor, 2u));
    let middle = vec2f(weights.y + weights.w, weights.z + weights.w) * (side - 1.0) + 0.5;
    let normals = mat4x4f(
        unpack4x8snorm(quad.normals.x),
        unpack4x8snorm(quad.normals.y),
        unpack4x8snorm(quad.normals.z),
        unpack4x8snorm(quad.normals.w),
    );
    var face = unpack_face(vec4u(first_of(quad.identities, group), 0u, 0u, first_of(quad.wear, group)));
    face.kind = KIND;
    face.nearness = dot(bitcast<vec4f>(quad.nearnesses), weights);
    face.normal = normalize((normals * weights).xyz + 1e-4);
    return spot_at(vec2f(quad.corner) + middle, face, side);
}

// Not premultiplied.
fn shown_at(spot: Spot) -> vec4f {
    const SHADOW_ON_BACKDROP = 0.55;
    // The unbroken rock is not drawn, so its own bumps must cast no shadow.
    const OVER_BUMPS = 0.11;
    var stuff: Stuff;
    if KIND == LAVA && FILL != WITH_LAVA {
        stuff = filling_stuff(spot);
    } else if KIND == LAVA {
        stuff = lava_stuff(spot);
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
    return vec4f(through_haze(light, spot.depth, -spot.toward_eye), 1.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_lit_ground(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2u(window.size);
    let top = vec2u(invocation_number(id) % size.x, invocation_number(id) / size.x * columns.rows_each);
    if top.y >= size.y { return; }
    let in_pixel = quads_a_side() * quads_a_side();
    let quads = min(columns.rows_each, size.y - top.y) * in_pixel;

    var quad: Quad;
    var loaded = 0u;
    loop {
        loop {
            if any(quad.pending) || loaded == quads { break; }
            quad = load_quad(top, loaded);
            loaded++;
        }
        if !any(quad.pending) { break; }
        let group = first_group(quad);
        let shown = shown_at(spot_of(quad, group));
        let share = shown.a * dot(vec4f(group), vec4f(0.25)) / f32(in_pixel);
        let slot = quad.row * columns.stride + top.x;
        ground_lit[slot] = pack_layer(unpack_layer(ground_lit[slot]) + share * averageable(shown.rgb));
        quad.pending = quad.pending & !group;
    }
}
