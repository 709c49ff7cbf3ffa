// From a sample's identity to the surface there. The part is posed again; then the sample's ray is cast at its solid,
// or the sample's point is traced back to the axis of its limb.

#import lib/curves
#import lib/quaternion
#import world/ground/tuft
#import world/ground/turf
#import world/identity
#import world/lens
#import world/light/daylight
#import world/light/shadow
#import world/materials
#import world/plants/bark
#import world/plants/heat
#import world/plants/joint
#import world/plants/limb
#import world/plants/lists
#import world/plants/placement
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids
#import world/surface

// A bit for each solid that the plants have.
override SOLIDS: u32;
override HAS_MESHES: bool;

// Where the meshes and the twigs start in `entries`.
@binding(auto) var<uniform> first_mesh: u32;
@binding(auto) var<uniform> first_twig: u32;
@binding(auto) var<storage, read> entries: array<Entry>;
@binding(auto) var mesh_normals: texture_2d<f32>;

// A part as it is drawn.
struct Found {
    part: Part,
    form: Form,
    solid: Solid,
    placed: Placement,
    values: vec2f,
}

// What a sample shows of a part.
struct Touch {
    hit: Hit,
    // The frame that the hit's normal is in.
    frame: vec4f,
    along: f32,
    // Where its bark is, in units of `girth`.
    on_bark: vec3f,
    girth: f32,
}

fn find_part(part: Part, is_clump: bool) -> Found {
    let green = form_at(part.kind, is_clump, part.size);
    let values = values_of(part, green);
    let form = shriveled(green, values);
    let solid = Solid(form.solid, SOLIDS & ~(1u << LIMB), form.half_size, form.outline);
    return Found(part, form, solid, place(part, form), values);
}

fn is_limb(found: Found) -> bool {
    return (SOLIDS & (1u << LIMB)) != 0u && found.form.solid == LIMB;
}

fn ray_at(found: Found, sample: vec2u, sight: vec3f) -> Ray {
    return ray_into_box(found.placed.center, found.placed.box_from_view, vec2f(sample) + 0.5, sight);
}

fn touch_solid(found: Found, sample: vec2u, sight: vec3f) -> Touch {
    let ray = ray_at(found, sample, sight);
    return touch_at(found, ray, hit_solid(found.solid, ray));
}

fn touch_at(found: Found, ray: Ray, hit: Hit) -> Touch {
    let in_box = ray.origin + hit.distance * ray.direction;
    let girth = min(found.form.half_size.x, 0.5 * found.form.half_size.y);
    return Touch(hit, found.part.rotation, 0.5 + 0.5 * in_box.y, in_box * found.form.half_size / girth, girth);
}

// `view` is the sample's point. One step finds the axis of a thin limb.
fn trace_to_axis(limb: Bearer, view: vec3f, is_thin: bool) -> OnLimb {
    let point = (view - view_of(limb.part.position)) * (lens.view_from_world * axes(limb.part.rotation));
    let on = on_limb(limb, point);
    if !CURVES || is_thin { return on; }
    return nearer_on_limb(limb, point, nearer_on_limb(limb, point, on.along).along);
}

// A thin limb's skin is taken to be round.
fn touch_limb(limb: Bearer, on: OnLimb, is_thin: bool) -> Touch {
    let normal = select(skin_normal(limb, on), on.radial + 1e-20, is_thin);
    let girth = limb.kind.radii.x * limb.part.girth;
    let on_bark = on.radial + UP * (on.along * limb_length(limb));
    let hit = Hit(true, 0.0, normal / girth, 1.0, vec2f());
    return Touch(hit, compose(limb.part.rotation, on.turn), saturate(on.along), on_bark / girth, girth);
}

fn normal_of(touch: Touch) -> vec3f {
    return normalize(rotated(touch.frame, touch.hit.normal));
}

// All but where it is.
fn surface_of(found: Found, touch: Touch) -> Surface {
    let finish = weyl_finish(found.form, found.part.index);
    var surface: Surface;
    surface.normal = normal_of(touch);
    surface.albedo = finish.rgb;
    if is_solid(found.solid, CARD) {
        surface.albedo *= card_tint(found.form.outline, touch.hit.at);
    }
    surface.tint = touch.hit.tint;
    surface.smoothness = finish.a;
    surface.material = found.form.material;
    surface.leafiness = found.form.leafiness;
    surface.outward = found.part.outward;
    surface.values = found.values;
    surface.along = touch.along;
    surface.key = key_of(found.part);
    return surface;
}

// Where to look for the sun from a point of a surface that faces this way.
fn sun_probe_off(point: vec3f, face: vec3f) -> vec3f {
    // In texels of the shadow map.
    const BIAS = 1.5;
    return point + face * (sign(dot(face, daylight.toward_sun)) * BIAS * shadow_texel_at(point));
}

