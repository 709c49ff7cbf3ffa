//! The lava model: a crack network, and the heat on it at any point of the story.
//!
//! `sites` scatters the plates, `cracks` and `branches` build the [`Graph`] between them, and [`Lava`]
//! spreads heat along it; `outlines` adds cracks of a given shape. `field` defines the heat between the cracks, and `bins` finds the few segments
//! that matter to each tile of pixels, so that a shader can compute it.

pub(crate) mod bins;
mod bounds;
mod branches;
mod cracks;
pub(crate) mod field;
mod graph;
mod outlines;
mod params;
mod sites;
mod sources;
#[cfg(test)]
mod tests;
mod torus;
mod voronoi;

use glam::DVec2;
pub(crate) use graph::Graph;
use image::GrayImage;
pub(crate) use outlines::Outlines;
#[cfg(feature = "preview")]
pub(crate) use params::Source;
pub(crate) use params::{CrackShape, Ground, LavaParams, Style};
use rayon::prelude::*;

use crate::{
    geometry,
    heat::{Crack, Glow, Link, Spread, Story},
};
use branches::Branching;
use field::Stroke;
use graph::Vertex;
use outlines::{Confine, Shore};
use params::MeltSide;
use sources::Picker;

/// The cell width, in world units, at which `lava.resistance` means the same in both styles.
const REFERENCE_CELL_WIDTH: f64 = 0.15;
/// Cracks and rock grow with the cells up to this width, in world units, and no further.
const MAX_FEATURE_SCALE: f64 = 0.4;
/// Rock resists the melt unevenly, so the radius must pass the clearance by this factor to sink it all.
const MELT_MARGIN: f64 = 1.25;
/// In cell widths: the radius that sinks an ordinary plate, and the most that rock can hold out against.
const ORDINARY_PLATE_RADIUS: f64 = 0.38;
const STRONGEST_ROCK: f64 = 0.25;
/// The widest radius of the classic style, in world units.
const CLASSIC_REACH: f64 = 0.09;

/// What a scene's files add to its parameters.
#[derive(Default)]
pub(crate) struct Guides {
    /// It covers the picture, and is white where cracks may go.
    pub(crate) mask: Option<GrayImage>,
    pub(crate) outlines: Option<Outlines>,
}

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
    /// The junction nearest the impact.
    foot: u32,
    /// For each vertex, how strong a crack may be there, from 0 to 1.
    strengths: Vec<f64>,
    /// For each vertex; or empty, where the melt goes everywhere.
    confines: Vec<Confine>,
    spread: Spread,
    story: Story,
    threshold: f64,
    background_cracks: f64,
}

impl Lava {
    pub(crate) fn new(params: &LavaParams, extent: DVec2, seed: u64, guides: &Guides) -> Self {
        let (graph, cell_width, shore) = network(params, extent, seed, guides.outlines.as_ref());
        let feature_scale = cell_width.min(MAX_FEATURE_SCALE);
        let in_picture = |position: DVec2| if params.tile { position.rem_euclid(extent) } else { position };
        let strengths: Vec<f64> = graph
            .vertices
            .iter()
            .map(|vertex| bounds::strength(params, guides.mask.as_ref(), extent, in_picture(vertex.position)))
            .collect();

        let per_length = match params.style {
            Style::Classic => params.resistance,
            Style::Realistic => params.resistance * REFERENCE_CELL_WIDTH / cell_width,
        };
        let resistance: Vec<f64> = (graph.segments.iter())
            .map(|segment| {
                let [a, b] = graph.ends(segment);
                a.distance(b) * segment.toughness * per_length
            })
            .collect();
        let links = graph
            .segments
            .iter()
            .zip(&resistance)
            .map(|(segment, &resistance)| (segment.ends.map(|end| graph.twin(end)), resistance));
        let links: Vec<Link> =
            links.filter(|(ends, _)| ends.iter().all(|&end| strengths[end as usize] > 0.0)).collect();

        let picker = Picker { graph: &graph, strengths: &strengths, extent };
        let story = story(params, &picker, &links, feature_scale, shore.as_ref());
        let sources = picker.sources(params);
        let foot = picker.near_impact(params, 1).first().copied().unwrap_or(0);
        let lag = |start| if start > 0.0 { story.level(start) } else { 0.0 };
        let spread =
            Spread::new(graph.vertices.len(), &links, sources.iter().map(|&(vertex, start)| (vertex, lag(start))));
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
            foot,
            strengths,
            confines: shore.map(|shore| shore.confines).unwrap_or_default(),
            spread,
            story,
            threshold: params.threshold,
            background_cracks: params.background_cracks,
        }
    }

    /// Where the front stands, and how long a plate takes to break free, on the scale of `plate_arrivals`.
    pub(crate) fn front(&self, progress: f64) -> (f32, f32) {
        (((self.story.level(progress) - self.threshold) / self.last_arrival) as f32, (1.0 / self.last_arrival) as f32)
    }

    /// The vertex that a plant stands on, and where it is.
    pub(crate) fn foot(&self) -> (u32, DVec2) {
        (self.foot, self.graph.position(self.foot))
    }

    /// The progress at which a vertex first passes heat on, or infinity if it never does.
    pub(crate) fn arrival(&self, vertex: u32) -> f64 {
        let is_hot = |progress: &f64| {
            self.spread.value(vertex as usize, self.story.level(*progress), self.threshold) > self.threshold
        };
        (0..=1000).map(|step| f64::from(step) / 1000.0).find(is_hot).unwrap_or(f64::INFINITY)
    }

    /// Whether vertices move as they melt.
    pub(crate) fn has_shore(&self) -> bool {
        !self.confines.is_empty()
    }

    /// Each vertex's temperature and radius, and where it is.
    pub(crate) fn glows(&self, progress: f64) -> (Vec<Glow>, Vec<DVec2>) {
        let level = self.story.level(progress);
        let glow = |vertex: u32| {
            let twin = self.graph.twin(vertex) as usize;
            let Vertex { width, melt, .. } = self.graph.vertices[twin];
            let value = self.spread.value(twin, level, self.threshold);
            let confine = self.confines.get(twin);
            let is_setting = confine.is_some_and(|confine| confine.is_solid());
            let crack = Crack { value, cost: self.spread.cost(twin), width, melt, is_setting };
            let (mut glow, melted) = self.story.glow(crack, progress);
            let shift;
            (glow.radius, shift) =
                confine.map_or((glow.radius, DVec2::ZERO), |confine| confine.allow(glow.radius - melted, melted));
            let strength = self.strengths[twin] * if is_setting { self.background_cracks } else { 1.0 };
            (glow.weakened(strength), self.graph.position(vertex) + shift * self.strengths[twin])
        };
        (0..self.graph.vertices.len() as u32).into_par_iter().with_min_len(8192).map(glow).unzip()
    }

    /// Each segment with its heat, in the graph's order. [`Stroke::NONE`] follows, so the list is never empty.
    pub(crate) fn strokes(&self, progress: f64) -> Vec<Stroke> {
        let (glows, positions) = self.glows(progress);
        let ends = self.graph.segments.iter().map(|segment| segment.ends.map(|end| end as usize));
        ends.map(|ends| Stroke::new(ends.map(|end| positions[end]), ends.map(|end| glows[end])))
            .chain([Stroke::NONE])
            .collect()
    }
}

