//! Times the tracing of the grids that are worst for it, and prints rows for the table in docs/performance.md.
//! The grid module is private, so its source is compiled in here.

#![allow(unused, reason = "only part of each module is timed")]

#[path = "../src/geometry.rs"]
mod geometry;
#[path = "../src/grid/mod.rs"]
mod grid;

use std::{process::ExitCode, time::Instant};

use glam::IVec2;
use grid::{Grid, Simplifier};

/// Four times the cells may take this many times as long, which allows for the caches.
const LINEAR: f64 = 6.0;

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

fn main() -> ExitCode {
    let cases: [(&str, fn(i32) -> Grid); 2] = [("spiral", grid::spiral), ("checkerboard", checkerboard)];
    let are_linear = cases.map(|(name, make)| {
        let [small, large] = [1024, 2048].map(|side| trace(&make(side)));
        let ratio = large / small;
        println!("| tracing and simplifying a 2048×2048 {name} | {large:.2} s: {ratio:.1}× the time of 1024×1024 | {LINEAR}× |");
        ratio <= LINEAR
    });
    if are_linear.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
