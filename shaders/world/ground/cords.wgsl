// The round cords into which lava's skin is dragged, and the finer ones that are twisted into them. Only a low view
// shows them. Lengths are in cell widths.

#import lib/curves
#import lib/lava/current
#import lib/lava/melt
#import world/ground/spot
#import world/ground/stuff

struct Cords {
    // Across them.
    slope: f32,
    // How much of the sky their creases leave.
    openness: f32,
}

// `noise` is a value and its slope, which is folded into cords that are half round.
fn cords_of(noise: vec2f, presence: f32) -> Cords {
    const ROUND = 0.45;
    const CREASE = 0.05;
    let side = soft_sign(noise.x, square(CREASE));
    let risen = rising(abs(noise.x), ROUND);
    return Cords(presence * side * noise.y * (1.0 - 0.8 * risen), mix(1.0, 0.12 + 1.15 * sqrt(risen), presence));
}

// A cord leans away from the eye, and so hides part of the one behind it.
fn cords_on(melt: Melt, spot: Spot) -> Cords {
    const COARSE = vec2f(17.0, 4.0);
    const FINE = vec2f(58.0, 11.0);
    const PATCHES = vec2f(3.5, 2.5);
    const LEANING = 0.5;
    const SLOPES = vec2f(0.75, 0.4);
    const MOST_GRAZING = 0.2;
    if IS_SETTING { return Cords(0.0, 1.0); }
    let pixel = spot.pixel;
    let toward_eye = clamp(dot(melt.across, spot.toward_eye.xz) / max(spot.toward_eye.y, MOST_GRAZING), -1.5, 1.5);
    let patches = carried_pair(melt.bowed, PATCHES, vec2f(), 243u);
    let height = abs(carried_noise(melt.bowed, COARSE, vec2f(), 242u).x);
    let coarse = carried_noise(melt.bowed, COARSE, vec2f(LEANING * height * toward_eye, 0.0), 242u);
    let fine = carried_noise(melt.bowed, FINE, 1.1 * coarse.xx, 244u);
    let cords = cords_of(coarse.xy, saturate(0.65 + patches.x) * resolved(COARSE.x, 1.3 * pixel));
    let strands = cords_of(fine.xy, saturate(0.7 + patches.y) * resolved(FINE.x, 0.9 * pixel));
    return Cords(dot(SLOPES, vec2f(cords.slope, strands.slope)), cords.openness * mix(1.0, strands.openness, 0.7));
}
