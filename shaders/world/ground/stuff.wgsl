// What the ground is made of at a spot: rock, or lava. Lengths are in cell widths.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/hash
#import lib/lava/basalt
#import lib/lava/look
#import lib/lava/material
#import lib/lava/pattern
#import lib/quaternion
#import lib/ramp
#import world/ground/pool
#import world/ground/seen
#import world/ground/spot
#import world/ground/terrain
#import world/lens

// Whether the tops show a picture, which is premultiplied sRGB.
override HAS_PAVING: bool;

@binding(auto) var paving: texture_2d<f32>;

struct Stuff {
    albedo: vec3f,
    normal: vec3f,
    emitted: vec3f,
    // How much of the sky its own hollows leave it, and how glassy it is. Both are from 0 to 1.
    openness: f32,
    gloss: f32,
}

// The rock's pattern runs down through it, wandering as it goes, so a wall shows it as leaning columns.
fn through_the_rock(at_rest: vec3f, drop: f32) -> vec2f {
    const LEAN = vec2f(0.42, 0.26);
    const WANDER = 0.075;
    const WANDERS = vec2f(1.3, 6.5);
    let wander = blotches(vec2f(at_rest.x + at_rest.z, drop) * WANDERS, 1.0, 200u);
    return at_rest.xz + LEAN * drop + WANDER * wander * rising(drop, WANDER);
}

// The beds that a wall cuts through: a noise, and its slope downward.
fn bedding(at_rest: vec3f, pixel: f32) -> vec2f {
    const BEDS = vec2f(3.0, 21.0);
    const FOLDING = 5.0;
    let along = at_rest.x - at_rest.z;
    return streaks(vec2f(along, at_rest.y), BEDS, vec2f(0.0, FOLDING * at_rest.z), 201u).xz * resolved(BEDS.y, pixel);
}

// Old flows and drifts of ash, too broad for a flat picture to show: a noise and its gradient.
fn old_flows(place: vec2f, pixel: f32) -> vec3f {
    const FREQUENCIES = vec2f(0.11, 0.37);
    let broad = bumps(place, FREQUENCIES.x, vec2f(), 202u) * resolved(FREQUENCIES.x, pixel);
    return broad + 0.7 * bumps(place, FREQUENCIES.y, 0.5 * broad.yz, 203u) * resolved(FREQUENCIES.y, pixel);
}

// How black the nearest crack has burned a top, from 0 to 1.
fn scorch_on(face: Face) -> f32 {
    const REACHES = vec2f(0.05, 0.2);
    const WIDE_CRACK = 0.12;
    let reach = mix(REACHES.x, REACHES.y, rising(face.radius, WIDE_CRACK));
    return rising(face.radius, 0.5 * WIDE_CRACK) * falling(face.rim, reach);
}

// Rock glows from the heat in a narrow crack, along its veins, and where it is melting.
fn rock_heat(spot: Spot, veins: f32, roughness: f32) -> f32 {
    const IN_CRACKS = 0.62;
    const NARROW = vec2f(0.02, 0.11);
    const IN_VEINS = 0.42;
    const VEIN_REACH = 0.12;
    const MELTING = 0.6;
    const MELT_LINE = 0.035;
    let face = spot.face;
    let height = max(above_lava(spot.position), 0.0);
    let under_ground = falling(height, terrain.lava_depth + 0.02);
    let in_crack = sqrt(under_ground) * smooth_fall(NARROW.x, NARROW.y, face.radius) * f32(face.kind == WALL);
    let in_veins = veins * falling(height, terrain.lava_depth + VEIN_REACH) * falling(face.rim, face.radius + 1e-3);
    let melt_line = terrain.melting * square(falling(height, MELT_LINE * (2.0 + roughness)));
    return face.temperature * max(max(IN_CRACKS * in_crack * (1.0 + 0.3 * roughness), IN_VEINS * in_veins),
        MELTING * melt_line);
}

