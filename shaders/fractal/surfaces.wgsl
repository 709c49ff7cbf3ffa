// Rays against the surfaces that parts are made of. Each lies in the cube from -1 to 1.

const SPHERE = 0u;
const CUBE = 1u;
const LEAF = 2u;
const LIMB = 3u;
// A limb's radius at its tip, as a share of that at its base.
const LIMB_TAPER = 0.6;
const MISS = 1e30;

// A bit for each surface that this pipeline may meet, so that the others cost nothing.
override SURFACES: u32;

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct Hit {
    // Along the ray, or MISS.
    distance: f32,
    // In the part's frame, of any length.
    normal: vec3f,
    // A factor on the part's color.
    tint: f32,
}

fn hit_sphere(ray: Ray, half_size: vec3f) -> Hit {
    let a = dot(ray.direction, ray.direction);
    let closest = -dot(ray.origin, ray.direction) / a;
    let nearest = ray.origin + closest * ray.direction;
    let inside = 1.0 - dot(nearest, nearest);
    let distance = closest - sqrt(max(inside, 0.0) / a);
    return Hit(select(MISS, distance, inside > 0.0), (ray.origin + distance * ray.direction) / half_size, 1.0);
}

fn hit_cube(ray: Ray) -> Hit {
    let per_unit = 1.0 / (abs(ray.direction) + 1e-20);
    let facing = select(vec3f(1.0), vec3f(-1.0), ray.direction >= vec3f());
    let enters = (ray.origin * facing - 1.0) * per_unit;
    let leaves = (ray.origin * facing + 1.0) * per_unit;
    let distance = max(enters.x, max(enters.y, enters.z));
    let is_hit = distance < min(leaves.x, min(leaves.y, leaves.z));
    return Hit(select(MISS, distance, is_hit), select(vec3f(), facing, enters == vec3f(distance)), 1.0);
}

// The blade is flat, but is lit as if folded along its midrib and arched from base to tip.
fn hit_leaf(ray: Ray) -> Hit {
    let side = select(1.0, -1.0, ray.direction.z > 0.0);
    let distance = ray.origin.z * side / (abs(ray.direction.z) + 1e-20);
    let at = ray.origin.xy + distance * ray.direction.xy;
    let half_width = 0.93 * (1.0 - at.y * at.y) * (1.0 - 0.3 * at.y);
    let is_hit = abs(at.x) < half_width && abs(at.y) < 1.0;
    let vein = abs(fract(3.5 * (at.y - 0.45 * abs(at.x))) - 0.5);
    let normal = vec3f(0.5 * at.x - clamp(9.0 * at.x, -0.5, 0.5), 0.35 * at.y + 0.25 * (vein - 0.25), 1.0);
    let ribs = saturate(1.0 - abs(at.x) * 12.0) + 0.45 * saturate(1.0 - vein * 9.0);
    return Hit(select(MISS, distance, is_hit), normal * side, 0.92 + 0.15 * at.y + 0.55 * ribs);
}

fn hit_limb(ray: Ray, half_size: vec3f) -> Hit {
    let tip_size = LIMB_TAPER * vec3f(1.0, half_size.x / half_size.y, 1.0);
    let tip_height = 1.0 - tip_size.y;
    let tip = hit_sphere(Ray((ray.origin - vec3f(0.0, tip_height, 0.0)) / tip_size, ray.direction / tip_size), half_size * tip_size);

    let slope = (LIMB_TAPER - 1.0) / (tip_height + 1.0);
    let radius = 1.0 + slope * (ray.origin.y + 1.0);
    let widening = slope * ray.direction.y;
    let a = dot(ray.direction.xz, ray.direction.xz) - widening * widening;
    let b = dot(ray.origin.xz, ray.direction.xz) - radius * widening;
    let discriminant = b * b - a * (dot(ray.origin.xz, ray.origin.xz) - radius * radius);
    let distance = (-b - sqrt(max(discriminant, 0.0))) / a;
    let at = ray.origin + distance * ray.direction;
    if discriminant > 0.0 && at.y > -1.0 && at.y < tip_height && distance < tip.distance {
        return Hit(distance, vec3f(at.x, -slope * (radius + distance * widening), at.z) / half_size, 1.0);
    }
    return tip;
}

fn is_surface(form: Form, surface: u32) -> bool {
    return SURFACES == (1u << surface) || ((SURFACES & (1u << surface)) != 0u && form.surface == surface);
}

fn hit_form(form: Form, ray: Ray) -> Hit {
    if is_surface(form, CUBE) { return hit_cube(ray); }
    if is_surface(form, LEAF) { return hit_leaf(ray); }
    if is_surface(form, LIMB) { return hit_limb(ray, form.half_size); }
    return hit_sphere(ray, form.half_size);
}
