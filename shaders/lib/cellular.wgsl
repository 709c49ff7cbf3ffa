// Cellular noise, after Steven Worley: each cell of a lattice holds one seed, and a point belongs to the nearest.

#import lib/hash

struct Seed {
    // From the point to the seed.
    offset: vec2f,
    distance_squared: f32,
    hash: u32,
}

// The two seeds nearest a point.
struct Cell {
    own: Seed,
    next: Seed,
}

fn either_seed(a: Seed, b: Seed, take_b: bool) -> Seed {
    return Seed(
        select(a.offset, b.offset, take_b),
        select(a.distance_squared, b.distance_squared, take_b),
        select(a.hash, b.hash, take_b),
    );
}

// `center` is the offset to the middle of the lattice cell with this key.
fn consider_seed(cell: Cell, center: vec2f, key: u32) -> Cell {
    const JITTER = 0.44;
    let hash = scramble(key);
    let offset = center + JITTER * signed_pair(hash);
    let seed = Seed(offset, dot(offset, offset), hash);
    let is_nearest = seed.distance_squared < cell.own.distance_squared;
    let loser = either_seed(seed, cell.own, is_nearest);
    let next = either_seed(cell.next, loser, loser.distance_squared < cell.next.distance_squared);
    return Cell(either_seed(cell.own, seed, is_nearest), next);
}

fn consider_row(cell: Cell, center: vec2f, keys: vec3u) -> Cell {
    let left = consider_seed(cell, center - vec2f(1.0, 0.0), keys.x);
    return consider_seed(consider_seed(left, center, keys.y), center + vec2f(1.0, 0.0), keys.z);
}

fn cell_at(point: vec2f, repeat: vec2f, seed: u32) -> Cell {
    const FAR_AWAY = Seed(vec2f(), 100.0, 0u);
    let corner = floor(point);
    let before = lattice_keys(corner - 1.0, repeat);
    let own = lattice_keys(corner, repeat);
    let after = lattice_keys(corner + 1.0, repeat);
    let columns = vec3u(before.x, own.x, after.x) + seed;
    let center = corner + 0.5 - point;
    let above = consider_row(Cell(FAR_AWAY, FAR_AWAY), center - vec2f(0.0, 1.0), columns + before.y);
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
