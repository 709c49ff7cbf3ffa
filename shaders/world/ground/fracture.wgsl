// Basalt where it has broken through: columns, split into blocks and chips. It is a pattern in three dimensions, so a
// wall that wears back uncovers more of the same rock. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/pattern

struct Fracture {
    // Added to the wall's normal.
    lean: vec3f,
    // In stops.
    tone: f32,
    // Above 0 on what stands out, below it in hollows.
    height: f32,
    // How much of the pixel is the joints between pieces.
    joints: f32,
}

// The piece that a point is in, when space is broken round one seed in each cell of a lattice.
struct Shard {
    // Its own three draws, from -1 to 1. They fade out over the last pixel before its border.
    draws: vec3f,
    // About the distance to that border.
    border: f32,
}

// Only the eight nearest cells are tried, which seeds this near their middles allow.
fn shard_at(point: vec3f, frequency: vec3f, pixel: f32, salt: u32) -> Shard {
    const JITTER = 0.4;
    const KEYS = vec3u(HASH_X, HASH_Y, HASH_Z);
    let at = point * frequency;
    let first = floor(at);
    let key = dot(bitcast<vec3u>(vec3i(first)), KEYS) + domain.seed + salt;
    var nearest = vec2f(100.0);
    var winner = 0u;
    for (var corner = 0u; corner < 8u; corner++) {
        let step = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let hash = scramble(key + dot(step, KEYS));
        let offset = first - at + vec3f(step) + JITTER * signed_triple(hash);
        let distance = dot(offset, offset);
        winner = select(winner, hash, distance < nearest.x);
        nearest = vec2f(min(nearest.x, distance), clamp(distance, nearest.x, nearest.y));
    }
    let border = 0.5 * (sqrt(nearest.y) - sqrt(nearest.x)) / frequency.x;
    let presence = rising(border, 0.6 * pixel) * resolved(frequency.x, pixel);
    return Shard(signed_triple(scramble(winner)) * presence, border);
}

// A noise, and its gradient. It is two flat ones, of which any upright wall sees at least one unstretched.
fn upright_noise(point: vec3f, frequency: f32, pixel: f32, salt: u32) -> vec4f {
    const SKEW = 0.3;
    let along_x = bumps(point.xy + vec2f(0.0, SKEW * point.z), frequency, vec2f(), salt);
    let along_z = bumps(point.zy + vec2f(0.0, SKEW * point.x), frequency, vec2f(), salt + 1u);
    return vec4f(along_x.x + along_z.x, along_x.y, along_x.z + along_z.z, along_z.y) * resolved(frequency, pixel);
}

fn fracture_at(at_rest: vec3f, pixel: f32) -> Fracture {
    // Frequencies.
    const COLUMNS = vec3f(6.5, 1.9, 6.5);
    const PIECES = vec3f(15.0, 11.0, 15.0);
    const SPLINTERS = vec3f(37.0, 31.0, 37.0);
    const LUMPS = 13.0;
    const GRAIN = 75.0;
    // How far the lumps and the grain bend the joints.
    const BENDING = vec2f(0.005, 0.0012);
    // Each is of columns, pieces and splinters.
    const SLOPES = vec3f(0.55, 0.48, 0.4);
    const TONES = vec3f(0.5, 0.5, 0.4);
    const HEIGHTS = vec3f(0.45, 0.35, 0.2);
    // Of the lumps and the grain.
    const ROUGHNESS = vec2f(0.12, 0.24);
    // The half widths of the joints round columns and round pieces.
    const JOINTS = vec2f(0.0035, 0.0016);
    let lumps = upright_noise(at_rest, LUMPS, pixel, 210u);
    let grain = upright_noise(at_rest, GRAIN, pixel, 212u);
    let point = at_rest + BENDING.x * lumps.yzw + BENDING.y * grain.yzw;
    let column = shard_at(point, COLUMNS, pixel, 0u);
    let piece = shard_at(point + 0.4 * point.yzx, PIECES, pixel, 1u);
    let splinter = shard_at(point - 0.4 * point.zxy, SPLINTERS, pixel, 2u);
    let draws = mat3x3f(column.draws, piece.draws, splinter.draws);

    var fracture: Fracture;
    fracture.lean = draws * SLOPES - ROUGHNESS.x * lumps.yzw - ROUGHNESS.y * grain.yzw;
    fracture.tone = (draws * TONES).x + 0.35 * grain.x;
    fracture.height = (draws * HEIGHTS).z + 0.2 * lumps.x;
    fracture.joints = max(
        line_coverage(column.border, JOINTS.x * saturate(0.6 + lumps.x), pixel),
        line_coverage(piece.border, JOINTS.y * saturate(column.draws.y - lumps.x), pixel),
    );
    return fracture;
}
