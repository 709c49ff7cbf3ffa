// The side of a crack, between its lip and the lava. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crack
#import lib/lava/finish
#import lib/lava/look
#import lib/lava/material
#import lib/lava/pattern
#import lib/lava/rock
#import lib/lava/substance

struct Wall {
    height: f32,
    // How much of it shows.
    width: f32,
    lit: Lit,
}

// Walls shrink as the lava rises.
fn wall_height(crack: Crack) -> f32 {
    const PER_RADIUS = 0.62;
    const TALLEST = 0.085;
    const THIN_SHEET = 0.7;
    const DROWNED_BY_LAKES = 0.8;
    const DROWNED_IN_LETTERS = 0.7;
    let drowned = max(DROWNED_BY_LAKES * crack.breadth, DROWNED_IN_LETTERS * look.brimming);
    return min(PER_RADIUS * crack.radius, TALLEST) * (1.0 - drowned) * select(1.0, THIN_SHEET, SURFACE == OF_MUD);
}

// In an oblique view the far wall shows, and the near one hardly does.
fn wall_width(height: f32, crack: Crack, ribs: vec3f, obliqueness: vec2f) -> f32 {
    const SIDE_WALL = 0.56;
    const BY_RIBS = 0.08;
    const NARROWEST = 0.003;
    const NEVER_ZERO = 1e-4;
    let seen = max(SIDE_WALL + dot(obliqueness, crack.toward) + BY_RIBS * ribs.x, 0.0);
    return height * seen + NARROWEST * has_opened(crack) * (1.0 - look.brimming) + NEVER_ZERO;
}

// `down` runs from 0 at the lip to 1 at the lava.
fn wall_material(rock: Rock, crack: Crack, ribs: vec3f, down: f32) -> Material {
    const DARKNESS = vec4f(0.4, 0.4, 1.0, 0.4);
    const SLOPE = 1.6;
    const RIB_SLOPE = 0.3;
    // At the top, and at the foot.
    const OPENNESS = vec2f(0.5, 0.15);
    const BELOW_GROUND = 0.21;
    var material: Material;
    material.albedo = by_surface(DARKNESS) * broken_albedo(albedo_of(rock), down, crushed_share(rock));
    material.normal = normalize(vec3f(SLOPE * crack.toward + vec2f(RIB_SLOPE * ribs.y, 0.0), 1.0));
    material.openness = mix(OPENNESS.x, OPENNESS.y, down);
    material.height = mix(GROUND_HEIGHT - BELOW_GROUND, LAVA_HEIGHT, down);
    return material;
}

fn lit_wall(rock: Rock, crack: Crack, light: LavaLight, ribs: vec3f, down: f32) -> Lit {
    // How squarely it faces the light: a constant, then by the ribs, their slope, and the rock's lean.
    const FACING = vec4f(0.55, 0.6, 0.25, 0.8);
    // Any paler, and the lava would bleach it.
    const BRIGHTEST = 0.14;
    const SKY_AT_TOP = 0.3;
    const LAVA_AT_TOP = 0.12;
    const LAVA_AT_FOOT = 5.12;
    // The share of the crack's temperature at its foot: in a recess, and on a rib.
    const HEATS = vec2f(0.2, 0.34);
    // With no glow to outshine it, the day shows on a wall: this many times what its openness alone would give.
    const DAYLIGHT = 3.2;
    // A letter's wall keeps this share of its light and heat, or the stroke would look like a soft tube.
    const IN_LETTERS = 0.18;
    let material = wall_material(rock, crack, ribs, down);
    let facing = saturate(dot(FACING, vec4f(1.0, ribs.xy, rock.lean.y)));
    let from_above = look.sky * (SKY_AT_TOP * (1.0 - down) * facing);
    let kept = mix(1.0, IN_LETTERS, look.brimming);
    let from_below = light.near * (mix(LAVA_AT_TOP, LAVA_AT_FOOT, square(down)) * square(facing) * kept);
    let heat = crack.temperature * cube(down) * mix(HEATS.x, HEATS.y, facing) * kept;
    let daylit = smooth_in_daylight(material) * (DAYLIGHT * (0.5 + facing) * select(0.0, 1.0, FILL != WITH_LAVA));
    return Lit(material, daylit + min(albedo_of(rock), vec3f(BRIGHTEST)) * (from_above + from_below), heat, 1.0);
}

fn wall_at(place: vec2f, rock: Rock, crack: Crack, light: LavaLight, obliqueness: vec2f, pixel: f32) -> Wall {
    const RIBS = vec2f(30.0, 7.0);
    let ribs = streaks(place, RIBS, 0.5 * rock.chip_lean, 70u) * resolved(RIBS.x, pixel);
    let height = wall_height(crack);
    let width = wall_width(height, crack, ribs, obliqueness);
    return Wall(height, width, lit_wall(rock, crack, light, ribs, rising(crack.opening, width)));
}
