// The smoke that rises from hot cracks. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import world/air/draft
#import world/air/haze
#import world/ground/terrain
#import world/light/daylight
#import world/light/lava_glow

// It has all gone by this height above the lava.
const SMOKE_HEIGHT: f32 = 3.4;

// The light of the sun and the sky on smoke. `depth` is from 0 at its edge to 1 deep inside.
fn daylight_in_smoke(direction: vec3f, depth: f32) -> vec3f {
    const SKY = 0.42;
    const SUN = 3.0;
    return (SKY * daylight.sky + SUN * daylight.sun * sun_scattered(direction)) * (1.0 - 0.6 * depth);
}

// As `air_at` returns it.
fn smoke_at(point: vec3f, direction: vec3f) -> vec4f {
    const BILLOWS = vec3f(0.75, 0.42, 0.75);
    const WISPS = vec3f(2.3, 1.3, 2.3);
    const CURLING = 0.9;
    // The glow of lava that gives half as much smoke as the hottest.
    const HALF_FUEL = 0.16;
    const DENSITY = 0.9;
    const GLOW = 0.55;
    const GLOW_HEIGHT = 0.7;
    let position = ground_from_world(point);
    let height = max(above_lava(position), 0.0);
    let source = position.xz - draft.wind * height;
    let carried = vec3f(source.x, height, source.y);
    let billows = rising_noise(carried * BILLOWS, 1.0, 0u);
    let wisps = rising_noise(carried * WISPS + CURLING * billows.xyx, 3.0, 1u);
    let glow = hearth_around(source + 0.25 * height * billows.yx).rgb;

    let share = height / SMOKE_HEIGHT;
    let shape = saturate(0.9 * billows.x + 0.5 * wisps.x + 0.12 - 0.3 * share);
    let fuel = 1.0 - fading(brightest(glow), HALF_FUEL);
    let density = DENSITY * draft.smoke * fuel * square(shape) * square(saturate(1.0 - share)) / terrain.cell;
    let light = daylight_in_smoke(direction, shape) + glow * (GLOW * fading(height, GLOW_HEIGHT) * (2.0 + wisps.y));
    return vec4f(light, 1.0) * density;
}
