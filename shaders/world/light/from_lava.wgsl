// The light that the lava puts on the rock round it. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/look
#import lib/lava/substance
#import lib/ramp
#import world/air/haze
#import world/ground/quads
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/ground/terrain
#import world/ground/wall_stuff
#import world/light/daylight
#import world/light/lamps
#import world/light/lava_glow

// The base of a cut block lies under the lava, where no view from above says what shades it.
fn is_on_base(spot: Spot) -> bool {
    const LEEWAY = 0.02;
    return spot.face.slab == 0u && KIND == WALL && above_lava(spot.position) < -LEEWAY;
}

// From the crack at a wall's own foot, which may be too narrow for the hearth to show.
fn light_of_crack(spot: Spot, height: f32) -> vec3f {
    const WIDE = vec2f(0.06, 0.2);
    if KIND != WALL { return vec3f(); }
    let width = 2.0 * spot.face.radius;
    let share_of_view = 1.0 - height * inverseSqrt(square(height) + square(width) + 1e-8);
    let narrowness = smooth_fall(WIDE.x, WIDE.y, gap_before(spot));
    return incandescence(MEAN_WARMTH * spot.face.temperature, look.emission) * (share_of_view * narrowness);
}

// A crack's light rakes the rock beside it.
fn spill_on_top(spot: Spot, normal: vec3f, around: vec3f) -> vec3f {
    const STRENGTH = 1.5;
    const FAINT_GLOW = 0.004;
    const REACH = 0.2;
    const HALF_HEIGHT = 0.1;
    const ON_LEVEL = 0.12;
    // Most of it is lost under a clear sky, where it would be a pink stain.
    const BY_DAY = 0.88;
    const WIDE = vec2f(0.02, 0.08);
    if KIND != TOP { return vec3f(); }
    let narrowness = rising(spot.face.temperature, 1.0) * smooth_fall(WIDE.x, WIDE.y, spot.face.radius);
    let lifted = max(spot.position.y, 0.0);
    let nearness = square(falling(spot.face.rim, REACH)) * fading(square(lifted), square(HALF_HEIGHT));
    let raked = ON_LEVEL + 2.0 * (1.0 - saturate(dot(normal, spot.face.normal)));
    let strength = STRENGTH * (1.0 - BY_DAY * clearness_of_sky()) * nearness * raked * narrowness;
    return strength * lifted_glow(around, FAINT_GLOW);
}

// The air over lava glows, and that lights the ground far round it. The eye adapts, so a lone fissure seems to throw
// more of this light than a whole field does. `around` was looked up on the side that the bumps face. A fire
// outshines it.
fn glow_on_top(spot: Spot, normal: vec3f, around: vec3f) -> vec3f {
    const STRENGTH = 0.42;
    const FAINT_GLOW = 0.001;
    const HALF_ADAPTED = 1.2;
    const ON_LEVEL = 0.15;
    const ON_SLOPES = 3.5;
    // Red on rock in daylight would be salmon.
    const YELLOWING = vec3f(1.0, 1.15, 1.0);
    if KIND != TOP || HAS_LAMPS { return vec3f(); }
    let adapted = fading(brightest(daylight.lava_light), HALF_ADAPTED) * (1.0 - clearness_of_sky());
    let raked = ON_LEVEL + ON_SLOPES * min(1.0 - dot(normal, spot.face.normal), 0.3);
    return cast_light(lifted_glow(around, FAINT_GLOW)) * YELLOWING * (STRENGTH * adapted * raked);
}

