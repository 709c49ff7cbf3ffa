//! Secondary cracks: they leave a main crack at about a right angle, and die out or end in a T.

use glam::DVec2;

use super::graph::{Graph, MAX_SEGMENTS, Segment, Vertex};
use crate::{
    geometry::{crossing, is_in_picture},
    random::{Purpose, Stream},
};

/// One step of a branch, in cell widths.
pub(super) const STEP: f64 = 0.035;
/// A branch that would meet another crack within this many steps joins it.
const JOIN_REACH: f64 = 1.7;
/// Steps in the shortest and the longest branch.
const LENGTHS: (f64, f64) = (4.0, 28.0);
/// The width at the root, as a share of an ordinary crack's.
const WIDTHS: (f64, f64) = (0.1, 0.3);
pub(super) const TOUGHNESS: f64 = 2.2;

/// The draws that shape one branch.
pub(super) struct Sprout {
    steps: f64,
    root_width: f64,
    bend: f64,
    roughness: f64,
}

impl Sprout {
    pub(super) fn new(random: &mut Stream, roughness: f64) -> Self {
        Self {
            steps: (LENGTHS.0 + (LENGTHS.1 - LENGTHS.0) * random.unit().powi(2)).floor(),
            root_width: random.between(WIDTHS.0, WIDTHS.1),
            bend: random.between(-0.35, 0.35) * roughness,
            roughness,
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.steps as usize
    }

    /// Of the vertex that a step ends at.
    pub(super) fn width_and_melt(&self, step: usize) -> (f64, f64) {
        let left = 1.0 - step as f64 / self.steps;
        (self.root_width * left.sqrt(), 0.12 * left)
    }

    /// In radians: how its heading turns, and how far the next step alone strays from that.
    pub(super) fn turns(&self, random: &mut Stream) -> (f64, f64) {
        (self.bend + random.between(-1.5, 1.5) * self.roughness, random.between(-4.0, 4.0) * self.roughness)
    }
}

pub(super) struct Branching {
    pub(super) count: usize,
    pub(super) roughness: f64,
    pub(super) cell_width: f64,
    /// The picture, whose border plates are open to the outside. None on a tile, whose own plates are whole.
    pub(super) extent: Option<DVec2>,
}

impl Branching {
    pub(super) fn grow(&self, graph: &mut Graph, seed: u64) {
        let main_segments = graph.segments.len();
        let count = self.count.min(MAX_SEGMENTS.saturating_sub(main_segments) / LENGTHS.1 as usize);
        if count == 0 {
            return;
        }
        let mut by_plate = graph.segments_by_plate();
        let mut seeds = Stream::new(seed, Purpose::Branches);
        for _ in 0..count {
            let mut random = Stream::new(seeds.bits().into(), Purpose::Branches);
            let parent = graph.segments[(random.unit() * main_segments as f64) as usize];
            let side = usize::from(random.unit() < 0.5);
            let plate = parent.plates[side];
            self.grow_one(graph, &mut by_plate[plate as usize], parent, side, &mut random);
        }
    }

    fn may_reach(&self, graph: &Graph, plate: u32, point: DVec2) -> bool {
        self.extent.map_or((plate as usize) < graph.sites.len(), |extent| is_in_picture(point, extent))
    }

    /// `obstacles` are the segments of the plate that the branch enters, and gains the branch's own.
    fn grow_one(&self, graph: &mut Graph, obstacles: &mut Vec<u32>, parent: Segment, side: usize, random: &mut Stream) {
        let root = parent.ends[0];
        let plate = parent.plates[side];
        if !self.may_reach(graph, plate, graph.position(root)) {
            return;
        }
        let Some(mut heading) = inward(graph, obstacles, root, plate) else { return };
        let sprout = Sprout::new(random, self.roughness);

        let mut tip = root;
        let mut stride = heading * STEP * self.cell_width;
        for step in 1..=sprout.steps() {
            let from = graph.position(tip);
            let met = first_hit(graph, obstacles, [from, from + stride * JOIN_REACH], &[tip]);
            let next = match met {
                None if self.may_reach(graph, plate, from + stride) => {
                    let (width, melt) = sprout.width_and_melt(step);
                    graph.add_vertex(Vertex { position: from + stride, width, melt })
                }
                Some(segment) if step > 2 => {
                    let [a, b] = segment.ends;
                    let end = if graph.position(a).distance(from) < graph.position(b).distance(from) { a } else { b };
                    if first_hit(graph, obstacles, [from, graph.position(end)], &[tip, end]).is_some() {
                        return;
                    }
                    end
                }
                _ => return,
            };
            obstacles.push(graph.segments.len() as u32);
            graph.segments.push(Segment { ends: [tip, next], toughness: TOUGHNESS, plates: [plate; 2] });
            if met.is_some() {
                return;
            }
            tip = next;
            let (turn, zigzag) = sprout.turns(random);
            heading = DVec2::from_angle(turn).rotate(heading);
            stride = DVec2::from_angle(zigzag).rotate(heading) * STEP * self.cell_width;
        }
    }
}

/// The direction into `plate` that halves its corner at `root`, if that corner is blunt and has no
/// branch yet. A branch that starts this way cannot leave by the wrong side.
fn inward(graph: &Graph, obstacles: &[u32], root: u32, plate: u32) -> Option<DVec2> {
    let at_root =
        obstacles.iter().map(|&index| &graph.segments[index as usize]).filter(|segment| segment.ends.contains(&root));
    let normals: Vec<DVec2> = at_root
        .map(|segment| {
            let [a, b] = graph.ends(segment);
            (b - a).perp().normalize() * if segment.plates[0] == plate { 1.0 } else { -1.0 }
        })
        .collect();
    let &[a, b] = normals.as_slice() else { return None };
    let is_blunt = a.dot(b) > 0.45;
    is_blunt.then(|| (a + b).normalize())
}

/// The first obstacle on a path, leaving out those that end at a vertex in `except`.
fn first_hit(graph: &Graph, obstacles: &[u32], path: [DVec2; 2], except: &[u32]) -> Option<Segment> {
    let segments = obstacles.iter().map(|&index| &graph.segments[index as usize]);
    segments
        .filter(|segment| !segment.ends.iter().any(|end| except.contains(end)))
        .filter_map(|segment| Some((crossing(path, graph.ends(segment))?, segment)))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|hit| *hit.1)
}
