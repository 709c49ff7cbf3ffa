// What fire does to leaves and wood. Wood chars and smolders on. A leaf dries, blazes, chars and goes out.

#import lib/color
#import lib/curves
#import lib/hash
#import lib/ramp
#import world/fire
#import world/light/daylight
#import world/light/lamps
#import world/light/lava_glow
#import world/light/shadow
#import world/materials
#import world/plants/heat
#import world/surface

fn charring(surface: Surface) -> f32 {
    return smoothstep(0.0, BLAZING, shown_value(surface.values, surface.along));
}

// 1 until it blazes, and 0 once it is spent.
fn fuel_left(surface: Surface) -> f32 {
    return rising(SPENT - shown_value(surface.values, surface.along), SPENT - BLAZING);
}

fn charred(green: Surface) -> Surface {
    const DRY_TINT = vec3f(1.0, 0.36, 0.2);
    // For one plant, and in a forest, where the flames of other plants dry it too.
    const DRYING_STARTS = vec2f(-4.5, -16.0);
    const CHARCOAL = vec3f(0.009);
    const DULLING = 0.7;
    // A burning forest is lit to show dark wood, and white bark would glare in it.
    const PALEST = 0.22;
    if !BURNS { return green; }
    let drying_starts = select(DRYING_STARTS.x, DRYING_STARTS.y, IS_FOREST);
    let dryness = green.leafiness * smoothstep(drying_starts, 0.0, green.values.y);
    let is_sooty = IS_FOREST && !is_made_of(green.material, GLOWING);
    let sooty = green.albedo * inverseSqrt(1.0 + square(brightest(green.albedo) / PALEST) * f32(is_sooty));
    var surface = green;
    surface.albedo = mix(sooty * mix(vec3f(1.0), DRY_TINT, dryness), CHARCOAL, charring(green));
    surface.smoothness *= 1.0 - DULLING * charring(green);
    return surface;
}

// Some leaves flash and are gone, and others linger. `random` is the part's own pair, from -1 to 1.
fn burning_heat(surface: Surface, random: vec2f) -> f32 {
    // Each is a mean, and how far parts differ from it.
    const LEAF_HEAT = vec2f(1.65, 1.2);
    const LEAF_DECAY = vec2f(2.9, 2.0);
    const SMOLDERING = 1.8;
    const FLARE = 0.9;
    const FLARE_LENGTH_SQUARED = 50.0;
    const FLICKER = 0.1;
    let value = shown_value(surface.values, surface.along);
    let lingering = pow(fuel_left(surface), LEAF_DECAY.x + LEAF_DECAY.y * random.y);
    let leaf = charring(surface) * lingering * (LEAF_HEAT.x + LEAF_HEAT.y * random.x);
    let flare = FLARE * fading(square(value), FLARE_LENGTH_SQUARED);
    let wood = smoothstep(0.0, 2.0 * BLAZING, value) * (SMOLDERING + flare);
    return mix(wood, leaf, surface.leafiness) * (1.0 + FLICKER * dot(fire.flicker, random));
}

// Of the thinnest parts, whose links are short, a few stay live coals all over.
fn live_coal(surface: Surface, random: vec2f) -> f32 {
    const RARITY = 0.6;
    const SHORT_LINKS = vec2f(0.2, 0.3);
    let link = (surface.values.x - surface.values.y) / fire.resistance;
    return smoothstep(RARITY, 1.0, random.x) * smooth_fall(SHORT_LINKS.x, SHORT_LINKS.y, link);
}

