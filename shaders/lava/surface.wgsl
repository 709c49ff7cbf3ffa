// Lights the ground and the lava in it. One invocation is one pixel.
// Lengths are in cell widths. Directions have x to the right, y down the picture, and z toward the viewer.

struct Look {
    toward_sun: vec3f,
    // A cell width, in world units.
    scale: f32,
    sun: vec3f,
    seed: u32,
    sky: vec3f,
    relief: f32,
    swing: vec2f,
    drift: vec2f,
    // Where the front stands, and how long a plate takes to tilt, on the scale of a plate's arrival.
    front: f32,
    heave_span: f32,
    crust: f32,
    emission: f32,
    beat: vec2f,
    // Nothing shows farther than `reach` from the impact. Both are in world units.
    impact: vec2f,
    reach: f32,
    // The most light that any pixel of the clip emits.
    energy: f32,
    // How well rock stands up to a widening crack, from 0 to 1.
    hold: f32,
}

@group(0) @binding(10) var<uniform> look: Look;
@group(0) @binding(11) var field: texture_2d<u32>;
@group(0) @binding(12) var ground: texture_2d<u32>;
// The blurred emission of the whole picture.
@group(0) @binding(13) var glow: texture_2d<f32>;

// Cracks mark the ground out to this distance.
const DENT_RADIUS = 0.3;
// In the height map, which runs from 0 to 1.
const GROUND_HEIGHT = 0.75;
const LAVA_HEIGHT = 0.2;
const CRUST_ALBEDO = vec3f(0.013, 0.0135, 0.014);

// The cracks, as seen from one pixel.
struct Crack {
    // How far inside a crack it is, once the rock has resisted; below 0 on rock.
    opening: f32,
    // Half the nearest crack's width, and the unit vector toward its middle.
    radius: f32,
    toward: vec2f,
    // From 0 for a crack to 1 for a lake.
    breadth: f32,
    // 1 at the lip, and 0 where cracks no longer mark the ground.
    nearness: f32,
    temperature: f32,
    // The heat of the covered share of the pixel.
    heat: f32,
    coverage: f32,
}

struct Material {
    albedo: vec3f,
    normal: vec3f,
    openness: f32,
    // From 0 for dull rock to 1 for glass.
    gloss: f32,
    height: f32,
}

fn mix_materials(a: Material, b: Material, share: f32) -> Material {
    let scalars = mix(vec3f(a.openness, a.gloss, a.height), vec3f(b.openness, b.gloss, b.height), share);
    return Material(mix(a.albedo, b.albedo, share), mix(a.normal, b.normal, share), scalars.x, scalars.y, scalars.z);
}

// What a pixel is, and what leaves it toward the viewer. Each map uses a part, and the rest costs nothing.
struct Pixel {
    material: Material,
    reflected: vec3f,
    emitted: vec3f,
    // How much of a backdrop it hides.
    alpha: f32,
}

fn crack_at(pixel: vec2u, rock: Rock) -> Crack {
    let pair = textureLoad(field, vec2u(pixel.x / 2u, pixel.y), 0);
    let words = select(pair.xy, pair.zw, (pixel.x & 1u) == 1u);
    let depth = bitcast<f32>(words.x) / look.scale;
    let values = vec3f(vec3i((vec3u(words.y) >> vec3u(0u, 12u, 24u)) & vec3u(0xfffu))) * vec3f(MAX_HEAT / 4095.0, MAX_HEAT / 4095.0, 1.0 / 255.0);
    let rise = vec2f(dpdx(depth), dpdy(depth)) * look.scale / view.pixel;
    let nearness = saturate(1.0 + depth / DENT_RADIUS);
    let radius = max(depth + rock.crack_distance, 0.0) * saturate(nearness * 4.0);
    let resistance = look.hold * rock.strength * min(1.1 * rock.crack_distance, 0.2);
    let toward = rise * inverseSqrt(dot(rise, rise) + 0.05);
    return Crack(depth - resistance, radius, toward, smoothstep(0.09, 0.27, radius), nearness, values.y, values.x, values.z);
}

