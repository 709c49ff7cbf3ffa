// The shape of the ground's smoke. Each square of a lattice has a vent, whose plume stays over that square but for the
// wind. Lengths are in cell widths.

#import lib/hash
#import lib/noise
#import world/air/draft
#import world/ground/terrain

// A plume has gone by this height above the lava.
const SMOKE_HEIGHT: f32 = 4.2;

// A point in the plume of the nearest vent.
struct Plume {
    vent: vec2f,
    hash: u32,
    height: f32,
    radius: f32,
    // From its axis, in radii.
    aside: vec2f,
}

fn plume_at(position: vec3f) -> Plume {
    const SPACING = 4.3;
    const JITTER = 0.5;
    // At the lava, and more for each unit above it.
    const RADIUS = vec2f(0.2, 0.355);
    // The wind bends it more as it slows.
    const BENT = 0.65;
    let middle = terrain.corner + 0.5 * terrain.size;
    let height = max(above_lava(position), 0.0);
    let source = position.xz - draft.wind * height * mix(1.0, height / SMOKE_HEIGHT, BENT);
    let in_lattice = turned(source - middle);
    let corner = round(in_lattice / SPACING);
    let keys = lattice_keys(corner, vec2f());
    let hash = scramble(keys.x + keys.y + draft.seed);
    let aside = turned((in_lattice - SPACING * corner - JITTER * signed_pair(hash)).yx).yx;
    let radius = RADIUS.x + RADIUS.y * height;
    return Plume(source - aside, hash, height, radius, aside / radius);
}

// Round heads with creases between them, about 0. Noise rides a plume in radii, so its billows swell as they rise.
fn billows_in(plume: Plume, toward: vec3f) -> f32 {
    // The noise's length for each e-fold of the radius.
    const LENGTH = 1.7;
    const FREQUENCIES = vec3f(1.3, 3.3, 8.4);
    const SHARES = vec3f(0.6, -0.55, -0.4);
    const CURLING = 1.1;
    const MEAN = 0.33;
    let point = vec3f(plume.aside, LENGTH * log(plume.radius)).xzy + toward;
    let heads = rising_noise(point * FREQUENCIES.x, 2.0, plume.hash);
    let puffs = rising_noise(point * FREQUENCIES.y + CURLING * heads.yxy, 5.0, plume.hash + 1u);
    let curls = rising_noise(point * FREQUENCIES.z + CURLING * puffs.yxy, 11.0, plume.hash + 2u);
    return dot(SHARES, vec3f(heads.x, abs(puffs.x) - MEAN, abs(curls.x) - MEAN));
}
