//! Traces the borders between plates across the hull's facets, as *chains* from one junction to the next.

use std::collections::HashMap;

use glam::Vec3;

use super::{hull::Hull, plates::Plates, spots::Spot};
use crate::heat::{Link, Neighbors};

/// A chain may stray this far from the border, and its links are no longer than this.
const TOLERANCE: f32 = 0.004;
const LONGEST_LINK: f32 = 0.16;
/// A ring shorter than this is a speck, where the hull just grazes another plate.
const SHORTEST_RING: f32 = 0.45;

pub(super) struct Borders {
    pub(super) points: Vec<Spot>,
    pub(super) chains: Vec<Chain>,
}

pub(super) struct Chain {
    /// Two or more. In a ring the last is the first.
    pub(super) points: Vec<u32>,
    /// On its left as seen from outside, and on its right.
    pub(super) plates: [u32; 2],
}

impl Borders {
    pub(super) fn new(hull: &Hull, plates: &Plates) -> Self {
        let (points, pieces) = pieces(hull, plates);
        let positions: Vec<Vec3> = points.iter().map(|&spot| hull.at(spot).position).collect();
        let length = |chain: &Chain| {
            chain.points.array_windows().map(|&[a, b]| positions[a as usize].distance(positions[b as usize])).sum()
        };
        let shell =
            |chain: &Chain| plates.shells[hull.facets[points[chain.points[0] as usize].facet].nodes[0] as usize];
        let (mut chains, mut longest) = (joined(points.len(), &pieces), HashMap::<u32, f32>::new());
        for chain in &chains {
            let most = longest.entry(shell(chain)).or_default();
            *most = most.max(length(chain));
        }
        let is_ring = |chain: &Chain| chain.points.first() == chain.points.last();
        chains.retain(|chain| !is_ring(chain) || length(chain) >= SHORTEST_RING.min(longest[&shell(chain)]));
        for chain in &mut chains {
            let mut kept = vec![chain.points[0]];
            simplify(&chain.points, &positions, &mut kept);
            chain.points = kept;
        }
        Self { points, chains }
    }
}

/// The points where borders cross sides or meet, and the piece of border between two of those in each facet.
fn pieces(hull: &Hull, plates: &Plates) -> (Vec<Spot>, Vec<Chain>) {
    let (mut points, mut pieces, mut on_sides) = (Vec::<Spot>::new(), Vec::new(), HashMap::new());
    for (facet, nodes) in hull.facets.iter().map(|facet| facet.nodes).enumerate() {
        let crossing = |corners: [usize; 2]| {
            let ends @ [a, b] = corners.map(|corner| nodes[corner]);
            let between = ends.map(|node| plates.of_nodes[node as usize]);
            (between[0] != between[1]).then(|| {
                let weights = Vec3::AXES[corners[0]].lerp(Vec3::AXES[corners[1]], plates.border_between(ends));
                let point = *on_sides.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                    points.push(Spot { facet, weights });
                    points.len() as u32 - 1
                });
                (point, weights, between)
            })
        };
        match [[0, 1], [1, 2], [2, 0]].map(crossing) {
            [Some(a), Some(b), Some(c)] => {
                points.push(Spot { facet, weights: (a.1 + b.1 + c.1) / 3.0 });
                let junction = points.len() as u32 - 1;
                pieces.extend([a, b, c].map(|(point, _, plates)| Chain { points: vec![point, junction], plates }));
            }
            [Some(a), Some(b), _] | [Some(a), _, Some(b)] | [_, Some(a), Some(b)] => {
                pieces.push(Chain { points: vec![a.0, b.0], plates: a.2 });
            }
            _ => {}
        }
    }
    (points, pieces)
}

fn joined(point_count: usize, pieces: &[Chain]) -> Vec<Chain> {
    // Each link carries its piece's number.
    let links: Vec<Link> =
        pieces.iter().zip(0..).map(|(piece, at)| ([piece.points[0], piece.points[1]], at.into())).collect();
    let (neighbors, mut is_taken, mut chains) =
        (Neighbors::new(point_count, &links), vec![false; pieces.len()], Vec::new());
    let is_junction = |point: &u32| neighbors.of(*point).len() != 2;
    let mut take = |from: u32| {
        let &(to, piece) = neighbors.of(from).iter().find(|(_, piece)| !is_taken[*piece as usize])?;
        is_taken[piece as usize] = true;
        Some((to, &pieces[piece as usize]))
    };
    // What is left after the junctions is rings.
    for start in (0..point_count as u32).filter(is_junction).chain(0..point_count as u32) {
        while let Some((second, Chain { points: ends, plates: [left, right] })) = take(start) {
            let plates = if ends[0] == start { [*left, *right] } else { [*right, *left] };
            let onward =
                std::iter::successors(Some(second), |at| Some(take(*Some(at).filter(|at| !is_junction(at))?)?.0));
            chains.push(Chain { points: [start].into_iter().chain(onward).collect(), plates });
        }
    }
    chains
}

/// After Douglas and Peucker. It adds all that it keeps but the first.
fn simplify(points: &[u32], positions: &[Vec3], kept: &mut Vec<u32>) {
    let (place, last) = (|at: usize| positions[points[at] as usize], points.len() - 1);
    let (start, along) = (place(0), place(last) - place(0));
    let stray = |at: usize| {
        let offset = place(at) - start;
        offset.distance(along * (offset.dot(along) / (along.length_squared() + 1e-20)).clamp(0.0, 1.0))
    };
    let worst = (1..last).max_by(|&a, &b| stray(a).total_cmp(&stray(b)));
    let is_long = along.length() > LONGEST_LINK || along == Vec3::ZERO;
    match worst.and_then(|worst| if stray(worst) > TOLERANCE { Some(worst) } else { is_long.then_some(last / 2) }) {
        Some(cut) => [&points[..=cut], &points[cut..]].iter().for_each(|part| simplify(part, positions, kept)),
        None => kept.push(points[last]),
    }
}
