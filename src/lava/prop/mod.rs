//! A *prop*: cracks on a model, and the heat in them. Lengths are in cell widths.
//!
//! The model becomes a `hull`, which is shared out among `plates`. Their `borders` make the `web` of cracks, and
//! `bridges` join what is apart. Heat spreads as it does on the ground. `stroke` defines its fields, and `tracts` lets a
//! shader find them quickly. Nothing here knows of UVs, so no seam can show.

mod borders;
mod bridges;
mod hull;
mod openness;
mod pieces;
mod plates;
mod spots;
pub(crate) mod stroke;
#[cfg(test)]
mod tests;
mod tracts;
mod web;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, FloatExt, IVec3, Vec2, Vec3, Vec3Swizzles};
pub(crate) use hull::{Hull, Node};
pub(crate) use pieces::{PIECES, Piece};
use rayon::prelude::*;
pub(crate) use spots::Spot;
pub(crate) use stroke::Stroke;
pub(crate) use tracts::{Contest, Lists};

use super::{LavaParams, conduits::REFERENCE_CELL_WIDTH, fitting, graph::Segment};
use crate::{
    heat::{Crack, Link, Spread, Story},
    model::{Layout, LayoutChoice, Model},
    random::scattered,
};
use pieces::Pieces;
use plates::Plates;
use tracts::Tracts;
use web::Web;

pub(crate) const MAX_CELLS: u32 = 2000;
/// Its longest side in the world's units.
const WORLD_SIDE: f32 = 4.0;
/// Of a whole hull. Far less would round to 0.
const LEAST_AREA: f32 = 1e-6;
/// A bridge resists this many times more than a crack of its length.
const BRIDGE_TOUGHNESS: f64 = 1.5;
/// How far the highest plates rise at a heave of 1, and within what distance of a crack they come back down.
const LIFT: f32 = 0.055;
const LIFT_SLOPE: f32 = 0.14;
/// Its outline is kept at this many heights.
const OUTLINE_LEVELS: usize = 24;

