//! Cracks along the borders of a labeled grid, such as a logo's outlines or a plan's walls.
//!
//! The borders are traced and fitted to the picture. `weave` joins them to the Voronoi cracks wherever the
//! two cross, `bridges` ties in what crosses nothing, and `shore` keeps the melt to one side.

mod bridges;
mod locator;
mod shore;
mod weave;

use glam::{DVec2, IVec2};
pub(super) use locator::Locator;
pub(super) use shore::{Confine, Shore};
pub(super) use weave::weave;

use crate::grid::{self, Grid, Label, NONE, Simplifier};

/// In world units, how far back from a corner it is rounded; and in radians, the most that it turns at one vertex.
const CORNER: f64 = 0.002;
const MOST_TURN: f64 = 0.26;

/// A point this near a line, in world units, is on it.
const ON_LINE: f64 = 1e-7;

pub(crate) struct Outlines {
    lines: Vec<Line>,
    /// Lengths of them, such as doorways, that stay solid and are only a hairline.
    gaps: Vec<[DVec2; 2]>,
}

struct Line {
    /// The label on its `perp` side, and that on its other.
    sides: [Label; 2],
    points: Vec<DVec2>,
}

impl Outlines {
    /// Centered in a picture of this extent, and as large as leaves `margin` round them.
    pub(crate) fn fitted(grid: &Grid, gaps: &[[IVec2; 2]], extent: DVec2, margin: f64) -> Self {
        let borders = grid::borders(grid);
        let [low, high] = grid::bounds(borders.iter().flat_map(|border| &border.points).copied());
        let scale = ((extent - 2.0 * margin) / (high.as_dvec2() - low.as_dvec2())).min_element();
        let place =
            |corner: IVec2| extent / 2.0 + (corner.as_dvec2() - low.as_dvec2().midpoint(high.as_dvec2())) * scale;

        let simplifier = Simplifier::smoothing(grid);
        let line = |border: &grid::Border| {
            let points: Vec<DVec2> = simplifier.simplify(&border.points).into_iter().map(place).collect();
            Line { sides: border.sides, points: if border.sides[1] == NONE { rounded(&points) } else { points } }
        };
        // The melt keeps well back from a gap's ends, so the whole of one would leave little of a short wall.
        let middle_half = |&[from, to]: &[IVec2; 2]| [0.25, 0.75].map(|share| place(from).lerp(place(to), share));
        Self { lines: borders.iter().map(line).collect(), gaps: gaps.iter().map(middle_half).collect() }
    }

    pub(crate) fn segment_count(&self) -> usize {
        self.lines.iter().map(|line| line.points.len() - 1).sum()
    }

    /// Whether regions border one another, as rooms do.
    fn has_walls(&self) -> bool {
        self.lines.iter().any(|line| line.sides[1] != NONE)
    }
}

/// A melt spreads from a corner in a fan, which needs a vertex for each of its directions.
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    let mut points = points.to_vec();
    if points.first() == points.last() {
        // The seam of a ring is moved to the middle of an edge, so that it hides no corner.
        let seam = points[0].midpoint(points[1]);
        points[0] = seam;
        points.push(seam);
    }
    let mut rounded = vec![points[0]];
    for &[before, corner, after] in points.array_windows() {
        let [from, to] = [before, after].map(|end| corner.move_towards(end, CORNER.min(0.4 * corner.distance(end))));
        let steps = ((corner - before).angle_to(after - corner).abs() / MOST_TURN).floor();
        let curve = |share: f64| from.lerp(corner, share).lerp(corner.lerp(to, share), share);
        rounded
            .extend((0..=steps as u32).map(|step| if steps == 0.0 { corner } else { curve(f64::from(step) / steps) }));
    }
    rounded.extend(points.last());
    rounded
}
