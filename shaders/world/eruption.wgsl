// A vent far off in the crater: a fountain of lava, under a column of fume that the sun lights. Lengths are angles.

#import lib/color
#import lib/curves
#import lib/noise
#import world/air/haze
#import world/air/pall
#import world/light/daylight

// Round heads on round heads, with creases between them: a depth in x, and its gradient in yz.
fn billows(start: vec2f, blur: f32) -> vec3f {
    const GROWTH = 2.3;
    const FALL = 0.56;
    const MEAN_FOLD = 0.32;
    const ROUNDING = 0.012;
    const CURLING = 0.09;
    var sum = vec3f();
    var point = start;
    var frequency = 1.0;
    var share = 1.0;
    for (var octave = 0u; octave < 5u; octave++) {
        let value = noise(point, daylight.seed + 70u + octave);
        let fold = sqrt(square(value.x) + ROUNDING);
        sum += vec3f(fold - MEAN_FOLD, value.yz * (value.x / fold)) * (share * resolved(frequency, blur));
        point = point * GROWTH + CURLING * value.yz;
        frequency *= GROWTH;
        share *= FALL;
    }
    return sum;
}

// Its light and its coverage.
fn fume_column(at: vec2f, direction: vec3f, pixel: f32) -> vec4f {
    // It is a cone, whose tip lies this far under the vent. The wind turns it, more for each unit that it rises.
    const TIP = 0.032;
    const HALF_ANGLE = 0.55;
    const BENDING = 1.5;
    // Billows in a radian of the cone, which keeps them round as they swell.
    const FREQUENCY = 2.3;
    const RISE = 9.0;
    const BILLOWING = 0.8;
    // The width of its edge in radii: at the vent, and more for each unit above it.
    const SOFTNESS = vec2f(0.2, 2.6);
    const THINS = 0.75;
    // The crater's rim shades it up to here.
    const RIM_SHADOW = vec2f(0.03, 0.1);
    const SUNLIT = vec3f(0.6, 0.46, 0.14);
    const SKYLIT = 0.13;
    const GLOW = vec3f(2.0, 0.38, 0.0);
    const GLOW_HEIGHT = 0.045;
    let angle = atan2(at.x, at.y + TIP);
    let radius = length(at + vec2f(0.0, TIP));
    let aside = (angle - BENDING * at.y) / HALF_ANGLE;
    let place = FREQUENCY * vec2f(angle, log(radius)) - vec2f(0.0, RISE * daylight.cloud_drift);
    let billow = billows(place, FREQUENCY * pixel / radius);
    // Billows that stood farther out would be torn off as scraps.
    let depth = 1.0 - square(aside) + BILLOWING * billow.x;
    let cover = smoothstep(0.0, SOFTNESS.x + SOFTNESS.y * at.y, depth) * smooth_fall(0.0, THINS, at.y);
    let facing = saturate(0.5 - 0.4 * aside + dot(billow.yz, vec2f(0.22, -0.17)));
    let openness = saturate(0.6 + 1.1 * billow.x);
    let sun = SUNLIT * daylight.sun * (facing * smoothstep(RIM_SHADOW.x, RIM_SHADOW.y, at.y + 0.03 * billow.x));
    let glow = GLOW * (square(fading(dot(at, at), square(GLOW_HEIGHT))) * saturate(0.6 + 0.15 * billow.z));
    return vec4f((sun + SKYLIT * daylight.sky) * openness + glow + 0.25 * haze_light(direction), cover);
}

// Its light and its coverage. It hangs in rags, and only over the shadow of the crater's rim.
fn ragged_pall(at: vec2f) -> vec4f {
    const RAGS = vec2f(5.0, 13.0);
    const SHIFT = 0.045;
    // Thin gold over blue would be mauve.
    const THIN = vec3f(0.84, 1.08, 1.0);
    const RIM_SHADOW = vec2f(0.07, 0.19);
    let rag = noise(vec2f(at.x - daylight.cloud_drift, at.y - 0.4 * at.x) * RAGS, daylight.seed + 78u);
    let cover = pall_cover(at + vec2f(SHIFT * rag.x, 0.0)) * square(smoothstep(RIM_SHADOW.x, RIM_SHADOW.y, at.y));
    return vec4f(pall_light() * mix(THIN, vec3f(1.0), cover) * (1.0 + 0.12 * rag.x), cover);
}

// A column of clots, too many to tell apart but at its edges, where they fall back. Returns its light and coverage.
fn fountain(at: vec2f, pixel: f32) -> vec4f {
    const SIZE = vec2f(0.018, 0.052);
    const JETS = vec2f(2.1, 1.0);
    const SPATTER = vec2f(4.5, 15.0);
    const CLOTS = vec2f(11.0, 34.0);
    const RISE = 130.0;
    const FALL = 320.0;
    // Each is at its edge, and at its core.
    const LIGHTS = mat2x3f(1.25, 0.02, 0.008, 4.2, 0.5, 0.02);
    let place = at / SIZE;
    let risen = vec2f(place.x, place.y - RISE * daylight.cloud_drift / JETS.y);
    let jets = noise(risen * JETS, daylight.seed + 80u).x;
    let spatter = noise(risen * SPATTER, daylight.seed + 81u).x * resolved(SPATTER.x, 0.6 * pixel / SIZE.x);
    let clots = noise(place * CLOTS + vec2f(0.0, FALL * daylight.cloud_drift), daylight.seed + 82u).x
        * resolved(CLOTS.x, 0.5 * pixel / SIZE.x);
    let depth = 1.0 - square(place.x) - cube(place.y * (1.1 - 0.35 * jets)) + 0.4 * spatter
        + 0.5 * clots * saturate(0.25 + dot(place, place));
    let heat = saturate(depth * (0.85 - 0.5 * place.y) + 0.25 * jets);
    return vec4f(mix(LIGHTS[0], LIGHTS[1], square(heat)), smoothstep(-0.1, 0.45, depth));
}

// The heap that the clots have built round the vent, which the newest of them light. Its light and its coverage.
fn spatter_cone(at: vec2f, direction: vec3f, pixel: f32) -> vec4f {
    const SIZE = vec2f(0.06, 0.013);
    const CRATER = 0.17;
    const LUMPS = vec2f(16.0, 7.0);
    const GLOW = vec3f(1.3, 0.09, 0.01);
    let place = at / SIZE;
    let lumps = noise(place * LUMPS, daylight.seed + 83u).x * resolved(LUMPS.x, 0.5 * pixel / SIZE.x);
    let crest = square(falling(abs(abs(place.x) - CRATER), 1.0)) + 0.07 * lumps - 0.05;
    let fresh = square(saturate(0.35 + 0.5 * lumps + 0.7 * place.y - 2.2 * abs(place.x)));
    let light = THICKEST_HAZE * fume_light(direction) * (1.0 + 0.8 * falling(place.y, 0.7)) + GLOW * fresh;
    return vec4f(light, edge_coverage(crest - place.y, pixel / SIZE.y));
}

// `pixel` is the angle that a pixel spans.
fn behind_eruption(behind: vec3f, direction: vec3f, pixel: f32) -> vec3f {
    let at = from_vent(direction);
    let veiled = under_layer(behind, ragged_pall(at));
    let fuming = under_layer(veiled, fume_column(at, direction, pixel));
    let erupting = under_layer(under_layer(fuming, fountain(at, pixel)), spatter_cone(at, direction, pixel));
    return mix(behind, erupting, daylight.eruption);
}