pub(crate) struct Prop {
    pub(crate) model: Arc<Model>,
    pub(crate) hull: Hull,
    pub(crate) web: Web,
    pub(crate) tracts: Tracts,
    pub(crate) pieces: Pieces,
    /// For each tract, the segments that can be the nearest.
    pub(crate) nearest: Lists,
    /// For each segment.
    pub(crate) resistance: Vec<f64>,
    /// Each source's vertex and start, in progress.
    pub(crate) sources: Vec<(u32, f64)>,
    /// When the front passes each plate, from 0 for a source to 1 for the last plate.
    pub(crate) plate_arrivals: Vec<f32>,
    /// For each node, how much of the sky it sees.
    pub(crate) openness: Vec<f32>,
    /// Points of it in the world, as a distance from the Y axis and a height.
    pub(crate) outline: Vec<DVec2>,
    footings: Vec<Footing>,
    last_arrival: f64,
    spread: Spread,
    story: Story,
    threshold: f64,
    layout: (LayoutChoice, OnceLock<Result<Layout, &'static str>>),
}

/// Where a node lies among the cracks.
struct Footing {
    tract: u32,
    plate: u32,
    crack_distance: f32,
}

impl Prop {
    /// The error says what is wrong with the model.
    pub(crate) fn new(model: Arc<Model>, params: &LavaParams, seed: u64) -> Result<Self, String> {
        let hull = Hull::new(&model, params.cells);
        if hull.facets.is_empty() {
            return Err("its faces are all specks beside its size; remove any stray vertices that lie far off".into());
        }
        if (0..hull.facets.len()).map(|facet| hull.facing(facet).length() / 2.0).sum::<f32>() < LEAST_AREA {
            return Err("it is as thin as a line, so it has no surface to crack".into());
        }
        let impact = hull.at(hull.seen_from_front(params.impact.in_world(DVec2::ONE)));
        let (plates, (tracts, openness)) = rayon::join(
            || Plates::new(&hull, params, impact.position, seed),
            || (Tracts::new(&hull), openness::openness(&hull)),
        );
        let web = Web::new(&hull, &plates, params, seed);
        let closed: Vec<Stroke> = web.segments.iter().map(|segment| Stroke::between(web.ends(segment))).collect();
        let nearest = tracts.nearest(&closed);
        let footings = footings(&hull, &tracts, &plates, |node, tract| {
            nearest.of(tract).iter().map(|&index| closed[index as usize].at(node).z).fold(hull.size.length(), f32::min)
        });

        let (links, count) = (links(&web, params), web.vertices.len());
        let near_impact = by_distance(&web, web.junction_count, impact);
        let first = Spread::new(count, &links, near_impact.first().map(|&vertex| (vertex, 0.0)));
        let farthest = (0..web.main_vertex_count).map(|vertex| first.cost(vertex)).fold(0.0, f64::max);
        let clearance = footings.iter().map(|footing| footing.crack_distance).fold(0.0, f32::max);
        let story = fitting::fitted(params, 1.0, farthest, fitting::melt_radii(1.0, clearance.into()));
        let sources: Vec<(u32, f64)> = match &params.sources[..] {
            [] => near_impact.iter().take(params.source_count as usize).map(|&vertex| (vertex, 0.0)).collect(),
            given => given
                .par_iter()
                .filter_map(|source| {
                    Some((
                        *by_distance(&web, web.main_vertex_count, hull.at(hull.spot_of(source))).first()?,
                        source.start,
                    ))
                })
                .collect(),
        };
        let spread = Spread::new(count, &links, sources.iter().map(|&(vertex, start)| (vertex, story.lag(start))));
        let main = web.segments.iter().filter(|segment| segment.is_main());
        let costs = spread.plate_costs(plates.sites.len(), main.map(|segment| (segment.ends[0], segment.plates)));
        let last_arrival = costs.iter().copied().fold(1e-3, f64::max);
        Ok(Self {
            resistance: links.iter().take(web.segments.len()).map(|link| link.1).collect(),
            plate_arrivals: costs.iter().map(|cost| (cost / last_arrival) as f32).collect(),
            outline: outline(&hull),
            pieces: Pieces::new(&hull, &web),
            threshold: params.threshold,
            layout: (params.uvs, OnceLock::new()),
            model,
            hull,
            web,
            tracts,
            nearest,
            sources,
            openness,
            footings,
            last_arrival,
            spread,
            story,
        })
    }

    /// A cell width in the world.
    pub(crate) fn scale(&self) -> f32 {
        scale(&self.hull)
    }

    /// It is made when it is first wanted. The error says why there can be none.
    pub(crate) fn layout(&self) -> Result<&Layout, &'static str> {
        let fit = |point: Vec3| self.hull.fit.in_hull(point.as_dvec3());
        self.layout.1.get_or_init(|| Layout::new(&self.model, self.layout.0, &fit)).as_ref().map_err(|why| *why)
    }

    /// As the ground's.
    pub(crate) fn front(&self, progress: f64) -> (f32, f32) {
        (((self.story.level(progress) - self.threshold) / self.last_arrival) as f32, (1.0 / self.last_arrival) as f32)
    }

    /// How far a vertex lags behind the first source.
    pub(crate) fn cost(&self, vertex: u32) -> f64 {
        self.spread.cost(vertex as usize)
    }

    /// Each segment with its heat.
    pub(crate) fn strokes(&self, progress: f64) -> Vec<Stroke> {
        let level = self.story.level(progress);
        let glow = |(index, &web::Vertex { width, melt, .. })| {
            let (value, cost) = (self.spread.value(index, level, self.threshold), self.spread.cost(index));
            let (glow, _) = self.story.glow(Crack { value, cost, width, melt, is_setting: false }, progress);
            DVec2::new(glow.temperature, glow.radius).as_vec2()
        };
        let glows: Vec<Vec2> = self.web.vertices.iter().enumerate().map(glow).collect();
        let stroke = |segment: &Segment| {
            let [from, to] = segment.ends.map(|end| glows[end as usize]);
            let [temperature, radius] = [0, 1].map(|at| Vec2::new(from[at], to[at] - from[at]));
            Stroke { temperature, radius, ..Stroke::between(self.web.ends(segment)) }
        };
        self.web.segments.iter().map(stroke).collect()
    }

