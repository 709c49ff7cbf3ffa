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
    // 1 in the middle of a joint between columns, and less with the distance from it.
    seep: f32,
    // How much of the pixel is the holes that gas left, or the partings between layers.
    pores: f32,
}

// The piece that a point is in, when space is broken round one seed in each cell of a lattice.
struct Shard {
    // Its own three draws, from -1 to 1. They fade out over the last pixel before its border.
    draws: vec3f,
    // About the distance to that border, along the wall.
    border: f32,
}

// Only the eight nearest cells are tried, which seeds this near their middles allow.
fn shard_at(point: vec3f, normal: vec3f, frequency: vec3f, pixel: f32, salt: u32) -> Shard {
    const JITTER = 0.4;
    const KEYS = vec3u(HASH_X, HASH_Y, HASH_Z);
    let at = point * frequency;
    let first = floor(at);
    let key = dot(bitcast<vec3u>(vec3i(first)), KEYS) + domain.seed + salt;
    // The offsets to the two nearest seeds, and their squares.
    var own = vec4f(100.0);
    var next = vec4f(100.0);
    var winner = 0u;
    for (var corner = 0u; corner < 8u; corner++) {
        let step = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let hash = scramble(key + dot(step, KEYS));
        let offset = first - at + vec3f(step) + JITTER * signed_triple(hash);
        let seed = vec4f(offset, dot(offset, offset));
        winner = select(winner, hash, seed.w < own.w);
        next = select(select(next, seed, seed.w < next.w), own, seed.w < own.w);
        own = select(own, seed, seed.w < own.w);
    }
    // A border that lay nearly in the wall would else be a broad smear.
    let border = 0.5 * (next.w - own.w) / (length(cross((next - own).xyz * frequency, normal)) + 1e-4);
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

// Unless it `is_fine`, it has no pieces, splinters or grit.
fn fracture_at(at_rest: vec3f, normal: vec3f, pixel: f32, is_fine: bool) -> Fracture {
    // Frequencies.
    const COLUMNS = vec3f(7.5, 3.0, 7.5);
    const PIECES = vec3f(19.0, 14.0, 19.0);
    const SPLINTERS = vec3f(47.0, 40.0, 47.0);
    const LAYERS = vec2f(4.5, 24.0);
    const LUMPS = 17.0;
    const GRAIN = 61.0;
    const GRIT = 170.0;
    // How far the lumps and the grain bend the joints.
    const BENDING = vec2f(0.004, 0.0014);
    // Each is of columns, pieces and splinters.
    const SLOPES = vec3f(0.55, 0.42, 0.3);
    const TONES = vec3f(0.4, 0.35, 0.25);
    const HEIGHTS = vec3f(0.45, 0.35, 0.2);
    // Rock splits mostly upright.
    const UPRIGHT = vec3f(1.0, 0.55, 1.0);
    // Of the lumps, the grain and the grit.
    const ROUGHNESS = vec3f(0.15, 0.17, 0.26);
    const LEDGES = 0.4;
    // The half widths of the joints round columns and round pieces.
    const JOINTS = vec2f(0.003, 0.0013);
    let lumps = upright_noise(at_rest, LUMPS, pixel, 210u);
    let grain = upright_noise(at_rest, GRAIN, pixel, 212u);
    let along = at_rest.x + at_rest.z;
    let layer = streaks(vec2f(along, at_rest.y), LAYERS, vec2f(0.0, 0.35 * lumps.x + 0.12 * grain.x), 216u)
        * resolved(LAYERS.y, pixel);
    let point = at_rest + BENDING.x * lumps.yzw + BENDING.y * grain.yzw;
    let column = shard_at(point, normal, COLUMNS, pixel, 0u);
    var piece = Shard(vec3f(), 1.0);
    var grit = vec4f();
    var splinter = Shard();
    if is_fine {
        piece = shard_at(point + 0.25 * point.yzx, normal, PIECES, pixel, 1u);
        grit = upright_noise(at_rest, GRIT, pixel, 214u);
        splinter = shard_at(point - 0.3 * point.zxy, normal, SPLINTERS, pixel, 2u);
    }
    let draws = mat3x3f(column.draws, piece.draws, splinter.draws);
    let joint = JOINTS.x * saturate(0.6 + lumps.x);

    var fracture: Fracture;
    fracture.lean = draws * SLOPES * UPRIGHT - mat3x3f(lumps.yzw, grain.yzw, grit.yzw) * ROUGHNESS
        - vec3f(0.0, LEDGES * layer.z, 0.0);
    fracture.tone = (draws * TONES).x + 0.3 * grain.x + 0.5 * grit.x;
    fracture.height = (draws * HEIGHTS).z + 0.2 * lumps.x;
    fracture.joints = max(
        line_coverage(column.border, joint, pixel),
        line_coverage(piece.border, JOINTS.y * saturate(column.draws.y - lumps.x), pixel),
    );
    fracture.seep = joint / (joint + column.border + 0.3 * pixel);
    fracture.pores = smoothstep(0.25, 0.7, 0.3 * grain.x + grit.x - 0.4 * layer.x);
    return fracture;
}
