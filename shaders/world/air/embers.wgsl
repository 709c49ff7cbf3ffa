// Adds a streak of light for each ember that nothing hides.

#import lib/curves
#import lib/ramp
#import world/layers
#import world/lens

struct Ember {
    // Where it is, and where it was a moment ago.
    @location(0) head: vec3f,
    @location(1) radius: f32,
    @location(2) tail: vec3f,
    @location(3) heat: f32,
    @location(4) emission: f32,
}

struct StreakCorner {
    @builtin(position) position: vec4f,
    // From -1 to 1 along the streak and across it.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) light: vec3f,
    @location(2) @interpolate(flat, either) depth: f32,
}

// A streak keeps its total light when it is blurred to the size of a pixel.
@vertex
fn place_streak(@builtin(vertex_index) index: u32, ember: Ember) -> StreakCorner {
    const LEAST_PIXELS = 1.4;
    // One that passes close to the lens fades before it is this share of the picture wide.
    const WIDEST = 0.004;
    let corner = index - 2u * (index / 3u);
    let offset = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0 - 1.0;
    let view = view_of(ember.head);
    let head = sample_at(view);
    let trail = sample_at(view_of(ember.tail)) - head;
    let radius = ember.radius * magnification_at(view.z);
    let blurred = max(radius, LEAST_PIXELS * f32(lens.factor));
    let half_length = blurred + 0.5 * length(trail);
    let way = normalize(trail + 1e-6);
    let at = head + 0.5 * trail + way * (offset.x * half_length) + sideways(way) * (offset.y * blurred);

    let presence = saturate(2.0 - 2.0 * radius / (WIDEST * lens.picture.y * f32(lens.factor)));
    let spread = radius * radius / (blurred * sqrt(blurred * half_length));
    let across = select(vec2f(), at / lens.size * 2.0 - 1.0, presence > 0.0 && view.z > lens.near);
    let light = incandescence(ember.heat, ember.emission) * (presence * spread);
    return StreakCorner(vec4f(across.x, -across.y, 0.5, 1.0), offset, light, view.z);
}

@fragment
fn write_embers(corner: StreakCorner) -> @location(0) vec4f {
    let nearest = min(ground_depth(corner.position.xy), plant_depth(corner.position.xy));
    let profile = saturate(1.0 - dot(corner.offset, corner.offset));
    return vec4f(corner.light * (profile * profile * f32(corner.depth < nearest)), 0.0);
}
