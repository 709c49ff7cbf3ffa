// The land under a forest: grass, with woods painted on the hills that lie beyond the plants.

#import lib/curves
#import lib/noise
#import world/ground/sward
#import world/lens
#import world/light/daylight
#import world/surface

// How far out the plants stand.
@binding(auto) var<uniform> forest_radius: f32;

// `pixel` is the width that a pixel spans there.
fn turfed(bare: Surface, pixel: f32) -> Surface {
    // Frequencies.
    const WOODS = 0.007;
    const PATCHES = 0.11;
    const CROWNS = 0.42;
    const TUSSOCKS = 1.7;
    const BLADE_HEIGHT = 0.1;
    // Of patches, crowns, tussocks and blades.
    const TONES = vec4f(0.32, 0.24, 0.26, 0.45);
    const DRYNESS = vec4f(0.8, 0.4, 0.4, 0.3);
    const STRAW = vec3f(0.3, 0.06, 0.1);
    const FAR_WOODS = vec3f(0.016, 0.034, 0.013);
    const OPENNESS = 0.85;
    let at = bare.point.xz;
    let seed = daylight.seed;
    let patches = noise_pair(turned(at) * PATCHES, seed) * resolved(PATCHES, pixel);
    let crowns = noise(at * CROWNS, seed + 1u) * resolved(CROWNS, pixel);
    let tussocks = noise(turned(at) * TUSSOCKS, seed + 2u) * resolved(TUSSOCKS, 2.0 * pixel);
    let blades = sward_at(at, sight_to(bare.point), pixel, BLADE_HEIGHT);
    let broad = noise(at * WOODS + 0.12 * patches, seed + 4u);
    let tone = 1.0 + dot(TONES, vec4f(patches.x, crowns.x, tussocks.x, blades.x));
    let dryness = dot(DRYNESS, vec4f(patches.y, crowns.x, tussocks.x, blades.y));
    let beyond = smoothstep(0.96, 1.04, length(at) / max(forest_radius, 1.0 / WOODS));
    let wooded = beyond * smoothstep(-0.42, -0.36, broad.x + 0.05 * crowns.x);
    let bump = mix(0.035 * tussocks.yz, 0.45 * crowns.yz + 0.1 * broad.yz, wooded);
    var surface = bare;
    let grass = bare.albedo * tone * (1.0 + dryness * STRAW);
    surface.albedo = mix(grass, FAR_WOODS * exp2(crowns.x + 0.6 * patches.x), wooded);
    surface.normal = normalize(bare.normal - vec3f(bump.x, 0.0, bump.y));
    surface.outward = UP * OPENNESS;
    return surface;
}
