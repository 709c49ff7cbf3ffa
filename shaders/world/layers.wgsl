// The shaded geometry of one section: the solid ground, and a plant over it. `position` is in the section's pixels.

#import lib/bilinear
#import world/ground/seen
#import world/lens
#import world/lit
#import world/visibility

override HAS_PLANT: bool;

// The part of the section that the plant may cover, in pixels.
struct Occupied {
    corner: vec2u,
    size: vec2u,
}

@binding(auto) var<uniform> occupied: Occupied;
// For the occupied part: what geometry left, and what `shade.wgsl` made of it.
@binding(auto) var plant_samples: texture_2d<u32>;
@binding(auto) var plant_layer: texture_2d<u32>;
// For the ground's window.
@binding(auto) var ground_layer: texture_2d<f32>;

// Each is a sum, as `lit.wgsl` has it.
fn plant_at(position: vec2f) -> vec4f {
    if !HAS_PLANT { return vec4f(); }
    let pixel = vec2u(vec2i(position)) - occupied.corner;
    let words = textureLoad(plant_layer, min(pixel, occupied.size - 1u), 0);
    return (unpack_layer(words.xy) + unpack_layer(words.zw)) * f32(all(pixel < occupied.size));
}

fn ground_at(position: vec2f) -> vec4f {
    if !HAS_GROUND { return vec4f(); }
    let in_window = clamp(position + (lens.origin - window.origin), vec2f(0.5), window.size - 0.5);
    return as_sum(filtered(ground_layer, in_window / vec2f(textureDimensions(ground_layer))));
}

fn laid_over(top: vec4f, under: vec4f) -> vec4f {
    return top + (1.0 - top.a) * under;
}

// Each is very far where there is none.
fn ground_depth(position: vec2f) -> f32 {
    return depth_at(face_at(vec2u(position * f32(lens.factor))).nearness);
}

fn plant_depth(position: vec2f) -> f32 {
    if !HAS_PLANT { return depth_at(0.0); }
    let pixel = vec2u(vec2i(position)) - occupied.corner;
    let first = min(pixel, occupied.size - 1u) * lens.factor;
    let upper = visible_pair(plant_samples, first);
    let lower = visible_pair(plant_samples, first + lens.factor - 1u);
    let nearest = max(max(upper.y, upper.w), max(lower.y, lower.w));
    return depth_at(bitcast<f32>(select(0u, nearest, all(pixel < occupied.size))));
}
