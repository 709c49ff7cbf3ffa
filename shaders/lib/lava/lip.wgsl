// The top of the rock, with the bevel, the scorch and the heat that a crack gives it. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/crack
#import lib/lava/crater
#import lib/lava/curl
#import lib/lava/finish
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock
#import lib/lava/substance
#import lib/ramp

// Lava's light is exaggerated, for dark rock to show it. Paler surfaces take only a share of that.
const SPILL_SHARES = vec4f(1.0, 0.25, 0.2, 0.55);

// What a crack has done to the rock at a pixel.
struct Wear {
    // The distance to the crack's edge.
    rim: f32,
    // Each from 0 to 1.
    bevel: f32,
    sag: f32,
    burn: f32,
}

fn bevel_at(rim: f32, rock: Rock, crack: Crack, pixel: f32) -> f32 {
    // Its width beside a closed crack, and beside one of `WIDE_CRACK`.
    const WIDTHS = vec2f(0.015, 0.135);
    const WIDE_CRACK = 1.0 / 12.0;
    const UNBREAKABLE = 1.1;
    const BRITTLENESS = vec4f(1.0, 0.35, 0.1, 0.5);
    let width = mix(WIDTHS.x, WIDTHS.y, rising(crack.radius, WIDE_CRACK)) * (UNBREAKABLE - rock.strength);
    // On ice, the bevel of a crack that is finer than a pixel would glint in dashes.
    let presence = select(1.0, square(rising(crack.radius, pixel)), SURFACE == OF_ICE);
    return presence * falling(rim, width * by_surface(BRITTLENESS) + pixel);
}

fn burn_at(rim: f32, crack: Crack) -> f32 {
    // Its reach beside a closed crack, and beside one of `WIDE_CRACK`.
    const REACHES = vec2f(0.05, 0.22);
    const WIDE_CRACK = 1.0 / 7.0;
    const BLACKENING_CRACK = 1.0 / 14.0;
    let reach = mix(REACHES.x, REACHES.y, rising(crack.radius, WIDE_CRACK));
    return look.scorch * rising(crack.radius, BLACKENING_CRACK) * falling(rim, reach);
}

// A free plate tilts, and one of mud curls into a bowl.
fn plate_lean(rock: Rock) -> vec2f {
    const AT_REST = vec4f(0.04, 0.0, 0.0, 0.0);
    const HEAVED = vec4f(0.24, 0.1, 0.04, 0.02);
    const BOWL = 0.24;
    let bowl = rock.chip_lean * (BOWL * freedom_of(rock) * f32(SURFACE == OF_MUD));
    return (rock.tilt * mix(by_surface(AT_REST), by_surface(HEAVED), freedom_of(rock)) + bowl) * look.relief;
}

// `added` is any other lean.
fn lip_normal(rock: Rock, crack: Crack, wear: Wear, added: vec2f) -> vec3f {
    const SAG_SLOPES = vec4f(0.2, 0.04, 0.0, 0.12);
    // At the bevel's top, and at its foot.
    const BEVEL_SLOPES = vec2f(0.35, 1.25);
    const CHIPPING = vec4f(0.9, 0.9, 0.0, 0.9);
    let chipped = crack.toward * mix(BEVEL_SLOPES.x, BEVEL_SLOPES.y, wear.bevel)
        + by_surface(CHIPPING) * rock.chip_lean;
    let sagging = by_surface(SAG_SLOPES) * wear.sag * crack.toward;
    return normalize(vec3f(rock.lean + plate_lean(rock) + sagging + wear.bevel * chipped + added, 1.0));
}

// Hollows and veins see less of the sky.
fn rock_openness(rock: Rock) -> f32 {
    const LEVEL = 0.85;
    const PER_HEIGHT = 0.45;
    const VEIN_SHADE = vec4f(0.6, 0.0, 0.3, 0.0);
    return saturate(LEVEL + PER_HEIGHT * rock.height) * (1.0 - by_surface(VEIN_SHADE) * rock.veins);
}

fn lip_material(rock: Rock, crack: Crack, wear: Wear, finish: Finish, crater: Crater) -> Material {
    const SOOT_BY_LAKES = 0.45;
    // What the rock's own height, its veins, the sag and the bevel each add to the height map.
    const HEIGHTS = vec4f(0.06, -0.08, -0.07, -0.14);
    var material: Material;
    material.albedo = sooted(finish.albedo, crater);
    material.normal = lip_normal(rock, crack, wear, finish.lean + crater.lean);
    material.gloss = polished(finish.gloss) * (1.0 - crater.soot);
    material.metallic = f32(SURFACE == OF_METAL) * (1.0 - crater.soot);
    material.openness = rock_openness(rock) * (1.0 - SOOT_BY_LAKES * wear.burn * crack.breadth) * under_soot(crater);
    let grooves = rock.veins * f32(SURFACE != OF_ICE);
    let sag = wear.sag * select(1.0, -1.5 * has_opened(crack), SURFACE == OF_MUD);
    material.height = GROUND_HEIGHT + dot(HEIGHTS, vec4f(rock.height, grooves, sag, square(wear.bevel)));
    return material;
}

