//! Joins the cracks into *rivers*: long, smooth paths that lead away from the sources. Lengths are in cell widths.
//!
//! Each vertex is fed along its cheapest path from a source, so a segment's *discharge* is the length of all the cracks
//! that are fed through it. At a fork, a river follows the greater discharge, and another starts along the lesser.

use glam::{DVec2, FloatExt, Vec2};

use crate::lava::Lava;

/// From one station of a river to the next.
const SPACING: f32 = 0.15;
/// A river is cut at the first length, and dropped under the second.
pub(super) const LONGEST: f32 = 14.0;
const SHORTEST: f32 = 0.3;
/// A river is cut where it has curled so far that it is only this share of its length from its head.
const LEAST_STRAIGHTNESS: f32 = 0.55;
/// Times that each station is moved toward its neighbors.
const SMOOTHINGS: usize = 3;
/// The discharges at which a river's vigor is 0 and 1.
const DISCHARGES: [f32; 2] = [0.8, 24.0];
/// The share of its vigor that a river owes to its head, so that a trunk does not dwindle at each fork.
const MOMENTUM: f32 = 0.5;
/// More length than this gains a river no rank.
const LONG: f32 = 3.0;
/// Within about this distance, stations count alike toward a bearing.
const BLENDED: f32 = 0.42;
/// Waves that make a river's border wander: each is a frequency, in radians for each cell width, and a height.
const MEANDERS: [(f32, f32); 3] = [(4.3, 0.09), (8.9, 0.05), (15.0, 0.025)];

pub(super) struct River {
    /// At least two.
    stations: Vec<Station>,
    /// From 0 to 1. It is higher for a river that is long and vigorous.
    pub(super) rank: f32,
}

#[derive(Clone, Copy)]
struct Station {
    place: Vec2,
    heading: Vec2,
    /// From the head.
    along: f32,
    vigor: f32,
}

/// A place, as one river sees it.
pub(super) struct Bearing {
    /// The distances downstream from its head, and to one side.
    pub(super) coordinates: Vec2,
    pub(super) heading: Vec2,
    /// From 0 for a backwater to 1 for a trunk.
    pub(super) vigor: f32,
}

