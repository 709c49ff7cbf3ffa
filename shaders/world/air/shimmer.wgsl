// Hot air bends what is behind it. The air is hot over whatever glows.

#import lib/bilinear
#import lib/color
#import lib/curves
#import world/air/draft
#import world/lens

// The most that a strength of 1 moves anything, as a share of the picture's height.
const SHIMMER_REACH: f32 = 0.0035;

// In pixels. `pixel` is in the whole picture, and `glow` is its blurred light.
fn shimmer_at(pixel: vec2f, glow: texture_2d<f32>) -> vec2f {
    // As shares of the picture's height.
    const ABOVE_GLOW = 0.035;
    const RIPPLES = vec2f(34.0, 60.0);
    const HALF_HEAT = 0.22;
    let heat = 1.0 - fading(brightest(filtered(glow, pixel / lens.picture + vec2f(0.0, ABOVE_GLOW)).rgb), HALF_HEAT);
    let place = pixel / lens.picture.y * RIPPLES;
    let ripple = rising_noise(vec3f(place.x, -place.y, 0.21 * place.y), 11.0, 6u).xy;
    return ripple * (heat * SHIMMER_REACH * lens.picture.y);
}
