// The slabs that water and level ice mirror. Lengths are in cell widths.

#import lib/curves
#import lib/lava/substance
#import lib/noise
#import world/ground/seen
#import world/ground/spot
#import world/ground/stuff
#import world/ground/terrain
#import world/light/daylight

// As `write_tops` drew them.
@binding(auto) var mirrored_tops: texture_2d<f32>;

// How surely the mirrored line of sight meets a slab, and how near that slab's lip, each from 0 to 1.
fn slab_in_mirror(position: vec3f, direction: vec3f) -> vec2f {
    const STEPS = 14;
    // The first step, and how much longer each is than the last.
    const FIRST = 0.03;
    const GROWTH = 1.28;
    const CLEARANCE = 0.012;
    const LIP = 0.09;
    var found = vec2f();
    var distance = FIRST;
    for (var step = 0; step < STEPS; step++) {
        let probe = position + distance * direction;
        let under = from_above(mirrored_tops, probe.xz).x - above_lava(probe) - CLEARANCE;
        found += vec2f(1.0, falling(under, LIP)) * (rising(under, 0.1 * distance) * (1.0 - found.x));
        distance *= GROWTH;
    }
    return found;
}

// Gloss shows only where there is something to mirror. These are streaks of cloud, with a bright core.
fn clouds_toward(direction: vec3f) -> f32 {
    const STREAKS = vec2f(1.6, 9.0);
    const EVERYWHERE = 0.09;
    const EDGES = vec4f(0.05, 0.22, 0.4, 0.62);
    const SHARES = vec2f(0.3, 0.75);
    let on_deck = direction.xz / (max(direction.y, 0.0) + 0.7);
    let streak = noise(turned(on_deck) * STREAKS, daylight.seed + 62u).x;
    return EVERYWHERE + dot(SHARES, smoothstep(EDGES.xz, EDGES.yw, vec2f(streak))) * smoothstep(0.15, 0.4, direction.y);
}

// `of_sky` is what the spot would mirror if nothing stood in the way.
fn with_mirrored_ice(of_sky: vec3f, spot: Spot, stuff: Stuff) -> vec3f {
    const TINGED = vec3f(0.14, 0.48, 0.6);
    // Face on, and at a graze.
    const SHARES = vec2f(0.1, 0.9);
    // Water mirrors less of a slab, or the two would run together.
    const ON_WATER = 0.35;
    // Ripples are seen by a band of bright cloud: the sines of its lower and upper edges, and their width.
    const BAND = vec3f(0.2, 0.25, 0.03);
    const CLOUD = 0.5;
    // The sun's own image: its share, and its size. The sheen round it levels off, or ice would look like plaster.
    const SUN = vec2f(1.5, 0.003);
    const BRIGHTEST_SHEEN = 0.1;
    // A warm horizon over blue ice would be mauve.
    const COOLED = vec3f(0.55, 1.1, 1.4);
    if SURFACE != OF_ICE || spot.face.kind == WALL { return of_sky; }
    let mirrored = reflect(-spot.toward_eye, stuff.normal);
    let found = slab_in_mirror(spot.position, mirrored);
    let share = stuff.gloss * mix(SHARES.x, SHARES.y, square(1.0 - saturate(dot(stuff.normal, spot.toward_eye))));
    let light = mix(TINGED * found.x, FROST, square(found.y)) * (daylight.sky + 0.2 * daylight.sun);
    let in_band = smoothstep(0.0, BAND.z, mirrored.y - BAND.x) * smooth_fall(0.0, BAND.z, mirrored.y - BAND.y);
    let sun = daylight.sun * (SUN.x * stuff.gloss * cube(fading(1.0 - dot(mirrored, daylight.toward_sun), SUN.y)));
    let on_top = COOLED * clouds_toward(mirrored);
    let cloud = CLOUD * daylight.sky * stuff.gloss * select(on_top, vec3f(in_band), spot.face.kind == LAVA);
    let sheen = COOLED * mix(of_sky, of_sky / (1.0 + of_sky.g / BRIGHTEST_SHEEN), stuff.gloss);
    return (sheen + cloud + sun) * (1.0 - found.x) + light * share * select(1.0, ON_WATER, spot.face.kind == LAVA);
}
