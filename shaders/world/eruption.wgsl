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
    let facing = saturate(0.5 - 0.4 * aside + dot(billow.yz, vec2f(0.17, -0.12)));
    let openness = saturate(0.66 + 0.85 * billow.x);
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

// Jets that are hottest at their roots, and the clots that fall back round them. Returns their light and coverage.
fn fountain(at: vec2f, pixel: f32) -> vec4f {
    const SIZE = vec2f(0.023, 0.078);
    const JETS = vec2f(3.2, 1.3);
    const SPATTER = vec2f(7.0, 17.0);
    const CLOTS = vec2f(19.0, 22.0);
    const RISE = 130.0;
    const FALL = 320.0;
    // The share of the jets' height to which clots fly, and of their width.
    const FLUNG = vec2f(1.25, 0.95);
    const LIGHTS = mat2x3f(1.7, 0.07, 0.006, 4.5, 0.55, 0.025);
    let place = at / SIZE;
    let fanned = vec2f(place.x / (0.4 + place.y), place.y - RISE * daylight.cloud_drift / JETS.y);
    let jets = noise(fanned * JETS * vec2f(0.7, 1.0), daylight.seed + 80u).x;
    let spatter = noise(fanned * SPATTER, daylight.seed + 81u).x * resolved(SPATTER.x, 0.6 * pixel / SIZE.x);
    let reach = length(vec2f(fanned.x * 0.75, place.y * (1.3 - 0.45 * jets)));
    let depth = 1.0 - reach + (0.14 + 0.12 * place.y) * spatter;
    let clot = noise(vec2f(place.x * (0.7 + 0.6 * place.y), place.y) * CLOTS + vec2f(0.0, FALL * daylight.cloud_drift),
        daylight.seed + 82u).x * resolved(CLOTS.x, 0.5 * pixel / SIZE.x);
    let falling_back = saturate(1.6 * (clot + 0.3 - 0.95 * dot(place / FLUNG, place / FLUNG)));
    let cover = max(smoothstep(0.0, 0.15, depth), falling_back);
    return vec4f(mix(LIGHTS[0], LIGHTS[1], square(saturate(1.25 * depth))), cover);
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
