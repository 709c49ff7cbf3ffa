//! The lava model: a crack network, and the heat on it at any point of the story.
//!
//! `sites` scatters the plates, `cracks` and `branches` build the [`Graph`] between them, and [`Lava`]
//! spreads heat along it. `field` defines the heat between the cracks, and `bins` finds the few segments
//! that matter to each tile of pixels, so that a shader can compute it.

pub(crate) mod bins;
mod branches;
mod cracks;
pub(crate) mod field;
mod geometry;
mod graph;
mod params;
mod sites;
#[cfg(test)]
mod tests;
mod voronoi;

use glam::DVec2;
pub(crate) use graph::Graph;
#[cfg(feature = "preview")]
pub(crate) use params::Source;
pub(crate) use params::{Ground, LavaParams, Style};
use rayon::prelude::*;

use crate::heat::{Crack, Glow, Link, Spread, Story};
use branches::Branching;
use field::Stroke;

/// The cell width, in world units, at which `lava.resistance` means the same in both styles.
const REFERENCE_CELL_WIDTH: f64 = 0.15;
/// Cracks and rock grow with the cells up to this width, in world units, and no further.
const MAX_FEATURE_SCALE: f64 = 0.4;
/// Rock resists the melt unevenly, so the radius must pass the clearance by this factor to sink it all.
const MELT_MARGIN: f64 = 1.25;

pub(crate) struct Lava {
    pub(crate) graph: Graph,
    /// For each segment.
    pub(crate) resistance: Vec<f64>,
    /// Each source's vertex and start, in progress.
    pub(crate) sources: Vec<(u32, f64)>,
    /// The cell width that sizes cracks and surface detail, in world units.
    pub(crate) feature_scale: f64,
    /// When the front passes each plate, from 0 for a source to 1 for the last plate.
    pub(crate) plate_arrivals: Vec<f32>,
    last_arrival: f64,
    spread: Spread,
    story: Story,
    threshold: f64,
}

impl Lava {
    pub(crate) fn new(params: &LavaParams, extent: DVec2, seed: u64) -> Self {
        let (diagram, own_sites) = sites::scatter(params, extent, seed);
        let cell_width = sites::cell_width(extent, own_sites);
        let feature_scale = cell_width.min(MAX_FEATURE_SCALE);
        let mut graph = cracks::main_cracks(&diagram, own_sites, params, extent, seed);
        let main_cracks = graph.segments.len() + graph.junction_count - graph.main_vertex_count;
        let count = (main_cracks as f64 * params.branches).round() as usize;
        Branching { count, roughness: params.roughness, cell_width: feature_scale, extent }.grow(&mut graph, seed);

        let per_length = match params.style {
            Style::Classic => params.resistance,
            Style::Realistic => params.resistance * REFERENCE_CELL_WIDTH / cell_width,
        };
        let links: Vec<Link> = (graph.segments.iter())
            .map(|segment| {
                let [a, b] = graph.ends(segment);
                (segment.ends, a.distance(b) * segment.toughness * per_length)
            })
            .collect();

        let story = story(params, &graph, &links, extent, feature_scale);
        let sources = sources(params, &graph, extent);
        let lag = |start| if start > 0.0 { story.level(start) } else { 0.0 };
        let spread =
            Spread::new(graph.vertices.len(), &links, sources.iter().map(|&(vertex, start)| (vertex, lag(start))));
        let resistance = links.into_iter().map(|link| link.1).collect();
        let costs = plate_costs(&graph, &spread);
        let last_arrival = costs.iter().copied().filter(|cost| cost.is_finite()).fold(1e-3, f64::max);
        let plate_arrivals = costs.iter().map(|cost| (cost / last_arrival).min(1.0) as f32).collect();
        Self {
            graph,
            resistance,
            sources,
            feature_scale,
            plate_arrivals,
            last_arrival,
            spread,
            story,
            threshold: params.threshold,
        }
    }

