// How hard the lava is stirred, which is what keeps crust off it. At 0 it lies under thick skin, from about 0.3 that
// breaks into rafts, and by 1 nearly all of those have sunk. Lengths are in cell widths.
//
// The rivers and the shores set it, so it stays in place while the skin passes through.

#import lib/curves
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look

const USUAL_CRUST = 0.5;

struct Stir {
    whole: f32,
    // The part of that which is the same on both sides of a seam.
    common_part: f32,
}

// A river is swiftest down its middle.
fn stir_in_channel(now: Current, pixel: f32) -> f32 {
    // Each is for a backwater, and then for a trunk.
    const STIRS = vec2f(0.22, 0.9);
    const HALF_WIDTHS = vec2f(0.13, 0.3);
    const WANDERING = 0.08;
    // The mean of the profile, for a pixel that is wider than the river.
    const MEAN_SHARE = 0.55;
    const RIVERS = 1.0;
    let vigor = now.course.vigor;
    let aside = now.course.aside + WANDERING * now.swell.x;
    let profile = fading(square(aside), square(mix(HALF_WIDTHS.x, HALF_WIDTHS.y, vigor)));
    return mix(STIRS.x, STIRS.y, vigor) * mix(MEAN_SHARE, profile, resolved(RIVERS, pixel));
}

// A river breaks out from under its parent's skin.
fn stir_at_head(course: Course) -> f32 {
    const STIR = 0.45;
    const LENGTH = 1.5;
    const FROM_SEAM = 0.08;
    const STRONG_RIVER = 0.5;
    return STIR * falling(course.along, LENGTH) * fading(course.seam, FROM_SEAM) * rising(course.vigor, STRONG_RIVER);
}

// The share of the stir that is left so near the rock. With little crust, lava stays open to its shores.
fn unchilled(shore: f32, breadth: f32) -> f32 {
    const CHILL = 0.75;
    const REACH = 0.1;
    const FULL_CRUST = 0.4;
    return 1.0 - CHILL * falling(shore, REACH) * breadth * rising(look.crust, FULL_CRUST);
}

fn stir_at(now: Current, shore: f32, breadth: f32, pixel: f32) -> Stir {
    const AT_VENT = 0.5;
    // A crack has had no time to skin over, until the melt is this far along.
    const IN_CRACKS = 0.46;
    const CRACKS_LAST = 0.4;
    // Less crust than usual adds to the stir, and more takes a share of it.
    const WITH_NO_CRUST = 0.9;
    const LEFT_BY_FULL_CRUST = 0.5;
    const BY_SWELL = 0.16;
    let in_crack = IN_CRACKS * (1.0 - breadth) * falling(flow.flood, CRACKS_LAST);
    let common_part = AT_VENT * square(now.course.vent) + in_crack + WITH_NO_CRUST * falling(look.crust, USUAL_CRUST);
    let own_part = stir_in_channel(now, pixel) + stir_at_head(now.course) + BY_SWELL * now.swell.x;
    let share = unchilled(shore, breadth) * mix(LEFT_BY_FULL_CRUST, 1.0, rising(1.0 - look.crust, 1.0 - USUAL_CRUST));
    return Stir(max(common_part + own_part, 0.0) * share, common_part * share);
}
