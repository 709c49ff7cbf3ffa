//! The lava model: a crack network, and the heat on it at any point of the story.
//!
//! `network` builds the [`Graph`]: `sites` scatters the plates, `cracks` and `branches` run between them,
//! `directed` leads cracks along given lines, and `outlines` adds a given shape. [`Lava`] spreads heat along the
//! `conduits` that `bounds` leave open. `field` defines the heat between the cracks, for a shader to compute, and `slabs`
//! makes solid rock of what lies between them. A `prop` has the same on the surface of a model.

mod area;
mod bounds;
mod branches;
mod choices;
mod conduits;
mod cracks;
pub(crate) mod debris;
mod directed;
pub(crate) mod field;
mod fitting;
mod graph;
mod network;
mod outlines;
mod params;
pub(crate) mod prop;
mod sites;
pub(crate) mod slabs;
mod sources;
mod surface;
#[cfg(test)]
mod tests;
mod torus;
mod voronoi;

use std::sync::OnceLock;

#[cfg(feature = "preview")]
pub(crate) use choices::CrackPath;
pub(crate) use choices::{
    CrackShape, Edge, FontChoice, Ground, GroundFilter, MeshChoice, Pattern, Source, Style, View,
};
use glam::DVec2;
pub(crate) use graph::{Graph, Segment};
use image::GrayImage;
pub(crate) use outlines::Outlines;
pub(crate) use params::LavaParams;
use rayon::prelude::*;
pub(crate) use surface::{Fill, Surface};

use crate::heat::{Crack, Glow, Spread, Story};
use area::Area;
use bounds::Bounds;
use conduits::Conduits;
use directed::Course;
use field::Stroke;
use graph::Vertex;
use network::Network;
use outlines::Confine;
use slabs::{Grain, Slabs};
use sources::Picker;

/// Cracks have stalled in a mask if some of it is this many times farther from them than any rock would be without it.
const STALL: f64 = 1.15;
const STALLED: &str = "the cracks stall in a narrow part of `lava.mask`";

/// How freely the plates that are only the setting of a shape move. Those on its shore hardly do, so that it reads.
const SETTING_LOOSENESS: f64 = 0.7;
const SHORE_LOOSENESS: f64 = 0.1;
/// The least boldness, and the half width of a stroke that has all of it, in cell widths.
const BOLD_STROKE: (f64, f64) = (0.04, 0.18);
/// A plate with a crack fainter than this never breaks free. Its arrival is 1, and no other is past the last.
const FAINT_CRACK: f64 = 0.1;
const LAST_ARRIVAL: f64 = 0.995;

/// What a scene's files add to its parameters.
#[derive(Default)]
pub(crate) struct Guides {
    /// It covers the picture, and is white where cracks may go.
    pub(crate) mask: Option<GrayImage>,
    pub(crate) outlines: Option<Outlines>,
    /// What was guessed in reading them.
    pub(crate) notes: Vec<String>,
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
    /// Those of its [`Guides`], and its own.
    pub(crate) notes: Vec<String>,
    last_arrival: f64,
    /// The junction nearest the impact.
    foot: u32,
    /// For each vertex, how strong a crack may be there, from 0 to 1.
    strengths: Vec<f64>,
    /// For each vertex; or empty, where the melt goes everywhere.
    confines: Vec<Confine>,
    /// For each vertex, the widest that the mask lets it grow; or empty.
    rooms: Vec<f64>,
    spread: Spread,
    story: Story,
    threshold: f64,
    /// For each vertex, how strongly a crack shows there if it is where a shape does not melt; or empty, with no shape.
    backgrounds: Vec<f64>,
    /// 1, or less for a shape whose strokes are thin beside a cell. Their banks, their depth and the heave round them
    /// shrink with it.
    pub(crate) boldness: f64,
    /// For each plate, whether it is inside the shape; or empty.
    insides: Vec<bool>,
    slabs: [OnceLock<Slabs>; 4],
}

impl Lava {
    pub(crate) fn new(params: &LavaParams, extent: DVec2, seed: u64, guides: &Guides) -> Self {
        let bounds = Bounds { params, mask: guides.mask.as_ref(), extent };
        let mut lava = Self::along(&[], bounds, seed, guides);
        match lava.ways_past_stall(bounds) {
            None => {}
            Some(_) if params.tile => lava.notes.push(format!("{STALLED}; widen it, or raise `lava.cells`")),
            Some(ways) if params.mask_bridges => lava = Self::along(&ways(), bounds, seed, guides),
            Some(_) => lava.notes.push(format!("{STALLED}; to lead one through, set `lava.mask_bridges` to true")),
        }
        lava
    }

