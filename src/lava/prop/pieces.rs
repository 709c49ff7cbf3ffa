//! The hull in a few large *pieces*, each of which lies together and faces about one way. From afar they stand for it.

use glam::Vec3;

use super::{
    hull::{Hull, Node},
    web::Web,
};

pub(crate) const PIECES: usize = 24;
/// They are fitted to this many facets, in this many rounds of Lloyd's relaxation.
const SAMPLES: usize = 4000;
const ROUNDS: usize = 8;
/// A difference of normals counts as this share of the hull's longest side.
const PER_TURN: f32 = 0.15;

pub(crate) struct Pieces {
    pub(crate) all: Vec<Piece>,
    /// For each segment.
    pub(crate) of_segments: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Piece {
    pub(crate) middle: Vec3,
    /// The mean of its own, so the more it curves the shorter.
    pub(crate) normal: Vec3,
    pub(crate) area: f32,
    /// The mean square of its distance from its middle.
    pub(crate) spread: f32,
}

impl Pieces {
    pub(super) fn new(hull: &Hull, web: &Web) -> Self {
        let per_turn = (PER_TURN * hull.size.max_element()).powi(2);
        let nearest = |pieces: &[Piece], node: Node| {
            let remoteness = |piece: &Piece| {
                piece.middle.distance_squared(node.position) + per_turn * piece.normal.distance_squared(node.normal)
            };
            pieces.iter().map(remoteness).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
        };
        // Each sample stands for the facets up to the next.
        let step = hull.facets.len().div_ceil(SAMPLES);
        let area =
            |first: usize| (first..hull.facets.len()).take(step).map(|facet| hull.facing(facet).length() / 2.0).sum();
        let samples: Vec<(Node, f32)> =
            (0..hull.facets.len()).step_by(step).map(|facet| (hull.corners(facet)[0], area(facet))).collect();
        let mut all = Vec::new();
        for _ in 0..PIECES {
            let farthest = samples.iter().max_by_key(|sample| nearest(&all, sample.0).1.to_bits());
            all.extend(farthest.map(|(node, _)| Piece {
                middle: node.position,
                normal: node.normal,
                ..Piece::default()
            }));
        }
        for _ in 0..ROUNDS {
            let mut sums = vec![Piece::default(); all.len()];
            for &(node, area) in &samples {
                let (index, _) = nearest(&all, node);
                let Piece { middle, normal, area: total, spread } = &mut sums[index];
                (*middle, *normal, *total) =
                    (*middle + area * node.position, *normal + area * node.normal, *total + area);
                *spread += area * node.position.distance_squared(all[index].middle);
            }
            let mean = |sum: Piece| Piece {
                middle: sum.middle / sum.area,
                normal: sum.normal / sum.area,
                spread: sum.spread / sum.area,
                ..sum
            };
            all = sums.into_iter().filter(|sum| sum.area > 0.0).map(mean).collect();
        }
        Self {
            of_segments: web.segments.iter().map(|segment| nearest(&all, web.ends(segment)[0]).0 as u8).collect(),
            all,
        }
    }
}
