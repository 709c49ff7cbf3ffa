// The flames of a burning plant, and the column of smoke over them. Lengths are the world's.

#import lib/bilinear
#import lib/color
#import lib/curves
#import lib/ramp
#import world/air/draft
#import world/air/smoke
#import world/fire
#import world/lens
#import world/light/daylight

// Whether smoke rises from each plant that burns, or as one column.
override IS_WILDFIRE: bool;

// The fuel is a grid of this many levels, which lie side by side in a texture, this many in a row.
const FUEL_LEVELS: u32 = 32u;
const FUEL_LEVELS_IN_ROW: u32 = 8u;
// A flame takes its fuel from up to this far aside, and this far below.
const SWAY: f32 = 0.2;
const HIGHEST_LEAP: f32 = 0.7;
// Smoke billows no farther than this out of its body.
const FARTHEST_BILLOW = 0.38;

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
    const INWARD = vec3f(0.14, 0.0, 0.14);
    const UPWARD = vec3f(0.0, 0.08, 0.0);
    return select(point + INWARD * (daylight.crown - point), point, IS_WILDFIRE) + UPWARD;
}

// The noises of a fire, coarse to fine, as `rising_noise` gives them.
struct Turbulence {
    rolls: vec3f,
    tongues: vec3f,
    tatters: vec3f,
    threads: vec3f,
}

fn turbulence_at(point: vec3f) -> Turbulence {
    const ROLLS = vec3f(1.7, 2.1, 1.7);
    const TONGUES = vec3f(4.0, 1.5, 4.0);
    const TATTERS = vec3f(11.0, 3.2, 11.0);
    const THREADS = vec3f(24.0, 5.5, 24.0);
    // Each noise is bent by the ones before it, which makes a tongue snake as it rises.
    const SNAKING = vec2f(0.19, 0.1);
    var noises: Turbulence;
    noises.rolls = rising_noise(point * ROLLS, 3.0, 2u);
    let rolled = point + SNAKING.x * noises.rolls.xyy;
    noises.tongues = rising_noise(rolled * TONGUES, 4.0, 3u);
    let bent = rolled + SNAKING.y * noises.tongues.yxx;
    noises.tatters = rising_noise(bent * TATTERS, 8.0, 4u);
    noises.threads = rising_noise(bent * THREADS + 1.3 * noises.tatters.yxy, 15.0, 6u);
    return noises;
}

// Large tongues roll up, and finer ones tear their edges. Each takes its fuel from farther below, the taller it is.
fn flame_light(point: vec3f, noises: Turbulence) -> vec4f {
    const LEAP = 0.45;
    // Of the mean, the rolls, the tongues and the tatters. The last two are folded, so that a flame ends in a point.
    const SHARES = vec4f(1.06, 0.42, -1.3, -0.75);
    const FRAYING = 0.11;
    const IGNITION = 0.25;
    // A flame is a thin sheet round the gas that has yet to burn. These are its outer edge and its depth.
    const SHEET = vec2f(0.09, 0.14);
    // For each unit of length: in the sheet, and within it.
    const DENSITIES = vec2f(12.0, 0.4);
    // Of flame, and of the soot into which it cools.
    const OPACITIES = vec2f(0.7, 2.6);
    // At a tip, and more at the root, where tatters fan it, and along thin folds.
    const HEATS = vec4f(0.9, 1.15, 0.7, 1.3);
    // A forest's trees are to show through their flames, which get these shares of fuel and of density.
    const WILD_SHARES = vec2f(0.76, 0.2);
    // Its steps are too long to find a thin sheet, so its flames are this solid, with an edge this soft.
    const WILD_FILLING = 0.5;
    const WILD_EDGE = 0.3;
    const FOLD_WIDTH = 0.17;
    const BRIGHTNESS = 1.3;
    // Its reds are leaned toward yellow, or over a blue sky they would be pink.
    const YELLOWING = vec3f(1.0, 1.35, 1.0);
    let rolls = noises.rolls;
    let tongues = noises.tongues;
    let tatters = noises.tatters;
    let aside = SWAY * clamp(rolls.xy + vec2f(0.5 * tongues.y, 0.3 * tatters.y), vec2f(-1.0), vec2f(1.0));
    let leap = clamp(LEAP * (0.5 + tongues.y + 0.6 * tatters.y), 0.0, HIGHEST_LEAP);
    let source = into_crown(point) + vec3f(aside.x, -leap, aside.y);
    let fed = sqrt(fuel_and_smoke_at(source).x) * select(1.0, WILD_SHARES.x, IS_WILDFIRE);
    let fanned = fed * dot(SHARES, vec4f(1.0, rolls.y, abs(tongues.x), abs(tatters.x)));
    let inside = max(fanned + FRAYING * noises.threads.x - IGNITION, 0.0);
    let in_sheet = max(square(fading(inside, SHEET.y)), WILD_FILLING * f32(IS_WILDFIRE));
    let fold = fading(square(noises.threads.y + 0.7 * tatters.y), square(FOLD_WIDTH));
    let soot = smoothstep(0.0, 0.55, 0.75 - fed - 0.55 * rolls.x - 0.3 * tongues.y - 0.3 * tatters.y)
        * rising(inside, SHEET.y);
    let heat = dot(HEATS, vec4f(1.0, fed + inside, tatters.y, fold)) * (1.1 - 0.8 * soot);
    let light = incandescence(heat, BRIGHTNESS * fire.emission) * YELLOWING;
    let density = mix(DENSITIES.y, DENSITIES.x, in_sheet) * rising(inside, select(SHEET.x, WILD_EDGE, IS_WILDFIRE))
        * select(1.0, WILD_SHARES.y, IS_WILDFIRE);
    return vec4f(light, mix(OPACITIES.x, OPACITIES.y, soot)) * density;
}

