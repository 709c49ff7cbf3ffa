// The color and gloss of the ground's top, with what a crack beside it has done to it. Lengths are in cell widths.

#import lib/curves
#import lib/lava/ice
#import lib/lava/look
#import lib/lava/rock
#import lib/lava/substance

// The nearest crack, from a point of the top.
struct Margin {
    // The distance to its edge, half its width, and the way to it.
    rim: f32,
    radius: f32,
    toward: vec2f,
    // How far its heat has burned the point, from 0 to 1.
    burn: f32,
    // As in `ice.wgsl`.
    slant: vec2f,
}

struct Finish {
    albedo: vec3f,
    // From 0 for dull to 1 for glass.
    gloss: f32,
    // Added to the ground's own.
    lean: vec2f,
    // How much of a backdrop the crack's marks hide, besides its scorch.
    alpha: f32,
}

// `lava.gloss` dulls a surface's own toward 0, or wets it toward 2.
fn polished(gloss: f32) -> f32 {
    return mix(gloss * min(look.gloss, 1.0), 1.0, saturate(look.gloss - 1.0));
}

// How much of a lip has been crushed to frost, from 0 to 1. Most of it breaks clean.
fn crushed_share(rock: Rock) -> f32 {
    return saturate(4.5 * rock.strength - 2.4 + 0.5 * rock.chip_lean.y);
}

// A new crack is a white sheet that hangs into the ice, until water wets it.
fn ice_finish(albedo: vec3f, rock: Rock, margin: Margin, pixel: f32) -> Finish {
    // White that is seen through ice is tinged, the more so the deeper and fainter it is.
    const TINGED = vec3f(0.2, 0.58, 0.76);
    const THIN_FROST = vec3f(0.42, 0.72, 0.95);
    const THICKNESS = 0.42;
    // How white the sheet is while it is dry, and once it is wet; and the radius at which it is halfway.
    const WHITENESS = vec2f(0.8, 0.25);
    const WETTED = 0.03;
    const CRUSHED = 0.13;
    // The water of a crack this wide has washed half of that away.
    const WASHED = 0.12;
    // A floe is paler than the sheet that it broke from.
    const ROTTEN = vec3f(0.02, 0.085, 0.115);
    const OPEN = 0.03;
    const FIRST_SPLIT = 0.003;
    let split = rising(margin.radius, FIRST_SPLIT);
    // The sheet hangs on one side, so it fades toward a hairline's middle, where it would end in steps.
    let off_middle = rising(margin.rim + margin.radius, 1.3 * pixel);
    let width = split * max(THICKNESS * dot(margin.toward, margin.slant), 0.0);
    let sheet = hanging_sheet(margin.rim, width, 0.2 * rock.chip_lean.x + 4.0 * rock.strength - 2.0, pixel)
        * mix(WHITENESS.y, WHITENESS.x, fading(margin.radius, WETTED)) * split * off_middle;
    let inside = saturate(rock.veins + sheet);
    let crushing = rising(margin.radius, OPEN) * crushed_share(rock) * fading(margin.radius, WASHED);
    let lips = split * falling(margin.rim, CRUSHED * crushing + pixel) * crushed_share(rock)
        * rising(2.0 * margin.radius, pixel);
    let frost = saturate(1.7 * rock.height + lips);
    let rotten = albedo + ROTTEN * smoothstep(0.5 * WETTED, WASHED, margin.radius) * falling(margin.rim, THICKNESS);
    let clear = mix(rotten, mix(TINGED, FROST, square(inside)), inside);
    return Finish(mix(clear, mix(THIN_FROST, FROST, frost), frost), 1.0 - frost, vec2f(), saturate(sheet + lips));
}

const CURL_REACH: f32 = 0.26;

// From 0 to 1: how near a point is to the lip of an open crack, where a sheet curls up.
fn curling(margin: Margin) -> f32 {
    const OPEN = 0.04;
    return rising(margin.radius, OPEN) * square(falling(margin.rim, CURL_REACH));
}