fn paved(albedo: vec3f, spot: Spot) -> vec3f {
    const BORDER = 0.02;
    if !HAS_PAVING { return albedo; }
    let uv = spot.at_rest.xz / domain.period;
    let outside = max(abs(uv.x - 0.5), abs(uv.y - 0.5)) - 0.5;
    let picture = unpremultiplied(filtered(paving, uv));
    let cover = picture.a * falling(outside, BORDER) * f32(spot.face.kind == TOP);
    return mix(albedo, linear_from_srgb(picture.rgb), cover);
}

fn rock_stuff(spot: Spot) -> Stuff {
    // Past this frequency the pattern is lost to its mean.
    const COARSEST = 1.6;
    // In stops: by old flows, by bed, and by slab once it has broken free.
    const TONES = vec3f(0.35, 0.4, 0.3);
    const FRESH_BREAK = vec3f(1.0, 0.88, 0.8);
    const SCORCHED = vec3f(0.55, 0.5, 0.47);
    // Slopes: of the pattern on a top and on a wall, of beds, and of old flows.
    const SLOPES = vec4f(1.15, 1.5, 0.3, 0.07);
    const GLOSS = vec2f(0.3, 0.18);
    let is_wall = f32(spot.face.kind == WALL);
    let detail = resolved(COARSEST, spot.pixel);
    let rock = with_relief(basalt(through_the_rock(spot.at_rest, max(-spot.face.rim, 0.0)), Plate(), spot.pixel));
    let beds = bedding(spot.at_rest, spot.pixel) * is_wall;
    let flows = old_flows(spot.at_rest.xz, spot.pixel);
    let by_slab = signed_pair(scramble(spot.pose.id * HASH_X)).x * spot.pose.freedom;

    let lean = rock.lean * (detail * mix(SLOPES.x, SLOPES.y, is_wall)) - SLOPES.w * look.relief * flows.yz;
    let upward = 0.5 * is_wall * (lean.x - lean.y) - SLOPES.z * beds.y;
    let downhill = axes(spot.pose.rotation) * vec3f(lean.x, upward, lean.y);
    let facet = normalize(spot.face.normal);
    let tint = mix(vec3f(1.0), rock.tint, detail) * exp2(dot(TONES, vec3f(flows.x, beds.x, by_slab)));
    let burned = mix(mix(vec3f(1.0), SCORCHED, scorch_on(spot.face)), FRESH_BREAK, is_wall);

    var stuff: Stuff;
    stuff.albedo = saturate(paved(look.rock_albedo * tint, spot) * burned);
    stuff.normal = normalize(facet + downhill - facet * dot(downhill, facet));
    stuff.emitted = incandescence(rock_heat(spot, rock.veins, rock.height + beds.x), look.emission);
    stuff.openness = saturate(0.9 + detail * (0.45 * rock.height - 0.6 * rock.veins));
    stuff.gloss = saturate(GLOSS.x + GLOSS.y * (flows.x + detail * rock.height)) * (1.0 - 0.6 * is_wall);
    return stuff;
}

fn lava_stuff(spot: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.02, 0.0205, 0.022);
    const MOLTEN = 2.0;
    const SET_PALENESS = 2.2;
    const SET_GLOSS = 0.45;
    let pool = pool_at(spot.position.xz, spot.pixel);
    let molten = rising(pool.channel.temperature, MOLTEN);
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone * mix(SET_PALENESS, 1.0, molten);
    stuff.normal = normalize(UP + vec3f(pool.melt.lean.x, 0.0, pool.melt.lean.y));
    stuff.emitted = incandescence(pool.heat, look.emission);
    // Hot lava reflects nothing that could be seen.
    stuff.openness = saturate(1.2 - pool.heat);
    stuff.gloss = mix(SET_GLOSS, 0.8, molten);
    return stuff;
}

// Over a backdrop, unbroken rock shows only where a crack has marked it.
fn overlay_alpha(spot: Spot) -> f32 {
    const SCORCH = 1.5;
    const LIFTED = 0.15;
    let marked = max(SCORCH * scorch_on(spot.face), spot.pose.freedom / LIFTED);
    return select(1.0, saturate(marked), spot.face.kind == TOP);
}
