// What a blast leaves round the impact: a flash, a bowl, and rays of soot. Lengths are in cell widths.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/look
#import lib/lava/pattern
#import lib/lava/substance
#import lib/noise

// In the time that the cracks take to spread.
const CRATER_OPENS: f32 = 0.35;

struct Crater {
    // How black the ground is, from 0 to 1.
    soot: f32,
    // How much of it is the pale rim of the bowl.
    rim: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // The heat at which the flash glows.
    heat: f32,
}

fn crater_at(place: vec2f, pixel: f32) -> Crater {
    // Soot is thrown out to between these many radii, in rays of three widths.
    const THROWN = vec2f(1.5, 3.2);
    const RAYS = vec3f(1.7, 5.3, 17.0);
    const SPECKS = 38.0;
    const GLITTER = 120.0;
    const BOWL_SLOPE = 0.75;
    const RIM_WIDTH = 0.2;
    // For each radius, and in their widths.
    const SLABS = 2.6;
    const JOINT = 0.06;
    // In the time that the cracks take to spread.
    const FLASH_LASTS = 1.5;
    const FLASH_SHARPNESS = 2.2;
    const FLASH_HEAT = 4.0;
    if !HAS_CRATER { return Crater(); }
    let offset = (place - look.impact / domain.scale) / look.crater;
    let outward = offset / (length(offset) + 1e-6);
    let rays = vec3f(
        noise(outward * RAYS.x + 0.1 * offset, domain.seed + 700u).x,
        noise(outward * RAYS.y + 0.2 * offset, domain.seed + 701u).x,
        noise(outward * RAYS.z + 0.5 * offset, domain.seed + 702u).x,
    );
    let reach = saturate(0.45 + dot(rays, vec3f(0.4, 0.35, 0.25)));
    let grown = sqrt(rising(look.blast, CRATER_OPENS)) + 1e-6;
    let out = length(offset) / grown;
    let specks = bumps(place, SPECKS, vec2f(), 703u).x * resolved(SPECKS, pixel);
    let glitter = bumps(place, GLITTER, vec2f(), 704u).x * resolved(GLITTER, 0.6 * pixel) * f32(SURFACE == OF_ICE);
    let inside = falling(out, mix(THROWN.x, THROWN.y, reach));
    // The rim is broken into slabs, each thrown up by its own amount.
    let slab = cells(place, SLABS / look.crater, 705u);
    let thrown = signed_triple(scramble(slab.own.hash));
    let from_rim = (out * (1.0 + 0.08 * rays.x + 0.09 * thrown.x + 0.015 * specks) - 1.0) / RIM_WIDTH;
    let on_rim = edge_coverage(1.0 - abs(from_rim - 0.2), pixel / (RIM_WIDTH * look.crater))
        * rising(border_distance(slab), JOINT) * f32(SURFACE != OF_ICE);
    let side = clamp(from_rim * RIM_WIDTH * look.crater / pixel, -1.0, 1.0);
    let in_flash = falling(out, THROWN.y * mix(0.4, 1.0, square(reach)));

    var crater: Crater;
    crater.soot = smoothstep(0.0, 0.55, inside * (1.0 + 0.35 * specks + 0.5 * glitter));
    crater.rim = on_rim * saturate(0.75 + 0.25 * thrown.y + 0.3 * specks);
    crater.lean = (outward * (BOWL_SLOPE * side) + 0.3 * thrown.yz) * (look.relief * on_rim);
    crater.heat = FLASH_HEAT * saturate(FLASH_SHARPNESS * (in_flash - rising(look.blast, FLASH_LASTS)));
    return crater;
}

fn sooted(albedo: vec3f, crater: Crater) -> vec3f {
    const SOOT = vec3f(0.016, 0.014, 0.013);
    const OPACITY = 0.85;
    const UPTURNED = 3.0;
    if SURFACE == OF_ICE { return mix(albedo, mix(vec3f(0.2, 0.6, 0.8), FROST, crater.soot), square(crater.soot)); }
    return mix(mix(albedo, SOOT + 0.1 * albedo, OPACITY * crater.soot), saturate(UPTURNED * albedo), crater.rim);
}

// A factor on the daylight. Even a black surface has a sheen, which would turn soot gray.
fn under_soot(crater: Crater) -> f32 {
    const DARKNESS = vec4f(0.75, 0.0, 0.5, 0.5);
    return 1.0 - by_surface(DARKNESS) * crater.soot * (1.0 - crater.rim);
}