    /// Where the front stands, and how long a plate takes to break free, on the scale of `plate_arrivals`.
    pub(crate) fn front(&self, progress: f64) -> (f32, f32) {
        (((self.story.level(progress) - self.threshold) / self.last_arrival) as f32, (1.0 / self.last_arrival) as f32)
    }

    /// Each vertex's temperature and radius.
    pub(crate) fn glows(&self, progress: f64) -> Vec<Glow> {
        let level = self.story.level(progress);
        (self.graph.vertices.par_iter().enumerate().with_min_len(8192))
            .map(|(index, vertex)| {
                let value = self.spread.value(index, level, self.threshold);
                let crack = Crack { value, cost: self.spread.cost(index), width: vertex.width, melt: vertex.melt };
                self.story.glow(crack, progress)
            })
            .collect()
    }

    /// Each segment with its heat, in the graph's order. [`Stroke::NONE`] follows, so the list is never empty.
    pub(crate) fn strokes(&self, progress: f64) -> Vec<Stroke> {
        let glows = self.glows(progress);
        let stroke = |segment| Stroke::new(self.graph.ends(segment), segment.ends.map(|end| glows[end as usize]));
        self.graph.segments.iter().map(stroke).chain([Stroke::NONE]).collect()
    }
}

/// For each plate, the mean cost of the cracks round it.
fn plate_costs(graph: &Graph, spread: &Spread) -> Vec<f64> {
    let mut totals = vec![(0.0, 0.0); graph.plate_count];
    for segment in graph.segments.iter().filter(|segment| segment.is_main()) {
        for plate in segment.plates {
            totals[plate as usize].0 += spread.cost(segment.ends[0] as usize);
            totals[plate as usize].1 += 1.0;
        }
    }
    totals.into_iter().map(|(sum, count): (f64, f64)| sum / count.max(1.0)).collect()
}

fn story(params: &LavaParams, graph: &Graph, links: &[Link], extent: DVec2, cell_width: f64) -> Story {
    let (phases, width) = (params.phases, params.crack_width);
    if params.style == Style::Classic {
        return Story::Classic { phases, width };
    }
    // Timed from the impact alone, so that adding a source does not retime the rest.
    let center = nearest_junctions(graph, params.impact.in_world(extent), 1);
    let spread = Spread::new(graph.vertices.len(), links, center.into_iter().map(|vertex| (vertex, 0.0)));
    let visible = graph
        .segments
        .iter()
        .filter(|segment| segment.is_main() && geometry::touches_picture(graph.ends(segment), extent));
    let farthest = visible.flat_map(|segment| segment.ends).map(|end| spread.cost(end as usize)).fold(0.0, f64::max);
    Story::Fitted {
        phases,
        width,
        threshold: params.threshold,
        cell_width,
        farthest,
        melted_radius: graph.clearance * MELT_MARGIN,
    }
}

fn sources(params: &LavaParams, graph: &Graph, extent: DVec2) -> Vec<(u32, f64)> {
    if params.sources.is_empty() {
        let junctions = nearest_junctions(graph, params.impact.in_world(extent), params.source_count as usize);
        return junctions.into_iter().map(|vertex| (vertex, 0.0)).collect();
    }
    (params.sources.par_iter())
        .filter_map(|source| {
            let point = DVec2::new(source.x, source.y) * extent;
            let distances = (0..graph.main_vertex_count as u32)
                .map(|vertex| (graph.position(vertex).distance_squared(point), vertex));
            Some((distances.min_by(|a, b| a.0.total_cmp(&b.0))?.1, source.start))
        })
        .collect()
}

fn nearest_junctions(graph: &Graph, point: DVec2, count: usize) -> Vec<u32> {
    let mut junctions: Vec<u32> = (0..graph.junction_count as u32).collect();
    junctions.sort_by_cached_key(|&vertex| graph.position(vertex).distance_squared(point).to_bits());
    junctions.truncate(count);
    junctions
}
