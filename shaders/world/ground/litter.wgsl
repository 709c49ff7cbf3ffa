// A wood's floor: fallen leaves and twigs in layers, and the shade of the trees that they fell from.

#import lib/curves
#import lib/hash
#import lib/noise
#import world/ground/plane
#import world/light/daylight

// What the light falls on at a point of the ground.
struct Litter {
    albedo: vec3f,
    // The shares of the sun and of the sky that it takes.
    sun: f32,
    sky: f32,
}

// A leaf or a twig. Lengths are in cells of its layer.
struct Fallen {
    axis: vec2f,
    half_size: vec2f,
    // Its own draws, from -1 to 1.
    own: vec3f,
}

// Along it and across it, from -1 to 1.
fn on_fallen(leaf: Fallen, place: vec2f) -> vec2f {
    const CROOKEDNESS = 0.5;
    let straight = vec2f(dot(place, leaf.axis), place.y * leaf.axis.x - place.x * leaf.axis.y);
    return vec2f(straight.x, straight.y + CROOKEDNESS * leaf.own.z * straight.x * straight.x) / leaf.half_size;
}

// The phase of its veins, which sweep from the midrib toward the tip and end in lobes.
fn vein_phase(on: vec2f) -> f32 {
    return abs(2.0 * fract(2.6 * on.x - 0.9 * abs(on.y)) - 1.0);
}

// How far inside its outline a point is.
fn inside_fallen(leaf: Fallen, on: vec2f) -> f32 {
    const BELLY = 0.3;
    const DEEPEST_LOBE = 0.4;
    let lobes = 1.0 - DEEPEST_LOBE * saturate(0.3 + leaf.own.y) * square(vein_phase(on));
    let half_width = (1.0 - on.x * on.x) * (1.0 - BELLY * on.x) * lobes;
    return min((half_width - abs(on.y)) * leaf.half_size.y, (1.0 - abs(on.x)) * leaf.half_size.x);
}

// `depth` runs from 0 at the top of the layers to 1 at their bottom, where leaves have rotted.
fn fallen_albedo(leaf: Fallen, on: vec2f, depth: f32, blotch: f32) -> vec3f {
    const ROTTEN = vec3f(0.014, 0.01, 0.007);
    const RUSSET = vec3f(0.062, 0.033, 0.016);
    const TAN = vec3f(0.17, 0.115, 0.05);
    const REDDER_OR_GRAYER = vec3f(0.15, -0.2, -0.35);
    const VEINS = vec2f(0.45, 0.22);
    let freshness = 0.72 + 0.55 * leaf.own.x - 0.6 * depth + 0.2 * blotch;
    let dead = mix(mix(ROTTEN, RUSSET, smoothstep(0.0, 0.8, freshness)), TAN, smoothstep(0.7, 1.35, freshness));
    let blade = dead * exp2(leaf.own.z * REDDER_OR_GRAYER);
    return blade * (1.0 + dot(VEINS, vec2f(falling(abs(on.y), 0.12), falling(vein_phase(on), 0.3))));
}

// It is folded along its midrib, curled along its length, and lies aslant.
fn fallen_normal(leaf: Fallen, on: vec2f, hash: u32) -> vec3f {
    const SLANT = 0.45;
    const CURL = 0.45;
    const FOLD = 0.6;
    let fold = leaf.own.z * (on.y + 0.4 * sign(on.y)) + 0.25 * (vein_phase(on) - 0.5);
    let lean = SLANT * signed_pair(hash * HASH_Y) + CURL * leaf.own.y * on.x * leaf.axis
        + FOLD * fold * sideways(leaf.axis);
    return normalize(vec3f(lean.x, 1.0, lean.y));
}

// Where single leaves are too small to see, their clumps still show.
fn from_afar(point: vec2f, blur: f32) -> Litter {
    const MEAN = Litter(vec3f(0.046, 0.027, 0.013), 0.25, 0.7);
    const CLUMPS = vec2f(14.0, 6.0);
    const SHARPNESS = 0.4;
    // Of the albedo, and of the sun.
    const STOPS = vec2f(1.15, 0.9);
    let fine = noise_pair(turned(point) * CLUMPS.x, daylight.seed + 13u) * resolved(CLUMPS.x, SHARPNESS * blur);
    let coarse = noise_pair(point * CLUMPS.y, daylight.seed + 14u) * resolved(CLUMPS.y, SHARPNESS * blur);
    let factors = exp2(STOPS * (fine + 0.6 * coarse));
    return Litter(MEAN.albedo * factors.x, MEAN.sun * factors.y, MEAN.sky);
}

