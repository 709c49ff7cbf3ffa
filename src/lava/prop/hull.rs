//! The *hull*: a model's surface, welded and cut into *facets* that are small beside its plates. Lengths are in cell
//! widths. It stands on the origin.

use std::collections::HashMap;

use glam::{DVec3, Vec2, Vec3};

use crate::model::{
    Model,
    weld::{Joins, Welded},
};

/// Cracks grow with the cells up to the first share of a model's longest side, and shrink down to the second.
const CELL_SHARES: (f64, f64) = (0.4, 0.001);
/// No side of a facet is longer than this, or than this share of the model's longest side.
const LONGEST_SIDE: f32 = 0.1;
const LONGEST_SHARE: f32 = 1.0 / 80.0;
/// Unless that would add more facets than this.
const MOST_ADDED: f32 = 600_000.0;

pub(crate) struct Hull {
    pub(crate) nodes: Vec<Node>,
    pub(crate) facets: Vec<Facet>,
    pub(crate) joins: Joins,
    pub(crate) fit: Fit,
    /// The sides of its box.
    pub(crate) size: Vec3,
}

/// Where the hull's origin is, and how wide a cell is, in the model's units.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    origin: DVec3,
    cell: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub(crate) position: Vec3,
    /// The mean of the faces' there. It is short at a sharp edge, and the same on both sides of one.
    pub(crate) normal: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct Facet {
    pub(crate) nodes: [u32; 3],
    /// The model's that it is cut from.
    pub(crate) triangle: u32,
    /// For each of its corners, the shares of that triangle's second and third.
    shares: [Vec2; 3],
}

impl Fit {
    pub(crate) fn in_hull(self, point: DVec3) -> Vec3 {
        ((point - self.origin) / self.cell).as_vec3()
    }

    #[cfg(any(test, feature = "preview"))]
    pub(crate) fn in_model(self, point: Vec3) -> DVec3 {
        self.origin + point.as_dvec3() * self.cell
    }
}

impl Facet {
    /// At each of its corners, a value that is given at its triangle's.
    pub(crate) fn inherit<T>(&self, [a, b, c]: [T; 3]) -> [T; 3]
    where
        T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
    {
        self.shares.map(|share| a * (1.0 - share.x - share.y) + b * share.x + c * share.y)
    }
}

impl Hull {
    pub(super) fn new(model: &Model, cells: u32) -> Self {
        let [low, high] = model.bounds();
        let area: f64 = model.triangles.iter().map(|triangle| triangle.facing().length() / 2.0).sum();
        let longest = (high - low).max_element();
        let cell = (area / f64::from(cells)).sqrt().clamp(CELL_SHARES.1 * longest, CELL_SHARES.0 * longest);
        let (fit, size) = (Fit { origin: low.midpoint(high).with_y(low.y), cell }, ((high - low) / cell).as_vec3());

        let Welded { positions, triangles } = Welded::new(model);
        let mut positions: Vec<Vec3> = positions.iter().map(|position| fit.in_hull(position.as_dvec3())).collect();
        let whole = |(nodes, triangle)| Facet { nodes, triangle, shares: [Vec2::ZERO, Vec2::X, Vec2::Y] };
        let is_sound = |Facet { nodes: [a, b, c], .. }: &Facet| a != b && b != c && c != a;
        let mut facets: Vec<Facet> = triangles.into_iter().zip(0..).map(whole).filter(is_sound).collect();
        let side = affordable_side(&facets, &positions, LONGEST_SIDE.min(LONGEST_SHARE * size.max_element()));
        refine(&mut facets, &mut positions, side);

        let facing = |facet: &Facet| facing(facet.nodes.map(|node| positions[node as usize]));
        let mut sums = vec![(Vec3::ZERO, f32::MIN_POSITIVE); positions.len()];
        for (facet, facing) in facets.iter().map(|facet| (facet, facing(facet))) {
            for node in facet.nodes {
                sums[node as usize].0 += facing;
                sums[node as usize].1 += facing.length();
            }
        }
        let corners: Vec<_> = facets.iter().map(|facet| facet.nodes).collect();
        let joins = Joins::new(&corners, |facet| facing(&facets[facet]).normalize_or_zero());
        let node = |(&position, (sum, area)): (&Vec3, (Vec3, f32))| Node { position, normal: sum / area };
        Self { nodes: positions.iter().zip(sums).map(node).collect(), facets, joins, fit, size }
    }

    pub(crate) fn corners(&self, facet: usize) -> [Node; 3] {
        self.facets[facet].nodes.map(|node| self.nodes[node as usize])
    }

    pub(crate) fn positions(&self, facet: usize) -> [Vec3; 3] {
        self.corners(facet).map(|corner| corner.position)
    }

    /// A facet's normal, times twice its area.
    pub(crate) fn facing(&self, facet: usize) -> Vec3 {
        facing(self.positions(facet))
    }
}

fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn sides([a, b, c]: [Vec3; 3]) -> Vec3 {
    Vec3::new(a.distance(b), b.distance(c), c.distance(a))
}

fn affordable_side(facets: &[Facet], positions: &[Vec3], mut side: f32) -> f32 {
    // Halving a sliver makes three, so the pieces grow faster than its length.
    let added = |facet: &Facet, side: f32| {
        let corners = facet.nodes.map(|node| positions[node as usize]);
        let length = sides(corners).max_element() / side;
        if length > 1.0 { 3.0 * facing(corners).length() / (side * side) + 2.0 * libm::powf(length, 1.6) } else { 0.0 }
    };
    while facets.iter().map(|facet| added(facet, side)).sum::<f32>() > MOST_ADDED {
        side *= 1.3;
    }
    side
}

/// Halves each side that is too long, a facet's longest first. Both of its facets halve it alike, so they stay joined.
fn refine(facets: &mut Vec<Facet>, positions: &mut Vec<Vec3>, longest: f32) {
    let (mut middles, mut index) = (HashMap::new(), 0);
    while let Some(&facet) = facets.get(index) {
        let sides = sides(facet.nodes.map(|node| positions[node as usize]));
        let (from, to) = (sides.max_position(), (sides.max_position() + 1) % 3);
        if sides[from] <= longest {
            index += 1;
            continue;
        }
        let [a, b] = [facet.nodes[from], facet.nodes[to]];
        let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            positions.push(positions[a as usize].midpoint(positions[b as usize]));
            positions.len() as u32 - 1
        });
        let [first, second] = [to, from].map(|moved| {
            let mut half = facet;
            (half.nodes[moved], half.shares[moved]) = (middle, facet.shares[from].midpoint(facet.shares[to]));
            half
        });
        facets[index] = first;
        facets.push(second);
    }
}
