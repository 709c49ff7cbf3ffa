// Noise from integer hashes, which give the same values on every adapter.

const HASH_X = 0x8da6b343u;
const HASH_Y = 0xd8163841u;

fn scramble(key: u32) -> u32 {
    let mixed = (key ^ (key >> 15u)) * 0x2c1b3c6du;
    return (mixed ^ (mixed >> 13u)) * 0x297a2d39u;
}

// What a lattice point's x and y add to its key. Where `repeat` is not 0, the lattice wraps after that many cells.
fn lattice_keys(corner: vec2f, repeat: vec2f) -> vec2u {
    let wrapped = select(corner, corner - repeat * floor((corner + 0.5) / max(repeat, vec2f(1.0))), repeat > vec2f());
    return bitcast<vec2u>(vec2i(wrapped)) * vec2u(HASH_X, HASH_Y);
}

// A random pair at each corner of a cell: top left, top right, bottom left and bottom right.
fn corner_pairs(corner: vec2f, repeat: vec2f, seed: u32) -> mat4x2f {
    let near = lattice_keys(corner, repeat) + vec2u(seed, 0u);
    let far = lattice_keys(corner + 1.0, repeat) + vec2u(seed, 0u);
    return mat4x2f(
        signed_pair(scramble(near.x + near.y)),
        signed_pair(scramble(far.x + near.y)),
        signed_pair(scramble(near.x + far.y)),
        signed_pair(scramble(far.x + far.y)),
    );
}

// Two numbers from -1 to 1.
fn signed_pair(hash: u32) -> vec2f {
    return vec2f(bitcast<vec2i>(vec2u(hash, hash << 14u))) * (1.0 / 2147483648.0);
}

// A number from 0 to 1, unrelated to the hash's `signed_pair`.
fn unit_number(hash: u32) -> f32 {
    return f32(i32((hash * 0x9e3779b1u) >> 8u)) * (1.0 / 16777216.0);
}

// Gradient noise, from about -1 to 1, in x; its gradient in yz.
fn noise(point: vec2f, seed: u32) -> vec3f {
    return repeating_noise(point, vec2f(), seed);
}

fn repeating_noise(point: vec2f, repeat: vec2f, seed: u32) -> vec3f {
    let corner = floor(point);
    let slopes = corner_pairs(corner, repeat, seed);
    let a = slopes[0];
    let b = slopes[1];
    let c = slopes[2];
    let d = slopes[3];

    let f = point - corner;
    let at_a = dot(a, f);
    let at_b = dot(b, f) - b.x;
    let at_c = dot(c, f) - c.y;
    let at_d = dot(d, f) - d.x - d.y;
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let ease_slope = 30.0 * f * f * (f * (f - 2.0) + 1.0);
    let steps = vec2f(at_b, at_c) - at_a;
    let twist = at_a - at_b - at_c + at_d;
    let value = at_a + dot(ease, steps) + ease.x * ease.y * twist;
    let gradient = mix(mix(a, b, ease.x), mix(c, d, ease.x), ease.y) + ease_slope * (steps + ease.yx * twist);
    return 1.7 * vec3f(value, gradient);
}

// Two unrelated smooth noises from -1 to 1, for less than the price of one `noise`.
fn noise_pair(point: vec2f, seed: u32) -> vec2f {
    return repeating_pair(point, vec2f(), seed);
}

fn repeating_pair(point: vec2f, repeat: vec2f, seed: u32) -> vec2f {
    let corner = floor(point);
    let pairs = corner_pairs(corner, repeat, seed);
    let f = point - corner;
    let ease = f * f * (3.0 - 2.0 * f);
    return mix(mix(pairs[0], pairs[1], ease.x), mix(pairs[2], pairs[3], ease.x), ease.y);
}

// Turns a point, so that one octave's lattice does not line up with the next.
fn turned(point: vec2f) -> vec2f {
    return vec2f(0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y);
}

// 1 where detail of this frequency is well resolved by pixels of this size, and 0 where it would alias.
fn resolved(frequency: f32, pixel: f32) -> f32 {
    return saturate(2.0 - 3.0 * frequency * pixel);
}

struct Seed {
    // From the point to the seed.
    offset: vec2f,
    distance_squared: f32,
    hash: u32,
}

// The two nearest seeds of a jittered lattice.
struct Cell {
    own: Seed,
    next: Seed,
}

fn either(a: Seed, b: Seed, take_b: bool) -> Seed {
    return Seed(select(a.offset, b.offset, take_b), select(a.distance_squared, b.distance_squared, take_b), select(a.hash, b.hash, take_b));
}

fn consider(cell: Cell, center: vec2f, key: u32) -> Cell {
    let hash = scramble(key);
    let offset = center + 0.44 * signed_pair(hash);
    let seed = Seed(offset, dot(offset, offset), hash);
    let is_nearest = seed.distance_squared < cell.own.distance_squared;
    let loser = either(seed, cell.own, is_nearest);
    return Cell(either(cell.own, seed, is_nearest), either(cell.next, loser, loser.distance_squared < cell.next.distance_squared));
}

fn consider_row(cell: Cell, center: vec2f, keys: vec3u) -> Cell {
    let left = consider(cell, center - vec2f(1.0, 0.0), keys.x);
    return consider(consider(left, center, keys.y), center + vec2f(1.0, 0.0), keys.z);
}

// Cellular noise, after Steven Worley.
fn cell_at(point: vec2f, repeat: vec2f, seed: u32) -> Cell {
    let corner = floor(point);
    let before = lattice_keys(corner - 1.0, repeat);
    let own = lattice_keys(corner, repeat);
    let after = lattice_keys(corner + 1.0, repeat);
    let columns = vec3u(before.x, own.x, after.x) + seed;
    let center = corner + 0.5 - point;
    let none = Seed(vec2f(), 100.0, 0u);
    let above = consider_row(Cell(none, none), center - vec2f(0.0, 1.0), columns + before.y);
    return consider_row(consider_row(above, center, columns + own.y), center + vec2f(0.0, 1.0), columns + after.y);
}

// About the distance to the cell's border, and continuous everywhere.
fn border_distance(cell: Cell) -> f32 {
    return 0.5 * (sqrt(cell.next.distance_squared) - sqrt(cell.own.distance_squared));
}

// The unit vector toward the cell's nearest border.
fn toward_border(cell: Cell) -> vec2f {
    return normalize(cell.next.offset - cell.own.offset);
}

// How much of a pixel a line covers, given its half width and the distance to its middle.
fn line_coverage(distance: f32, half_width: f32, pixel: f32) -> f32 {
    return saturate((half_width - distance) / pixel + 0.5) - saturate((-half_width - distance) / pixel + 0.5);
}