// How far inside the column a point is, before it billows. `from_crown` is in crown radii.
fn column_at(from_crown: vec3f) -> f32 {
    // Its radius at the crown, and more for each that it rises.
    const RADIUS = vec2f(0.52, 0.1);
    const THICKENS = vec2f(-0.45, 0.7);
    const THINS = vec2f(2.0, 3.4);
    let risen = max(from_crown.y, 0.0);
    let off_axis = length(from_crown.xz - 0.12 * draft.wind * square(risen)) / (RADIUS.x + RADIUS.y * risen);
    // Low down it is hollow toward the eye, or it would hide the fire.
    let in_front = saturate(0.5 - dot(from_crown, sight_to(daylight.crown)));
    let standing = smoothstep(THICKENS.x, THICKENS.y, from_crown.y - 0.8 * in_front)
        * smooth_fall(THINS.x, THINS.y, risen);
    return standing * sqrt(fire.smoking) - off_axis - 0.8 * (1.0 - standing);
}

// How far inside the smoke a point is before it billows, and how near the fire, from 0 to 1.
fn smoke_body_at(point: vec3f) -> vec2f {
    const THINNEST = 0.06;
    const GLOW_HEIGHT = 9.0;
    const GLOW = 0.5;
    const CROWNS = 0.62;
    if IS_WILDFIRE {
        let glow = GLOW * fading(square(point.y - daylight.crown.y), GLOW_HEIGHT);
        // A crown that has only just caught has its own column, before the grid has any smoke.
        let crown = vec3f(point.x, CROWNS * daylight.crown_top, point.z);
        let of_crown = fuel_and_smoke_at(crown).x * smooth_fall(0.6, 0.95, point.y / fuel.high.y);
        let smoke = max(fuel_and_smoke_at(point).y, of_crown);
        let under_crowns = smooth_fall(0.0, 1.25 * daylight.crown_top, point.y);
        return vec2f(0.6 * smoke - fading(smoke, THINNEST) - under_crowns, glow);
    }
    let from_crown = (point - daylight.crown) / daylight.crown_radius;
    return vec2f(column_at(from_crown), sqrt(fire.blaze) * fading(dot(from_crown, from_crown), 1.4));
}

// As `air_at` returns it. `billows` is a noise and its slope upward.
fn column_light(body: vec2f, billows: vec2f, direction: vec3f) -> vec4f {
    const DENSITY = 16.0;
    const WILD_DENSITY = 0.4;
    const CRISPNESS = 5.0;
    const SOOTINESS = 1.1;
    const BROWNING = vec3f(0.95, 0.85, 0.85);
    const UNDERGLOW = 4.5;
    // The folds between billows are darker than this, and their crests lighter.
    const OPEN = 0.55;
    let inside = square(saturate(CRISPNESS * (body.x + billows.x)));
    let underside = saturate(0.5 + billows.y);
    let openness = square(saturate(OPEN + billows.x));
    let from_fire = UNDERGLOW * square(underside * body.y);
    let by_day = SOOTINESS * BROWNING * brightest(daylight_in_smoke(direction, underside));
    let light = (by_day + flame_color() * from_fire) * openness;
    return vec4f(light, 1.0) * (DENSITY * draft.smoke * select(fire.smoking, WILD_DENSITY, IS_WILDFIRE) * inside);
}

