//! Times the tracing of the grids that are worst for it, and prints the seconds as JSON for `plans.py`.
//! The grid module is private, so its source is compiled in here.

#![allow(unused, reason = "only part of each module is timed")]

#[path = "../src/geometry.rs"]
mod geometry;
#[path = "../src/grid/mod.rs"]
mod grid;

use std::time::Instant;

use glam::IVec2;
use grid::{Grid, Simplifier};

fn checkerboard(side: i32) -> Grid {
    Grid::from_fn(IVec2::splat(side), |at| (at.x + at.y) % 2)
}

/// The median of three runs, in seconds.
fn trace(grid: &Grid) -> f64 {
    let mut runs = [(); 3].map(|()| {
        let (started, simplifier) = (Instant::now(), Simplifier::new(grid, 1.5));
        for region in grid::regions(grid) {
            region
                .rings
                .iter()
                .for_each(|ring| _ = std::hint::black_box(simplifier.ring(ring.borders(grid, region.label))));
        }
        started.elapsed().as_secs_f64()
    });
    runs.sort_by(f64::total_cmp);
    runs[1]
}

fn main() {
    let times = |make: fn(i32) -> Grid| [1024, 2048].map(|side| trace(&make(side)));
    println!("{}", serde_json::json!({ "spiral": times(grid::spiral), "checkerboard": times(checkerboard) }));
}