/// The cracks, the cell width, and what confines the melt.
fn network(params: &LavaParams, extent: DVec2, seed: u64, outlines: Option<&Outlines>) -> (Graph, f64, Option<Shore>) {
    let (diagram, own_sites) = sites::scatter(params, extent, seed);
    let cell_width = sites::cell_width(extent, own_sites);
    let feature_scale = cell_width.min(MAX_FEATURE_SCALE);
    let mut graph = cracks::main_cracks(&diagram, own_sites, params, extent, seed);
    let main_cracks = graph.segments.len() + graph.junction_count - graph.main_vertex_count;
    let count = (main_cracks as f64 * params.branches).round() as usize;
    let labels = outlines.map(|outlines| {
        let labels;
        (graph, labels) = outlines::weave(&graph, outlines, params.melt_side, feature_scale, seed);
        labels
    });
    Branching {
        count,
        roughness: params.roughness,
        cell_width: feature_scale,
        extent: (!params.tile).then_some(extent),
    }
    .grow(&mut graph, seed);
    if params.tile {
        let widest = 2.0 * graph.clearance
            + params.crack_width * if params.style == Style::Classic { CLASSIC_REACH } else { feature_scale };
        torus::surround(&mut graph, extent, widest);
    }
    let shore =
        labels.zip(outlines).map(|(labels, outlines)| Shore::new(&graph, &labels, outlines, params.melt_side, extent));
    (graph, cell_width, shore)
}

/// For each plate, the mean cost of the cracks round it.
fn plate_costs(graph: &Graph, spread: &Spread) -> Vec<f64> {
    let mut totals = vec![(0.0, 0.0); graph.plate_twins.len()];
    for segment in graph.segments.iter().filter(|segment| segment.is_main()) {
        for plate in segment.plates.map(|plate| graph.plate_twins[plate as usize] as usize) {
            totals[plate].0 += spread.cost(graph.twin(segment.ends[0]) as usize);
            totals[plate].1 += 1.0;
        }
    }
    totals.into_iter().map(|(sum, count): (f64, f64)| sum / count.max(1.0)).collect()
}

fn story(params: &LavaParams, picker: &Picker<'_>, links: &[Link], cell_width: f64, shore: Option<&Shore>) -> Story {
    let (phases, width, graph) = (params.phases, params.crack_width, picker.graph);
    if params.style == Style::Classic {
        return Story::Classic { phases, width, melt_extent: params.melt_extent };
    }
    // Timed from the impact alone, so that adding a source does not retime the rest.
    let spread =
        Spread::new(graph.vertices.len(), links, picker.near_impact(params, 1).into_iter().map(|vertex| (vertex, 0.0)));
    let visible = graph
        .segments
        .iter()
        .filter(|segment| segment.is_main() && geometry::touches_picture(graph.ends(segment), picker.extent));
    let costs = visible.flat_map(|segment| segment.ends).map(|end| spread.cost(graph.twin(end) as usize));
    let farthest = costs.filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let (steady, whole) = match shore.filter(|_| params.melt_side == MeltSide::Inside) {
        Some(shore) => (shore.inradius + STRONGEST_ROCK * cell_width, shore.inradius + STRONGEST_ROCK * cell_width),
        None => (ORDINARY_PLATE_RADIUS * cell_width, graph.clearance * MELT_MARGIN),
    };
    // The rush at the end is only for a melt that is to leave nothing.
    let steady_radius = steady.min(whole) * params.melt_extent;
    Story::Fitted {
        phases,
        width,
        threshold: params.threshold,
        cell_width,
        farthest,
        steady_radius,
        melted_radius: steady_radius + (whole - steady).max(0.0) * params.melt_extent.powi(8),
    }
}
