//! The cracks as the lattice follows them: cut off at its bounds, and with points about as far apart as its nodes.

use glam::DVec2;

use crate::{
    geometry::distance_to_segment,
    lava::{
        graph::{Graph, Segment},
        outlines::Locator,
    },
};

/// How far a thread may stray from its crack, as a share of the spacing.
const TOLERANCE: f64 = 0.07;

/// A crack from one junction or dead end to the next.
pub(super) struct Thread {
    pub(super) points: Vec<DVec2>,
    /// As in [`Segment`].
    pub(super) plates: [u32; 2],
}

/// In the graph's own units. Secondary cracks are left out unless `has_branches`.
pub(super) fn threads(graph: &Graph, bounds: [DVec2; 2], spacing: f64, has_branches: bool) -> Vec<Thread> {
    let wanted = || graph.segments.iter().filter(move |segment| has_branches || segment.is_main());
    let mut degrees = vec![0u32; graph.vertices.len()];
    wanted().flat_map(|segment| segment.ends).for_each(|end| degrees[end as usize] += 1);

    let (mut threads, mut last) = (Vec::<Thread>::new(), None);
    for segment @ &Segment { ends: [from, to], plates, .. } in wanted() {
        let Some([start, end]) = clipped(graph.ends(segment), bounds) else { continue };
        let goes_on = last.replace(to) == Some(from) && degrees[from as usize] == 2;
        match threads.last_mut() {
            Some(thread) if goes_on && thread.plates == plates && thread.points.last() == Some(&start) => {
                thread.points.push(end)
            }
            _ => threads.push(Thread { points: vec![start, end], plates }),
        }
    }
    threads.into_iter().map(|thread| Thread { points: respaced(&thread.points, spacing), ..thread }).collect()
}

pub(super) fn locator(threads: &[Thread]) -> Locator {
    let steps = threads.iter().flat_map(|thread| thread.points.array_windows().copied());
    // The far one keeps it from being empty.
    Locator::new(steps.chain([[DVec2::splat(-1e3), DVec2::splat(-2e3)]]))
}

/// An end that is inside keeps its place exactly, and one that is not lands exactly on the bounds.
fn clipped(mut ends: [DVec2; 2], [low, high]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    for (axis, limit, outward) in [(0, low.x, -1.0), (1, low.y, -1.0), (0, high.x, 1.0), (1, high.y, 1.0)] {
        let beyond = ends.map(|end| (end[axis] - limit) * outward);
        if beyond[0].min(beyond[1]) >= 0.0 {
            return None;
        }
        if let Some(outside) = beyond.iter().position(|&beyond| beyond > 0.0) {
            ends[outside] = ends[0].lerp(ends[1], beyond[0] / (beyond[0] - beyond[1]));
            ends[outside][axis] = limit;
        }
    }
    Some(ends)
}

/// Drops the points that add little, and splits the steps that are too long.
fn respaced(points: &[DVec2], spacing: f64) -> Vec<DVec2> {
    let (mut kept, mut anchor) = (vec![points[0]], 0);
    for (index, &point) in points.iter().enumerate().skip(1) {
        let can_skip = points.get(index + 1).is_some_and(|&next| {
            let is_near = |&skipped: &DVec2| distance_to_segment(skipped, [points[anchor], next]) < TOLERANCE * spacing;
            points[anchor].distance(next) < spacing && points[anchor + 1..=index].iter().all(is_near)
        });
        if !can_skip {
            let steps = (points[anchor].distance(point) / spacing).round() as u32;
            kept.extend((1..steps).map(|step| points[anchor].lerp(point, f64::from(step) / f64::from(steps))));
            kept.push(point);
            anchor = index;
        }
    }
    kept
}
