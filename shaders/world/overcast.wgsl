// The sky over cracking ground: cloud that the lava lights, and under a deck of ash, the afterglow.

#import lib/curves
#import lib/noise
#import lib/ramp
#import world/air/haze
#import world/light/daylight
#import world/rugged

// 1 on the sun's side of the sky, and 0 opposite.
fn sunward(direction: vec3f) -> f32 {
    return 0.5 + 0.5 * dot(normalize(direction.xz + 1e-6), normalize(daylight.toward_sun.xz + 1e-6));
}

// The last of the day, low on the sun's side of the sky: gold, and higher up a cold green.
fn afterglow(direction: vec3f) -> vec3f {
    const COLORS = mat2x3f(1.5, 0.55, 0.12, 0.01, 0.13, 0.14);
    const HEIGHTS = vec2f(0.19, 0.5);
    let heights = max(direction.y, 0.0) / HEIGHTS;
    return COLORS * exp2(-2.0 * heights * heights) * (daylight.sky.b * (0.1 + 3.0 * cube(sunward(direction))));
}

// The sun has set, and still reaches the clouds from below: gold where they are low, and higher up rose.
fn light_under_deck(direction: vec3f) -> vec3f {
    const COLORS = mat2x3f(2.6, 0.8, 0.16, 0.95, 0.2, 0.13);
    const GOLDEN_BELOW = vec2f(0.1, 0.42);
    const LAVA = 0.12;
    let color = mix(COLORS[0], COLORS[1], smoothstep(GOLDEN_BELOW.x, GOLDEN_BELOW.y, direction.y));
    return color * (daylight.sky.b * (0.3 + 1.6 * square(sunward(direction)))) + LAVA * daylight.lava_light;
}

fn under_clouds(direction: vec3f, pixel: f32) -> vec3f {
    // The deck of cloud curves down to the horizon.
    const CURVATURE = 0.1;
    const SCALE = 1.05;
    const COVER = vec2f(-0.3, 0.65);
    const CLEARING = 0.85;
    // A deck of ash breaks up between these heights, so the afterglow shows under it.
    const DECK_ENDS = vec2f(0.1, 0.6);
    // Under ash, and in a clear sky: the share of the sky that its shaded side has, and the width of its edge.
    const SHADED = vec2f(0.11, 0.2);
    const EDGES = vec2f(0.16, 0.4);
    const SUNLIT = 2.2;
    const LOST_IN_HAZE = 0.05;
    let height = max(direction.y, 0.0);
    let clearness = clearness_of_sky();
    let nearness = height + CURVATURE;
    let on_deck = turned(direction.xz * (SCALE / nearness) - vec2f(daylight.cloud_drift, 0.0));
    let cloud = rugged(on_deck, 5u, 0.5 * SCALE * pixel / square(nearness), 10u);
    let at_edge = smooth_fall(DECK_ENDS.x, DECK_ENDS.y, height) * (1.0 - clearness);
    let thickness = smoothstep(COVER.x, COVER.y, cloud.x + height - CLEARING * clearness - 0.68 * at_edge);
    // Thin cloud, and cloud that thins toward the sun, lets its light through.
    let toward_sun = normalize(turned(daylight.toward_sun.xz - direction.xz * (daylight.toward_sun.y / nearness)));
    let sunlit = saturate(0.75 - 0.6 * thickness - 0.06 * dot(cloud.yz, toward_sun));
    let belly = saturate(0.66 - 0.4 * thickness - 0.085 * dot(cloud.yz, turned(direction.xz)));
    let by_day = mix(SHADED.x, SHADED.y, clearness) * daylight.sky * (1.6 - thickness)
        + daylight.sun * (SUNLIT * square(sunlit) * (sun_scattered(direction) + 0.04 * clearness));
    let light = under_lava_light(by_day, light_under_deck(direction) * (cube(belly) * (1.0 - clearness)));
    let behind = open_sky(direction) + afterglow(direction) * (1.0 - clearness);
    let cover = rising(thickness, mix(EDGES.x, EDGES.y, clearness)) * (1.0 - square(fading(height, LOST_IN_HAZE)));
    return mix(behind, light, cover);
}
