// The light that the sun, the sky, the lava and a burning plant put on the solid ground. Lengths are in cell widths.

#import lib/curves
#import lib/lava/substance
#import lib/ramp
#import world/air/haze
#import world/air/pall
#import world/ground/quads
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/ground/terrain
#import world/light/daylight
#import world/light/from_lava
#import world/light/gloss
#import world/light/ice_mirror
#import world/light/lamps
#import world/light/lava_glow
#import world/light/shadow

// As `write_sunfall` left it.
@binding(auto) var sunfall: texture_2d<f32>;

// The share of the sun that neither a slab nor a plant hides, a little way off the face.
fn sunlight_on(spot: Spot, off_the_face: f32) -> f32 {
    const SOFTNESS = 0.022;
    let probe = spot.position + off_the_face * spot.face.normal;
    let clearance = select(above_lava(probe) - from_above(sunfall, probe.xz).x, 1.0, is_on_base(spot));
    return smoothstep(0.0, 2.0 * SOFTNESS, clearance) * sun_on_ground(spot.point);
}

// Rock too far off for its bumps to show is still rough: against the sun, the eye sees mostly their shaded sides.
fn sunlit_share(spot: Spot) -> f32 {
    const HALF_UNRESOLVED = 0.05;
    const SHADED = vec4f(0.9, 0.0, 0.3, 0.2);
    let against_sun = saturate(0.65 - 0.5 * dot(spot.toward_eye, daylight.toward_sun));
    let grazing = square(1.0 - saturate(dot(spot.toward_eye, spot.face.normal)));
    return 1.0 - by_surface(SHADED) * against_sun * grazing * (1.0 - fading(spot.pixel, HALF_UNRESOLVED));
}

// `near` and `around` are the mean heights of the rock close by and farther out.
fn sky_seen(height: f32, near: f32, around: f32) -> f32 {
    // The depths below each at which half of the sky is hidden.
    const HALF_HIDDEN = vec2f(0.09, 0.2);
    return fading(max(near - height, 0.0), HALF_HIDDEN.x) * fading(max(around - height, 0.0), HALF_HIDDEN.y);
}

// A factor on the sky that lava mirrors. A slab's dark image in the lava before it is what seats it there.
fn sky_past_slabs(spot: Spot) -> f32 {
    const REACHES = vec3f(0.05, 0.13, 0.26);
    const BLUR = 0.06;
    // In a slab's image, and clear of it, where young glass outshines the old.
    const SHARES = vec2f(0.16, 1.45);
    if IS_SETTING || FILL != WITH_LAVA || KIND != LAVA { return 1.0; }
    var clear = 1.0;
    for (var step = 0; step < 3; step++) {
        let rock = hearth_near(spot.position.xz - REACHES[step] * spot.toward_eye.xz).a;
        clear *= falling(rock - 0.6 * REACHES[step] * spot.toward_eye.y, BLUR);
    }
    return mix(SHARES.x, SHARES.y, clear);
}

// A factor on the sky that skin mirrors, which is gold toward the pall of an eruption.
fn gilding(mirrored: vec3f) -> vec3f {
    const GOLD = vec3f(1.45, 1.15, 0.82);
    // Rough skin gathers its light from about this high.
    const HEIGHT = 0.3;
    // The lava lies too low among the slabs to see the pall.
    if KIND != TOP { return vec3f(1.0); }
    let cover = pall_cover(vec2f(from_vent(mirrored).x, HEIGHT)) * smooth_fall(0.3, 0.7, mirrored.y);
    return mix(vec3f(1.0), GOLD, daylight.eruption * clearness_of_sky() * cover);
}

// Skin is rough glass, which blurs the sky's blue into gray, and a low sun into gold. It is black where it faces the
// eye. `sun` is what reaches the spot.
fn silvered(sheen: vec3f, sun: vec3f, spot: Spot, stuff: Stuff) -> vec3f {
    const SILVER = vec3f(2.5, 2.55, 2.55);
    const TINTED = 0.9;
    const UNDER_ASH = 0.4;
    // On a top, and lower down.
    const GOLD = vec2f(0.012, 0.004);
    // Face on, and at a graze.
    const SHARES = vec2f(0.22, 3.0);
    // It levels off toward this share of the sky, or it would look wet.
    const BRIGHTEST = 0.7;
    const GLITTER_STOPS = 1.6;
    let glint = exp2(GLITTER_STOPS * stuff.glitter);
    let grazing = square(1.0 - saturate(dot(stuff.normal, spot.toward_eye)));
    let gilded = select(GOLD.y, GOLD.x, KIND == TOP) * sun
        * smoothstep(-0.1, 0.5, dot(stuff.normal, daylight.toward_sun)) * grazing * glint;
    let silver = (SILVER * sheen.g + TINTED * sheen) * mix(SHARES.x, SHARES.y, grazing) * glint
        * mix(UNDER_ASH, 1.0, clearness_of_sky());
    let leveled = gilding(reflect(-spot.toward_eye, stuff.normal)) * silver
        / (1.0 + silver.g / (BRIGHTEST * daylight.sky.g + 1e-4));
    // Far off under ash, it would look like a sea.
    let kept = mix(sunlit_share(spot), 1.0, 0.27 * stuff.skin * clearness_of_sky());
    return mix(sheen, leveled + gilded * stuff.gloss, stuff.skin) * kept;
}

