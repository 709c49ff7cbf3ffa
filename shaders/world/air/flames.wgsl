// The flames of burning plants. Lengths are the world's.

#import lib/bilinear
#import lib/curves
#import lib/ramp
#import world/air/draft
#import world/fire
#import world/light/daylight

// Whether smoke rises from each plant that burns, or as one column.
override IS_WILDFIRE: bool;

// The fuel is a grid of this many levels, which lie side by side in a texture, this many in a row.
const FUEL_LEVELS: u32 = 32u;
const FUEL_LEVELS_IN_ROW: u32 = 8u;
// A flame takes its fuel from up to this far aside, and this far below.
const SWAY: f32 = 0.2;
const HIGHEST_LEAP: f32 = 0.7;

// The corners of that grid, in the world, and the cells along a level's side.
struct Fuel {
    low: vec3f,
    high: vec3f,
    side: f32,
}

@binding(auto) var<uniform> fuel: Fuel;
// Red is what feeds the flames in a cell. Blue is a wildfire's smoke, or else whether a flame can reach the cell. Green
// and alpha are the same for the cell above.
@binding(auto) var fuel_levels: texture_2d<f32>;

fn fuel_and_smoke_at(point: vec3f) -> vec2f {
    const LEVELS = vec2f(f32(FUEL_LEVELS_IN_ROW), f32(FUEL_LEVELS / FUEL_LEVELS_IN_ROW));
    let cells = vec3f(fuel.side, f32(FUEL_LEVELS), fuel.side);
    let cell = clamp((point - fuel.low) / (fuel.high - fuel.low) * cells, vec3f(0.5), cells - 0.5);
    let level = u32(cell.y - 0.5);
    let corner = vec2f(vec2u(level % FUEL_LEVELS_IN_ROW, level / FUEL_LEVELS_IN_ROW));
    let both = filtered(fuel_levels, (corner + cell.xz / fuel.side) / LEVELS);
    return mix(both.rb, both.ga, fract(cell.y - 0.5));
}

// Flames stand round their fuel, or the outer leaves would hide them. This is where a point's fuel is looked up.
fn into_crown(point: vec3f) -> vec3f {
    const INWARD = vec3f(0.1, 0.0, 0.1);
    const UPWARD = vec3f(0.0, 0.04, 0.0);
    return select(point + INWARD * (daylight.crown - point), point, IS_WILDFIRE) + UPWARD;
}

// The grass burns under a burning crown.
fn fuel_on_ground(point: vec3f) -> f32 {
    const CROWNS = 0.5;
    const SHARE = 0.8;
    const HEIGHT = 1.2;
    let of_crown = fuel_and_smoke_at(vec3f(point.x, CROWNS * daylight.crown_top, point.z)).x;
    return SHARE * sqrt(of_crown) * falling(point.y, HEIGHT);
}

// The noises of a fire, coarse to fine, as `rising_noise` gives them.
struct Turbulence {
    // Only a forest's has these, which are as wide as half a crown.
    surges: f32,
    rolls: vec3f,
    tongues: vec3f,
    tatters: vec3f,
    threads: vec3f,
}

fn turbulence_at(point: vec3f) -> Turbulence {
    const SURGES = vec3f(1.0, 0.33, 1.0);
    const ROLLS = vec3f(1.7, 2.1, 1.7);
    const TONGUES = vec3f(4.0, 1.5, 4.0);
    const TATTERS = vec3f(11.0, 3.5, 11.0);
    const THREADS = vec3f(24.0, 6.5, 24.0);
    // Each noise is bent by the ones before it, which makes a tongue snake as it rises.
    const SNAKING = vec2f(0.19, 0.1);
    // One plant is seen from nearer than a forest is, and with the same tongues it would look like a candle.
    const ON_ONE_PLANT = vec3f(1.45, 1.9, 1.45);
    var noises: Turbulence;
    noises.rolls = rising_noise(point * ROLLS, 3.0, 2u);
    noises.surges = rising_noise(point * SURGES + 0.25 * noises.rolls.xyy, 1.0, 11u).x;
    let rolled = (point + SNAKING.x * noises.rolls.xyy) * select(ON_ONE_PLANT, vec3f(1.0), IS_WILDFIRE);
    noises.tongues = rising_noise(rolled * TONGUES, 4.0, 3u);
    let bent = rolled + SNAKING.y * noises.tongues.yxx;
    noises.tatters = rising_noise(bent * TATTERS, 8.0, 4u);
    noises.threads = rising_noise(bent * THREADS + 1.3 * noises.tatters.yxy, 15.0, 6u);
    return noises;
}