    /// If its cracks leave some of a mask untouched that is joined to a source: what would find courses through it.
    fn ways_past_stall(&self, bounds: Bounds<'_>) -> Option<impl FnOnce() -> Vec<Course> + use<>> {
        bounds.mask.filter(|_| !bounds.params.has_trunks())?;
        let area = Area::new(bounds.extent, |point| bounds.strength(point));
        let place = |vertex: u32| bounds.in_picture(self.graph.position(vertex));
        let mut starts: Vec<DVec2> = self.sources.iter().map(|source| place(source.0)).collect();
        if starts.is_empty() {
            starts.push(bounds.params.impact.in_world(bounds.extent));
        }
        let roots: Vec<DVec2> = starts.into_par_iter().filter_map(|start| area.nearest(start)).collect();
        let hot = (0..self.graph.vertices.len() as u32).filter(|&vertex| self.cost(vertex).is_finite()).map(place);
        let is_stalled = self.sources.is_empty() && !roots.is_empty()
            || area.farthest_from(hot.chain(roots.iter().copied())) > STALL * self.graph.clearance;
        let cell_width = self.feature_scale;
        is_stalled.then_some(move || area.ways(&roots, cell_width))
    }

    /// With cracks along these `ways` through the mask.
    fn along(ways: &[Course], bounds: Bounds<'_>, seed: u64, guides: &Guides) -> Self {
        let Bounds { params, extent, .. } = bounds;
        let network = Network::new(params, extent, seed, guides.outlines.as_ref(), ways);
        let graph = &network.graph;
        let Conduits { strengths, resistance, links } = Conduits::new(&network, bounds, ways);

        let heads = network.trunks.as_ref().map_or(&[][..], |trunks| &trunks.heads);
        let picker = Picker { graph, strengths: &strengths, extent, heads };
        let sources = picker.sources(params);
        let origins = || picker.origins(params, 1).into_iter().map(|vertex| (vertex, 0.0));
        let from_origins = Spread::new(graph.vertices.len(), &links, origins());
        let story = fitting::story(params, &network, &from_origins);
        let lagging = sources.iter().map(|&(vertex, start)| (vertex, story.lag(start)));
        let is_from_origins = lagging.clone().eq(origins());
        let spread = if is_from_origins { from_origins } else { Spread::new(graph.vertices.len(), &links, lagging) };
        let foot = picker.near_impact(params, 1).pop();
        let costs = plate_costs(graph, &spread);
        let last_arrival = costs.iter().copied().filter(|cost| cost.is_finite()).fold(1e-3, f64::max);
        let mut plate_arrivals: Vec<_> =
            costs.iter().map(|cost| (cost / last_arrival).min(LAST_ARRIVAL) as f32).collect();
        let is_faint = |segment: &&Segment| strengths[graph.twin(segment.ends[0]) as usize] < FAINT_CRACK;
        for plate in graph
            .segments
            .iter()
            .filter(|segment| segment.is_main())
            .filter(is_faint)
            .flat_map(|segment| segment.plates)
        {
            plate_arrivals[graph.plate_twins[plate as usize] as usize] = 1.0;
        }
        let stroke = network.shore.as_ref().map_or(f64::INFINITY, |shore| shore.inradius / network.feature_scale);
        let boldness = (stroke / BOLD_STROKE.1).powi(2).clamp(BOLD_STROKE.0, 1.0);
        Self {
            rooms: conduits::rooms(&network, bounds),
            backgrounds: conduits::backgrounds(&network, params),
            boldness,
            graph: network.graph,
            resistance,
            sources,
            feature_scale: network.feature_scale,
            plate_arrivals,
            notes: guides.notes.clone(),
            last_arrival,
            foot: foot.unwrap_or(0),
            strengths,
            confines: network.shore.map(|shore| shore.confines).unwrap_or_default(),
            spread,
            story,
            threshold: params.threshold,
            insides: network.insides,
            slabs: Default::default(),
        }
    }

    /// Where the front stands, and how long a plate takes to break free, on the scale of `plate_arrivals`.
    pub(crate) fn front(&self, progress: f64) -> (f32, f32) {
        ((self.cost_reached(progress) / self.last_arrival) as f32, (1.0 / self.last_arrival) as f32)
    }

