// Draws the large parts, instanced. A mesh is drawn as it is. Any other surface is ray cast from the back
// faces of its box, which gives an exact outline at any size, and works with the camera inside the box.

override FOR_SUN: bool;
override IS_MESH: bool;
override HAS_BARK: bool;

struct Instance {
    @location(2) position: vec3f,
    @location(3) index: u32,
    @location(4) rotation: vec4f,
    @location(5) outward: vec3f,
    @location(6) form: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) in_box: vec3f,
    // For a mesh, its normal in the part's frame. Otherwise the line of sight, in the box.
    @location(1) vector: vec3f,
    @location(2) view: vec3f,
    // The form travels with the vertex, since a CPU looks up an array one lane at a time.
    @location(3) @interpolate(flat, either) rotation: vec4f,
    @location(4) @interpolate(flat, either) finish: vec4f,
    // In w: the surface, and the leafiness.
    @location(5) @interpolate(flat, either) half_size: vec4f,
    @location(6) @interpolate(flat, either) outward: vec4f,
    @location(7) @interpolate(flat, either) seed: u32,
    @location(8) @interpolate(flat, either) values: vec2f,
}

@vertex
fn place(@location(0) corner: vec3f, @location(1) normal: vec3f, part: Instance) -> Varyings {
    let values = values_of(plant.forms[part.form], part.form, part.index);
    let form = shriveled(plant.forms[part.form], values);
    let view_from_part = lens.view_from_world * axes(part.rotation);
    // The offset is added in view space, where a tiny part far from the origin keeps its shape.
    let view = view_from_world(part.position) + view_from_part * (corner * form.half_size + UP * form.lift);
    let w = foreshortening(view.z);
    let screen = (view.xy * lens.focal + lens.center * w) / lens.size * 2.0 - w;
    // Depth is written by the fragment stage. This only clips at the near plane.
    let z = select(0.5, view.z - 0.5 * lens.near, lens.is_perspective != 0u);
    let sight = ray_through(vec3f(view.xy, 1.0)) * vec3f(1.0, 1.0, w);
    let vector = select(sight * view_from_part, normal, IS_MESH) / max(form.half_size, vec3f(1e-20));
    return Varyings(
        vec4f(screen.x, -screen.y, z, w), corner, vector, view, part.rotation, weyl_finish(form, part.index),
        vec4f(form.half_size, f32(form.surface)), vec4f(part.outward, form.leafiness), part_key(part.form, part.index), values,
    );
}

// Furrows along the part's axis. `place` and `pixel` are in units of its radius.
fn with_bark(hit: Hit, place: vec3f, pixel: f32, seed: u32) -> Hit {
    let normal = normalize(hit.normal);
    // Two flat projections, blended round the axis.
    let blend = smoothstep(0.3, 0.7, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-6));
    let twisted = place.xz + 0.1 * noise_pair(vec2f(place.y * 1.3, place.x + place.z), seed);
    let front = furrows(vec2f(twisted.x, place.y), pixel, seed + 1u);
    let side = furrows(vec2f(twisted.y, place.y), pixel, seed + 4u);
    let bump = mix(vec3f(front.yz, 0.0), vec3f(0.0, side.zy), blend);
    return Hit(hit.distance, normal - bump + normal * dot(bump, normal), exp2(mix(front.x, side.x, blend)));
}

// Shade in stops in x, and slope in yz.
fn furrows(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    let ridges = noise(place * vec2f(4.5, 0.9), seed);
    let fibers = noise(place * vec2f(15.0, 4.0) + ridges.x, seed + 1u) * resolved(15.0, pixel);
    let grain = noise(place * vec2f(42.0, 24.0), seed + 2u) * resolved(42.0, pixel);
    let in_furrow = saturate(1.0 - 3.0 * abs(ridges.x));
    let wall = clamp(ridges.x * 10.0, -1.0, 1.0) * in_furrow * ridges.yz * vec2f(0.55, 0.15);
    return vec3f(0.4 - 1.4 * in_furrow * in_furrow, wall) * resolved(6.0, pixel) + vec3f(0.5, 0.14, 0.06) * (fibers + grain);
}

// Grass or rubble hides the foot of the stem.
fn grass_height(point: vec3f) -> f32 {
    return 0.02 + 0.02 * noise_pair(point.xz * 70.0, 0u).x;
}

struct Sample {
    @builtin(frag_depth) nearness: f32,
    // The key, and the color.
    @location(0) words: vec2u,
}

@fragment
fn shade(in: Varyings) -> Sample {
    let form = Form(in.finish, in.finish, vec4u(), in.half_size.xyz, 0.0, u32(in.half_size.w), in.outward.w, 0.0);
    let sight = ray_through(in.view);
    let ray = Ray(in.in_box, in.vector / foreshortening(in.view.z));
    var hit = Hit(0.0, in.vector, 1.0);
    if !IS_MESH {
        hit = hit_form(form, ray);
    }
    let view = in.view + hit.distance * sight;
    if hit.distance == MISS || view.z < lens.near { discard; }
    let near = nearness(view.z);
    if FOR_SUN {
        return Sample(near, vec2u(shadow_key(near), 0u));
    }

    let in_box = ray.origin + hit.distance * ray.direction;
    if HAS_BARK && form.leafiness == 0.0 {
        let place = in_box * form.half_size;
        let girth = min(form.half_size.x, 0.5 * form.half_size.y);
        hit = with_bark(hit, place / girth, view.z / (lens.focal * girth), in.seed);
    }
    var normal = normalize(rotate(in.rotation, hit.normal));
    if IS_MESH {
        normal = faceForward(normal, sight * lens.view_from_world, normal);
    }
    let point = lens.eye + view * lens.view_from_world;
    if HAS_BARK && point.y < daylight.ground_height + grass_height(point) { discard; }
    let face = select(normal, rotate(in.rotation, vec3f(0.0, 0.0, 1.0)), is_surface(form, LEAF));
    let sunward = face * sign(dot(face, daylight.toward_sun)) * 1.5 * daylight.shadow_texel;
    let here = scorched(setting(form, 0u, in.outward.xyz, point, point + sunward), in.values, 0.5 + 0.5 * in_box.y, in.seed, point);
    let light = lit(here, normal, hit.tint) + firelit(here, normal, hit.tint);
    return Sample(near, vec2u(depth_key(near), pack_light(light, DRAW_BITS, 0.5)));
}
