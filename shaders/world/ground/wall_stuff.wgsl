// What a slab's wall is made of. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/crack
#import lib/lava/finish
#import lib/lava/look
#import lib/lava/substance
#import lib/quaternion
#import lib/ramp
#import world/ground/fracture
#import world/ground/pool
#import world/ground/spot
#import world/ground/stuff
#import world/ground/terrain
#import world/light/lava_glow

// Flung debris is shaded as a wall. This is its `rim`, which is deeper than any plate's wall goes.
const FLUNG_RIM: f32 = -3.5;

fn is_flung(spot: Spot) -> bool {
    return spot.face.slab != 0u && spot.face.rim < 0.99 * FLUNG_RIM;
}

// It glows in its joints and its hollows.
fn flung_heat(spot: Spot, fracture: Fracture) -> f32 {
    const IN_JOINTS = 1.2;
    const LEVEL = 0.15;
    return spot.face.temperature * saturate(IN_JOINTS * fracture.seep + LEVEL - fracture.height);
}

// Half the width of the gap that a wall faces. Its own crack may be a narrow one, whose other side has melted away.
fn gap_before(spot: Spot) -> f32 {
    const AHEAD = 0.12;
    return max(spot.face.radius, crack_from_above(spot.position.xz + AHEAD * spot.face.normal.xz).depth);
}

// A factor on the heat at a wall's foot. Over dark skin, a glowing foot would make its slab seem to hover.
fn beside_open_lava(spot: Spot) -> f32 {
    const AHEAD = 0.05;
    const OPEN = vec2f(0.03, 0.35);
    const UNDER_SKIN = 0.4;
    let glow = brightest(hearth_near(spot.position.xz + AHEAD * spot.face.normal.xz).rgb);
    return mix(UNDER_SKIN, 1.0, smoothstep(OPEN.x * look.emission, OPEN.y * look.emission + 1e-4, glow));
}

// Skin banks against a wall that stands in a lake, as a ragged black collar. 1 on that, and 0 above it.
fn collar_on(spot: Spot, fracture: Fracture) -> f32 {
    const HEIGHT = 0.055;
    const CRUSTED = 0.8;
    const LAKE = vec2f(0.07, 0.16);
    let height = above_lava(spot.position) / (HEIGHT * exp2(0.9 * fracture.height + 0.5 * fracture.tone));
    let is_skinned = rising(look.crust, CRUSTED) * f32(FILL == WITH_LAVA);
    return smooth_fall(0.2, 1.3, abs(height)) * smoothstep(LAKE.x, LAKE.y, gap_before(spot)) * square(is_skinned);
}

// A narrow crack is hot to its lips, and its heat seeps up the joints. What stands out of a wall chills first.
fn wall_heat(spot: Spot, fracture: Fracture) -> f32 {
    const IN_CRACKS = 1.3;
    const NARROW = vec2f(0.03, 0.13);
    const HEMMED_IN = 0.55;
    const CHILLED = vec3f(0.4, 0.4, 0.6);
    // It levels off toward this, so that no wall outshines its lava.
    const MOST = 0.95;
    // A letter's wall is darker than its lava, or it would not look sunken.
    const IN_LETTERS = 0.44;
    const IN_JOINTS = 1.15;
    const JOINT_REACH = 0.03;
    const FAINT_GLOW = 0.004;
    let height = max(above_lava(spot.position), 0.0);
    let under_ground = falling(height, terrain.lava_depth * (1.6 - 0.9 * fracture.height));
    let gap = gap_before(spot);
    let hemmed_in = 1.0 + HEMMED_IN * falling(gap, 2.0 * NARROW.x) * smoothstep(1.3, 2.2, spot.face.temperature);
    let in_crack = under_ground * smooth_fall(NARROW.x, NARROW.y, gap) * hemmed_in;
    let in_joints = IN_JOINTS * fracture.seep * falling(height, terrain.lava_depth + JOINT_REACH);
    let uncrusted = 1.0 - dot(CHILLED, vec3f(1.0, fracture.height, fracture.tone));
    let soaked = IN_CRACKS * in_crack * saturate(smoothstep(-0.1, 1.5, uncrusted) + fracture.joints);
    let share = mix(max(soaked, in_joints), IN_CRACKS * falling(height, terrain.lava_depth), look.brimming);
    let leveled = share * inverseSqrt(1.0 + square(share / MOST)) * mix(1.0, IN_LETTERS, look.brimming);
    let glow = lifted_glow(hearth_around(spot.position.xz).rgb, FAINT_GLOW);
    let bathed = mix(beside_open_lava(spot), 1.0, smooth_fall(NARROW.x, NARROW.y, gap));
    return fed_by_letters(spot.face.temperature, glow) * max(leveled, melt_line(spot, fracture.height)) * bathed;
}

