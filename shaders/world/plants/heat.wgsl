// Heat in a burning plant. A part's *value* is its parent's less the resistance between them, as on the ground.
// `src/fractal/fire.rs` fits that to the clip, and has the constants' meaning.

#import lib/hash
#import world/fire
#import world/plants/plant
#import world/plants/pose

const BLAZING: f32 = 1.1;
const SPENT: f32 = 5.5;

// The values at a part's foot and at its end, as it is drawn. A clump burns when its leaves would.
fn values_of(part: Part, form: Form) -> vec2f {
    if !BURNS { return vec2f(); }
    let lag = form.leaf_lag * (1.0 + 0.5 * signed_pair(scramble(key_of(part))).y);
    return fire.value - fire.resistance * (part.costs + lag);
}

// `along` runs from 0 at the foot to 1 at the end. Nothing passes until the foot is over the threshold.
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
