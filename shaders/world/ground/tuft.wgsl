// The weeds that stand against a trunk, and hide the line where it meets the meadow.

#import lib/curves
#import lib/hash
#import world/lens
#import world/light/daylight
#import world/surface

// `pixel` is the width that a pixel spans there.
fn behind_tuft(wood: Surface, pixel: f32) -> Surface {
    const HEIGHT = 0.06;
    const BLADES = 170.0;
    const LEANING = 0.35;
    // At a blade's foot, and at its tip.
    const TONES = vec2f(0.45, 1.5);
    if daylight.weeds == 0.0 { return wood; }
    let risen = wood.point.y - daylight.ground_height;
    let around = (wood.point.x + 0.7 * wood.point.z + LEANING * risen * sin(40.0 * wood.point.z)) * BLADES;
    let draws = signed_pair(scramble(bitcast<u32>(i32(floor(around))) * HASH_X)) * resolved(0.4 * BLADES, pixel);
    let height = HEIGHT * daylight.weeds * (0.6 + 0.55 * draws.x);
    let cover = edge_coverage(height - risen, pixel);
    var surface = wood;
    let grass = daylight.ground_albedo * exp2(0.5 * draws.y) * mix(TONES.x, TONES.y, rising(risen, height + 1e-6));
    surface.tint = mix(wood.tint, 1.0, cover);
    surface.albedo = mix(wood.albedo * wood.tint, grass, cover) / surface.tint;
    surface.normal = normalize(mix(wood.normal, UP, 0.7 * cover));
    return surface;
}
