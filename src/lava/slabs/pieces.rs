//! The ground as rigid pieces of few triangles, for a game. At rest they meet along the middles of the cracks. A crack
//! opens as each piece shrinks to the area of its rock that is left, and moves to the middle of that.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, Quat, Vec2, Vec3};
use spade::{Point2, PositionInTriangulation, Triangulation};

use super::{
    Carving, Slabs,
    lattice::{Lattice, point_of, regions, triangulate},
    relief,
    threads::{locator, threads},
};
use crate::lava::Lava;

/// The range of spacings that is searched, in cell widths, and the halvings of it.
const SPACINGS: [f64; 2] = [0.04, 8.0];
const SEARCH_STEPS: u32 = 9;
/// A physics engine cannot invert a smaller scale.
const LEAST_SCALE: f32 = 0.02;

pub(crate) struct Pieces {
    /// In cell widths, and at a relief of 1.
    pub(crate) nodes: Vec<Vec3>,
    pub(crate) all: Vec<Piece>,
}

#[derive(Default)]
pub(crate) struct Piece {
    /// Counterclockwise from above.
    pub(crate) top: Vec<[u32; 3]>,
    /// The top's outer edges, each from left to right as its wall is seen.
    pub(crate) rim: Vec<[u32; 2]>,
    /// Its own origin.
    pub(crate) center: Vec2,
    /// The triangles of the slabs that lie in it, their area, and the slab that has most of them.
    rock: Vec<[u32; 3]>,
    area: f32,
    slab: usize,
}

