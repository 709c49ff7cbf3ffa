// The sky over cracking ground: cloud that the lava lights, and under a deck of ash, the afterglow.

#import lib/curves
#import lib/noise
#import lib/ramp
#import world/air/haze
#import world/light/daylight
#import world/rugged

// The last of the day, low on the sun's side of the sky: gold, and higher up a cold green.
fn afterglow(direction: vec3f) -> vec3f {
    const COLORS = mat2x3f(1.5, 0.55, 0.12, 0.01, 0.13, 0.14);
    const HEIGHTS = vec2f(0.19, 0.5);
    let sunward = 0.5 + 0.5 * dot(normalize(direction.xz + 1e-6), normalize(daylight.toward_sun.xz + 1e-6));
    let heights = max(direction.y, 0.0) / HEIGHTS;
    return COLORS * exp2(-2.0 * heights * heights) * (daylight.sky.b * (0.1 + 3.0 * cube(sunward)));
}

fn under_clouds(direction: vec3f, pixel: f32) -> vec3f {
    // The deck of cloud curves down to the horizon.
    const CURVATURE = 0.24;
    const SCALE = 1.5;
    const COVER = vec2f(-0.3, 0.65);
    const CLEARING = 0.85;
    // A deck of ash breaks up between these heights, so the afterglow shows under it.
    const DECK_ENDS = vec2f(0.2, 0.62);
    // Under ash, and in a clear sky.
    const SHADED = vec2f(0.13, 0.2);
    const SUNLIT = 2.2;
    const LAVA = 0.12;
    const LOST_IN_HAZE = 0.05;
    let height = max(direction.y, 0.0);
    let clearness = clearness_of_sky();
    let nearness = height + CURVATURE;
    let on_deck = turned(direction.xz * (SCALE / nearness) - vec2f(daylight.cloud_drift, 0.0));
    let cloud = rugged(on_deck, 5u, SCALE * pixel / square(nearness), 10u);
    let at_edge = smooth_fall(DECK_ENDS.x, DECK_ENDS.y, height) * (1.0 - clearness);
    let thickness = smoothstep(COVER.x, COVER.y, cloud.x + height - CLEARING * clearness - 0.8 * at_edge);
    // Thin cloud, and cloud that thins toward the sun, lets its light through.
    let toward_sun = normalize(turned(daylight.toward_sun.xz - direction.xz * (daylight.toward_sun.y / nearness)));
    let sunlit = saturate(0.75 - 0.6 * thickness - 0.06 * dot(cloud.yz, toward_sun));
    let belly = saturate(0.62 - 0.3 * cloud.x + 0.055 * dot(cloud.yz, turned(direction.xz)));
    let by_day = mix(SHADED.x, SHADED.y, clearness) * daylight.sky * (1.6 - thickness)
        + daylight.sun * (SUNLIT * square(sunlit) * (sun_scattered(direction) + 0.04 * clearness));
    let from_below = LAVA * daylight.lava_light + 0.9 * afterglow(vec3f(direction.x, 0.55 * height, direction.z));
    let light = under_lava_light(by_day, from_below * (cube(belly) * (1.0 - clearness)));
    let behind = open_sky(direction) + afterglow(direction) * (1.0 - clearness);
    return mix(behind, light, rising(thickness, 0.4) * (1.0 - square(fading(height, LOST_IN_HAZE))));
}
