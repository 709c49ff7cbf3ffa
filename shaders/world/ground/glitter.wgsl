// The facets of a flow's glassy skin, which sparkle at any distance. Lengths are in cell widths.

#import world/ground/spot

// The two octaves of a noise that a pixel can just show. Each stays where it is, and fades as the camera moves.
struct Octaves {
    frequencies: vec2f,
    shares: vec2f,
    salts: vec2u,
}

fn finest_octaves(spot: Spot) -> Octaves {
    const IN_A_PIXEL = 0.9;
    // So near edge on, a pixel spans many facets along the view, and they would twinkle.
    const GRAZING = vec2f(0.06, 0.25);
    let level = log2(IN_A_PIXEL / spot.pixel);
    let levels = floor(level) + vec2f(0.0, 1.0);
    let presence = smoothstep(GRAZING.x, GRAZING.y, dot(spot.face.normal, spot.toward_eye));
    let shares = presence * sqrt(vec2f(1.0 - fract(level), fract(level)));
    return Octaves(exp2(levels), shares, 300u + bitcast<vec2u>(vec2i(levels)));
}
