//! Keeps the melt to one side of an outline, with nothing added to the heat's formula.
//!
//! A crack on the melting side widens only until it touches the shore. A vertex of the shore itself slides
//! away from the solid side as fast as it widens, so its disc stays tangent there. At the medial axis it
//! stops, and by then those discs are exactly the shape.

use glam::DVec2;
use rayon::prelude::*;

use super::{ON_LINE, Outlines, locator::Locator};
use crate::{
    grid::{Label, NONE, places},
    lava::{
        choices::MeltSide,
        graph::{Graph, Segment, Vertex},
    },
};

/// A sliding disc has met the far shore when its clearance falls below this share of its travel.
const TANGENT: f64 = 0.96;
/// Probes for the widest place, along the picture's shorter side.
const PROBES: f64 = 64.0;

/// How far the melt may take one vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::lava) struct Confine {
    /// The radius at which it touches the shore.
    room: f64,
    /// How far it has moved by then.
    slide: DVec2,
}

impl Confine {
    pub(in crate::lava) fn is_solid(self) -> bool {
        self.room < ON_LINE
    }

    /// Its radius and how far it moves, where a free vertex would be `open` plus `melted` wide.
    pub(in crate::lava) fn allow(self, open: f64, melted: f64) -> (f64, DVec2) {
        if self.slide == DVec2::ZERO {
            return ((open + melted).min(open.max(self.room)), DVec2::ZERO);
        }
        // Its front both moves and widens, so it does each at half the speed. The crack that it began as
        // straddled the shore, and mostly closes, so that letters end no fatter than they were drawn.
        let share = (melted / 2.0 / self.room).min(1.0);
        (open * (1.0 - 0.7 * share) + self.room * share, self.slide * share)
    }
}

pub(in crate::lava) struct Shore {
    /// For each vertex.
    pub(in crate::lava) confines: Vec<Confine>,
    /// No point inside the shape is farther than this from an outline.
    pub(in crate::lava) inradius: f64,
}

impl Shore {
    /// `labels` has each plate's.
    pub(in crate::lava) fn new(
        graph: &Graph,
        labels: &[Label],
        outlines: &Outlines,
        side: MeltSide,
        extent: DVec2,
    ) -> Self {
        let labels_of = |segment: &Segment| segment.plates.map(|plate| labels[plate as usize]);
        let melts = |segment: &Segment| labels_of(segment).map(|label| (label == NONE) == (side == MeltSide::Outside));
        let is_outline = |segment: &Segment| labels_of(segment)[0] != labels_of(segment)[1];
        let shore = graph.segments.iter().filter(|segment| melts(segment)[0] != melts(segment)[1]);
        let shore = Locator::new(shore.map(|segment| graph.ends(segment)).chain(outlines.gaps.iter().copied()));

        // Cracks across a room do not melt, so that it keeps its shape as its walls close in.
        let has_rooms = side == MeltSide::Inside && outlines.has_walls();
        // For each vertex: whether it touches the melting side, and on the shore, which way that is.
        let mut facings = vec![(false, DVec2::ZERO); graph.vertices.len()];
        for segment in &graph.segments {
            let ([from, to], [right, left]) = (graph.ends(segment), melts(segment));
            for end in segment.ends {
                facings[end as usize].0 |= (right || left) && (!has_rooms || is_outline(segment));
                facings[end as usize].1 +=
                    (to - from).perp().normalize_or_zero() * (f64::from(right) - f64::from(left));
            }
        }

        let outlines: Vec<&Segment> = graph.segments.iter().filter(|segment| is_outline(segment)).collect();
        let on_outlines = Locator::new(outlines.iter().map(|segment| graph.ends(segment)));
        let is_inside = |point: &DVec2| {
            let (nearest, side) = on_outlines.side(*point);
            labels_of(outlines[nearest])[side] != NONE
        };
        let counts = (extent * PROBES).min(DVec2::splat(8.0 * PROBES)).as_ivec2();
        let probes = places(counts).map(|probe| (probe.as_dvec2() + 0.5) * extent / counts.as_dvec2());
        let inradius =
            probes.filter(is_inside).map(|probe| on_outlines.distance(probe)).fold(0.0, f64::max) + 0.5 / PROBES;

        let longest = if side == MeltSide::Inside { inradius } else { graph.clearance };
        let confine = |(vertex, &(melts, facing)): (&Vertex, &(bool, DVec2))| match facing.try_normalize() {
            Some(way) => slide(&shore, vertex.position, way * longest),
            None if melts => Confine { room: shore.distance(vertex.position), slide: DVec2::ZERO },
            None => Confine::default(),
        };
        Self { confines: graph.vertices.par_iter().zip(&facings).map(confine).collect(), inradius }
    }
}

/// The largest disc that is tangent to the shore at `from`, with its center no farther than `most`.
fn slide(shore: &Locator, from: DVec2, most: DVec2) -> Confine {
    let bisected = |most: DVec2| {
        (1..=8).fold(DVec2::ZERO, |slide, halvings| {
            let further = slide + most / f64::from(1 << halvings);
            if shore.distance(from + further) >= TANGENT * further.length() { further } else { slide }
        })
    };
    let mut slide = bisected(most);
    // A large disc misses the shore just ahead of `from`, so it can land beyond a thin stroke.
    let crossings = shore.crossings([from, from + slide]).into_iter().map(|crossing| slide * crossing.1);
    let beyond_start = crossings.filter(|across| across.length() > ON_LINE);
    if let Some(across) = beyond_start.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
        slide = bisected(across);
    }
    Confine { room: shore.distance(from + slide).max(ON_LINE), slide }
}
