// The meadow's blades, which also stand before a plant's foot, and hide the line where it meets the ground.

#import world/ground/sward
#import world/lens
#import world/light/daylight
#import world/surface

// As `sward_before`. A lawn is mown, and weeds are not.
fn meadow_blades(point: vec2f, risen: f32, direction: vec3f, pixel: f32, has_weeds: bool) -> Sward {
    const HEIGHTS = vec2f(0.07, 0.17);
    const RANKS = vec2i(3, 14);
    let height = mix(HEIGHTS.x, HEIGHTS.y, daylight.weeds);
    return sward_before(point, risen, direction, pixel, height, select(RANKS.x, RANKS.y, has_weeds));
}

// `pixel` is the width that a pixel spans there.
fn behind_tuft(wood: Surface, pixel: f32) -> Surface {
    const OUT_OF_REACH = 1.0;
    let risen = select(max(wood.point.y - daylight.ground_height, 1e-6), OUT_OF_REACH, daylight.weeds == 0.0);
    let blades = meadow_blades(wood.point.xz, risen, sight_to(wood.point), pixel, true);
    let grass = daylight.ground_albedo * exp2(0.85 * blades.tone / (blades.cover + 1e-3));
    var surface = wood;
    surface.tint = mix(wood.tint, 1.0, blades.cover);
    surface.albedo = mix(wood.albedo * wood.tint, grass, blades.cover) / surface.tint;
    surface.normal = normalize(mix(wood.normal, UP, 0.9 * blades.cover));
    return surface;
}
