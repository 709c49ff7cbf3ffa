// What a slab's top is made of. Lengths are in cell widths.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/lava/crater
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
#import world/ground/chips
#import world/ground/glitter
#import world/ground/lobes
#import world/ground/pool
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/ground/terrain
#import world/lens

// Whether the tops show a picture, which is premultiplied sRGB.
override HAS_PAVING: bool;

@binding(auto) var paving: texture_2d<f32>;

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

fn top_heat(spot: Spot, rock: Rock) -> f32 {
    const IN_VEINS = 0.45;
    const VEIN_REACH = 0.25;
    const VEIN_LENGTH = 0.09;
    let near_lava = falling(above_lava(spot.position), terrain.lava_depth + VEIN_REACH);
    let veins = rock.veins * f32(SURFACE == OF_ROCK);
    let in_veins = IN_VEINS * veins * near_lava * falling(spot.face.rim, min(spot.face.radius, VEIN_LENGTH) + 1e-3);
    let conducted = conducted_heat(spot.face.rim, spot.face.radius, rock.strength);
    return spot.face.temperature * max(max(in_veins, conducted), melt_line(spot, rock.height));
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
    return Margin(spot.face.rim, spot.face.radius, toward_crack(spot.at_rest.xz), scorch_on(spot.face), slant);
}

// With its veins and heights lost to distance. A picture takes the place of those of rock.
fn fading_with(rock: Rock, detail: f32) -> Rock {
    var faded = rock;
    faded.veins *= detail * f32(!HAS_PAVING || SURFACE != OF_ROCK);
    faded.height *= detail;
    return faded;
}

// Only rock is faceted, and mostly where it has lost its skin. On any other top, the mesh's triangles are not to show.
fn smoothed(spot: Spot, skin: f32) -> Spot {
    const UNDER_SKIN = 0.2;
    let faceting = mix(1.0, UNDER_SKIN, skin) * f32(SURFACE == OF_ROCK);
    var level = spot;
    level.face.normal = normalize(mix(axes(spot.pose.rotation) * UP, spot.face.normal, faceting));
    return level;
}

// Only bare rock has them, and they flatten out with its relief.
fn lobes_on(spot: Spot, rock: Rock, toward: vec2f) -> Lobes {
    const SHARPNESS = 0.75;
    // What a scar keeps of the openness, and of the skin.
    const IN_SCARS = vec2f(0.95, 0.6);
    if SURFACE != OF_ROCK || HAS_PAVING { return Lobes(vec2f(), 1.0, 0.0, 0.0); }
    let pixel = SHARPNESS * spot.pixel;
    let lobes = lobes_at(spot.at_rest.xz, rock.height, spot.toward_eye.xz, spot.slant, pixel, !IS_SETTING);
    var chip = Chip();
    if !IS_SETTING { chip = chip_at(spot.at_rest.xz, spot.face, toward, lobes.lean, pixel); }
    let presence = saturate(look.relief);
    let kept = vec2f(lobes.openness, lobes.skin) * mix(vec2f(1.0), IN_SCARS, chip.cover);
    return Lobes((lobes.lean + chip.lean) * presence, mix(1.0, kept.x, presence), kept.y * presence, lobes.flaking);
}

// Only a few facets are bright. An even glitter would look woven.
fn glitter_on_top(spot: Spot) -> f32 {
    let fine = finest_octaves(spot);
    let coarser = blotches(aslant(spot.at_rest.xz), fine.frequencies.x, fine.salts.x).x;
    let even = dot(fine.shares, vec2f(coarser, blotches(aslant(spot.at_rest.xz), fine.frequencies.y, fine.salts.y).x));
    return 0.35 * even + 0.9 * cube(even);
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
    const GLOSS = vec2f(0.2, 0.34);
    // Skin hides all but this much of the rock's roughness, and adds this to its gloss.
    const UNDER_SKIN = 0.4;
    const SKIN_GLOSS = 0.45;
    let detail = resolved(COARSEST, spot.pixel);
    let slant = slant_into_ice(spot.toward_eye.xz);
    let rock = with_relief(intact_at(spot.at_rest.xz, Plate(), slant, SHARPNESS * spot.pixel, HAS_PAVING));
    let flows = by_surface(FLOWS) * old_flows(spot.at_rest.xz, spot.pixel);
    let eased = rock.lean * inverseSqrt(1.0 + dot(rock.lean, rock.lean) / square(STEEPEST * look.relief + 1e-3));
    let margin = margin_of(spot, slant);
    let lobes = lobes_on(spot, rock, margin.toward);
    let roughness = detail * select(1.0, SLOPES.x, SURFACE == OF_ROCK) * mix(1.0, UNDER_SKIN, lobes.skin);
    let lean = eased * roughness + lobes.lean - SLOPES.y * look.relief * flows.yz;
    let outlying = smoothstep(0.5, 0.8, length(spot.at_rest.xz - 0.5 * domain.period) / length(domain.period));
    let clinker = smooth_fall(CLINKER.x, CLINKER.y, flows.x + 0.2 * detail * rock.height) * outlying
        * f32(SURFACE == OF_ROCK);
    let stops = FLOW_STOPS * flows.x + CLINKER_STOPS * clinker;
    let tint = mix(vec3f(1.0), rock.tint, detail) * exp2(stops) * slab_tint(spot);
    let albedo = paved(look.rock_albedo * tint, spot);
    let finish = finish_of(albedo, fading_with(rock, detail), margin, spot.pixel);
    let crater = crater_at(spot.at_rest.xz, spot.pixel);
    var whole_lean = lean + CURL_SHARE * (finish.lean + crater.lean);
    if SURFACE == OF_ICE {
        whole_lean += ice_swell(spot.at_rest.xz, spot.pixel) * (detail * look.relief);
    }
    let rock_gloss = saturate(GLOSS.x + GLOSS.y * (flows.x + detail * rock.height) + SKIN_GLOSS * lobes.skin);
    let rock_openness = saturate(0.6 + detail * (0.3 + 0.55 * rock.height - 0.6 * rock.veins) - 0.3 * clinker);
    // Without this, mud would lose its grain in the shade.
    let other_openness = select(1.0, saturate(0.95 + dot(eased, look.toward_sun.xy)), SURFACE == OF_MUD);
    // It is over before the slabs tilt, on which its rays would look painted.
    let flash = crater.heat * cube(crater.soot) * falling(look.blast, 2.0 * CRATER_OPENS);

    var stuff: Stuff;
    stuff.albedo = sooted(finish.albedo, crater);
    stuff.normal = leaning_normal(smoothed(spot, lobes.skin), vec3f(whole_lean.x, 0.0, whole_lean.y));
    stuff.emitted = incandescence(max(top_heat(spot, rock), flash), look.emission);
    stuff.openness = select(other_openness, rock_openness * lobes.openness, SURFACE == OF_ROCK) * under_soot(crater);
    stuff.gloss = polished(select(finish.gloss, rock_gloss, SURFACE == OF_ROCK)) * (1.0 - crater.soot);
    stuff.skin = lobes.skin * (1.0 - crater.soot) * (1.0 - 0.8 * clinker);
    stuff.glitter = glitter_on_top(spot) + lobes.flaking;
    stuff.metallic = f32(SURFACE == OF_METAL) * (1.0 - crater.soot);
    stuff.marked = max(finish.alpha, crater.soot);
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
