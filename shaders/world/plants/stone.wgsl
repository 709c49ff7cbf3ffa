// Weathered stone, with lichen on it and moss where rain lies. Lengths are the world's.

#import lib/curves
#import lib/solid_noise
#import world/surface

// `pixel` is the width that a pixel spans there.
fn as_stone(smooth_stone: Surface, pixel: f32) -> Surface {
    // Frequencies: of its beds, its pits, its grain and its stains.
    const BEDS = vec3f(2.2, 7.5, 2.2);
    const PITS = 13.0;
    const GRAIN = 42.0;
    const STAINS = 3.2;
    // Of the beds, which are folded into ledges, and of the pits and the grain.
    const SLOPES = vec3f(0.2, 0.1, 0.12);
    const SEAM_WIDTH = 0.12;
    // In stops: of pits, grain, stains and seams.
    const SHADES = vec4f(0.3, 0.5, 0.45, -1.1);
    const LICHEN = vec3f(0.27, 0.26, 0.18);
    const MOSS = vec3f(0.05, 0.075, 0.014);
    let point = smooth_stone.point;
    let pits = solid_noise(point * PITS, 2u) * resolved(0.5 * PITS, pixel);
    let grain = solid_noise(point * GRAIN, 4u) * resolved(0.5 * GRAIN, pixel);
    let beds = solid_noise((point + 0.4 * point.yxy) * BEDS + 0.1 * pits.w, 1u);
    let stains = solid_triple(point * STAINS + 0.2 * pits.w, 3u);
    let seam = falling(abs(beds.w), SEAM_WIDTH) * saturate(stains.z + 0.4);
    let bump = mat3x3f(beds.xyz * clamp(beds.w / SEAM_WIDTH, -1.0, 1.0), pits.xyz, grain.xyz) * SLOPES;
    let normal = bumped(smooth_stone.normal, bump);
    let bare = smooth_stone.albedo * exp2(dot(SHADES, vec4f(pits.w, grain.w, stains.x, seam)));
    let lichened = mix(bare, LICHEN, 0.6 * smoothstep(0.45, 0.6, stains.y + 0.4 * (pits.w + grain.w)));
    let mossy = smoothstep(0.8, 1.0, 0.7 * normal.y - 0.7 * stains.y + 0.3 * (pits.w + grain.w));

    var stone = smooth_stone;
    stone.normal = normal;
    stone.albedo = mix(lichened, MOSS * exp2(grain.w), mossy);
    return stone;
}
