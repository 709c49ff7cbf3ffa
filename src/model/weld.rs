//! How triangles join, whatever their files say: corners at one place are one *node*.

use glam::Vec3;
use rayon::prelude::*;

use super::Model;

/// Corners are at one place if they round alike on a grid of this many steps along a model's longest side.
const STEPS: f64 = (1 << 20) as f64;
/// More faces than this at one edge are taken not to join there.
const MOST_AT_EDGE: usize = 8;

pub(crate) struct Welded {
    /// For each node.
    pub(crate) positions: Vec<Vec3>,
    /// The nodes of each of the model's.
    pub(crate) triangles: Vec<[u32; 3]>,
}

/// A triangle's edge, from one of its corners to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(u32);

/// For each side, the one that it is joined to.
pub(crate) struct Joins(Vec<Option<Side>>);

impl Welded {
    pub(crate) fn new(model: &Model) -> Self {
        let [low, high] = model.bounds();
        let scale = STEPS / (high - low).max_element();
        let key = |position: Vec3| {
            let steps = ((position.as_dvec3() - low) * scale).round().as_u64vec3();
            steps.x << 42 | steps.y << 21 | steps.z
        };
        let mut keyed: Vec<(u64, usize)> = model.corners().map(|corner| key(corner.position)).zip(0..).collect();
        keyed.par_sort_unstable();
        let (mut positions, mut triangles) = (Vec::new(), vec![[0; 3]; model.triangles.len()]);
        for shared in keyed.chunk_by(|a, b| a.0 == b.0) {
            shared.iter().for_each(|&(_, corner)| triangles[corner / 3][corner % 3] = positions.len() as u32);
            positions.push(model.triangles[shared[0].1 / 3].corners[shared[0].1 % 3].position);
        }
        Self { positions, triangles }
    }
}

impl Side {
    pub(crate) fn new(triangle: usize, corner: usize) -> Self {
        Self((3 * triangle + corner) as u32)
    }

    pub(crate) fn triangle(self) -> usize {
        self.0 as usize / 3
    }

    /// The corners at its start and at its end, and the one across from it.
    pub(crate) fn corners(self) -> [usize; 3] {
        [0, 1, 2].map(|step| (self.0 as usize + step) % 3)
    }
}

impl Joins {
    /// Where more than two triangles meet at an edge, each goes on to the one whose `normal` is most like its own.
    pub(crate) fn new(triangles: &[[u32; 3]], normal: impl Fn(usize) -> Vec3) -> Self {
        let keyed = |side: Side| {
            let [from, to, _] = side.corners().map(|corner| triangles[side.triangle()][corner]);
            ([from.min(to), from.max(to)], side)
        };
        let mut sides: Vec<_> = (0..3 * triangles.len() as u32).map(Side).map(keyed).collect();
        sides.par_sort_unstable();
        let mut joins = vec![None; sides.len()];
        for shared in sides.chunk_by(|a, b| a.0 == b.0).filter(|shared| shared.len() <= MOST_AT_EDGE) {
            for &(_, side) in shared {
                let likeness = |other: &Side| normal(other.triangle()).dot(normal(side.triangle()));
                let others = shared.iter().map(|other| other.1).filter(|&other| other != side);
                joins[side.0 as usize] = others.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            }
        }
        Self(joins)
    }

    pub(crate) fn across(&self, side: Side) -> Option<Side> {
        self.0[side.0 as usize]
    }

    pub(crate) fn neighbors(&self, triangle: usize) -> impl Iterator<Item = usize> {
        self.0[3 * triangle..][..3].iter().flatten().map(|side| side.triangle())
    }
}
