//! Unbroken, level rock, for a prop to stand on. Lengths are in cell widths.

use glam::{Vec2, Vec3};

use crate::{
    lava::slabs::{Corner, Mesh},
    shaders::world::ground::terrain::Terrain,
};

/// A cell width in the world.
const CELL: f32 = 0.9;
/// In the world: how far it lies under the prop, which may be a level sheet.
const CLEARANCE: f32 = 0.004;
/// It is rings of squares, each this many times as wide as the last, so that no near triangle is vast.
const RINGS: u32 = 7;
const GROWTH: f32 = 3.5;
/// What stands in for the distance to a crack, and for the depth of lava that is not there.
const FAR: f32 = 3.0;
/// How far behind the prop the haze is half as thick as it gets, in the world.
pub(in crate::render::world) const HAZE_DEPTH: f32 = 30.0;

pub(super) fn terrain() -> Terrain {
    Terrain { origin: Vec3::NEG_Y * CLEARANCE, cell: CELL, size: Vec2::ONE, lava_depth: FAR, ..Terrain::default() }
}

pub(super) fn mesh() -> Mesh {
    let corner = |number: u32| {
        let [x, z] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]][number as usize % 4];
        let position = Vec3::new(x, 0.0, z) * GROWTH.powi(number as i32 / 4);
        Corner { position, slab: 0, rim: FAR, temperature: 0.0, radius: 0.0 }
    };
    let ring = (0..4 * RINGS).flat_map(|first| {
        let next = first / 4 * 4 + (first + 1) % 4;
        [[first, first + 4, next + 4], [first, next + 4, next]]
    });
    let tops = [[0, 1, 2], [0, 2, 3]].into_iter().chain(ring).collect();
    Mesh { corners: (0..4 * (RINGS + 1)).map(corner).collect(), triangles: [Vec::new(), tops, Vec::new()] }
}
