//! Makes *trunks* of the cracks along the courses: wide, and quick to open. All others are side cracks, which die out.

use super::{Course, Router};
use crate::{
    heat::{Link, Spread},
    lava::graph::{Graph, Segment},
};

/// Relative to an ordinary crack.
const TRUNK_WIDTH: f64 = 1.8;
const TRUNK_TOUGHNESS: f64 = 0.3;
const SIDE_WIDTH: f64 = 0.55;
/// A trunk takes on this much of the width that its crack had.
const TRUNK_VARIES: (f64, f64) = (0.85, 1.25);
/// The least that side cracks reach, in world units, so that it can be divided by.
const LEAST_REACH: f64 = 1e-9;

pub(in crate::lava) struct Trunks {
    /// For each vertex, how strong a crack may be there, from 0 to 1.
    pub(in crate::lava) strengths: Vec<f64>,
    /// Where each course starts that is not a fork.
    pub(in crate::lava) heads: Vec<u32>,
}

/// Each vertex's strength, for cracks that run out from `roots`, which come with their own. From a strength of 1 they go
/// `reach`, in world units: farther where they are easy, and less where tough.
pub(in crate::lava) fn dying_out(graph: &Graph, roots: impl Iterator<Item = (u32, f64)>, reach: f64) -> Vec<f64> {
    let loss = |segment: &Segment| graph.length(segment) / reach.max(LEAST_REACH) * segment.toughness.powi(2);
    let links: Vec<Link> = graph.segments.iter().map(|segment| (segment.ends, loss(segment))).collect();
    let weakness = Spread::new(graph.vertices.len(), &links, roots.map(|(vertex, vigor)| (vertex, 1.0 - vigor)));
    (0..graph.vertices.len()).map(|vertex| (1.0 - weakness.cost(vertex)).max(0.0)).collect()
}

/// `reach` is that of the side cracks.
pub(in crate::lava) fn open(graph: &mut Graph, courses: &[Course], reach: f64) -> Trunks {
    let router = Router::new(graph);
    let routes: Vec<Vec<(u32, f64)>> = courses.iter().map(|course| router.follow(course)).collect();
    let free = routes.iter().zip(courses).filter(|(_, course)| !course.is_fork);
    let heads = free.filter_map(|(route, _)| Some(route.first()?.0)).collect();

    let on_trunks = || routes.iter().flatten().copied();
    let strengths = dying_out(graph, on_trunks(), reach);

    let mut is_trunk = vec![false; graph.vertices.len()];
    on_trunks().for_each(|(vertex, _)| is_trunk[vertex as usize] = true);
    for ((vertex, &is_trunk), vigor) in graph.vertices.iter_mut().zip(&is_trunk).zip(&strengths) {
        let as_trunk = TRUNK_WIDTH * vigor.sqrt() * vertex.width.clamp(TRUNK_VARIES.0, TRUNK_VARIES.1);
        vertex.width = if is_trunk { as_trunk } else { SIDE_WIDTH * vertex.width };
    }
    for segment in graph.segments.iter_mut().filter(|segment| segment.ends.iter().all(|&end| is_trunk[end as usize])) {
        segment.toughness = TRUNK_TOUGHNESS * segment.toughness.sqrt();
    }
    Trunks { strengths, heads }
}
