// What the ground is made of at a spot: a top, a wall, or what fills the cracks. Lengths are in cell widths.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/hash
#import lib/lava/crater
#import lib/lava/filling
#import lib/lava/finish
#import lib/lava/ice
#import lib/lava/intact
#import lib/lava/look
#import lib/lava/material
#import lib/lava/pattern
#import lib/lava/rock
#import lib/lava/substance
#import lib/quaternion
#import lib/ramp
#import world/ground/fracture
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
    // 1 where it is metal; and how much of a backdrop the marks on a top hide.
    metallic: f32,
    marked: f32,
}

// Old flows and drifts of ash, too broad for a flat picture to show: a noise and its gradient.
fn old_flows(place: vec2f, pixel: f32) -> vec3f {
    const FREQUENCIES = vec2f(0.06, 0.27);
    let broad = bumps(place, FREQUENCIES.x, vec2f(), 202u) * resolved(FREQUENCIES.x, pixel);
    return broad + 0.7 * bumps(place, FREQUENCIES.y, 0.5 * broad.yz, 203u) * resolved(FREQUENCIES.y, pixel);
}

// How black the nearest crack has burned a top, from 0 to 1.
fn scorch_on(face: Face) -> f32 {
    const REACHES = vec2f(0.05, 0.2);
    const WIDE_CRACK = 0.12;
    let reach = mix(REACHES.x, REACHES.y, rising(face.radius, WIDE_CRACK));
    return look.scorch * rising(face.radius, 0.5 * WIDE_CRACK) * falling(face.rim, reach);
}

// The share of its crack's temperature at which rock glows, where the lava is melting it.
fn melt_line(spot: Spot, roughness: f32) -> f32 {
    const HEAT = 0.6;
    const HEIGHT = 0.022;
    return HEAT * terrain.melting * square(falling(above_lava(spot.position), HEIGHT * (2.0 + 2.0 * roughness)));
}

// Half the width of the gap that a wall faces. Its own crack may be a narrow one, whose other side has melted away.
fn gap_before(spot: Spot) -> f32 {
    const AHEAD = 0.12;
    return max(spot.face.radius, crack_from_above(spot.position.xz + AHEAD * spot.face.normal.xz).depth);
}

// A narrow crack is hot to its lips, and its heat seeps up the joints. What stands out of a wall chills first.
fn wall_heat(spot: Spot, fracture: Fracture) -> f32 {
    const IN_CRACKS = 1.45;
    const NARROW = vec2f(0.03, 0.13);
    const HEMMED_IN = 0.8;
    const CHILLED = vec2f(0.36, 0.45);
    // It levels off toward this, so that no wall outshines its lava.
    const MOST = 1.15;
    const IN_JOINTS = 1.15;
    const JOINT_REACH = 0.03;
    let height = max(above_lava(spot.position), 0.0);
    let under_ground = sqrt(falling(height, terrain.lava_depth * (1.3 - 0.6 * fracture.height)));
    let gap = gap_before(spot);
    let hemmed_in = 1.0 + HEMMED_IN * falling(gap, 2.0 * NARROW.x) * smoothstep(1.3, 2.2, spot.face.temperature);
    let in_crack = under_ground * smooth_fall(NARROW.x, NARROW.y, gap) * hemmed_in;
    let in_joints = IN_JOINTS * fracture.seep * falling(height, terrain.lava_depth + JOINT_REACH);
    let soaked = IN_CRACKS * in_crack * saturate(1.0 - CHILLED.x - CHILLED.y * fracture.height + fracture.joints);
    let share = max(soaked, in_joints);
    let leveled = share * inverseSqrt(1.0 + square(share / MOST));
    let conducted = conducted_heat(0.0, spot.face.radius, 0.55 + 0.35 * fracture.height);
    return spot.face.temperature * max(max(leveled, conducted), melt_line(spot, fracture.height));
}

fn top_heat(spot: Spot, rock: Rock) -> f32 {
    const IN_VEINS = 0.45;
    const VEIN_REACH = 0.25;
    let near_lava = falling(above_lava(spot.position), terrain.lava_depth + VEIN_REACH);
    let veins = rock.veins * f32(SURFACE == OF_ROCK);
    let in_veins = IN_VEINS * veins * near_lava * falling(spot.face.rim, spot.face.radius + 1e-3);
    let conducted = conducted_heat(spot.face.rim, spot.face.radius, rock.strength);
    return spot.face.temperature * max(max(in_veins, conducted), melt_line(spot, rock.height));
}

// `lean` is as the slab lay at rest.
fn leaning_normal(spot: Spot, lean: vec3f) -> vec3f {
    let downhill = axes(spot.pose.rotation) * lean;
    return normalize(spot.face.normal * (1.0 - dot(downhill, spot.face.normal)) + downhill);
}