// A small solid is in the sun or in shadow as a whole.
fn small_surface(identity: Identity, sample: vec2u, nearness: f32) -> Surface {
    const MEAN_ALONG = 0.75;
    let part = descendant_of(unpack_entry(entries[identity.entry]).part, identity.path);
    let found = find_part(part, identity.is_clump);
    let view = view_at(vec2f(sample) + 0.5, depth_at(nearness));
    var touch = touch_solid(found, sample, sight_through(found.placed.center));
    touch.along = MEAN_ALONG;
    var point = part.position + y_axis(part.rotation) * found.form.lift;
    var girth = select(found.form.half_size.x, length(found.form.half_size), is_solid(found.solid, CUBE));
    if is_limb(found) {
        let limb = bearer_of(part);
        touch = touch_limb(limb, trace_to_axis(limb, view, true), true);
        point = point_of(view);
        girth = 2.0 * touch.girth;
    }
    var surface = surface_of(found, touch);
    surface.point = point;
    surface.sun_probe = point + daylight.toward_sun * girth;
    return surface;
}

fn is_on_mesh(identity: Identity) -> bool {
    return HAS_MESHES && identity.entry >= first_mesh && identity.entry < first_twig;
}

// A forest's land is a mesh too.
fn mesh_surface(identity: Identity, sample: vec2u, nearness: f32) -> Surface {
    let found = find_part(unpack_entry(entries[identity.entry]).part, false);
    let at = vec2f(sample) + 0.5;
    let depth = depth_at(nearness);
    let normal = textureLoad(mesh_normals, sample, 0).xyz * found.placed.view_from_part;
    let hit = Hit(true, depth - found.placed.center.z, normal, 1.0, vec2f());
    var surface = surface_of(found, touch_at(found, ray_at(found, sample, sight_at(at)), hit));
    surface.point = point_of(view_at(at, depth));
    surface.sun_probe = sun_probe_off(surface.point, surface.normal);
    if is_made_of(surface.material, TURF) {
        surface = turfed(surface, f32(lens.factor) / magnification_at(depth));
    }
    return surface;
}

// `touch` is of `part`, and `share` is as `clear_of_collar` gives it.
fn barked(bare: Surface, part: Part, material: u32, touch: Touch, pixel: f32, share: f32) -> Surface {
    // A bough has fewer ridges round it than the trunk has.
    const ON_BOUGHS = 0.5;
    const COLLAR_STOPS = -0.7;
    if !is_bark(material) { return bare; }
    let scale = select(1.0, ON_BOUGHS, CURVES && part.level > 0u);
    let bark = bark_round(touch.hit.normal, material, scale * touch.on_bark, scale * pixel / touch.girth, key_of(part));
    var surface = bare;
    surface.normal = bumped(bare.normal, rotated(touch.frame, share * bark.bump));
    surface.tint = exp2(mix(COLLAR_STOPS, bark.stops, share));
    return surface;
}

fn large_surface(identity: Identity, sample: vec2u, nearness: f32) -> Surface {
    let listed = unpack_entry(entries[identity.entry]);
    let found = find_part(listed.part, identity.is_clump);
    let at = vec2f(sample) + 0.5;
    let view = view_at(at, depth_at(nearness));
    let limb = bearer_of(found.part);
    var touch = touch_solid(found, sample, sight_at(at));
    var depth = found.placed.center.z + touch.hit.distance;
    if is_limb(found) {
        touch = touch_limb(limb, trace_to_axis(limb, view, false), false);
        depth = view.z;
    }
    let is_flat = found.form.solid == LEAF || found.form.solid == CARD;
    let face = normalize(rotated(touch.frame, select(touch.hit.normal, vec3f(0.0, 0.0, 1.0), is_flat)));
    var surface = surface_of(found, touch);
    surface.point = point_of(view_at(at, depth));
    surface.sun_probe = sun_probe_off(surface.point, face);

    var in_joint = 0.0;
    var owner = found.part;
    var material = found.form.material;
    if CURVES {
        let above = select(listed.origin >> SLOT_BITS, 0u, owner.level == 0u);
        let parent = bearer_of(unpack_entry(entries[above]).part);
        let on_parent = trace_to_axis(parent, view, false);
        let of_parent = touch_limb(parent, on_parent, false);
        let form = form_at(parent.part.kind, false, parent.part.size);
        in_joint = select(nearness_to_joint(limb, parent, on_parent), 0.0, identity.is_clump);
        if in_joint > 0.0 {
            surface = blended_into(surface, normal_of(of_parent), weyl_finish(form, parent.part.index).rgb, in_joint);
        }
        if in_joint > COLLAR {
            owner = parent.part;
            material = form.material;
            touch = of_parent;
        }
    }
    let pixel = 1.0 / magnification_at(depth);
    surface = barked(surface, owner, material, touch, pixel, clear_of_collar(in_joint));
    if CURVES && !IS_FOREST && found.part.level == 0u {
        surface = behind_tuft(surface, pixel);
    }
    return surface;
}
