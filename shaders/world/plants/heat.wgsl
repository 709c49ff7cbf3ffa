// Heat in a burning plant. A part's *value* is its parent's less the resistance between them, as on the ground.
// `src/fractal/fire.rs` fits that to the clip, and has the constants' meaning.

#import lib/hash
#import world/fire
#import world/plants/plant
#import world/plants/pose

const LENGTH_RATIO: f32 = 0.72;
const LEADER_TOUGHNESS: f32 = 1.8;
const BLAZING: f32 = 1.1;
const SPENT: f32 = 5.5;

// The values at a part's parent and at the part. The root's parent is the foot.
fn climb(level: u32, index: u32) -> vec2f {
    var cost = vec2f(select(fire.stem_resistance, 0.0, level == 0u), fire.stem_resistance);
    var resistance = fire.first_resistance * pow(LENGTH_RATIO, f32(level) - 1.0);
    var ancestor = index;
    for (var above = level; above > 0u; above--) {
        let draw = signed_pair(scramble(part_key(above, ancestor) ^ HASH_X)).x;
        let link = resistance * select(1.0, LEADER_TOUGHNESS, ancestor % CHILDREN == 0u) * exp(fire.variation * draw);
        cost += vec2f(select(link, 0.0, above == level), link);
        resistance *= 1.0 / LENGTH_RATIO;
        ancestor /= CHILDREN;
    }
    return fire.value - cost;
}

// The same for a part as it is drawn. A clump burns when its leaves would. `key` is the part's, in that form.
fn values_of(part: Part, form: Form, key: u32) -> vec2f {
    if !BURNS { return vec2f(); }
    return climb(part.level, part.index) - form.leaf_lag * (1.0 + 0.5 * signed_pair(scramble(key)).y);
}

// `along` runs from 0 at the parent to 1 at the part. Nothing passes until the parent is over the threshold.
fn shown_value(values: vec2f, along: f32) -> f32 {
    const TIP_STEEPNESS = 4.0;
    return min(mix(values.x, values.y, along), TIP_STEEPNESS * (values.x - fire.threshold));
}

// A burning leaf curls up toward its stalk.
fn shriveled(form: Form, values: vec2f) -> Form {
    const MOST_LOST = 0.72;
    if !BURNS { return form; }
    let loss = MOST_LOST * form.leafiness * smoothstep(0.5 * BLAZING, SPENT, shown_value(values, 1.0));
    var burned = form;
    burned.half_size *= 1.0 - loss;
    burned.lift -= loss * form.half_size.y;
    return burned;
}
