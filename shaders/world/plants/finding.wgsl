// From a sample's identity to the surface there: the part is posed again, and the sample's ray is cast at it.

#import lib/quaternion
#import world/identity
#import world/lens
#import world/light/daylight
#import world/plants/bark
#import world/plants/heat
#import world/plants/lists
#import world/plants/placement
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids
#import world/surface

// A bit for each solid that the plant has, and for each list that is drawn as a mesh.
override SOLIDS: u32;
override MESH_LISTS: u32;

@binding(auto) var<storage, read> entries: array<Entry>;
@binding(auto) var mesh_normals: texture_2d<f32>;

// A part as it is drawn.
struct Found {
    part: Part,
    form: Form,
    solid: Solid,
    placed: Placement,
    // For its random draws.
    key: u32,
    values: vec2f,
}

fn find_part(part: Part, form_number: u32) -> Found {
    var found: Found;
    found.part = part;
    found.key = part_key(form_number, part.index);
    let green = plant_forms[form_number];
    found.values = values_of(part, green, found.key);
    found.form = shriveled(green, found.values);
    found.solid = Solid(green.solid, SOLIDS, found.form.half_size);
    found.placed = place(part, found.form);
    return found;
}

fn ray_at(found: Found, sample: vec2u, sight: vec3f) -> Ray {
    return ray_into_box(found.placed.center, found.placed.box_from_view, vec2f(sample) + 0.5, sight);
}

// All but where it is.
fn surface_of(found: Found, hit: Hit) -> Surface {
    let finish = weyl_finish(found.form, found.part.index);
    var surface: Surface;
    surface.normal = normalize(axes(found.part.rotation) * hit.normal);
    surface.albedo = finish.rgb;
    surface.tint = hit.tint;
    surface.smoothness = finish.a;
    surface.leafiness = found.form.leafiness;
    surface.outward = found.part.outward;
    surface.values = found.values;
    surface.key = found.key;
    return surface;
}

// A part of a twig is in the sun or in shadow as a whole.
fn small_surface(identity: Identity, sample: vec2u) -> Surface {
    const MEAN_ALONG = 0.75;
    let twig = unpack_entry(entries[identity.entry]);
    let part = descendant_of(twig.part, identity.path);
    let found = find_part(part, form_in_twig(twig, part.level));
    var surface = surface_of(found, hit_solid(found.solid, ray_at(found, sample, sight_through(found.placed.center))));
    let girth = select(found.form.half_size.x, length(found.form.half_size), is_solid(found.solid, CUBE));
    surface.point = part.position + y_axis(part.rotation) * found.form.lift;
    surface.sun_probe = surface.point + daylight.toward_sun * girth;
    surface.along = MEAN_ALONG;
    return surface;
}

fn hit_on_mesh(found: Found, sample: vec2u, nearness: f32) -> Hit {
    let depth = depth_at(nearness);
    let normal = textureLoad(mesh_normals, sample, 0).xyz * found.placed.view_from_part;
    return Hit(true, depth - found.placed.center.z, normal, 1.0);
}

fn large_surface(identity: Identity, list: u32, sample: vec2u, nearness: f32) -> Surface {
    // How far off the surface to look for the sun, in texels of the shadow map.
    const SHADOW_BIAS = 1.5;
    let listed = unpack_entry(entries[identity.entry]);
    let found = find_part(listed.part, listed.form);
    let half_size = found.form.half_size;
    let sight = sight_at(vec2f(sample) + 0.5);
    let ray = ray_at(found, sample, sight);
    let is_mesh = (MESH_LISTS & (1u << list)) != 0u;
    var hit = hit_solid(found.solid, ray);
    if MESH_LISTS != 0u && is_mesh {
        hit = hit_on_mesh(found, sample, nearness);
    }
    let depth = found.placed.center.z + hit.distance;
    let in_box = ray.origin + hit.distance * ray.direction;
    if !is_mesh && found.form.leafiness == 0.0 {
        let girth = min(half_size.x, 0.5 * half_size.y);
        hit = with_bark(hit, in_box * half_size / girth, 1.0 / (magnification_at(depth) * girth), found.key);
    }

    var surface = surface_of(found, hit);
    let face = select(surface.normal, z_axis(found.part.rotation), is_solid(found.solid, LEAF));
    surface.point = point_of(view_at(vec2f(sample) + 0.5, depth));
    let sunward = face * sign(dot(face, daylight.toward_sun));
    surface.sun_probe = surface.point + sunward * (SHADOW_BIAS * daylight.shadow_texel);
    surface.along = 0.5 + 0.5 * in_box.y;
    return surface;
}