// Lays leaves over `bare`. `blur` is the width of ground that a pixel sees.
fn littered(bare: Litter, seen: Sighting, blur: f32) -> Litter {
    const LAYERS = 16;
    const TWIGS_EVERY = 5;
    // In world units: a layer's cells, for leaves and for twigs, and the height of the pile.
    const CELLS = vec2f(0.17, 0.55);
    const PILE = 0.03;
    // In cells.
    const LEAF = vec2f(0.36, 0.2);
    const TWIG = vec2f(0.4, 0.011);
    const SHADOW_LENGTH = 0.1;
    const CONTACT = 0.08;
    // Frequencies.
    const DRIFTS = 1.1;
    const BLOTCHES = 70.0;
    const SPARSEST = 0.55;
    let drift = noise_pair(seen.point.xz * DRIFTS, daylight.seed + 9u).x;
    let chance = daylight.litter * mix(SPARSEST, 1.0, smoothstep(-0.3, 0.3, drift + daylight.litter - 0.5));
    let blotch = noise_pair(turned(seen.point.xz) * BLOTCHES, daylight.seed + 10u).x * resolved(BLOTCHES, blur);
    let toward_eye = seen.direction.xz / min(seen.direction.y, -0.05);
    var found = bare;
    // Each layer's lattice is turned from the last, or the gaps between their cells would line up.
    var across = vec2f(1.0, 0.0);
    for (var layer = 0; layer < LAYERS; layer++) {
        let height = f32(layer) / f32(LAYERS);
        let is_twig = layer % TWIGS_EVERY == TWIGS_EVERY - 1;
        let cell = select(CELLS.x, CELLS.y, is_twig) * (0.6 + 0.9 * fract(0.618 * f32(layer)));
        across = turned(across);
        let lattice = mat2x2f(across, sideways(across));
        let at = (seen.point.xz + toward_eye * (PILE * height)) * lattice / cell + vec2f(0.37, 0.71) * f32(layer);
        let keys = lattice_keys(floor(at), vec2f());
        let hash = scramble(keys.x + keys.y + daylight.seed + u32(layer) * HASH_Z);
        let own = signed_triple(scramble(hash));
        let half_size = select(LEAF, TWIG, is_twig) * vec2f(1.0, 0.9 + 0.2 * own.z);
        let leaf = Fallen(normalize(signed_pair(hash) + 1e-6), half_size, own);
        let is_there = f32(unit_number(hash) < chance * select(1.0, 0.5, is_twig));
        let place = lattice * (fract(at) - 0.5);
        let on = on_fallen(leaf, place);
        let inside = inside_fallen(leaf, on);
        let sunward = place + daylight.toward_sun.xz * (SHADOW_LENGTH * CELLS.x / cell);
        let shadow = inside_fallen(leaf, on_fallen(leaf, sunward));
        let cover = is_there * edge_coverage(inside, blur / cell) * rising(2.0 * half_size.y, blur / cell);
        let shaded = found.sun * (1.0 - 0.9 * is_there * edge_coverage(shadow, blur / cell + 0.02));
        let hidden = found.sky * (1.0 - select(0.55, 0.15, is_twig) * is_there * square(falling(-inside, CONTACT)));
        let normal = fallen_normal(leaf, on, hash);
        found.albedo = mix(found.albedo, fallen_albedo(leaf, on, 1.0 - height, blotch), cover);
        found.sun = mix(shaded, saturate(dot(normal, daylight.toward_sun)), cover);
        found.sky = mix(hidden, normal.y, cover);
    }
    let far = 1.0 - resolved(2.0 / CELLS.x, blur);
    let afar = from_afar(seen.point.xz, blur);
    let mean = mix(bare.albedo, afar.albedo, sqrt(saturate(chance)));
    return Litter(mix(found.albedo, mean, far), mix(found.sun, afar.sun, far), mix(found.sky, afar.sky, far));
}

// The shares of the sun and of the sky that come through the trees overhead. They have a gap above the plant.
fn through_canopy(point: vec2f) -> vec2f {
    // Frequencies.
    const BOUGHS = 0.7;
    const FLECKS = 3.2;
    // In radii of the crown.
    const GAP = vec2f(0.9, 2.2);
    // By the boughs, the flecks and the gap; and the sums between which the sun comes through.
    const THINNING = vec3f(0.6, 0.5, 0.7);
    const SUNLIT = vec2f(0.1, 0.4);
    const LEAST = vec2f(0.09, 0.7);
    let gap = smooth_fall(GAP.x, GAP.y, length(point) / daylight.crown_radius);
    let boughs = noise(point * BOUGHS, daylight.seed + 11u).x;
    let flecks = noise(point * FLECKS, daylight.seed + 12u).x;
    let open = vec2f(smoothstep(SUNLIT.x, SUNLIT.y, dot(THINNING, vec3f(boughs, flecks, gap))), gap);
    return mix(vec2f(1.0), mix(LEAST, vec2f(1.0), open), daylight.litter);
}
