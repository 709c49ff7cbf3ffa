// The flames of a burning plant, and the column of smoke over them. Lengths are the world's.

#import lib/bilinear
#import lib/curves
#import lib/ramp
#import world/air/draft
#import world/air/smoke
#import world/fire
#import world/light/daylight

// The fuel is a grid of this many cells a side, whose levels lie side by side in a texture, this many in a row.
const FUEL_SIDE: u32 = 32u;
const FUEL_LEVELS_IN_ROW: u32 = 8u;

// The corners of that grid, in the world.
struct Fuel {
    low: vec3f,
    high: vec3f,
}

@binding(auto) var<uniform> fuel: Fuel;
// Red is what feeds the flames in a cell, and green is the same for the cell above.
@binding(auto) var fuel_levels: texture_2d<f32>;

fn fuel_at(point: vec3f) -> f32 {
    const SIDE = f32(FUEL_SIDE);
    const LEVELS = vec2f(f32(FUEL_LEVELS_IN_ROW), f32(FUEL_SIDE / FUEL_LEVELS_IN_ROW));
    let cell = clamp((point - fuel.low) / (fuel.high - fuel.low) * SIDE, vec3f(0.5), vec3f(SIDE - 0.5));
    let level = u32(cell.y - 0.5);
    let corner = vec2f(vec2u(level % FUEL_LEVELS_IN_ROW, level / FUEL_LEVELS_IN_ROW));
    let both = filtered(fuel_levels, (corner + cell.xz / SIDE) / LEVELS);
    return mix(both.r, both.g, fract(cell.y - 0.5));
}

// Large tongues roll up, and finer ones tear their edges. `rolls` is a coarse noise.
fn flame_heat(point: vec3f, rolls: vec2f) -> f32 {
    const TONGUES = vec3f(4.6, 2.0, 4.6);
    const TATTERS = vec3f(11.0, 5.5, 11.0);
    const SWAY = vec3f(0.16, 0.3, 0.16);
    const FIERCENESS = 7.0;
    const IGNITION = 0.2;
    // Heat levels off toward the first, and is halfway there at the second.
    const LEVELING = vec2f(4.3, 1.5);
    let tongues = rising_noise(point * TONGUES + 0.9 * rolls.xyx, 5.0, 3u);
    let tatters = rising_noise(point * TATTERS + 1.1 * tongues.yxy, 13.0, 4u);
    let fed = fuel_at(point + SWAY * vec3f(rolls.x + 0.5 * tongues.y, tongues.x, rolls.y));
    let heat = FIERCENESS * max(sqrt(fed) * (0.42 + 0.55 * tongues.x + 0.22 * tatters.x) - IGNITION, 0.0);
    return LEVELING.x * heat / (LEVELING.y + heat);
}

// From 0 at its edge to 1 deep inside.
fn column_at(point: vec3f, rolls: vec2f) -> f32 {
    const PUFFS = vec3f(3.3);
    // In crown radii: its radius at the crown, and more for each that it rises.
    const RADIUS = vec2f(0.62, 0.14);
    const THICKENS = vec2f(-0.1, 0.9);
    const THINS = vec2f(2.0, 3.4);
    let from_crown = (point - daylight.crown) / daylight.crown_radius;
    let risen = max(from_crown.y, 0.0);
    let puffs = rising_noise(point * PUFFS + 0.7 * rolls.yxy, 4.0, 5u);
    let off_axis = length(from_crown.xz - 0.2 * draft.wind * square(risen)) / (RADIUS.x + RADIUS.y * risen);
    let standing = smoothstep(THICKENS.x, THICKENS.y, from_crown.y) * smooth_fall(THINS.x, THINS.y, risen);
    return saturate(1.6 * (0.85 - off_axis + 0.5 * rolls.x + 0.3 * puffs.x) - 1.5 * (1.0 - standing));
}

// As `air_at` returns it.
fn fire_at(point: vec3f, direction: vec3f) -> vec4f {
    const ROLLS = vec3f(1.5, 1.1, 1.5);
    // For each unit of length.
    const FLAME_DENSITY = 2.2;
    const SMOKE_DENSITY = 3.0;
    const BRIGHTNESS = 0.8;
    const SOOTINESS = 0.3;
    const UNDERGLOW = 1.1;
    let rolls = rising_noise(point * ROLLS, 2.0, 2u);
    let heat = flame_heat(point, rolls);
    let flame = vec4f(incandescence(heat, BRIGHTNESS * fire.emission), 1.0) * (FLAME_DENSITY * saturate(heat));

    let column = column_at(point, rolls);
    let from_crown = (point - daylight.crown) / daylight.crown_radius;
    let lit_by_fire = UNDERGLOW * fire.blaze * square(fading(dot(from_crown, from_crown), 1.0)) * (1.2 + rolls.y);
    let light = SOOTINESS * daylight_in_smoke(direction, column) + flame_color() * lit_by_fire;
    return flame + vec4f(light, 1.0) * (SMOKE_DENSITY * draft.smoke * fire.smoking * column);
}
