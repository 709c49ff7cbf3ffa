//! The cracks on a hull, before there is any heat in them: the borders of its plates, and branches from those.

use glam::{IVec3, Quat};

use super::{
    borders::{Borders, Chain},
    hull::{Hull, Node},
    plates::{Plates, kinks},
    spots::Spot,
};
use crate::{
    lava::{
        LavaParams,
        branches::{self, Sprout},
        cracks,
        graph::Segment,
    },
    random::{Purpose, Stream, scattered},
};

/// A crack swells and narrows this many times in a cell width, and takes its junction's width within this distance.
const SWELLS: f32 = 4.0;
const JUNCTION_REACH: f64 = 0.12;
/// A plate has about this many cracks to its name.
const CRACKS_PER_PLATE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    spot: Spot,
    pub(crate) node: Node,
    /// As in the flat graph.
    pub(super) width: f64,
    pub(super) melt: f64,
}

#[derive(Default)]
pub(crate) struct Web {
    /// The junctions come first, then the rest of the main cracks, then the secondary ones.
    pub(crate) vertices: Vec<Vertex>,
    pub(super) junction_count: usize,
    pub(super) main_vertex_count: usize,
    /// The first of each one's plates is on its left, as seen from outside.
    pub(crate) segments: Vec<Segment>,
}

impl Web {
    pub(super) fn new(hull: &Hull, plates: &Plates, params: &LavaParams, seed: u64) -> Self {
        let (Borders { points, chains }, mut web) = (Borders::new(hull, plates), Self::default());
        let salt = Stream::new(seed, Purpose::Resistance).bits();
        // Three even draws add up to about a normal one.
        let toughness = |Chain { plates: [a, b], .. }: &Chain| {
            let draws = scattered(IVec3::new(*a.min(b) as i32, *a.max(b) as i32, 0), salt);
            libm::exp(params.variation * f64::from(draws.element_sum()))
        };
        let ends = |chain: &Chain| [chain.points[0], chain.points[chain.points.len() - 1]];
        let mut meetings: Vec<_> =
            chains.iter().flat_map(|chain| ends(chain).map(|end| (end, cracks::width(toughness(chain))))).collect();
        meetings.sort_by_key(|meeting| meeting.0);
        let mut vertex_of = vec![0; points.len()];
        for met in meetings.chunk_by(|a, b| a.0 == b.0) {
            let width = met.iter().map(|meeting| meeting.1).sum::<f64>() / met.len() as f64;
            vertex_of[met[0].0 as usize] = web.add(hull, points[met[0].0 as usize], width, cracks::melt(width));
        }
        web.junction_count = web.vertices.len();

        for chain in &chains {
            let (junctions, toughness) =
                (ends(chain).map(|end| web.vertices[vertex_of[end as usize] as usize]), toughness(chain));
            for &point in &chain.points[1..chain.points.len() - 1] {
                let place = hull.at(points[point as usize]).position;
                let swell = libm::exp(1.5 * params.variation * f64::from(kinks(SWELLS * place, salt).x));
                let width = junctions.iter().fold(cracks::width(toughness) * swell, |width, junction| {
                    let nearness = 1.0 - f64::from(junction.node.position.distance(place)) / JUNCTION_REACH;
                    width + (junction.width - width) * nearness.max(0.0)
                });
                vertex_of[point as usize] = web.add(hull, points[point as usize], width, cracks::melt(width));
            }
            let links = chain.points.array_windows().map(|ends| ends.map(|end| vertex_of[end as usize]));
            web.segments.extend(links.map(|ends| Segment { ends, toughness, plates: chain.plates }));
        }
        web.main_vertex_count = web.vertices.len();
        web.branch(hull, plates, params, seed);
        web
    }

    fn add(&mut self, hull: &Hull, spot: Spot, width: f64, melt: f64) -> u32 {
        self.vertices.push(Vertex { spot, node: hull.at(spot), width, melt });
        self.vertices.len() as u32 - 1
    }

    pub(crate) fn ends(&self, segment: &Segment) -> [Node; 2] {
        segment.ends.map(|end| self.vertices[end as usize].node)
    }

    /// Each leaves a main crack squarely, and walks on until it dies out or comes to the edge of its plate.
    fn branch(&mut self, hull: &Hull, plates: &Plates, params: &LavaParams, seed: u64) {
        let (main_segments, mut seeds) = (self.segments.len(), Stream::new(seed, Purpose::Branches));
        let count = (CRACKS_PER_PLATE * f64::from(params.cells) * params.branches).round() as usize;
        for _ in 0..count.min(main_segments) {
            let mut random = Stream::new(seeds.bits().into(), Purpose::Branches);
            let (parent, side) = (self.segments[random.below(main_segments)], random.below(2));
            let (mut tip, plate, [from, to]) = (parent.ends[0], parent.plates[side], self.ends(&parent));
            let (sprout, mut spot) = (Sprout::new(&mut random, params.roughness), self.vertices[tip as usize].spot);
            let mut heading = hull.facing(spot.facet).cross(to.position - from.position) * [1.0, -1.0][side];
            for step in 1..=sprout.steps() {
                let (turn, zigzag) = sprout.turns(&mut random);
                let turned = |spot: Spot, angle: f64, way| {
                    Quat::from_axis_angle(hull.facing(spot.facet).normalize_or_zero(), angle as f32) * way
                };
                let stride = turned(spot, turn + zigzag, heading).normalize_or_zero() * branches::STEP as f32;
                let (next, onward) = hull.walk(spot, stride);
                let is_inside =
                    hull.facets[next.facet].nodes.iter().any(|&node| plates.of_nodes[node as usize] == plate);
                let gone = hull.at(next).position.distance(hull.at(spot).position);
                if !is_inside || gone < 0.3 * branches::STEP as f32 {
                    break;
                }
                let (width, melt) = sprout.width_and_melt(step);
                let ends = [tip, self.add(hull, next, width, melt)];
                self.segments.push(Segment { ends, toughness: branches::TOUGHNESS, plates: [plate; 2] });
                (tip, spot, heading) = (ends[1], next, turned(next, -zigzag, onward));
            }
        }
    }
}
