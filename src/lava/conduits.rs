//! The cracks that heat can take: how strong each vertex may be, and what each segment costs to cross.

use glam::DVec2;

use super::{
    area::Area,
    bounds::Bounds,
    choices::Style,
    directed::{Course, Router, trunks},
    network::Network,
    params::LavaParams,
};
use crate::heat::{Link, Spread};

/// The cell width, in world units, at which `lava.resistance` means the same in both styles.
pub(super) const REFERENCE_CELL_WIDTH: f64 = 0.15;

pub(super) struct Conduits {
    /// For each vertex, from 0 to 1.
    pub(super) strengths: Vec<f64>,
    /// For each segment.
    pub(super) resistance: Vec<f64>,
    /// The segments with strength at both ends.
    pub(super) links: Vec<Link>,
}

impl Conduits {
    /// `ways` are courses through the mask. A crack along one holds even where it strays outside.
    pub(super) fn new(network: &Network, bounds: Bounds<'_>, ways: &[Course]) -> Self {
        let (graph, params) = (&network.graph, bounds.params);
        let mut strengths: Vec<f64> = graph.vertices.iter().map(|vertex| bounds.strength(vertex.position)).collect();
        if let Some(trunks) = &network.trunks {
            strengths.iter_mut().zip(&trunks.strengths).for_each(|(strength, own)| *strength *= own);
        }
        let router = (!ways.is_empty()).then(|| Router::new(graph));
        let on_ways: Vec<_> = router.iter().flat_map(|router| ways.iter().flat_map(|way| router.follow(way))).collect();
        for &(vertex, vigor) in &on_ways {
            strengths[vertex as usize] = strengths[vertex as usize].max(vigor);
        }

        let per_length = match params.style {
            Style::Classic => params.resistance,
            Style::Realistic => params.resistance * REFERENCE_CELL_WIDTH / network.cell_width,
        };
        let resistance: Vec<f64> =
            graph.segments.iter().map(|segment| graph.length(segment) * segment.toughness * per_length).collect();
        let ends = graph.segments.iter().map(|segment| segment.ends.map(|end| graph.twin(end)));
        let is_open = |(ends, _): &Link| ends.iter().all(|&end| strengths[end as usize] > 0.0);
        let links: Vec<Link> = ends.zip(resistance.iter().copied()).filter(is_open).collect();

        if !on_ways.is_empty() {
            // No source may then land on a scrap of crack that leads nowhere.
            let joined = Spread::new(strengths.len(), &links, on_ways.iter().map(|&(vertex, _)| (vertex, 0.0)));
            for (vertex, strength) in strengths.iter_mut().enumerate() {
                *strength *= f64::from(joined.cost(vertex).is_finite());
            }
        }
        Self { strengths, resistance, links }
    }
}

/// For each vertex, the radius at which it touches the mask's edge, if that is to stop the melt. Otherwise empty.
pub(super) fn rooms(network: &Network, bounds: Bounds<'_>) -> Vec<f64> {
    if !bounds.params.mask_stops_melt || bounds.mask.is_none() {
        return Vec::new();
    }
    let edge = Area::new(bounds.extent, |point| bounds.unmasked(point)).edge();
    let room = |point| if bounds.unmasked(point) > 0.0 { edge.distance(point) } else { 0.0 };
    let nearest_inside = |point| bounds.in_picture(point).clamp(DVec2::ZERO, bounds.extent);
    network.graph.vertices.iter().map(|vertex| room(nearest_inside(vertex.position))).collect()
}

/// For each vertex, how strongly a crack shows there if the shape does not melt it. It is empty with no shape.
pub(super) fn backgrounds(Network { graph, shore, .. }: &Network, params: &LavaParams) -> Vec<f64> {
    let Some(shore) = shore else { return Vec::new() };
    if params.background_reach == 0.0 {
        return vec![params.background_cracks; graph.vertices.len()];
    }
    let melting = (0..).zip(&shore.confines).filter(|(_, confine)| !confine.is_solid());
    let strengths = trunks::dying_out(graph, melting.map(|(vertex, _)| (vertex, 1.0)), params.background_reach);
    strengths.into_iter().map(|strength| strength * params.background_cracks).collect()
}