// Lava lies below the lips, so its light rakes the rock, and picks out what leans toward it.
fn spill_on(normal: vec3f, rock: Rock, crack: Crack, wear: Wear, light: LavaLight) -> vec3f {
    const NEAR = 10.0;
    const FALL_WITH_DISTANCE = 1.5;
    const DIM_CRACK = 0.02;
    // The share of the ambient glow that arrives: far from a crack, and at its lip.
    const AMBIENT = vec2f(0.65, 1.6);
    // The bevel has the near light, so it counts for only this much in the ambient.
    const BY_WEAR = 0.2;
    const ON_ISLANDS = 0.45;
    // Any more would fill in the gaps of small lettering.
    const BESIDE_LETTERS = 0.4;
    // A chip that leans away from the crack is in its own shade, even on the bevel.
    let facing = saturate(dot(normal.xy, crack.toward)) * smoothstep(-0.3, 0.25, dot(rock.lean, crack.toward));
    let reach = crack.radius / (crack.radius + FALL_WITH_DISTANCE * wear.rim + DIM_CRACK) * square(crack.nearness);
    let raked = raking(mix(rock.lean, normal.xy, BY_WEAR), light) * mix(AMBIENT.x, AMBIENT.y, crack.nearness);
    let open = rock_openness(rock) * mix(1.0, ON_ISLANDS, crack.breadth);
    let share = by_surface(SPILL_SHARES) * mix(1.0, BESIDE_LETTERS, look.brimming * crack.nearness);
    return share * (light.near * (NEAR * square(facing) * reach) + light.ambient * (raked * open));
}

// Rock heats through from its edge, and first along its veins.
fn lip_heat(rock: Rock, crack: Crack, wear: Wear, light: LavaLight) -> f32 {
    const SOAKED = 0.16;
    const SOAK_BY_CRACKS = 0.002;
    const SOAK_BY_LAKES = 0.035;
    const IMPERVIOUS = 1.2;
    // Beside a crack, and beside a letter.
    const IN_VEINS = vec2f(0.5, 0.2);
    // How far heat seeps along a vein: the least, and for each unit of the crack's radius.
    const SEEPING = vec2f(0.001, 0.9);
    // Beside a lake that has skinned over, rock goes cold. This much light shows that it has not.
    const OPEN_LAVA = 0.9;
    let soak = fading(wear.rim, SOAK_BY_CRACKS + SOAK_BY_LAKES * crack.breadth * (IMPERVIOUS - rock.strength));
    let seep = rock.veins * f32(SURFACE == OF_ROCK) * falling(wear.rim, SEEPING.x + SEEPING.y * crack.radius);
    let warmed = mix(1.0, rising(brightest(light.ambient), OPEN_LAVA), crack.breadth);
    let conducted = conducted_heat(wear.rim, crack.radius, rock.strength);
    let in_veins = mix(IN_VEINS.x, IN_VEINS.y, look.brimming) * seep;
    let share = SOAKED * square(soak) * crack.breadth * (1.0 - look.brimming) + in_veins + conducted;
    return crack.temperature * crack.nearness * warmed * share;
}

// Over a backdrop, only the scorch and the bevel show.
fn lip_alpha(crack: Crack, wear: Wear) -> f32 {
    const SCORCH = 1.6;
    const FAINT_SCORCH = 0.4;
    return saturate(SCORCH * wear.burn * (FAINT_SCORCH + wear.burn) + wear.bevel * has_opened(crack));
}

fn lit_lip(rock: Rock, crack: Crack, crater: Crater, light: LavaLight, pixel: f32) -> Lit {
    let rim = max(-crack.opening, 0.0);
    let wear = Wear(rim, bevel_at(rim, rock, crack, pixel), cube(crack.nearness), burn_at(rim, crack));
    let margin = Margin(rim, crack.radius, crack.toward, wear.burn, FLAT_SLANT);
    let finish = finish_of(albedo_of(rock), rock, margin, pixel);
    let material = lip_material(rock, crack, wear, finish, crater);
    let daylight = in_glow(ground_in_daylight(material), light) * bowl_past_curl(rock, crack, rim, pixel);
    let reflected = under_lava_light(daylight, material.albedo * spill_on(material.normal, rock, crack, wear, light));
    let alpha = max(lip_alpha(crack, wear), max(finish.alpha, crater.soot));
    return Lit(material, reflected, max(lip_heat(rock, crack, wear, light), crater.heat), alpha);
}
