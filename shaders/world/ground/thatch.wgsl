// Short grass as a steep view shows it: layers of blades that lie every way, over dark soil.

#import lib/curves
#import lib/hash
#import lib/noise

// How far thatch has taken the place of standing blades, from 0 to 1.
fn thatch_share(direction: vec3f, pixel: f32) -> f32 {
    const STEEP = vec2f(0.16, 0.27);
    const COARSE = vec2f(0.012, 0.024);
    return smoothstep(STEEP.x, STEEP.y, -direction.y) * smooth_fall(COARSE.x, COARSE.y, pixel);
}

// How much lighter it is than the mean, in stops, and how much drier. It is 0 unless it `is_wanted`.
fn thatch_at(point: vec2f, pixel: f32, is_wanted: bool) -> vec2f {
    const LAYERS = 11;
    // A layer's cells, in world units. Each has one blade, whose half length and half width are in cells.
    const CELL = 0.052;
    const BLADE = vec2f(0.48, 0.06);
    const SOIL = vec2f(-1.5, 0.9);
    // At the bottom, for the height of its layer, by its own draw, and toward its tip.
    const TONES = vec4f(-0.8, 0.95, 0.4, 0.2);
    var seen = select(vec2f(), SOIL, is_wanted);
    var at = point / CELL;
    for (var layer = 0; layer < select(0, LAYERS, is_wanted); layer++) {
        at = turned(at) + 0.37;
        let keys = lattice_keys(floor(at), vec2f());
        let hash = scramble(keys.x + keys.y + u32(layer) * HASH_Z);
        let own = signed_triple(hash * HASH_X);
        let axis = normalize(signed_pair(hash) + 1e-6);
        let along = dot(fract(at) - 0.5, axis) / BLADE.x;
        let aside = dot(fract(at) - 0.5, sideways(axis)) + 0.05 * own.z * (square(along) - 0.5);
        let cover = line_coverage(abs(aside), BLADE.y * saturate(1.0 - square(along)), pixel / CELL);
        let tone = dot(TONES, vec4f(1.0, f32(layer) / f32(LAYERS), own.x, along));
        seen = mix(seen, vec2f(tone, 1.2 * cube(own.y) + 0.55), cover);
    }
    return seen;
}