    /// The cost that the front has reached.
    pub(crate) fn cost_reached(&self, progress: f64) -> f64 {
        self.story.level(progress) - self.threshold
    }

    /// A plate's number in the id map: even, or odd inside the shape.
    pub(crate) fn plate_id(&self, plate: u32) -> u32 {
        let twin = self.graph.plate_twins[plate as usize];
        2 + 2 * twin + u32::from(self.insides.get(twin as usize) == Some(&true))
    }

    /// They are cut when they are first wanted. The arguments are those that it was made with.
    pub(crate) fn slabs(&self, params: &LavaParams, extent: DVec2, seed: u64, grain: Grain) -> &Slabs {
        self.slabs[grain as usize].get_or_init(|| Slabs::new(self, params.edge, extent, seed, grain))
    }

    /// For each plate: the cost at which most of its cracks have opened, and how freely it then moves, from 0 to 1.
    fn footings(&self) -> Vec<(f32, f32)> {
        let mut footings = vec![(0.0, 1.0); self.graph.plate_twins.len()];
        let cracks = self.graph.segments.iter().filter(|segment| segment.is_main()).map(|segment| {
            let vertex = self.graph.twin(segment.ends[0]) as usize;
            (segment.plates, vertex, self.confines.get(vertex).is_some_and(|confine| confine.is_solid()))
        });
        let mut freedoms = vec![SETTING_LOOSENESS * self.boldness; footings.len()];
        // The thinner a stroke, the less of a rise it takes to hide it.
        let on_shore = SHORE_LOOSENESS * self.boldness.powi(2);
        for (plates, ..) in cracks.clone().filter(|&(.., is_setting)| !is_setting) {
            plates.into_iter().for_each(|plate| freedoms[plate as usize] = on_shore);
        }
        // A stroke that is finer than the lattice shares its slab with the rock beside it.
        let in_strokes = if self.boldness < 1.0 { on_shore } else { 1.0 };
        for (plates, vertex, is_setting) in cracks {
            for plate in plates {
                let freedom = if is_setting { freedoms[plate as usize] * self.backgrounds[vertex] } else { in_strokes };
                let looseness = self.strengths[vertex] * freedom;
                let (latest, least): &mut (f64, f64) = &mut footings[plate as usize];
                (*latest, *least) = (latest.max(self.spread.cost(vertex)), least.min(looseness));
            }
        }
        let means = plate_costs(&self.graph, &self.spread);
        let footing = |(&(latest, looseness), &twin): (&(f64, f64), &u32)| {
            (latest.midpoint(means[twin as usize]) as f32, if latest.is_finite() { looseness as f32 } else { 0.0 })
        };
        footings.iter().zip(&self.graph.plate_twins).map(footing).collect()
    }

    /// How far a vertex lags behind the first source; infinite if no heat reaches it.
    pub(crate) fn cost(&self, vertex: u32) -> f64 {
        self.spread.cost(self.graph.twin(vertex) as usize)
    }

    /// Where a plant stands.
    pub(crate) fn foot(&self) -> DVec2 {
        self.graph.position(self.foot)
    }

    /// The progress at which the junction nearest a point first passes heat on, or infinity if it never does.
    pub(crate) fn arrival_near(&self, point: DVec2) -> f64 {
        let gap = |vertex: &u32| self.graph.position(*vertex).distance_squared(point);
        let junctions = std::iter::once(self.foot).chain(0..self.graph.junction_count as u32);
        let nearest = junctions.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(self.foot) as usize;
        let is_hot =
            |progress: &f64| self.spread.value(nearest, self.story.level(*progress), self.threshold) > self.threshold;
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
            let strength = self.strengths[twin] * if is_setting { self.backgrounds[twin] } else { 1.0 };
            let mut glow = glow.weakened(strength);
            glow.radius = self.rooms.get(twin).map_or(glow.radius, |&room| glow.radius.min(room));
            (glow, self.graph.position(vertex) + shift * self.strengths[twin])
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

/// On a tile, the copies of a plate count as one.
fn plate_costs(graph: &Graph, spread: &Spread) -> Vec<f64> {
    let main = graph.segments.iter().filter(|segment| segment.is_main());
    let twins = |plates: [u32; 2]| plates.map(|plate| graph.plate_twins[plate as usize]);
    spread
        .plate_costs(graph.plate_twins.len(), main.map(|segment| (graph.twin(segment.ends[0]), twins(segment.plates))))
}