// Mud dries and pales from its cracks inward, and its edges curl up.
fn mud_finish(albedo: vec3f, rock: Rock, margin: Margin) -> Finish {
    const IN_HAIRLINES = vec3f(0.3, 0.25, 0.21);
    const DRIED = vec3f(1.22, 1.24, 1.25);
    const CURL_SLOPE = 0.75;
    let dryness = curling(margin);
    let color = albedo * mix(vec3f(1.0), IN_HAIRLINES, rock.veins) * mix(vec3f(1.0), DRIED, dryness);
    return Finish(color, 0.0, -margin.toward * (CURL_SLOPE * dryness * look.relief), saturate(2.0 * dryness));
}

// Heat tempers steel: straw, then bronze and blue, and at last a gray scale.
fn metal_finish(albedo: vec3f, rock: Rock, margin: Margin) -> Finish {
    const STRAW = vec3f(1.6, 1.05, 0.5);
    const BRONZE = vec3f(0.9, 0.48, 0.36);
    const BLUE = vec3f(0.36, 0.55, 0.95);
    const SCALED = vec3f(0.24, 0.26, 0.3);
    const STAGES = vec4f(0.25, 0.5, 0.8, 1.3);
    const IN_SCRATCHES = 2.6;
    // The torn edge is bare metal, this wide and this much brighter.
    const BURR = 0.02;
    const BRIGHT = 6.0;
    const CURL_SLOPE = 0.8;
    let patchy = margin.burn * (0.6 + 0.45 * rock.strength + 0.15 * rock.chip_lean.x);
    let passed = saturate((patchy - STAGES) / STAGES.x + 1.0);
    let temper = mix(mix(mix(mix(vec3f(1.0), STRAW, passed.x), BRONZE, passed.y), BLUE, passed.z), SCALED, passed.w);
    let gloss = saturate(0.55 + rock.height) * (1.0 - 0.6 * passed.w);
    let lean = -margin.toward * (CURL_SLOPE * curling(margin) * look.relief);
    let burr = rising(margin.radius, BURR) * smooth_fall(0.85, 1.0, margin.rim / (BURR * (0.2 + rock.strength) + 1e-5));
    let color = albedo * mix(temper * mix(1.0, IN_SCRATCHES, rock.veins), vec3f(BRIGHT), burr);
    return Finish(color, gloss, lean + (burr * 2.0) * rock.chip_lean, 0.0);
}

// The share of its crack's temperature at which metal glows, so far from the edge of a crack of this radius.
fn conducted_heat(rim: f32, radius: f32, strength: f32) -> f32 {
    const AT_EDGE = 0.48;
    const REACH_PER_RADIUS = 1.6;
    const FARTHEST = 0.022;
    const HAIRLINE = 0.004;
    let reach = min(REACH_PER_RADIUS * radius, FARTHEST) + HAIRLINE;
    let at_edge = AT_EDGE * rising(radius, HAIRLINE) * saturate(1.5 - 1.7 * strength);
    return f32(SURFACE == OF_METAL) * at_edge * square(falling(rim, reach));
}

// `albedo` is that of the intact ground here, less its veins.
fn finish_of(albedo: vec3f, rock: Rock, margin: Margin, pixel: f32) -> Finish {
    const IN_VEINS = 0.2;
    const SCORCHED = vec4f(0.36, 0.8, 0.16, 1.0);
    var finish = Finish(albedo * mix(1.0, IN_VEINS, rock.veins), 0.0, vec2f(), 0.0);
    if SURFACE == OF_ICE {
        finish = ice_finish(albedo, rock, margin, pixel);
    } else if SURFACE == OF_MUD {
        finish = mud_finish(albedo, rock, margin);
    } else if SURFACE == OF_METAL {
        finish = metal_finish(albedo, rock, margin);
    }
    finish.albedo = saturate(finish.albedo * max(mix(1.0, by_surface(SCORCHED), margin.burn), 0.05));
    return finish;
}

// The color of the ground where it has broken through. `down` runs from 0 at the lip to 1 at a wall's foot.
// `crushed` is as `crushed_share` gives it.
fn broken_albedo(albedo: vec3f, down: f32, crushed: f32) -> vec3f {
    const DAMP = vec3f(0.5, 0.42, 0.36);
    const DEEP_IN_ICE = 5.5;
    if SURFACE == OF_ICE {
        return mix(saturate(DEEP_IN_ICE * albedo + 0.02 * FROST), FROST, crushed * (1.0 - sqrt(down)));
    }
    return albedo * select(vec3f(1.0), mix(vec3f(1.0), DAMP, down), SURFACE == OF_MUD);
}
