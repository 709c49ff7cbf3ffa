//! Straightens borders within an error, by Douglas and Peucker's method.
//!
//! A shortcut is also refused if it would pass over another point of any border. So no two borders come
//! to cross, no ring collapses, and every hole stays in its region.

use glam::IVec2;

use super::{Border, Grid, line};
use crate::geometry::distance_to_segment;

/// A span of more points is always split, and near its middle, which keeps a spiral from taking quadratic time.
const LONG_SPAN: usize = 256;

/// A grid with more cells than this along a side is a picture, whose steps are smoothed away within this many cells.
const COARSE_SIDE: i32 = 100;
const STEP_TOLERANCE: f64 = 1.2;

pub(crate) struct Simplifier<'a> {
    grid: &'a Grid,
    /// In cells.
    tolerance: f64,
}

impl<'a> Simplifier<'a> {
    pub(crate) fn new(grid: &'a Grid, tolerance: f64) -> Self {
        Self { grid, tolerance }
    }

    /// Turns a picture's stair steps into slopes, and leaves a coarse grid as it is.
    pub(crate) fn smoothing(grid: &'a Grid) -> Self {
        Self::new(grid, if grid.size().max_element() > COARSE_SIDE { STEP_TOLERANCE } else { 0.0 })
    }

    /// Some of a border's points, with both ends. Reversing the border only reverses the result.
    pub(crate) fn simplify(&self, points: &[IVec2]) -> Vec<IVec2> {
        let forward = points.iter().map(IVec2::to_array);
        if forward.clone().gt(forward.rev()) {
            let reversed: Vec<IVec2> = points.iter().rev().copied().collect();
            return self.simplify(&reversed).into_iter().rev().collect();
        }
        // Two borders between the same junctions, or the halves of a ring, must not become the one line.
        let forced_splits = if points.first() == points.last() { 2 } else { 1 };
        let (mut kept, mut spans) = (vec![points[0]], vec![(points, 0)]);
        while let Some((span, depth)) = spans.pop() {
            match farthest(span).filter(|&(_, error)| depth < forced_splits || !self.allows_shortcut(span, error)) {
                Some((middle, _)) => spans.extend([(&span[middle..], depth + 1), (&span[..=middle], depth + 1)]),
                None => kept.extend(span.last()),
            }
        }
        kept
    }

    /// The corners of a ring that is made of these borders.
    pub(crate) fn ring(&self, borders: Vec<Border>) -> Vec<IVec2> {
        borders.iter().flat_map(|border| self.simplify(&border.points).into_iter().skip(1)).collect()
    }

    fn allows_shortcut(&self, span: &[IVec2], error: f64) -> bool {
        span.len() <= LONG_SPAN && error <= self.tolerance && !self.is_blocked(span)
    }

    /// Whether a point of a border, other than the span's own, lies on its chord or between the two.
    fn is_blocked(&self, span: &[IVec2]) -> bool {
        let (from, to) = (span[0], span[span.len() - 1]);
        let extent = (to - from).abs();
        let across = if extent.x >= extent.y { IVec2::Y } else { IVec2::X };
        let along = (to - from).signum() * (1 - across);
        let reach = (self.tolerance * std::f64::consts::SQRT_2).ceil() as i32 + 1;
        let spine = (1..=reach).flat_map(|step| [from - step * along, to + step * along]).chain(line(from, to));
        let nearby = spine.flat_map(|middle| (-reach..=reach).map(move |step| middle + step * across));
        nearby.filter(|&point| self.is_on_border(point)).any(|point| is_swept(span, point))
    }

    fn is_on_border(&self, corner: IVec2) -> bool {
        let own = self.grid.label(corner);
        [IVec2::X, IVec2::ONE, IVec2::Y].iter().any(|&back| self.grid.label(corner - back) != own)
    }
}

/// The point at which to split a span, and its distance from the chord.
fn farthest(span: &[IVec2]) -> Option<(usize, f64)> {
    let chord = [span[0], span[span.len() - 1]].map(|end| end.as_dvec2());
    let margin = if span.len() > LONG_SPAN { span.len() / 8 } else { 1 };
    let distances =
        (margin..span.len() - margin).map(|index| (index, distance_to_segment(span[index].as_dvec2(), chord)));
    distances.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Whether a point that is not on the span lies on its chord, or in the area between the two.
fn is_swept(span: &[IVec2], point: IVec2) -> bool {
    let side = |[a, b]: [IVec2; 2]| (b - a).as_i64vec2().perp_dot((point - a).as_i64vec2());
    let holds = |[a, b]: [IVec2; 2]| point.clamp(a.min(b), a.max(b)) == point && side([a, b]) == 0;
    let is_crossed = |&[a, b]: &[IVec2; 2]| (a.y > point.y) != (b.y > point.y) && (side([a, b]) > 0) == (b.y > a.y);
    let (edges, chord) = (span.array_windows().copied(), [span[span.len() - 1], span[0]]);
    !edges.clone().any(holds) && (holds(chord) || edges.chain([chord]).filter(is_crossed).count() % 2 == 1)
}