// A leaf glows along its ribs, and bark in its furrows.
fn embers(surface: Surface) -> vec3f {
    const FURROW_DEPTH = 1.1;
    const IN_FURROWS = 2.3;
    // The share of its heat that wood keeps where it hardly glows, which makes that dull red.
    const COOLEST = 0.4;
    // Bark glows in patches, by four waves; and those are checked by the same waves, this much finer.
    const PATCHES = mat3x4f(3.1, -1.7, 0.6, 5.3, 2.3, 3.9, -5.1, 1.4, -1.2, 2.6, 4.4, -3.7);
    const CHECKS = 4.3;
    const IN_COALS = 0.4;
    const LEAF_FACE_ON = 0.65;
    let random = signed_pair(scramble(surface.key + 1u));
    let broad = dot(waves(PATCHES * surface.point), vec4f(0.4));
    let fine = dot(waves(PATCHES * (CHECKS * surface.point) + broad), vec4f(0.25));
    let patches = mix(0.1, 1.0, smoothstep(-0.5, 0.9, broad + fine));
    let glowing = patches * square(FURROW_DEPTH * saturate(1.0 - surface.tint));
    let coal = live_coal(surface, random);
    let heat = burning_heat(surface, random) * mix(COOLEST, 1.0, saturate(glowing + coal + surface.leafiness));
    let wood = IN_FURROWS * glowing + IN_COALS * coal;
    let leaf = square(surface.tint) * mix(LEAF_FACE_ON, 1.0, square(surface.normal.x));
    return incandescence(heat, fire.emission) * mix(wood, leaf, surface.leafiness);
}

// The flames light the whole crown, and most of all what is about to catch.
fn light_of_flames(surface: Surface) -> vec3f {
    const FROM_THE_CROWN = 0.25;
    const FROM_NEIGHBORS = 0.45;
    const NEIGHBORS_CATCH = -4.5;
    const FROM_OTHER_TREES = 3.8;
    // That light levels off toward the first, and smoke takes half of it where it is as faint as the second.
    const LEVELS = vec2f(16.0, 8.0);
    let nearby = smoothstep(NEIGHBORS_CATCH, 0.0, surface.values.y) * fuel_left(surface);
    let of_own_crown = flame_color() * (FROM_THE_CROWN * fire.blaze + FROM_NEIGHBORS * nearby);
    if !IS_FOREST { return of_own_crown; }
    // The side of a crown that faces a burning tree is lit by it.
    let from_others = FROM_OTHER_TREES * lamplight(surface.point, 0.65 * surface.outward + 0.5 * surface.normal, 0.2);
    let share = fading(brightest(from_others), LEVELS.x) * (1.0 - fading(brightest(from_others), LEVELS.y));
    return flame_color() * (FROM_NEIGHBORS * nearby) + from_others * share;
}

// The lava lights what faces down.
fn light_of_lava(surface: Surface) -> vec3f {
    const STRENGTH = 13.0;
    const HALF_HEIGHT_SQUARED = 1.25;
    const DRAWN_TO_THE_FOOT = 0.6;
    // The light levels off, so as not to blow out.
    const LEVELS_OFF = 0.25;
    const ON_THE_FLANKS = 0.25;
    const WOOD_FACING = 0.4;
    const THROUGH_LEAF = 0.25;
    let glow = glow_under(DRAWN_TO_THE_FOOT * surface.point);
    let height = max(surface.point.y - daylight.ground_height, 0.0);
    let strength = STRENGTH * fading(square(height), HALF_HEIGHT_SQUARED);
    let light = glow / (LEVELS_OFF + brightest(glow)) * strength;
    let on_leaf = square(saturate(0.45 - 0.9 * surface.normal.y)) + THROUGH_LEAF * square(surface.normal.y);
    let facing = mix(WOOD_FACING * (1.0 - surface.normal.y), on_leaf, surface.leafiness);
    return light * (saturate(mix(ON_THE_FLANKS, 1.0, -surface.outward.y)) * facing * length(surface.outward));
}

fn in_firelight(surface: Surface) -> vec3f {
    // By its own albedo alone, a green leaf would stay green beside a blaze.
    const REDDENED = vec3f(1.0, 0.55, 0.4);
    const REDDENING = 0.75;
    let albedo = mix(surface.albedo, REDDENED * brightest(surface.albedo), REDDENING * surface.leafiness);
    return embers(surface) + albedo * surface.tint * (light_of_flames(surface) + light_of_lava(surface));
}