// Slabs differ in tone, once they have broken free.
fn slab_tint(spot: Spot) -> vec3f {
    const STOPS = 0.35;
    const SHARES = vec4f(1.0, 0.5, 0.3, 0.4);
    const RUST = vec3f(0.12, 0.0, -0.12);
    let draws = signed_pair(scramble(spot.pose.id * HASH_X)) * (spot.pose.freedom * by_surface(SHARES));
    return exp2(STOPS * draws.x + RUST * draws.y);
}

fn paved(albedo: vec3f, spot: Spot) -> vec3f {
    const BORDER = 0.02;
    if !HAS_PAVING { return albedo; }
    let uv = spot.at_rest.xz / domain.period;
    let outside = max(abs(uv.x - 0.5), abs(uv.y - 0.5)) - 0.5;
    let picture = unpremultiplied(filtered(paving, uv));
    let cover = picture.a * falling(outside, BORDER);
    return mix(albedo, linear_from_srgb(picture.rgb), cover);
}

// `slant` is as in `ice.wgsl`.
fn margin_of(spot: Spot, slant: vec2f) -> Margin {
    const STEP = 0.03;
    let place = spot.at_rest.xz;
    let across = crack_from_above(place + vec2f(STEP, 0.0)).depth;
    let down = crack_from_above(place + vec2f(0.0, STEP)).depth;
    let deepening = (vec2f(across, down) - crack_from_above(place).depth) / STEP;
    let toward = deepening * inverseSqrt(dot(deepening, deepening) + 0.05);
    return Margin(spot.face.rim, spot.face.radius, toward, scorch_on(spot.face), slant);
}

// With its veins and heights lost to distance. A picture takes the place of those of rock.
fn fading_with(rock: Rock, detail: f32) -> Rock {
    var faded = rock;
    faded.veins *= detail * f32(!HAS_PAVING || SURFACE != OF_ROCK);
    faded.height *= detail;
    return faded;
}

// Only rock is faceted. On any other top, the mesh's triangles are not to show.
fn smoothed(spot: Spot) -> Spot {
    var level = spot;
    level.face.normal = select(axes(spot.pose.rotation) * UP, spot.face.normal, SURFACE == OF_ROCK);
    return level;
}

fn top_stuff(spot: Spot) -> Stuff {
    // Past this frequency the pattern is lost to its mean.
    const COARSEST = 1.6;
    const FLOW_STOPS = 0.7;
    // The youngest flows are black clinker, with a sharp edge. They lie past the cracks.
    const CLINKER_STOPS = -1.1;
    const CLINKER = vec2f(-0.35, -0.2);
    // How much of those each surface has.
    const FLOWS = vec4f(1.0, 0.5, 0.2, 0.3);
    const CURL_SHARE = 0.6;
    // Of the pattern, and of old flows.
    const SLOPES = vec2f(1.9, 0.04);
    // A steeper ledge would catch a low sun as a painted line.
    const STEEPEST = 0.33;
    const SHARPNESS = 0.8;
    const GLOSS = vec2f(0.42, 0.2);
    let detail = resolved(COARSEST, spot.pixel);
    let slant = slant_into_ice(spot.toward_eye.xz);
    let rock = with_relief(intact_at(spot.at_rest.xz, Plate(), slant, SHARPNESS * spot.pixel));
    let flows = by_surface(FLOWS) * old_flows(spot.at_rest.xz, spot.pixel);
    let eased = rock.lean * inverseSqrt(1.0 + dot(rock.lean, rock.lean) / square(STEEPEST * look.relief + 1e-3));
    let lean = eased * (detail * select(1.0, SLOPES.x, SURFACE == OF_ROCK)) - SLOPES.y * look.relief * flows.yz;
    let outlying = smoothstep(0.5, 0.8, length(spot.at_rest.xz - 0.5 * domain.period) / length(domain.period));
    let clinker = smooth_fall(CLINKER.x, CLINKER.y, flows.x + 0.2 * detail * rock.height) * outlying
        * f32(SURFACE == OF_ROCK);
    let stops = FLOW_STOPS * flows.x + CLINKER_STOPS * clinker;
    let tint = mix(vec3f(1.0), rock.tint, detail) * exp2(stops) * slab_tint(spot);
    let albedo = paved(look.rock_albedo * tint, spot);
    let finish = finish_of(albedo, fading_with(rock, detail), margin_of(spot, slant), spot.pixel);
    let crater = crater_at(spot.at_rest.xz, spot.pixel);
    let whole_lean = lean + CURL_SHARE * finish.lean + crater.lean;
    let rock_gloss = saturate(GLOSS.x + GLOSS.y * (flows.x + detail * rock.height));
    let rock_openness = saturate(0.6 + detail * (0.3 + 0.55 * rock.height - 0.6 * rock.veins) - 0.3 * clinker);

    var stuff: Stuff;
    stuff.albedo = sooted(finish.albedo, crater);
    stuff.normal = leaning_normal(smoothed(spot), vec3f(whole_lean.x, 0.0, whole_lean.y));
    stuff.emitted = incandescence(max(top_heat(spot, rock), crater.heat), look.emission);
    stuff.openness = select(1.0, rock_openness, SURFACE == OF_ROCK);
    stuff.gloss = polished(select(finish.gloss, rock_gloss, SURFACE == OF_ROCK)) * (1.0 - crater.soot);
    stuff.metallic = f32(SURFACE == OF_METAL) * (1.0 - crater.soot);
    stuff.marked = max(finish.alpha, crater.soot);
    return stuff;
}

