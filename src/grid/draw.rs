//! Lines and polygons, as cells.

use glam::{DVec2, IVec2};

use super::Grid;

/// Bresenham's line: 8-connected, with both ends, and with ties toward the start.
pub(crate) fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (extent, way) = ((to - from).abs(), (to - from).signum());
    let (major, minor) = (extent.max_element(), extent.min_element());
    let straight = if extent.x >= extent.y { way.with_y(0) } else { way.with_x(0) };
    (0..=major).scan((from, 0), move |(at, error), _| {
        let cell = *at;
        *error += 2 * minor;
        if *error > major {
            *error -= 2 * major;
            *at += way;
        } else {
            *at += straight;
        }
        Some(cell)
    })
}

/// The cells whose centers lie inside an odd number of the rings.
pub(crate) fn fill(size: IVec2, rings: impl IntoIterator<Item = impl AsRef<[DVec2]>>) -> Grid<bool> {
    // An edge flips the first cell to its right in each row that it crosses, and a sweep carries that along the row.
    let mut inside = Grid::filled(size, false);
    for ring in rings {
        let ring = ring.as_ref();
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let row = |y: f64| ((y - 0.5).ceil() as i32).clamp(0, size.y);
            for y in row(a.y.min(b.y))..row(a.y.max(b.y)) {
                let crossing = a.x + (b.x - a.x) * (f64::from(y) + 0.5 - a.y) / (b.y - a.y);
                let x = ((crossing - 0.5).ceil() as i32).max(0);
                if x < size.x {
                    inside[IVec2::new(x, y)] ^= true;
                }
            }
        }
    }
    for row in inside.cells.chunks_mut(size.x as usize) {
        (1..row.len()).for_each(|x| row[x] ^= row[x - 1]);
    }
    inside
}
