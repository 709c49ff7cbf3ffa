// The smoke over burning plants. Lengths are the world's.

#import lib/color
#import lib/curves
#import world/air/draft
#import world/air/flames
#import world/air/smoke
#import world/fire
#import world/lens
#import world/light/daylight

// How far inside the column a point is, before it billows. `from_crown` is in crown radii.
fn column_at(from_crown: vec3f) -> f32 {
    // Its radius at the crown, and more for each that it rises.
    const RADIUS = vec2f(0.74, 0.08);
    const THICKENS = vec2f(-0.7, 0.45);
    const THINS = vec2f(2.0, 3.4);
    let risen = max(from_crown.y, 0.0);
    let off_axis = length(from_crown.xz - 0.12 * draft.wind * square(risen)) / (RADIUS.x + RADIUS.y * risen);
    // Low down it is hollow toward the eye, or it would hide the fire.
    let in_front = saturate(0.5 - dot(from_crown, sight_to(daylight.crown)));
    let standing = smoothstep(THICKENS.x, THICKENS.y, from_crown.y - 1.15 * in_front)
        * smooth_fall(THINS.x, THINS.y, risen);
    return standing * sqrt(fire.smoking) - off_axis - 0.8 * (1.0 - standing);
}

// How far inside the smoke a point is before it billows, and how near the fire, from 0 to 1.
fn smoke_body_at(point: vec3f) -> vec2f {
    const THINNEST = 0.06;
    const GLOW_HEIGHT = 8.0;
    const GLOW = 0.6;
    const CROWNS = 0.62;
    if IS_WILDFIRE {
        let glow = GLOW * fading(square(point.y - daylight.crown.y), GLOW_HEIGHT);
        // A crown that has only just caught has its own column, before the grid has any smoke.
        let crown = vec3f(point.x, CROWNS * daylight.crown_top, point.z);
        let of_crown = fuel_and_smoke_at(crown).x * smooth_fall(0.6, 0.95, point.y / fuel.high.y);
        let smoke = max(fuel_and_smoke_at(point).y, of_crown);
        let under_crowns = smooth_fall(0.0, 1.25 * daylight.crown_top, point.y);
        return vec2f(0.75 * smoke - fading(smoke, THINNEST) - under_crowns, glow);
    }
    let from_crown = (point - daylight.crown) / daylight.crown_radius;
    return vec2f(column_at(from_crown), sqrt(fire.blaze) * fading(dot(from_crown, from_crown), 1.4));
}

// As `air_at` returns it. `billows` is a noise and its slope upward.
fn column_light(body: vec2f, billows: vec2f, direction: vec3f) -> vec4f {
    const DENSITY = 16.0;
    const WILD_DENSITY = 1.1;
    // Over one plant, and over a forest, where a crisp edge would tear into scraps.
    const CRISPNESS = vec2f(4.0, 1.7);
    const SOOTINESS = 1.1;
    const BROWNING = vec3f(0.95, 0.85, 0.85);
    const UNDERGLOW = 4.5;
    // The folds between billows are darker than this, and their crests lighter.
    const OPEN = 0.55;
    let inside = square(saturate(select(CRISPNESS.x, CRISPNESS.y, IS_WILDFIRE) * (body.x + billows.x)));
    let underside = saturate(0.5 + billows.y);
    let openness = square(saturate(OPEN + billows.x));
    let from_fire = UNDERGLOW * square(underside * body.y);
    let by_day = SOOTINESS * BROWNING * brightest(daylight_in_smoke(direction, underside));
    let light = (by_day + flame_color() * from_fire) * openness;
    return vec4f(light, 1.0) * (DENSITY * draft.smoke * select(fire.smoking, WILD_DENSITY, IS_WILDFIRE) * inside);
}

// The heads of a forest's smoke, with creases between them, about 0.
fn wild_billows(point: vec3f) -> f32 {
    const FREQUENCIES = vec4f(0.33, 0.9, 2.5, 6.8);
    const SHARES = vec4f(0.85, 0.48, 0.24, 0.13);
    const MEAN_FOLD = 0.33;
    const CURLING = 0.8;
    let rolls = rising_noise(point * FREQUENCIES.x, 1.0, 8u);
    let puffs = rising_noise(point * FREQUENCIES.y + CURLING * rolls.yxy, 3.0, 5u);
    let curls = rising_noise(point * FREQUENCIES.z + CURLING * puffs.yxy, 7.0, 7u);
    let wisps = rising_noise(point * FREQUENCIES.w + CURLING * curls.yxy, 17.0, 10u);
    return dot(SHARES, abs(vec4f(rolls.x, puffs.x, curls.x, wisps.x)) - MEAN_FOLD);
}

// It gathers into columns, which lean with the wind. Its noises are taken most of the way to `drawn_out`.
fn wild_smoke_light(point: vec3f, drawn_out: vec3f, direction: vec3f) -> vec4f {
    const COLUMNS = vec3f(0.25, 0.05, 0.25);
    const PARTING = 0.25;
    const LEANING = 0.35;
    // A billow is shaded by what lies this far toward the fire.
    const TOWARD_FIRE = vec3f(0.0, -0.6, 0.0);
    const RELIEF = 1.05;
    const DRAWN_OUT = 0.6;
    // How far billows stand out upwind, where the smoke would else end in a wall.
    const BULGING = 2.0;
    let wind = vec3f(draft.wind.x, 0.0, draft.wind.y);
    let upright = point - LEANING * point.y * wind;
    let columns = rising_noise(upright * COLUMNS, 1.0, 9u).x;
    let parted = PARTING * saturate(0.45 - 1.3 * columns);
    let place = mix(point, drawn_out, DRAWN_OUT);
    let billows = wild_billows(place);
    let body = smoke_body_at(point + BULGING * billows * normalize(wind)) - vec2f(parted, 0.0);
    return column_light(body, vec2f(billows, RELIEF * (billows - wild_billows(place + TOWARD_FIRE))), direction);
}
