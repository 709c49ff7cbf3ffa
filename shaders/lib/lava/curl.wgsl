// The shadows that curled plates of mud cast, from above. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crack
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock
#import lib/lava/substance

const LOWEST_SUN = 0.1;

// How long a shadow the nearest lip casts for each unit of its height: above 0 into its own bowl, and else outward.
fn shadow_for_height(rock: Rock, crack: Crack) -> f32 {
    // The crack's own direction is too jagged to count for more.
    const BY_CRACK = 0.3;
    let outward = normalize(BY_CRACK * crack.toward - rock.chip_lean + 1e-6);
    return dot(outward, look.toward_sun.xy) / max(look.toward_sun.z, LOWEST_SUN);
}

// A factor on the daylight. A lip is highest where it is far from the middle, at a corner.
fn bowl_past_curl(rock: Rock, crack: Crack, rim: f32, pixel: f32) -> vec3f {
    // The lip's height: the least, and more by the square of the bowl's slope.
    const LIFT = vec2f(0.004, 0.034);
    const LONGEST = 0.2;
    const SKYLIT = vec3f(0.6, 0.53, 0.45);
    const SUNLIT_EDGE = 0.016;
    if SURFACE != OF_MUD { return vec3f(1.0); }
    let lift = (LIFT.x + LIFT.y * dot(rock.chip_lean, rock.chip_lean)) * look.relief * freedom_of(rock);
    let reach = lift * has_opened(crack) * max(shadow_for_height(rock, crack), 0.0);
    let shadow = LONGEST * (1.0 - fading(reach, LONGEST));
    let cover = edge_coverage(shadow - rim, shadow + pixel) * rising(shadow, pixel);
    return mix(vec3f(1.0), SKYLIT, cover * rising(rim + SUNLIT_EDGE * (2.0 * rock.strength - 0.6), SUNLIT_EDGE));
}

// The share of the daylight that gets down to the bed. A shadow may reach past the crack's middle.
fn bed_past_curls(rock: Rock, crack: Crack, shore: f32) -> f32 {
    const HEIGHT = 0.046;
    const OVERHANG = 0.035;
    const SOFTNESS = 0.05;
    // Along the sun's way, it is not plain which side casts the shadow.
    const SIDELONG = 0.7;
    let shadow = shadow_for_height(rock, crack);
    let from_lip = crack.radius + clamp(shadow / SIDELONG, -1.0, 1.0) * rock.crack_distance;
    let reach = OVERHANG + HEIGHT * mix(abs(shadow), SIDELONG / max(look.toward_sun.z, LOWEST_SUN), 0.6);
    return edge_coverage(from_lip - reach, SOFTNESS) * mix(0.55, 1.0, rising(shore, OVERHANG));
}