fn domain() -> Domain {
    return Domain(view.extent / look.scale, look.seed);
}

// Sun and sky on a surface.
fn daylight(material: Material) -> vec3f {
    let normal = material.normal;
    let gloss = material.gloss;
    let sunlit = saturate(dot(normal, look.toward_sun)) * material.openness;
    let off_mirror = 1.0 - dot(normal, normalize(look.toward_sun + vec3f(0.0, 0.0, 1.0)));
    let lobe = 1.0 / (1.0 + off_mirror * mix(14.0, 45.0, gloss));
    let sheen = lobe * lobe * mix(0.045, 0.3, gloss);
    return look.sun * sunlit * (material.albedo + sheen) + look.sky * material.openness * (material.albedo * normal.z + 0.004 * gloss);
}

// One material at a pixel.
struct Lit {
    material: Material,
    reflected: vec3f,
    // The heat at which it glows.
    heat: f32,
    alpha: f32,
}

// Rock, with the bevel and the scorch that a crack gives it.
fn lit_rock(rock: Rock, crack: Crack, lava_light: vec3f, ambient_glow: vec3f, pixel: f32) -> Lit {
    let rim = max(-crack.opening, 0.0);
    let bevel_width = (0.015 + 0.12 * saturate(crack.radius * 12.0)) * (1.1 - rock.strength) + pixel;
    let bevel = saturate(1.0 - rim / bevel_width);
    let heave = smoothstep(0.0, 1.0, (look.front - rock.arrival) / look.heave_span + 0.3);
    let sag = crack.nearness * crack.nearness * crack.nearness;
    let chipped = bevel * (crack.toward * (0.35 + 0.9 * bevel) + rock.chip_lean * 0.9);
    let lean = rock.lean + rock.tilt * (0.04 + 0.2 * heave) * look.relief + 0.2 * sag * crack.toward + chipped;
    let normal = normalize(vec3f(lean, 1.0));

    let burn = saturate(crack.radius * 14.0) * saturate(1.0 - rim / (0.05 + 0.17 * saturate(crack.radius * 7.0)));
    let albedo = rock.albedo * mix(vec3f(1.0), vec3f(0.5, 0.44, 0.4), burn) * (1.0 + 0.9 * bevel * bevel * bevel);
    // Lava lies below the lips, so its light reaches only what leans toward it.
    let facing = saturate(dot(normal.xy, crack.toward) + 0.02);
    let reach = crack.radius / (crack.radius + 1.5 * rim + 0.02) * crack.nearness * crack.nearness;
    let spill = lava_light * (facing * facing * reach * 7.0) + ambient_glow * (0.2 + 1.2 * dot(normal.xy, normal.xy)) * rock.openness;

    // Rock heats through from its edge, and first along its veins.
    let soak = 1.0 / (1.0 + rim / (0.002 + 0.035 * crack.breadth * (1.2 - rock.strength)));
    let seep = rock.veins * saturate(1.0 - rim / (0.9 * crack.radius + 0.001));
    let heat = crack.temperature * crack.nearness * (0.56 * soak * soak * crack.breadth + 0.5 * seep);
    let alpha = saturate(1.6 * burn * (0.4 + burn) + bevel * saturate(crack.radius * 40.0));
    let height = GROUND_HEIGHT + 0.06 * rock.height - 0.08 * rock.veins - 0.07 * sag - 0.14 * bevel * bevel;
    let material = Material(albedo, normal, rock.openness * (1.0 - 0.45 * burn * crack.breadth), 0.0, height);
    return Lit(material, daylight(material) + albedo * spill, heat, alpha);
}

// The side of a crack, between its lip and the lava.
struct Wall {
    height: f32,
    // How much of it shows.
    width: f32,
    lit: Lit,
}

