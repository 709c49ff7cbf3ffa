// Heat in a burning plant, and the light of the lava under it. A part's value is its parent's less the
// resistance between them, as on the ground; `src/fractal/fire.rs` has the constants' meaning.

override BURNS: bool;

struct Fire {
    // Where the foot stands in the lava's world, which is one unit square; and that unit's length here.
    foot: vec2f,
    ground_size: f32,
    // The value at the foot.
    value: f32,
    stem_resistance: f32,
    first_resistance: f32,
    variation: f32,
    threshold: f32,
    // The corner and the side of the part of the lava's world that is drawn finely.
    near: vec3f,
    emission: f32,
    // The flames' phase, as a point on a circle.
    flicker: vec2f,
    // How far sparks have risen, in cells of their lattice, and after how many cells a loop repeats.
    rise: vec2f,
    // The share of the leaves that are alight.
    blaze: f32,
    sparks: f32,
}

@group(0) @binding(7) var<uniform> fire: Fire;
// The lava's emitted light, blurred.
@group(0) @binding(8) var ground_glow: texture_2d<f32>;
@group(0) @binding(9) var ground_sampler: sampler;

const LENGTH_RATIO = 0.72;
const LEADER_TOUGHNESS = 1.8;
const BLAZING = 1.1;
const SPENT = 5.5;
const TIP_STEEPNESS = 4.0;
const DRY_TINT = vec3f(1.9, 0.62, 0.3);
const CHARCOAL = vec3f(0.009, 0.009, 0.009);

// The values at a part's parent and at the part. The root's parent is the foot.
fn climb(level: u32, index: u32) -> vec2f {
    var cost = vec2f(select(fire.stem_resistance, 0.0, level == 0u), fire.stem_resistance);
    var resistance = fire.first_resistance * pow(LENGTH_RATIO, f32(level) - 1.0);
    var ancestor = index;
    for (var above = level; above > 0u; above--) {
        let draw = signed_pair(scramble(part_key(above, ancestor) ^ HASH_X)).x;
        let link = resistance * select(1.0, LEADER_TOUGHNESS, ancestor % CHILDREN == 0u) * exp(fire.variation * draw);
        cost += vec2f(select(link, 0.0, above == level), link);
        resistance /= LENGTH_RATIO;
        ancestor /= CHILDREN;
    }
    return fire.value - cost;
}

// For something drawn in the form with this number. A clump burns when its leaves would.
fn values_of(form: Form, number: u32, index: u32) -> vec2f {
    if !BURNS { return vec2f(); }
    let lag = form.leaf_lag * (1.0 + 0.5 * signed_pair(scramble(part_key(number, index))).y);
    return climb(number % MAX_DEPTH, index) - lag;
}

// `along` runs from 0 at the parent to 1 at the part. Nothing passes until the parent is over the threshold.
fn shown_value(values: vec2f, along: f32) -> f32 {
    return min(mix(values.x, values.y, along), TIP_STEEPNESS * (values.x - fire.threshold));
}

// A burning leaf curls up toward its stalk.
fn shriveled(form: Form, values: vec2f) -> Form {
    if !BURNS { return form; }
    var burned = form;
    let loss = 0.72 * form.leafiness * smoothstep(0.5 * BLAZING, SPENT, shown_value(values, 1.0));
    burned.half_size *= 1.0 - loss;
    burned.lift -= loss * form.half_size.y;
    return burned;
}

// Wood chars and smolders on. A leaf dries, blazes, chars and goes out.
fn scorched(green: Setting, values: vec2f, along: f32, key: u32, point: vec3f) -> Setting {
    if !BURNS { return green; }
    var here = green;
    let value = shown_value(values, along);
    let random = signed_pair(scramble(key + 1u));
    let dryness = here.leafiness * smoothstep(-3.0, 0.0, values.y);
    let charring = smoothstep(0.0, BLAZING, value);
    here.albedo = mix(here.albedo * mix(vec3f(1.0), DRY_TINT, dryness), CHARCOAL, charring);
    here.smoothness *= 1.0 - 0.7 * charring;

    let dying = saturate((SPENT - value) / (SPENT - BLAZING));
    // Some leaves flash and are gone, and others linger.
    let leaf_heat = charring * pow(dying, 1.9 + 1.3 * random.y) * (2.5 + 0.7 * random.x);
    let wood_heat = smoothstep(0.0, 2.0 * BLAZING, value) * (1.8 + 0.9 / (1.0 + 0.02 * value * value));
    let heat = mix(wood_heat, leaf_heat, here.leafiness) * (1.0 + 0.1 * dot(fire.flicker, random));
    here.emitted = incandescence(heat, fire.emission);
    // Of the twigs, whose links are short, a few stay live coals.
    here.coal = smoothstep(0.6, 1.0, random.x) * smoothstep(0.3, 0.2, (values.x - values.y) / fire.first_resistance);

    // The lava lights what faces down, and the flames light what is about to catch.
    let from_flames = fire.blaze * 0.5 + 0.6 * smoothstep(-4.5, 0.0, values.y) * dying;
    here.firelight = flame_color() * from_flames;
    let height = max(point.y - daylight.ground_height, 0.0);
    let glow = glow_under(0.6 * point.xz);
    // Leaves reflect little red, so the lava's light is leaned toward its yellow, and does not blow out.
    here.underlight = glow / (0.25 + brightest(glow)) * vec3f(1.0, 1.5, 1.0) * (11.0 / (1.0 + 0.8 * height * height));
    return here;
}

fn flame_color() -> vec3f {
    return incandescence(2.6, 0.25 * fire.emission);
}

fn glow_under(place: vec2f) -> vec3f {
    return textureSampleLevel(ground_glow, ground_sampler, fire.foot + place / fire.ground_size, 0.0).rgb;
}

// What the fire adds to a point of a part. A leaf glows along its ribs, and bark in its furrows.
fn firelit(here: Setting, normal: vec3f, tint: f32) -> vec3f {
    if !BURNS { return vec3f(); }
    let furrow = saturate(1.0 - tint) * 1.15;
    let embers = mix(furrow * furrow * furrow * 3.2 + 0.4 * here.coal, tint * tint * (0.65 + 0.35 * normal.x * normal.x), here.leafiness);
    let exposure = saturate(0.25 - 0.75 * here.outward.y) * mix(0.6 - 0.6 * normal.y, 0.5 + 0.5 * abs(normal.y), here.leafiness);
    return here.emitted * embers + here.albedo * tint * (here.firelight + here.underlight * exposure);
}
