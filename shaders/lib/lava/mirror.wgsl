// The sky, as flat ice and its water mirror it. An eye that was endlessly far above would see one tone, and the ice
// would look matte. So the eye hangs over the middle of the picture, and each tilted plate shows another piece of sky.

#import lib/curves
#import lib/lava/ice
#import lib/lava/look
#import lib/lava/material
#import lib/lava/pattern
#import lib/lava/substance

fn sky_in_ice(material: Material, place: vec2f, pixel: f32) -> vec3f {
    // In the picture's mean sides.
    const EYE_HEIGHT = 0.9;
    // A steeper face would show so much sky that it looked speckled.
    const STEEPEST = 0.1;
    const BY_SWELLS = 0.4;
    const CLOUDS = 0.3;
    const CLOUD_EDGE = vec2f(0.1, 0.33);
    // A ripple or a chip that leans this far toward the sun shows the bright sky under it.
    const LOW_SKY = vec2f(0.035, 0.06);
    // Of the sky: from a cloud, and from that.
    const FROM_SKY = vec2f(0.13, 0.13);
    // The sun is taken to be this much nearer the zenith, so that its glare is in the picture.
    const LOWERING = 0.42;
    // Of the glare, of its brighter middle, and of the sun itself: a squared radius, and a share of the sun.
    const WIDTHS = vec3f(0.16, 0.018, 0.002);
    const FROM_SUN = vec3f(0.04, 0.14, 0.7);
    // Between the first two leans a crest catches the sun, and mirrors this share of it.
    const GLINT = vec3f(0.095, 0.115, 0.13);
    const TINT = vec3f(0.6, 0.95, 1.25);
    if SURFACE != OF_ICE { return vec3f(); }
    let height = EYE_HEIGHT * sqrt(domain.period.x * domain.period.y);
    let lean = material.normal.xy * fading(length(material.normal.xy), STEEPEST) + BY_SWELLS * ice_swell(place, pixel);
    let in_sky = place + 2.0 * height * lean;
    let cloud = smoothstep(CLOUD_EDGE.x, CLOUD_EDGE.y, rough(in_sky, CLOUDS, pixel, 360u).x);
    let from_sun = (in_sky - 0.5 * domain.period) / height - LOWERING * look.toward_sun.xy;
    let lobes = WIDTHS / (WIDTHS + dot(from_sun, from_sun));
    // A tile has no middle.
    let glare = select(dot(FROM_SUN, lobes * lobes), FROM_SUN.x * 0.3, TILES) * (0.7 + 0.9 * cloud);
    let low_sky = smoothstep(LOW_SKY.x, LOW_SKY.y, dot(material.normal.xy, look.toward_sun.xy));
    let glint = GLINT.z * smoothstep(GLINT.x, GLINT.y, dot(material.normal.xy, look.toward_sun.xy));
    let light = look.sky * (FROM_SKY.x * cloud + FROM_SKY.y * low_sky) + look.sun * (glare + glint);
    return material.gloss * material.openness * TINT * light;
}
