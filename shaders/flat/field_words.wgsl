// How the fields are stored between their pass and the surface's. A pixel is two words: its depth in world units, as a
// float; and then its heat, temperature and coverage. A texel holds two pixels.

#import flat/gathered

const FIELD_SHIFTS = vec3u(0u, 12u, 24u);
const FIELD_LEVELS = vec3f(4095.0, 4095.0, 255.0);

fn field_texel(pixel: vec2u) -> vec2u {
    return gathered(pixel) / vec2u(2u, 1u);
}