/// From a piece's own space. Its scale leaves heights alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl Pieces {
    /// The finest that fit the budget, or else the coarsest. `slabs` are of a cut block.
    pub(crate) fn new(lava: &Lava, slabs: &Slabs, extent: DVec2, budget: usize) -> Self {
        let cut = |spacing: f64| Self::cut(lava, slabs.seed, extent, spacing * lava.feature_scale);
        let ([mut overflowing, mut fitting], mut best) = (SPACINGS, cut(SPACINGS[1]));
        for _ in 0..if best.0.triangles() > budget { 0 } else { SEARCH_STEPS } {
            let spacing = (overflowing * fitting).sqrt();
            // Each node has two triangles at least, so a lattice that is far too fine need not be made.
            let fewest = extent.element_product() / (spacing * lava.feature_scale).powi(2);
            match (fewest < budget as f64).then(|| cut(spacing)).filter(|tried| tried.0.triangles() <= budget) {
                Some(tried) => (best, fitting) = (tried, spacing),
                None => overflowing = spacing,
            }
        }
        let (mut pieces, lattice, owners) = best;
        pieces.take_rock(slabs, |place| {
            let point = place.as_dvec2() * lava.feature_scale;
            match lattice.locate(spade::mitigate_underflow(Point2::new(point.x, point.y))) {
                PositionInTriangulation::OnFace(face) => Some(owners[face.index()]),
                _ => None,
            }
        });
        pieces
    }

    /// Tops and walls.
    pub(crate) fn triangles(&self) -> usize {
        self.all.iter().map(|piece| piece.top.len() + 2 * piece.rim.len()).sum()
    }

    /// Also returns the lattice, and the piece of each of its faces.
    fn cut(lava: &Lava, seed: u32, extent: DVec2, spacing: f64) -> (Self, Lattice, Vec<usize>) {
        let bounds = [DVec2::ZERO, extent];
        let threads = threads(&lava.graph, bounds, spacing, false);
        let lattice = triangulate(&threads, &locator(&threads), bounds, spacing, seed);
        let places = lattice.vertices().map(|vertex| (point_of(vertex.position()) / lava.feature_scale).as_vec2());
        let nodes: Vec<_> = places.map(|place| Vec3::new(place.x, relief::height(place, seed), place.y)).collect();
        let (mut all, mut owners) = (Vec::new(), vec![0; lattice.num_all_faces()]);
        for region in regions(&lattice, &threads) {
            region.faces.iter().for_each(|face| owners[face.index()] = all.len());
            let edges = || region.faces.iter().flat_map(|face| face.adjacent_edges());
            let inner: HashSet<_> = edges().map(|edge| edge.rev().fix()).collect();
            let rim = edges().filter(|edge| !inner.contains(&edge.fix()));
            let corners = region.faces.iter().map(|face| face.vertices().map(|vertex| vertex.index() as u32));
            let first = nodes[region.faces[0].vertices()[0].index()];
            all.push(Piece {
                top: corners.map(|[a, b, c]| [a, c, b]).collect(),
                rim: rim.map(|edge| [edge.to(), edge.from()].map(|end| end.index() as u32)).collect(),
                center: Vec2::new(first.x, first.z),
                ..Piece::default()
            });
        }
        (Self { nodes, all }, lattice, owners)
    }

    fn take_rock(&mut self, slabs: &Slabs, piece_at: impl Fn(Vec2) -> Option<usize>) {
        let mut shares: HashMap<[usize; 2], f32> = HashMap::new();
        for (number, slab) in slabs.all.iter().enumerate() {
            for corners in slab.triangles.iter().map(|triangle| triangle.nodes.map(|node| slab.nodes[node as usize])) {
                let (area, middle) = slabs.area_and_middle(corners);
                let Some(owner) = piece_at(middle).filter(|_| area > 0.0) else { continue };
                let (piece, share) = (
                    &mut self.all[owner],
                    *shares.entry([owner, number]).and_modify(|sum| *sum += area).or_insert(area),
                );
                piece.rock.push(corners);
                piece.area += area;
                piece.center = piece.center.lerp(middle, area / piece.area);
                if shares.get(&[owner, piece.slab]).is_none_or(|&most| share > most) {
                    piece.slab = number;
                }
            }
        }
    }

    /// A piece that has worn away is `sunk` below where it would be.
    pub(crate) fn placements(&self, slabs: &Slabs, carving: &Carving, sunk: f32) -> Vec<Placement> {
        let poses = slabs.poses(carving);
        let opening = |node: u32| slabs.nodes[node as usize].opening(carving.cracking[node as usize], carving.hold);
        let place = |piece: &Piece| {
            let lose = |(lost, moment): (f32, Vec2), &corners: &[u32; 3]| {
                let (area, middle) = slabs.area_and_middle(corners);
                let open = area * open_share(corners.map(opening));
                (lost + open, moment + open * (middle - piece.center))
            };
            let (lost, moment) = piece.rock.iter().fold((0.0, Vec2::ZERO), lose);
            let scale = (1.0 - lost / piece.area.max(f32::MIN_POSITIVE)).max(0.0).sqrt();
            let center = piece.center - moment / (piece.area - lost).max(0.02 * piece.area).max(f32::MIN_POSITIVE);
            let (pose, gone) = (poses[piece.slab], (1.0 - scale / 0.25).max(0.0));
            Placement {
                position: pose.place(Vec3::new(center.x, -sunk * gone, center.y)),
                rotation: pose.rotation,
                scale: Vec3::splat(scale.max(LEAST_SCALE)).with_y(1.0),
            }
        };
        self.all.iter().map(place).collect()
    }
}

impl Slabs {
    fn area_and_middle(&self, corners: [u32; 3]) -> (f32, Vec2) {
        let [a, b, c] = corners.map(|node| self.nodes[node as usize].place);
        ((b - a).perp_dot(c - a).abs() / 2.0, (a + b + c) / 3.0)
    }
}

/// Of a triangle with these values at its corners, the share that is above 0.
fn open_share(mut openings: [f32; 3]) -> f32 {
    openings.sort_by(f32::total_cmp);
    let corner_share = |own: f32, others: [f32; 2]| others.iter().map(|other| own / (own - other)).product::<f32>();
    match openings {
        [_, _, high] if high <= 0.0 => 0.0,
        [low, _, _] if low >= 0.0 => 1.0,
        [low, middle, high] if middle <= 0.0 => corner_share(high, [low, middle]),
        [low, middle, high] => 1.0 - corner_share(low, [middle, high]),
    }
}
