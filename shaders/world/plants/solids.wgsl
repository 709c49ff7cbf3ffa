// Rays against the solids that parts are made of. Each lies in the cube from -1 to 1.
// A ray that only just misses still gets a sound normal, since shading casts again the rays that geometry found.

#import lib/bilinear
#import lib/color
#import lib/curves

const SPHERE: u32 = 0u;
const CUBE: u32 = 1u;
const LEAF: u32 = 2u;
const CARD: u32 = 3u;
// No ray is cast at these.
const LIMB: u32 = 4u;
const NO_SOLID: u32 = 5u;

const MAX_CARDS: u32 = 4u;

// The cards' pictures, one above another, premultiplied; and what each is multiplied by to have a mean of 1.
@binding(auto) var card_pictures: texture_2d<f32>;
@binding(auto) var<uniform> card_scales: array<vec4f, MAX_CARDS>;

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct Hit {
    is_hit: bool,
    // Along the ray.
    distance: f32,
    // In the part's frame, of any length.
    normal: vec3f,
    // A factor on the part's color.
    tint: f32,
    // On a leaf or a card, from -1 to 1.
    at: vec2f,
}

// A solid, among those that a pipeline may meet: a bit for each, so that the others cost nothing.
struct Solid {
    number: u32,
    among: u32,
    half_size: vec3f,
    // As a `Form` has it.
    outline: u32,
}

fn is_solid(solid: Solid, number: u32) -> bool {
    return solid.among == (1u << number) || ((solid.among & (1u << number)) != 0u && solid.number == number);
}

fn hit_sphere(ray: Ray, half_size: vec3f) -> Hit {
    let per_length_squared = 1.0 / dot(ray.direction, ray.direction);
    let closest = -dot(ray.origin, ray.direction) * per_length_squared;
    let nearest = ray.origin + closest * ray.direction;
    let inside = 1.0 - dot(nearest, nearest);
    let distance = closest - sqrt(max(inside, 0.0) * per_length_squared);
    return Hit(inside > 0.0, distance, (ray.origin + distance * ray.direction) / half_size, 1.0, vec2f());
}

fn hit_cube(ray: Ray) -> Hit {
    let per_unit = 1.0 / (abs(ray.direction) + 1e-20);
    let facing = select(vec3f(1.0), vec3f(-1.0), ray.direction >= vec3f());
    let enters = (ray.origin * facing - 1.0) * per_unit;
    let leaves = (ray.origin * facing + 1.0) * per_unit;
    let distance = max(enters.x, max(enters.y, enters.z));
    let is_hit = distance < min(leaves.x, min(leaves.y, leaves.z));
    return Hit(is_hit, distance, select(vec3f(), facing, enters == vec3f(distance)), 1.0, vec2f());
}

struct Blade {
    // Half its width at its middle. At any belly it then fits the ellipse in its box.
    fullness: f32,
    belly: f32,
    teeth: f32,
    cut: f32,
    // How far a vein runs toward the tip as it crosses the box.
    sweep: f32,
}

fn blade_of(solid: Solid) -> Blade {
    const FULLNESS = 0.93 * 1.075;
    const VEIN_SLOPE = 0.94;
    let bytes = vec3f(vec3i((vec3u(solid.outline) >> vec3u(0u, 8u, 16u)) & vec3u(0xffu)));
    let belly = (bytes.x - 100.0) * 0.01;
    let sweep = VEIN_SLOPE * solid.half_size.x / solid.half_size.y;
    return Blade(FULLNESS / (1.0 + 0.25 * abs(belly)), belly, bytes.y, bytes.z * 0.01, sweep);
}

// From 0 on a side vein to a half between two.
fn between_veins(blade: Blade, at: vec2f) -> f32 {
    return abs(fract(0.5 * blade.teeth * (at.y - blade.sweep * abs(at.x))) - 0.5);
}

// The blade is flat, but is lit as if folded along its midrib, arched from base to tip, and pleated by its veins.
fn blade_normal(at: vec2f, from_vein: f32) -> vec3f {
    const FOLD = 0.5;
    const FOLD_SHARPNESS = 9.0;
    const ARCH = 0.35;
    const PLEATS = 0.25;
    let across = FOLD * at.x - clamp(FOLD_SHARPNESS * at.x, -FOLD, FOLD);
    return vec3f(across, ARCH * at.y + PLEATS * (from_vein - 0.25), 1.0);
}

fn blade_tint(at: vec2f, from_vein: f32) -> f32 {
    const BLADE = 0.92;
    const PALER_TIP = 0.15;
    const MIDRIB = 0.55;
    const MIDRIB_WIDTH = 1.0 / 12.0;
    const VEINS = 0.2475;
    const VEIN_WIDTH = 1.0 / 9.0;
    let ribs = MIDRIB * falling(abs(at.x), MIDRIB_WIDTH) + VEINS * falling(from_vein, VEIN_WIDTH);
    return BLADE + PALER_TIP * at.y + ribs;
}

// The square in the XY plane, with its normal toward the ray.
fn hit_square(ray: Ray) -> Hit {
    let side = select(1.0, -1.0, ray.direction.z > 0.0);
    let distance = ray.origin.z * (side / (abs(ray.direction.z) + 1e-20));
    let at = ray.origin.xy + distance * ray.direction.xy;
    return Hit(all(abs(at) < vec2f(1.0)), distance, vec3f(0.0, 0.0, side), 1.0, clamp(at, vec2f(-1.0), vec2f(1.0)));
}

// A shallow cut leaves round lobes, and a deep one needles.
fn hit_leaf(ray: Ray, blade: Blade) -> Hit {
    // As a share of its half width, the midrib is never cut.
    const SPINE = 0.06;
    let flat = hit_square(ray);
    let at = flat.at;
    let from_vein = between_veins(blade, at);
    let notch = min(mix(square(2.0 * from_vein), 3.0 * from_vein, square(square(blade.cut))), 1.0 - SPINE);
    let half_width = blade.fullness * (1.0 - at.y * at.y) * (1.0 - blade.belly * at.y) * (1.0 - blade.cut * notch);
    let normal = blade_normal(at, from_vein) * flat.normal.z;
    return Hit(flat.is_hit && abs(at.x) < half_width, flat.distance, normal, blade_tint(at, from_vein), at);
}

fn card_texel(number: u32, at: vec2f) -> vec4f {
    // Clear of the next picture.
    const INSET = 0.499;
    return filtered(card_pictures, vec2f(0.5 + INSET * at.x, (f32(number) + 0.5 - INSET * at.y) / f32(MAX_CARDS)));
}

// A factor on its part's color.
fn card_tint(number: u32, at: vec2f) -> vec3f {
    let texel = card_texel(number, at);
    return linear_from_srgb(texel.rgb / max(texel.a, 0.25)) * card_scales[number].rgb;
}

fn hit_card(ray: Ray, number: u32) -> Hit {
    const CUPPING = 0.3;
    var hit = hit_square(ray);
    hit.is_hit &= card_texel(number, hit.at).a >= 0.5;
    hit.normal = vec3f(CUPPING * hit.at, 1.0) * hit.normal.z;
    return hit;
}

fn hit_solid(solid: Solid, ray: Ray) -> Hit {
    if is_solid(solid, CUBE) { return hit_cube(ray); }
    if is_solid(solid, LEAF) { return hit_leaf(ray, blade_of(solid)); }
    if is_solid(solid, CARD) { return hit_card(ray, solid.outline); }
    return hit_sphere(ray, solid.half_size);
}
