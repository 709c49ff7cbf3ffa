// Rays against the solids that parts are made of. Each lies in the cube from -1 to 1.
// A ray that only just misses still gets a sound normal, since shading casts again the rays that geometry found.

#import lib/curves

const SPHERE: u32 = 0u;
const CUBE: u32 = 1u;
const LEAF: u32 = 2u;
const LIMB: u32 = 3u;

// A limb's radius at its tip, as a share of that at its base.
const LIMB_TAPER: f32 = 0.6;
// A leaf's half width at its middle, and how much it narrows toward its tip.
const LEAF_HALF_WIDTH: f32 = 0.93;
const LEAF_TAPER: f32 = 0.3;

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
}

// A solid, among those that a pipeline may meet: a bit for each, so that the others cost nothing.
struct Solid {
    number: u32,
    among: u32,
    half_size: vec3f,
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
    return Hit(inside > 0.0, distance, (ray.origin + distance * ray.direction) / half_size, 1.0);
}

fn hit_cube(ray: Ray) -> Hit {
    let per_unit = 1.0 / (abs(ray.direction) + 1e-20);
    let facing = select(vec3f(1.0), vec3f(-1.0), ray.direction >= vec3f());
    let enters = (ray.origin * facing - 1.0) * per_unit;
    let leaves = (ray.origin * facing + 1.0) * per_unit;
    let distance = max(enters.x, max(enters.y, enters.z));
    let is_hit = distance < min(leaves.x, min(leaves.y, leaves.z));
    return Hit(is_hit, distance, select(vec3f(), facing, enters == vec3f(distance)), 1.0);
}

// From 0 on a side vein to a half between two.
fn between_veins(at: vec2f) -> f32 {
    const VEINS = 3.5;
    const SWEEP = 0.45;
    return abs(fract(VEINS * (at.y - SWEEP * abs(at.x))) - 0.5);
}

// The blade is flat, but is lit as if folded along its midrib, arched from base to tip, and pleated by its veins.
fn blade_normal(at: vec2f) -> vec3f {
    const FOLD = 0.5;
    const FOLD_SHARPNESS = 9.0;
    const ARCH = 0.35;
    const PLEATS = 0.25;
    let across = FOLD * at.x - clamp(FOLD_SHARPNESS * at.x, -FOLD, FOLD);
    return vec3f(across, ARCH * at.y + PLEATS * (between_veins(at) - 0.25), 1.0);
}

fn blade_tint(at: vec2f) -> f32 {
    const BLADE = 0.92;
    const PALER_TIP = 0.15;
    const MIDRIB = 0.55;
    const MIDRIB_WIDTH = 1.0 / 12.0;
    const VEINS = 0.2475;
    const VEIN_WIDTH = 1.0 / 9.0;
    let ribs = MIDRIB * falling(abs(at.x), MIDRIB_WIDTH) + VEINS * falling(between_veins(at), VEIN_WIDTH);
    return BLADE + PALER_TIP * at.y + ribs;
}

fn hit_leaf(ray: Ray) -> Hit {
    let side = select(1.0, -1.0, ray.direction.z > 0.0);
    let distance = ray.origin.z * (side / (abs(ray.direction.z) + 1e-20));
    let at = ray.origin.xy + distance * ray.direction.xy;
    let half_width = LEAF_HALF_WIDTH * (1.0 - at.y * at.y) * (1.0 - LEAF_TAPER * at.y);
    let on_blade = clamp(at, vec2f(-1.0), vec2f(1.0));
    let is_hit = abs(at.x) < half_width && abs(at.y) < 1.0;
    return Hit(is_hit, distance, blade_normal(on_blade) * side, blade_tint(on_blade));
}

// A cone with a round tip.
fn hit_limb(ray: Ray, half_size: vec3f) -> Hit {
    let tip_size = LIMB_TAPER * vec3f(1.0, half_size.x / half_size.y, 1.0);
    let tip_height = 1.0 - tip_size.y;
    let to_tip = Ray((ray.origin - vec3f(0.0, tip_height, 0.0)) * (1.0 / tip_size), ray.direction / tip_size);
    let tip = hit_sphere(to_tip, half_size * tip_size);

    let slope = (LIMB_TAPER - 1.0) / (tip_height + 1.0);
    let radius = 1.0 + slope * (ray.origin.y + 1.0);
    let widening = slope * ray.direction.y;
    let a = dot(ray.direction.xz, ray.direction.xz) - widening * widening;
    let b = dot(ray.origin.xz, ray.direction.xz) - radius * widening;
    let discriminant = b * b - a * (dot(ray.origin.xz, ray.origin.xz) - radius * radius);
    let distance = (-b - sqrt(max(discriminant, 0.0))) * (1.0 / a);
    let at = ray.origin + distance * ray.direction;
    let is_on_cone = discriminant > 0.0 && at.y > -1.0 && at.y < tip_height;
    if tip.is_hit && !(is_on_cone && distance < tip.distance) {
        return tip;
    }
    return Hit(is_on_cone, distance, vec3f(at.x, -slope * (radius + distance * widening), at.z) / half_size, 1.0);
}

fn hit_solid(solid: Solid, ray: Ray) -> Hit {
    if is_solid(solid, CUBE) { return hit_cube(ray); }
    if is_solid(solid, LEAF) { return hit_leaf(ray); }
    if is_solid(solid, LIMB) { return hit_limb(ray, solid.half_size); }
    return hit_sphere(ray, solid.half_size);
}