// Whether `fire_at` is worth its cost here. Over a forest, it is nearly everywhere.
fn may_be_fire(point: vec3f) -> bool {
    if IS_WILDFIRE { return true; }
    let is_smoky = draft.smoke > 0.0 && smoke_body_at(point).x > -FARTHEST_BILLOW;
    return is_smoky | (fuel_and_smoke_at(into_crown(point)).y > 0.0);
}

// The heads of a forest's smoke, with creases between them, about 0.
fn wild_billows(point: vec3f) -> f32 {
    const FREQUENCIES = vec4f(0.3, 0.8, 2.1, 5.6);
    const SHARES = vec4f(0.8, 0.5, 0.25, 0.12);
    const MEAN_FOLD = 0.33;
    const CURLING = 0.45;
    let rolls = rising_noise(point * FREQUENCIES.x, 1.0, 8u);
    let puffs = rising_noise(point * FREQUENCIES.y + CURLING * rolls.yxy, 3.0, 5u);
    let curls = rising_noise(point * FREQUENCIES.z + CURLING * puffs.yxy, 7.0, 7u);
    let wisps = rising_noise(point * FREQUENCIES.w + CURLING * curls.yxy, 17.0, 10u);
    return dot(SHARES, abs(vec4f(rolls.x, puffs.x, curls.x, wisps.x)) - MEAN_FOLD);
}

// It gathers into columns, which lean with the wind. Its noises are taken most of the way to `drawn_out`.
fn wild_smoke_light(point: vec3f, drawn_out: vec3f, direction: vec3f) -> vec4f {
    const COLUMNS = vec3f(0.25, 0.05, 0.25);
    const PARTING = 0.36;
    const LEANING = 0.35;
    // A billow is shaded by what lies this far toward the fire.
    const TOWARD_FIRE = vec3f(0.0, -0.5, 0.0);
    const RELIEF = 1.9;
    const DRAWN_OUT = 0.7;
    // How far billows stand out upwind, where the smoke would else end in a wall.
    const BULGING = 3.0;
    let wind = vec3f(draft.wind.x, 0.0, draft.wind.y);
    let upright = point - LEANING * point.y * wind;
    let columns = rising_noise(upright * COLUMNS, 1.0, 9u).x;
    let parted = PARTING * saturate(0.45 - 1.3 * columns);
    let place = mix(point, drawn_out, DRAWN_OUT);
    let billows = wild_billows(place);
    let body = smoke_body_at(point + BULGING * billows * normalize(wind)) - vec2f(parted, 0.0);
    return column_light(body, vec2f(billows, RELIEF * (billows - wild_billows(place + TOWARD_FIRE))), direction);
}

// As `air_at` returns it.
fn fire_at(point: vec3f, direction: vec3f) -> vec4f {
    const PUFFS = vec3f(3.2);
    const CURLS = vec3f(8.5);
    // Of rolls, puffs and curls, in the smoke. The last two are folded into round heads.
    const BILLOWING = vec3f(0.3, 0.5, 0.28);
    const RELIEF = vec3f(0.08, 0.32, 0.17);
    const MEAN_FOLD = 0.33;
    // A whole forest is seen from farther off, and its fire is coarser.
    const WILD_SCALE = 0.62;
    // The fire is drawn out along the view, or a ray would step over its thin sheets and leave them in beads.
    const DRAWN_OUT = 0.7;
    let level_sight = sight_to(daylight.crown) * vec3f(1.0, 0.0, 1.0);
    let drawn_out = point - level_sight * (DRAWN_OUT * dot(point, level_sight));
    let noises = turbulence_at(drawn_out * select(1.0, WILD_SCALE, IS_WILDFIRE));
    if IS_WILDFIRE { return flame_light(point, noises) + wild_smoke_light(point, drawn_out, direction); }
    let puffs = rising_noise(point * PUFFS + 0.5 * noises.rolls.yxy, 5.0, 5u);
    let curls = rising_noise(point * CURLS + 0.9 * puffs.yxy + 0.3 * noises.threads.xyx, 13.0, 7u);
    let heads = vec2f(puffs.x, curls.x);
    let billows = vec2f(
        min(dot(BILLOWING, vec3f(noises.rolls.x, abs(heads) - MEAN_FOLD)), FARTHEST_BILLOW),
        dot(RELIEF, vec3f(noises.rolls.z, vec2f(puffs.z, curls.z) * clamp(6.0 * heads, vec2f(-1.0), vec2f(1.0)))),
    );
    return flame_light(point, noises) + column_light(smoke_body_at(point), billows, direction);
}