fn wall_stuff(spot: Spot) -> Stuff {
    const FRESH_BREAK = vec3f(0.62, 0.6, 0.6);
    const GLOSS = vec4f(0.3, 0.85, 0.0, 0.5);
    // How much of basalt's joints and facets each surface has.
    const BROKENNESS = vec4f(1.0, 0.5, 0.4, 0.3);
    const SHARPNESS = 0.8;
    let fracture = fracture_at(spot.at_rest, spot.face.normal * axes(spot.pose.rotation), SHARPNESS * spot.pixel);
    var stuff: Stuff;
    let brokenness = by_surface(BROKENNESS);
    let color = broken_albedo(look.rock_albedo, rising(-spot.face.rim, terrain.lava_depth));
    let fresh = select(vec3f(1.0), FRESH_BREAK, SURFACE == OF_ROCK || SURFACE == OF_METAL);
    stuff.albedo = saturate(color * fresh * slab_tint(spot) * exp2(brokenness * fracture.tone));
    stuff.normal = leaning_normal(spot, fracture.lean * (brokenness * min(look.relief, 1.5)));
    stuff.emitted = incandescence(wall_heat(spot, fracture), look.emission);
    stuff.openness = saturate(0.85 + 0.45 * fracture.height) * (1.0 - 0.85 * square(brokenness) * fracture.joints);
    stuff.gloss = polished(by_surface(GLOSS));
    stuff.metallic = f32(SURFACE == OF_METAL);
    return stuff;
}

// The lava is drawn as a plane, and its crust stands out of that. So the eye meets the top of any crust a little short
// of the plane, and else the side of any that lies on the plane.
fn lava_stuff(spot: Spot) -> Stuff {
    const CRUST_ALBEDO = vec3f(0.1, 0.104, 0.108);
    const MOLTEN = 2.0;
    const SET_GLOSS = 0.45;
    // Its pattern is drawn out along the flow, and so bears sharper sampling than rock does.
    const SHARPNESS = 0.55;
    const STEEPENING = 1.9;
    const CRUST_HEIGHT = 0.013;
    const MOST_GRAZING = 0.2;
    // The side of a raft has this share of the heat of the lava before it.
    const ON_SIDES = 0.17;
    let short_of_plane = CRUST_HEIGHT * spot.toward_eye.xz / max(spot.toward_eye.y, MOST_GRAZING);
    let pool = pool_at(spot.position.xz + short_of_plane, SHARPNESS * spot.pixel);
    let behind = pool_at(spot.position.xz, SHARPNESS * spot.pixel).melt.height;
    let is_side = smoothstep(0.1, 0.5, behind - pool.melt.height);
    let heat = max(pool.heat * mix(1.0, ON_SIDES, is_side), crater_at(spot.position.xz, spot.pixel).heat);
    let lean = STEEPENING * pool.melt.lean + 2.0 * is_side * spot.toward_eye.xz;
    var stuff: Stuff;
    stuff.albedo = CRUST_ALBEDO * pool.melt.tone;
    stuff.normal = normalize(UP + vec3f(lean.x, 0.0, lean.y));
    stuff.emitted = incandescence(heat, look.emission);
    // Hot lava reflects nothing that could be seen.
    stuff.openness = saturate(1.2 - heat);
    stuff.gloss = mix(SET_GLOSS, 0.85, rising(pool.channel.temperature, MOLTEN)) * saturate(pool.melt.tone);
    return stuff;
}

fn filling_stuff(spot: Spot) -> Stuff {
    let filling = filling_at(spot.position.xz, crack_from_above(spot.position.xz).shore, spot.pixel);
    var stuff: Stuff;
    stuff.albedo = filling.albedo;
    stuff.normal = normalize(UP + vec3f(filling.lean.x, 0.0, filling.lean.y));
    stuff.openness = 1.0;
    stuff.gloss = filling.gloss;
    return stuff;
}

// Over a backdrop, unbroken rock shows only where a crack has marked it.
fn overlay_alpha(spot: Spot, stuff: Stuff) -> f32 {
    const SCORCH = 1.5;
    // A slab that breaks free appears from its rim inward, and is whole once it is this free.
    const LIFTED = 0.15;
    const WIDEST_SLAB = 0.8;
    const SOFTNESS = 0.08;
    let freed = (spot.pose.freedom / LIFTED * (WIDEST_SLAB + SOFTNESS) - min(spot.face.rim, WIDEST_SLAB)) / SOFTNESS;
    let marked = max(max(SCORCH * scorch_on(spot.face), stuff.marked), freed);
    return select(1.0, saturate(marked), spot.face.kind == TOP);
}
