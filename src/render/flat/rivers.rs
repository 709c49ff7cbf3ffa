//! The ground's rivers, and how each sees a place. Lengths are in cell widths.

use glam::{DVec2, Vec2, Vec3};

use crate::{
    lava::Lava,
    render::drainage::{self, Reach, SHORTEST},
};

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
    fn new(drainage::River { stations, rank }: drainage::River) -> Self {
        let place = |index: usize| stations[index.min(stations.len() - 1)].place.truncate();
        let station = |(index, &drainage::Station { along, vigor, .. }): (usize, _)| {
            let heading = (place(index + 1) - place(index.saturating_sub(1))).normalize_or(Vec2::X);
            Station { place: place(index), heading, along, vigor }
        };
        Self { stations: stations.iter().enumerate().map(station).collect(), rank }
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

/// The greatest first. There is always one.
pub(super) fn rivers(lava: &Lava, extent: DVec2) -> Vec<River> {
    let (graph, in_cells) = (&lava.graph, |position: DVec2| (position / lava.feature_scale).as_vec2().extend(0.0));
    let main = graph.segments.iter().zip(&lava.resistance).filter(|(segment, _)| segment.is_main());
    let mut reaches: Vec<_> = main
        .map(|(segment, resistance)| {
            let mut ends = segment.ends;
            ends.sort_by_key(|&end| (lava.cost(end).to_bits(), graph.twin(end)));
            let step = in_cells(graph.position(ends[1]) - graph.position(ends[0]));
            Reach { ends: ends.map(|end| graph.twin(end)), step, cost: lava.cost(ends[0]) + resistance }
        })
        .collect();
    // On a tile, each stands for all of its copies.
    if !graph.twins.is_empty() {
        reaches.sort_by_key(|reach| reach.ends);
        reaches.dedup_by_key(|reach| reach.ends);
    }
    let costs: Vec<f64> = (0..graph.vertices.len() as u32).map(|vertex| lava.cost(vertex)).collect();
    let mut rivers = drainage::rivers(reaches, &costs, |vertex| in_cells(graph.position(vertex)));
    if rivers.is_empty() {
        rivers.push(drainage::River::straight([Vec3::NEG_X, Vec3::X].map(|way| in_cells(extent / 2.0) + way)));
    }
    rivers.into_iter().map(River::new).collect()
}