impl River {
    /// `path` has each point with its discharge.
    fn new(path: &[(Vec2, f32)]) -> Self {
        let mut points = vec![path[0]];
        let mut walked = 0.0;
        for &[(from, _), (to, discharge)] in path.array_windows() {
            let length = from.distance(to);
            walked += length;
            while walked > SPACING {
                walked -= SPACING;
                points.push((to.lerp(from, walked / length), discharge));
            }
        }
        for _ in 0..SMOOTHINGS {
            let rough = points.clone();
            for (point, [before, own, after]) in points[1..].iter_mut().zip(rough.array_windows()) {
                *point = (own.0.midpoint(before.0.midpoint(after.0)), own.1.midpoint(before.1.midpoint(after.1)));
            }
        }
        let [least, most] = DISCHARGES;
        let vigor = |discharge: f32| (discharge / least).log(most / least).clamp(0.0, 1.0);
        let mut along = 0.0;
        let station = |(index, &(place, discharge)): (usize, &(Vec2, f32))| {
            let (before, after) = (points[index.saturating_sub(1)].0, points.get(index + 1).map_or(place, |at| at.0));
            along += before.distance(place);
            let vigor = vigor(discharge).lerp(vigor(points[0].1), MOMENTUM);
            Station { place, heading: (after - before).normalize_or(Vec2::X), along, vigor }
        };
        let stations: Vec<_> = points.iter().enumerate().map(station).collect();
        let rank = stations[stations.len() / 2].vigor.midpoint((along / LONG).min(1.0));
        Self { stations, rank }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Vec2> {
        self.stations.iter().map(|station| station.place)
    }

    /// It is true near the river, and wanders farther out, or the seams between rivers would be straight.
    pub(super) fn distance(&self, place: Vec2) -> f32 {
        let to_reach = |[from, to]: &[Station; 2]| {
            let (offset, reach) = (place - from.place, to.place - from.place);
            let share = offset.dot(reach) / reach.length_squared().max(f32::MIN_POSITIVE);
            offset.distance_squared(reach * share.clamp(0.0, 1.0))
        };
        let distance = self.stations.array_windows().map(to_reach).fold(f32::INFINITY, f32::min).sqrt();
        let Station { place: head, mut heading, .. } = self.stations[0];
        let waves = MEANDERS.map(|(frequency, height)| {
            heading = heading.rotate(Vec2::from_angle(1.0));
            height * (frequency * heading.dot(place - head)).sin()
        });
        distance + waves.iter().sum::<f32>() * (distance / SHORTEST).min(1.0)
    }

    /// A blend of what each station sees, after Donald Shepard. The nearest alone would jump on the inside of a bend.
    pub(super) fn bearing(&self, place: Vec2) -> Bearing {
        let (mut coordinates, mut heading, mut vigor, mut total) = (Vec2::ZERO, Vec2::ZERO, 0.0, 0.0);
        for station in &self.stations {
            let offset = place - station.place;
            let weight = (offset.length_squared() + BLENDED * BLENDED).powi(-3);
            let seen = Vec2::new(station.along + station.heading.dot(offset), station.heading.perp_dot(offset));
            coordinates += weight * seen;
            heading += weight * station.heading;
            vigor += weight * station.vigor;
            total += weight;
        }
        Bearing { coordinates: coordinates / total, heading: heading.normalize_or(Vec2::X), vigor: vigor / total }
    }
}

/// A main segment, from its end that is nearer a source. On a tile it stands for all of its copies.
struct Reach {
    ends: [u32; 2],
    step: Vec2,
    /// The cost of getting to its far end this way.
    cost: f64,
    discharge: f32,
}

/// The greatest first. There is always one.
pub(super) fn rivers(lava: &Lava, extent: DVec2) -> Vec<River> {
    let in_cells = |position: DVec2| (position / lava.feature_scale).as_vec2();
    let reaches = reaches(lava);
    let mut meeting: Vec<_> =
        (0..).zip(&reaches).flat_map(|(index, reach): (u32, _)| reach.ends.map(|end| (end, index))).collect();
    meeting.sort_unstable();
    let starts: Vec<_> = (0..=lava.graph.vertices.len() as u32)
        .scan(0, |start, vertex| {
            *start += meeting[*start..].iter().take_while(|met| met.0 < vertex).count();
            Some(*start)
        })
        .collect();

    let (mut is_taken, mut rivers) = (vec![false; reaches.len()], Vec::new());
    for (first, head) in reaches.iter().enumerate() {
        let (mut vertex, mut next, mut length) = (head.ends[0], (!is_taken[first]).then_some(first), 0.0);
        let source = in_cells(lava.graph.position(vertex));
        let (mut place, mut path) = (source, Vec::new());
        while let Some(index) = next {
            let Reach { ends, step, discharge, .. } = reaches[index];
            is_taken[index] = true;
            path.push((place, discharge));
            (vertex, place) = if ends[0] == vertex { (ends[1], place + step) } else { (ends[0], place - step) };
            length += step.length();
            // Between forks it runs on, even to meet the heat that comes the other way.
            let met = &meeting[starts[vertex as usize]..starts[vertex as usize + 1]];
            let is_open = |&way: &usize| !is_taken[way] && (met.len() == 2 || reaches[way].ends[0] == vertex);
            let is_cut = length > LONGEST || place.distance(source) < LEAST_STRAIGHTNESS * length;
            next = met.iter().map(|met| met.1 as usize).find(is_open).filter(|_| !is_cut);
        }
        if length > SHORTEST {
            path.push((place, path[path.len() - 1].1));
            rivers.push(River::new(&path));
        }
    }
    if rivers.is_empty() {
        let middle = in_cells(extent / 2.0);
        rivers.push(River::new(&[middle - Vec2::X, middle + Vec2::X].map(|place| (place, DISCHARGES[1]))));
    }
    rivers
}

/// In order of discharge, the greatest first.
fn reaches(lava: &Lava) -> Vec<Reach> {
    let graph = &lava.graph;
    let main = graph.segments.iter().zip(&lava.resistance).filter(|(segment, _)| segment.is_main());
    let mut reaches: Vec<_> = main
        .map(|(segment, resistance)| {
            let mut ends = segment.ends;
            ends.sort_by_key(|&end| (lava.cost(end).to_bits(), graph.twin(end)));
            let step = ((graph.position(ends[1]) - graph.position(ends[0])) / lava.feature_scale).as_vec2();
            let cost = lava.cost(ends[0]) + resistance;
            Reach { ends: ends.map(|end| graph.twin(end)), step, cost, discharge: step.length() }
        })
        .collect();
    if !graph.twins.is_empty() {
        reaches.sort_by_key(|reach| reach.ends);
        reaches.dedup_by_key(|reach| reach.ends);
    }

    // From the farthest inward, so that all that a vertex feeds is known before the reach that feeds it.
    reaches.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let mut fed = vec![0.0; graph.vertices.len()];
    for reach in &mut reaches {
        let [from, to] = reach.ends;
        if reach.cost <= lava.cost(to) * (1.0 + 1e-9) {
            reach.discharge += std::mem::take(&mut fed[to as usize]);
        }
        fed[from as usize] += reach.discharge;
    }
    reaches.sort_by(|a, b| b.discharge.total_cmp(&a.discharge));
    reaches
}