    /// For each node, how far its plate has risen along its normal. `lists` have the `strokes` that can be deepest.
    pub(crate) fn lifts(&self, progress: f64, heave: f64, strokes: &[Stroke], lists: &Lists) -> Vec<f32> {
        let (front, span) = self.front(progress);
        let height = |(plate, arrival): (i32, &f32)| {
            let own = 0.7 + 0.3 * scattered(IVec3::splat(plate), 0).x;
            LIFT * heave as f32 * own * (front - arrival).smoothstep(0.0, 2.0 * span)
        };
        let heights: Vec<f32> = (0..).zip(&self.plate_arrivals).map(height).collect();
        let lift = |(&node, footing): (&Node, &Footing)| {
            let reached = lists.of(footing.tract).iter().map(|&index| strokes[index as usize].at(node));
            let rim = reached.map(|at| at.z - at.y).fold(footing.crack_distance, f32::min);
            heights[footing.plate as usize] * rim.smoothstep(0.0, LIFT_SLOPE)
        };
        self.hull.nodes.par_iter().zip(&self.footings).with_min_len(4096).map(lift).collect()
    }
}

fn scale(hull: &Hull) -> f32 {
    WORLD_SIDE / hull.size.max_element()
}

fn footings(hull: &Hull, tracts: &Tracts, plates: &Plates, distance: impl Fn(Node, u32) -> f32 + Sync) -> Vec<Footing> {
    let mut of_nodes = vec![None; hull.nodes.len()];
    for (facet, &tract) in hull.facets.iter().zip(&tracts.of_facets) {
        facet.nodes.iter().for_each(|&node| of_nodes[node as usize] = Some(tract));
    }
    let footing = |((&node, tract), &plate): ((&Node, Option<u32>), &u32)| Footing {
        tract: tract.unwrap_or(0),
        crack_distance: tract.map_or(0.0, |tract| distance(node, tract)),
        plate,
    };
    hull.nodes.par_iter().zip(of_nodes).zip(&plates.of_nodes).map(footing).collect()
}

/// The segments, and then the bridges.
fn links(web: &Web, params: &LavaParams) -> Vec<Link> {
    let segments = web.segments.iter().map(|segment| (segment.ends, segment.toughness));
    let link = |(ends, toughness): ([u32; 2], f64)| {
        let [from, to] = ends.map(|end| web.vertices[end as usize].node.position);
        (ends, f64::from(from.distance(to)) * toughness * params.resistance * REFERENCE_CELL_WIDTH)
    };
    segments.chain(bridges::bridges(web).into_iter().map(|ends| (ends, BRIDGE_TOUGHNESS))).map(link).collect()
}

/// The first `count` vertices, the nearest first.
fn by_distance(web: &Web, count: usize, to: Node) -> Vec<u32> {
    let mut vertices: Vec<u32> = (0..count as u32).collect();
    vertices.sort_by_cached_key(|&vertex| Stroke::between([web.vertices[vertex as usize].node; 2]).at(to).z.to_bits());
    vertices
}

/// The farthest node from the axis at each level, and the highest and the lowest of all.
fn outline(hull: &Hull) -> Vec<DVec2> {
    let mut widest = [Vec2::ZERO; OUTLINE_LEVELS];
    for point in hull.nodes.iter().map(|node| Vec2::new(node.position.xz().length(), node.position.y)) {
        let level = &mut widest[((point.y / hull.size.y * OUTLINE_LEVELS as f32) as usize).min(OUTLINE_LEVELS - 1)];
        *level = if point.x > level.x { point } else { *level };
    }
    let ends = [widest[0].with_y(0.0), widest[OUTLINE_LEVELS - 1].with_y(hull.size.y)];
    widest.iter().chain(&ends).map(|point| (point * scale(hull)).as_dvec2()).collect()
}