// Little of the sun that pale mud scatters gets down a crack. Ice carries it down, and turns it blue.
fn scattered_share(spot: Spot) -> vec3f {
    const HALF_DARK = 0.16;
    const THROUGH_ICE = vec3f(0.7, 1.3, 1.45);
    let below_lip = select(max(-spot.face.rim, 0.0), terrain.lava_depth, KIND == LAVA);
    let near_lip = fading(below_lip, HALF_DARK);
    return select(vec3f(near_lip), mix(THROUGH_ICE, vec3f(1.0), near_lip), SURFACE == OF_ICE);
}

// Glassy skin scatters little of a fire's light, but for the facets that catch it. Evenly lit, it would be brick.
fn firelight_off(stuff: Stuff) -> f32 {
    const ON_SKIN = 0.8;
    const GLITTER_STOPS = 2.2;
    return mix(1.0, ON_SKIN * stuff.openness * exp2(GLITTER_STOPS * stuff.glitter), stuff.skin);
}

// What leaves a spot toward the eye.
fn lit_ground(spot: Spot, stuff: Stuff) -> vec3f {
    // How far out from a wall to look for what lights and shades it: at the lava, and more for each unit above it.
    // It stops over its own crack, short of the far bank.
    const REACH = vec2f(0.09, 0.8);
    // A top's bumps look this far for the glow, at a slope of 1.
    const RAKING = 0.9;
    const OFF_THE_FACE = 0.035;
    const SUN_OFF_ROCK = 0.03;
    // However deep it lies, the lava's skin gets this share of the sky, which is what makes it silver.
    const SKY_ON_LAVA = 0.8;
    // The sun that reaches shade: through ice, and off pale mud.
    const SCATTERED = vec4f(0.0, 0.3, 0.2, 0.0);
    // A solid wall shows its form by daylight too, so lava takes only part of that away.
    const KEPT_DAYLIGHT = 0.55;
    const LAMP_WRAP = 0.15;
    // Char shows little light, so that of burning trees is exaggerated.
    const UNDER_WILDFIRE = vec3f(3.5, 3.8, 3.0);
    let height = max(above_lava(spot.position), 0.0);
    let ahead = spot.position.xz + spot.face.normal.xz * (REACH.x + min(REACH.y * height, spot.face.radius));
    let near = hearth_near(ahead);
    let around = hearth_around(ahead + RAKING * stuff.normal.xz * f32(KIND == TOP));
    let least_sky = select(SKY_ON_LAVA * f32(KIND == LAVA), 1.0, is_on_base(spot));
    let openness = stuff.openness * mix(sky_seen(height, near.a, around.a), 1.0, least_sky)
        * sky_past_lamps(spot.point);

    let unshaded = sunlight_on(spot, OFF_THE_FACE);
    let sunlit = unshaded * sunlit_share(spot) * stuff.openness;
    let sun = daylight.sun * (saturate(dot(stuff.normal, daylight.toward_sun)) * sunlit);
    let sky = (daylight.sky * (0.6 + 0.4 * stuff.normal.y) + SUN_OFF_ROCK * daylight.sun) * openness;
    var from_lamps = lamplight(spot.point, stuff.normal, LAMP_WRAP);
    if IS_FOREST {
        from_lamps *= UNDER_WILDFIRE * past_trunks(spot.point);
    }
    let fires = light_of_pool(spot, stuff.normal, near.rgb, around.rgb) * f32(!is_on_base(spot)) + from_lamps;
    let gloss = Gloss(stuff.albedo, stuff.normal, stuff.gloss, stuff.metallic);
    let of_sky = mirrored_sky(gloss, spot.toward_eye, max(stuff.skin, f32(SURFACE == OF_ROCK && FILL == WITH_LAVA)));
    let sheen = openness * silvered(of_sky * sky_past_slabs(spot), daylight.sun * unshaded, spot, stuff);
    let mirrored = highlight(gloss, sun, spot.toward_eye);
    let scattered = by_surface(SCATTERED) * saturate(daylight.toward_sun.y + 0.3) * scattered_share(spot);
    let daylit = diffused(sun + sky + daylight.sun * scattered, stuff.metallic);
    let firelit = stuff.albedo * fires * (stuff.openness * firelight_off(stuff))
        + mirrored_lava(spot, stuff, near.rgb, around.rgb)
        + mirrored_glow(spot, stuff) * (1.0 - 0.85 * clearness_of_sky());
    let by_day = stuff.albedo * daylit + with_mirrored_ice(mirrored + sheen, spot, stuff);
    return mix(under_lava_light(by_day, firelit), by_day + firelit, KEPT_DAYLIGHT) + stuff.emitted;
}