// The view is slightly oblique, so the far wall shows and the near one hardly does. Walls shrink as the lava rises.
fn wall_at(place: vec2f, rock: Rock, crack: Crack, lava_light: vec3f, pixel: f32) -> Wall {
    let ribs = streaks(domain(), place, vec2f(30.0, 7.0), rock.chip_lean * 0.5, 70u) * resolved(30.0, pixel);
    let height = min(0.62 * crack.radius, 0.085) * (1.0 - 0.8 * crack.breadth);
    let width = height * (0.56 + 0.48 * crack.toward.y + 0.08 * ribs.x) + 0.003 * saturate(crack.radius * 40.0) + 1e-4;
    let down = saturate(crack.opening / width);
    let facing = saturate(0.55 + 0.25 * ribs.y + 0.6 * ribs.x + 0.8 * rock.lean.y);
    let from_below = lava_light * (down * down * 5.0 + 0.12) * facing * facing;
    let heat = crack.temperature * down * down * down * (0.2 + 0.14 * facing);
    let normal = normalize(vec3f(1.6 * crack.toward + vec2f(0.3 * ribs.y, 0.0), 1.0));
    let material = Material(0.4 * rock.albedo, normal, 0.5 - 0.35 * down, 0.0, mix(GROUND_HEIGHT - 0.21, LAVA_HEIGHT, down));
    return Wall(height, width, Lit(material, rock.albedo * (0.3 * (1.0 - down) * facing * look.sky + from_below), heat, 1.0));
}

fn lit_lava(place: vec2f, crack: Crack, shore: f32, ambient_glow: vec3f, pixel: f32) -> Lit {
    let melt = melt_at(place, shore, crack.breadth, Flow(look.swing, look.drift, look.beat, look.crust, domain()), pixel);
    // A narrow crack is hottest down its middle. A lake is hot to its shores.
    let heat = melt.warmth * mix(0.55 * crack.temperature + 0.95 * crack.heat, crack.temperature, crack.breadth);
    let openness = mix(saturate(crack.radius * 7.0) * saturate(shore * 25.0), 1.0, crack.breadth) * saturate(1.2 - heat);
    // Glassy while it is hot, and gray rock once it has set.
    let molten = saturate(crack.temperature / 2.0);
    let albedo = CRUST_ALBEDO * melt.tone * mix(3.0, 1.0, molten);
    let material = Material(albedo, normalize(vec3f(melt.lean, 1.0)), openness, mix(0.3, 1.0, molten), LAVA_HEIGHT + 0.07 * melt.height);
    return Lit(material, daylight(material) + albedo * ambient_glow, heat, 1.0);
}

fn pixel_at(position: vec2f, ambient_glow: vec3f) -> Pixel {
    let rock = unpack_rock(textureLoad(ground, vec2u(position), 0));
    let crack = crack_at(vec2u(position), rock);
    let pixel = view.pixel.x / look.scale;
    let lava_light = incandescence(0.62 * crack.temperature, look.emission);
    let lip = lit_rock(rock, crack, lava_light, ambient_glow, pixel);

    let place = world_from_pixel(position) / look.scale;
    let wall = wall_at(place, rock, crack, lava_light, pixel);
    let shore = crack.opening - wall.width;
    let pool = lit_lava(place, crack, crack.opening - 0.6 * wall.height, ambient_glow, pixel);

    // A crack narrower than the pixel is left to the samples of its heat.
    let hairline = saturate(1.5 - crack.radius / pixel);
    let in_crack = saturate(crack.opening / pixel + 0.5) * saturate(2.0 * crack.radius / pixel);
    let on_lava = min(saturate(shore / pixel + 0.5), in_crack);
    let glowing = mix(on_lava, crack.coverage * saturate(crack.heat * 4.0), hairline);

    let solid_glow = incandescence(mix(lip.heat, max(wall.lit.heat, lip.heat), in_crack), look.emission);
    return Pixel(
        mix_materials(lip.material, mix_materials(wall.lit.material, pool.material, on_lava), in_crack),
        mix(lip.reflected * select(1.0, lip.alpha, HAS_BACKDROP), mix(wall.lit.reflected, pool.reflected, on_lava), in_crack),
        mix(solid_glow, incandescence(pool.heat, look.emission), glowing),
        mix(lip.alpha, 1.0, in_crack),
    );
}
