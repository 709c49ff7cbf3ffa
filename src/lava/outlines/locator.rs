//! Finds the segments near a point, or across a path.

use glam::DVec2;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Line},
};

use crate::geometry::{crossing, distance_to_segment};

/// Each segment has its index.
pub(in crate::lava) struct Locator(RTree<GeomWithData<Line<[f64; 2]>, usize>>);

fn ends(line: &Line<[f64; 2]>) -> [DVec2; 2] {
    [line.from.into(), line.to.into()]
}

impl Locator {
    pub(in crate::lava) fn new(segments: impl Iterator<Item = [DVec2; 2]>) -> Self {
        let numbered = segments.enumerate().filter(|(_, [a, b])| a != b);
        Self(RTree::bulk_load(
            numbered.map(|(index, [a, b])| GeomWithData::new(Line::new(a.into(), b.into()), index)).collect(),
        ))
    }

    pub(in crate::lava) fn distance(&self, point: DVec2) -> f64 {
        self.0
            .nearest_neighbor(point.into())
            .map_or(f64::INFINITY, |near| distance_to_segment(point, ends(near.geom())))
    }

    /// The nearest segment; and 0 if the point is on its `perp` side, or else 1.
    pub(in crate::lava) fn side(&self, point: DVec2) -> (usize, usize) {
        let nearest = self.0.nearest_neighbor_iter(point.into()).take(4).map(|near| {
            let [a, b] = ends(near.geom());
            let side = (b - a).normalize().perp_dot(point - a);
            // Segments tie beyond their shared end. The one seen most squarely knows the side.
            (distance_to_segment(point, [a, b]) - 1e-6 * side.abs(), near.data, usize::from(side < 0.0))
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map_or((0, 0), |best| (best.1, best.2))
    }

    /// Each segment that a path crosses, in the order of their indices, and how far along the path it does.
    pub(in crate::lava) fn crossings(&self, path: [DVec2; 2]) -> Vec<(usize, f64)> {
        let near = self.0.locate_in_envelope_intersecting(AABB::from_corners(path[0].into(), path[1].into()));
        let mut crossings: Vec<_> =
            near.filter_map(|near| Some((near.data, crossing(path, ends(near.geom()))?))).collect();
        crossings.sort_by_key(|crossing| crossing.0);
        crossings
    }
}