// The lava lies below and ahead, so it lights what leans that way. Smoke sends a little back down on the tops.
fn light_of_pool(spot: Spot, normal: vec3f, near: vec3f, around: vec3f) -> vec3f {
    // More than lava gives, since rock this dark would show little of it.
    const STRENGTH = vec4f(9.5, 4.0, 3.0, 1.5);
    // Pairs are under ash, and by day. Half of each light is gone at these heights.
    const NEAR_FADES = vec2f(0.11, 0.062);
    const AROUND_FADES = 0.18;
    const FROM_NEAR = 6.5;
    const FROM_AROUND = vec2f(2.2, 1.3);
    const FROM_SMOKE = 0.005;
    const UNDER_ASH = 0.55;
    const LIP = 0.13;
    // It rakes a wall, so each bump is bright below and dark above. Evenly lit, the wall would look painted.
    const RAKING_STOPS = 1.4;
    const BY_TOPS = 0.05;
    // The light levels off toward this, or a wall would look molten itself.
    const DAZZLING = vec2f(7.0, 22.0);
    // Yellow light on dark rock would be mustard.
    const REDDENED = vec3f(1.0, 0.75, 0.6);
    let height = max(above_lava(spot.position), 0.0);
    let clearness = clearness_of_sky();
    let near_fades = mix(NEAR_FADES.x, NEAR_FADES.y, clearness);
    let from_around = mix(FROM_AROUND.x, FROM_AROUND.y, clearness);
    let from_below = light_of_crack(spot, height) + near * (FROM_NEAR * fading(square(height), square(near_fades)))
        + around * (from_around * fading(square(height), square(AROUND_FADES)));
    let toward_lava = normalize(spot.face.normal - vec3f(0.0, 0.75, 0.0));
    let raked = exp2(RAKING_STOPS * clamp(spot.face.normal.y - normal.y, -1.0, 0.5) * f32(SURFACE == OF_ROCK));
    let facing = raked * square(saturate(0.45 + 0.55 * dot(normal, toward_lava)));
    // It fades out under the lip, or it would end at a line.
    let under_lip = smoothstep(-0.2 * LIP, LIP, -spot.face.rim - 0.3 * LIP * normal.y)
        + mix(BY_TOPS, 1.0, smooth_fall(0.55, 0.85, spot.face.normal.y)) * f32(KIND != WALL);
    let seen = from_below / (1.0 + brightest(from_below) / mix(DAZZLING.x, DAZZLING.y, clearness));
    let spilled = FROM_SMOKE * around + spill_on_top(spot, normal, around);
    let on_top = glow_on_top(spot, normal, around);
    let on_wall = seen * (facing * saturate(under_lip) * mix(UNDER_ASH, 1.0, clearness));
    let hued = mix(on_wall, cast_light(on_wall), 0.3) * REDDENED;
    return by_surface(STRENGTH) * (hued + cast_light(spilled) + on_top);
}

// Skin beside open lava mirrors the glow over it. Under a dim sky, it would else be a black hole.
fn mirrored_lava(spot: Spot, stuff: Stuff, near: vec3f, around: vec3f) -> vec3f {
    const FROM_NEAR = 0.055;
    const FROM_AROUND = 0.5;
    // Level skin, and more for its slope.
    const FACETS = vec2f(0.25, 3.0);
    // Even a hollow has this much of it.
    const LEAST_OPEN = 0.3;
    if KIND != LAVA || FILL != WITH_LAVA { return vec3f(); }
    let facets = max(stuff.openness, LEAST_OPEN) * exp2(stuff.glitter) * dot(FACETS, vec2f(1.0, 1.0 - stuff.normal.y));
    let glow = FROM_NEAR * near + FROM_AROUND * (1.0 - clearness_of_sky()) * cast_light(around);
    return glow * facets;
}

// A glossy top mirrors the glowing air over the lava, in streaks that run toward the eye.
fn mirrored_glow(spot: Spot, stuff: Stuff) -> vec3f {
    const GLOW_HEIGHT = 0.3;
    const FLATTEST = 0.25;
    const FAINT_GLOW = 0.02;
    // On rock, on skin and on metal.
    const STRENGTHS = vec3f(0.05, 0.1, 0.6);
    if KIND != TOP || IS_SETTING { return vec3f(); }
    let mirrored = reflect(-spot.toward_eye, stuff.normal);
    let glow = hearth_around(spot.position.xz + GLOW_HEIGHT * mirrored.xz / max(mirrored.y, FLATTEST)).rgb;
    let low = square(1.0 - saturate(mirrored.y));
    let share = dot(STRENGTHS, vec3f(1.0, stuff.skin, stuff.metallic)) * low * stuff.openness;
    return cast_light(lifted_glow(glow, FAINT_GLOW)) * share;
}
