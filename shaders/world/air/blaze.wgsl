// The air round burning plants: their flames and their smoke together.

#import world/air/column
#import world/air/draft
#import world/air/flames
#import world/lens
#import world/light/daylight

// Smoke billows no farther than this out of its body.
const FARTHEST_BILLOW = 0.38;

// Whether `fire_at` is worth its cost here. Over a forest, it is nearly everywhere.
fn may_be_fire(point: vec3f) -> bool {
    if IS_WILDFIRE { return true; }
    let is_smoky = draft.smoke > 0.0 && smoke_body_at(point).x > -FARTHEST_BILLOW;
    return is_smoky | (fuel_and_smoke_at(into_crown(point)).y > 0.0);
}

// As `air_at` returns it.
fn fire_at(point: vec3f, direction: vec3f) -> vec4f {
    const PUFFS = vec3f(3.6);
    const CURLS = vec3f(10.5);
    // Of rolls, puffs and curls, in the smoke. The last two are folded into round heads.
    const BILLOWING = vec3f(0.26, 0.5, 0.24);
    const RELIEF = vec3f(0.12, 0.42, 0.26);
    const MEAN_FOLD = 0.33;
    // A whole forest is seen from farther off, and its fire is coarser.
    const WILD_SCALE = 0.92;
    // The fire is drawn out along the view, or a ray would step over its thin sheets and leave them in beads.
    const DRAWN_OUT = 0.7;
    let level_sight = sight_to(daylight.crown) * vec3f(1.0, 0.0, 1.0);
    let drawn_out = point - level_sight * (DRAWN_OUT * dot(point, level_sight));
    let noises = turbulence_at(drawn_out * select(1.0, WILD_SCALE, IS_WILDFIRE));
    if IS_WILDFIRE { return flame_light(point, noises) + wild_smoke_light(point, drawn_out, direction); }
    let in_smoke = mix(point, drawn_out, 0.6);
    let puffs = rising_noise(in_smoke * PUFFS + 0.5 * noises.rolls.yxy, 5.0, 5u);
    let curls = rising_noise(in_smoke * CURLS + 0.5 * puffs.yxy + 0.3 * noises.threads.xyx, 13.0, 7u);
    let heads = vec2f(puffs.x, curls.x);
    let billows = vec2f(
        min(dot(BILLOWING, vec3f(noises.rolls.x, abs(heads) - MEAN_FOLD)), FARTHEST_BILLOW),
        dot(RELIEF, vec3f(noises.rolls.z, vec2f(puffs.z, curls.z) * clamp(6.0 * heads, vec2f(-1.0), vec2f(1.0)))),
    );
    return flame_light(point, noises) + column_light(smoke_body_at(point), billows, direction);
}