// How one plant's flames differ from a forest's.
struct FlameKind {
    // Shares of the fuel, the density, the soot and the folds.
    fuel: f32,
    density: f32,
    soot: f32,
    folds: f32,
    // How solid a flame is within its sheet, and the width of its edge.
    filling: f32,
    edge: f32,
}

// A forest's trees are to show through their flames, and its steps are too long to find a thin sheet.
fn flame_kind() -> FlameKind {
    if IS_WILDFIRE { return FlameKind(0.82, 0.19, 0.55, 0.55, 0.9, 0.22); }
    return FlameKind(1.12, 1.05, 1.05, 0.95, 0.14, 0.14);
}

// Large tongues roll up, and finer ones tear their edges. Each takes its fuel from farther below, the taller it is.
fn flame_light(point: vec3f, noises: Turbulence) -> vec4f {
    const LEAP = 0.45;
    // Of the mean, the rolls, the tongues and the tatters. The last two are folded, so that a flame ends in a point.
    const SHARES = vec4f(1.06, 0.42, -1.3, -0.75);
    const SURGING = 0.75;
    const FRAYING = 0.17;
    const IGNITION = 0.25;
    // A flame is a sheet this deep, round the gas that has yet to burn.
    const SHEET = 0.14;
    // For each unit of length: in the sheet, and within it.
    const DENSITIES = vec2f(12.0, 0.4);
    // Of flame, and of the soot into which it cools.
    const OPACITIES = vec2f(0.85, 2.6);
    // At a tip, and more at the root, where tatters fan it, and along thin folds.
    const HEATS = vec4f(0.9, 0.95, 0.8, 1.3);
    // Burning grass thins out over this height, or each step of a ray would end it in a line on the ground.
    const ROOTS = 0.08;
    const FOLD_WIDTH = 0.17;
    const BRIGHTNESS = 1.5;
    // Its reds are leaned toward yellow, or over a blue sky they would be pink.
    const YELLOWING = vec3f(1.0, 1.35, 1.0);
    let kind = flame_kind();
    let rolls = noises.rolls;
    let tongues = noises.tongues;
    let tatters = noises.tatters;
    let aside = SWAY * clamp(rolls.xy + vec2f(0.5 * tongues.y, 0.3 * tatters.y), vec2f(-1.0), vec2f(1.0));
    let leap = clamp(LEAP * (0.5 + tongues.y + 0.6 * tatters.y), 0.0, HIGHEST_LEAP);
    let source = into_crown(point) + vec3f(aside.x, -leap, aside.y);
    var fed = kind.fuel * sqrt(fuel_and_smoke_at(source).x);
    if IS_WILDFIRE {
        fed = max(fed * (1.0 + SURGING * noises.surges), fuel_on_ground(point) * rising(point.y, ROOTS));
    }
    let fanned = fed * dot(SHARES, vec4f(1.0, rolls.y, abs(tongues.x), abs(tatters.x)));
    let inside = max(fanned + FRAYING * noises.threads.x - IGNITION, 0.0);
    let in_sheet = max(square(fading(inside, SHEET)), kind.filling);
    let fold = kind.folds * fading(square(noises.threads.y + 0.7 * tatters.y), square(FOLD_WIDTH));
    let soot = smoothstep(0.0, 0.55, 0.75 - fed - 0.55 * rolls.x - 0.3 * tongues.y - 0.3 * tatters.y)
        * rising(inside, SHEET) * kind.soot;
    let heat = dot(HEATS, vec4f(1.0, fed + inside, tatters.y, fold)) * (1.1 - 0.8 * soot);
    let light = incandescence(heat, BRIGHTNESS * fire.emission) * YELLOWING;
    let density = mix(DENSITIES.y, DENSITIES.x, in_sheet) * rising(inside, kind.edge) * kind.density;
    return vec4f(light, mix(OPACITIES.x, OPACITIES.y, soot)) * density;
}