// Torn steel is white-hot at its root, and cools evenly up to a dark lip.
fn steel_heat(spot: Spot, fracture: Fracture) -> f32 {
    const COOLED_LIP = 0.1;
    const SHARES = vec2f(0.2, 0.8);
    let down = rising(-spot.face.rim, COOLED_LIP * exp2(0.5 * fracture.height) + 0.5 * max(spot.position.y, 0.0));
    return spot.face.temperature * mix(SHARES.x, SHARES.y, down * falling(above_lava(spot.position), 0.12));
}

// Broken ice is clear and dark, but for the facets that have shattered white, and the frost at its lip.
fn ice_wall(spot: Spot, fracture: Fracture) -> vec3f {
    const CLEAR = 2.6;
    const TINGED = vec3f(0.16, 0.5, 0.62);
    // It keeps this share of its white at the water, and is dry this far above that.
    const WET = 0.15;
    const WATERLINE = 0.035;
    const FROSTED_LIP = 0.035;
    // By the mean, the facets' heights and their tones.
    const MILKINESS = vec3f(0.4, 0.3, 0.22);
    let at_lip = falling(-spot.face.rim, FROSTED_LIP * exp2(2.0 * fracture.tone));
    let milky = saturate(dot(MILKINESS, vec3f(1.0, fracture.height, fracture.tone)) + 0.4 * fracture.joints + at_lip);
    let dry = mix(WET, 1.0, smoothstep(0.0, WATERLINE, above_lava(spot.position)));
    return mix(CLEAR * look.rock_albedo, mix(TINGED, FROST, square(milky)), milky * dry);
}

fn wall_stuff(spot: Spot) -> Stuff {
    const FRESH_BREAK = vec3f(1.0, 0.9, 0.86);
    const DUSTY = 1.5;
    const GLOSS = vec4f(0.35, 0.85, 0.0, 0.5);
    // How much of basalt's joints and facets each surface has.
    const BROKENNESS = vec4f(1.0, 0.5, 0.9, 0.15);
    const CHARRED_BY_LETTERS = 0.35;
    const IN_COLLAR = 0.85;
    const IN_PORES = 0.6;
    // Its grains catch the sky, and its ledges more.
    const GLASSY = vec2f(0.2, 0.45);
    // The share of that on debris, and round letters, whose edges would else crumble.
    const SMOOTHER = 0.4;
    const SHARPNESS = 0.8;
    let normal_at_rest = spot.face.normal * axes(spot.pose.rotation);
    let fracture = fracture_at(spot.at_rest, normal_at_rest, SHARPNESS * spot.pixel, !IS_SETTING);
    var stuff: Stuff;
    let brokenness = by_surface(BROKENNESS) * mix(1.0, SMOOTHER, select(look.brimming, 1.0, is_flung(spot)));
    let color = broken_albedo(look.rock_albedo, rising(-spot.face.rim, terrain.lava_depth), 1.0);
    let broken = select(vec3f(1.0), FRESH_BREAK, SURFACE == OF_ROCK || SURFACE == OF_METAL);
    let fresh = select(broken * mix(1.0, CHARRED_BY_LETTERS, look.brimming), vec3f(DUSTY), is_flung(spot));
    stuff.albedo = saturate(color * fresh * slab_tint(spot) * exp2(brokenness * fracture.tone));
    if SURFACE == OF_ICE {
        stuff.albedo = saturate(ice_wall(spot, fracture));
    }
    stuff.normal = leaning_normal(spot, fracture.lean * (brokenness * min(look.relief, 1.5)));
    let standing = select(wall_heat(spot, fracture), steel_heat(spot, fracture), SURFACE == OF_METAL);
    let heat = select(standing, flung_heat(spot, fracture), is_flung(spot));
    stuff.emitted = incandescence(heat, look.emission);
    stuff.openness = saturate(0.85 + 0.45 * fracture.height) * (1.0 - 0.85 * square(brokenness) * fracture.joints);
    if SURFACE == OF_ROCK && !is_flung(spot) {
        stuff.openness *= (1.0 - IN_PORES * fracture.pores) * (1.0 - IN_COLLAR * collar_on(spot, fracture));
        stuff.skin = mix(GLASSY.x, GLASSY.y, smoothstep(0.0, 0.7, stuff.normal.y));
        stuff.glitter = 0.6 * fracture.tone;
    }
    stuff.gloss = polished(by_surface(GLOSS) * f32(SURFACE != OF_ROCK || !is_flung(spot)));
    stuff.metallic = f32(SURFACE == OF_METAL);
    return stuff;
}
