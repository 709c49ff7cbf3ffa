//! Joins the cracks into *rivers*: long, smooth paths that lead away from the sources. Lengths are in cell widths.
//!
//! Each vertex is fed along its cheapest path from a source, so a segment's *discharge* is the length of all the cracks
//! that are fed through it. At a fork, a river follows the greater discharge, and another starts along the lesser.

use glam::{FloatExt, Vec3};

/// From one station of a river to the next.
const SPACING: f32 = 0.15;
/// A river is cut at the first length, and dropped under the second.
pub(super) const LONGEST: f32 = 14.0;
pub(super) const SHORTEST: f32 = 0.3;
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

/// A main segment, from its end that is nearer a source.
pub(super) struct Reach {
    pub(super) ends: [u32; 2],
    pub(super) step: Vec3,
    /// The cost of getting to its far end this way.
    pub(super) cost: f64,
}

pub(super) struct River {
    /// At least two.
    pub(super) stations: Vec<Station>,
    /// From 0 to 1. It is higher for a river that is long and vigorous.
    pub(super) rank: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Station {
    pub(super) place: Vec3,
    /// One of the graph's that is near it.
    pub(super) vertex: u32,
    /// From the head.
    pub(super) along: f32,
    pub(super) vigor: f32,
}

#[derive(Clone, Copy)]
struct Waypoint {
    place: Vec3,
    vertex: u32,
    discharge: f32,
}

impl River {
    /// A trunk, for where the cracks give no river.
    pub(super) fn straight(ends: [Vec3; 2]) -> Self {
        Self::new(&ends.map(|place| Waypoint { place, vertex: 0, discharge: DISCHARGES[1] }))
    }

    fn new(path: &[Waypoint]) -> Self {
        let (mut points, mut walked) = (vec![path[0]], 0.0);
        for &[from, to] in path.array_windows() {
            let length = from.place.distance(to.place);
            walked += length;
            while walked > SPACING {
                walked -= SPACING;
                points.push(Waypoint { place: to.place.lerp(from.place, walked / length), ..to });
            }
        }
        for _ in 0..SMOOTHINGS {
            let rough = points.clone();
            for (point, [before, own, after]) in points[1..].iter_mut().zip(rough.array_windows()) {
                point.place = own.place.midpoint(before.place.midpoint(after.place));
                point.discharge = own.discharge.midpoint(before.discharge.midpoint(after.discharge));
            }
        }
        let [least, most] = DISCHARGES;
        let vigor = |discharge: f32| (discharge / least).log(most / least).clamp(0.0, 1.0);
        let mut along = 0.0;
        let station = |(index, &Waypoint { place, vertex, discharge }): (usize, _)| {
            along += points[index.saturating_sub(1)].place.distance(place);
            Station { place, vertex, along, vigor: vigor(discharge).lerp(vigor(points[0].discharge), MOMENTUM) }
        };
        let stations: Vec<_> = points.iter().enumerate().map(station).collect();
        let rank = stations[stations.len() / 2].vigor.midpoint((along / LONG).min(1.0));
        Self { stations, rank }
    }
}

/// The greatest first. `costs` are for each vertex, and `place_of` says where one is.
pub(super) fn rivers(reaches: Vec<Reach>, costs: &[f64], place_of: impl Fn(u32) -> Vec3) -> Vec<River> {
    let reaches = by_discharge(reaches, costs);
    let mut meeting: Vec<_> =
        (0..).zip(&reaches).flat_map(|(index, (reach, _)): (u32, _)| reach.ends.map(|end| (end, index))).collect();
    meeting.sort_unstable();
    let starts: Vec<_> = (0..=costs.len() as u32)
        .scan(0, |start, vertex| {
            *start += meeting[*start..].iter().take_while(|met| met.0 < vertex).count();
            Some(*start)
        })
        .collect();

    let (mut is_taken, mut rivers) = (vec![false; reaches.len()], Vec::new());
    for (first, (head, _)) in reaches.iter().enumerate() {
        let (mut vertex, mut next, mut length) = (head.ends[0], (!is_taken[first]).then_some(first), 0.0);
        let source = place_of(vertex);
        let (mut place, mut path) = (source, Vec::new());
        while let Some(index) = next {
            let (Reach { ends, step, .. }, discharge) = reaches[index];
            is_taken[index] = true;
            path.push(Waypoint { place, vertex, discharge });
            (vertex, place) = if ends[0] == vertex { (ends[1], place + step) } else { (ends[0], place - step) };
            length += step.length();
            // Between forks it runs on, even to meet the heat that comes the other way.
            let met = &meeting[starts[vertex as usize]..starts[vertex as usize + 1]];
            let is_open = |&way: &usize| !is_taken[way] && (met.len() == 2 || reaches[way].0.ends[0] == vertex);
            let is_cut = length > LONGEST || place.distance(source) < LEAST_STRAIGHTNESS * length;
            next = met.iter().map(|met| met.1 as usize).find(is_open).filter(|_| !is_cut);
        }
        if length > SHORTEST {
            path.push(Waypoint { place, vertex, ..path[path.len() - 1] });
            rivers.push(River::new(&path));
        }
    }
    rivers
}

/// Each with its discharge, the greatest first.
fn by_discharge(mut reaches: Vec<Reach>, costs: &[f64]) -> Vec<(Reach, f32)> {
    // From the farthest inward, so that all that a vertex feeds is known before the reach that feeds it.
    reaches.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let mut fed = vec![0.0; costs.len()];
    let gauged = |reach: Reach| {
        let ([from, to], mut discharge) = (reach.ends.map(|end| end as usize), reach.step.length());
        if reach.cost <= costs[to] * (1.0 + 1e-9) {
            discharge += std::mem::take(&mut fed[to]);
        }
        fed[from] += discharge;
        (reach, discharge)
    };
    let mut reaches: Vec<_> = reaches.into_iter().map(gauged).collect();
    reaches.sort_by(|a, b| b.1.total_cmp(&a.1));
    reaches
}
