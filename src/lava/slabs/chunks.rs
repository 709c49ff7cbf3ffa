//! Rough blocks: flung debris, which is slabs of its own, and the shape of rubble.

use glam::{UVec3, Vec3};

use super::{Corner, Mesh, Placement, Pose};
use crate::{lava::debris::Chunk, random::scattered};

/// A chunk is a tapered box whose corners are each pushed this far, as a share of its radius.
const SKEW: f32 = 0.3;
const HALF_SIZE: Vec3 = Vec3::new(1.05, 0.5, 0.8);
const TOP_SIZE: Vec3 = Vec3::new(0.35, 1.0, 0.55);
/// The box's sides. A corner's number has a bit for each axis, and each side runs counterclockwise from outside.
const SIDES: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

impl Pose {
    pub(crate) fn of_chunk(chunk: Chunk) -> Self {
        let shift = chunk.center + Vec3::Y * HALF_SIZE.y * chunk.radius;
        Self { rotation: chunk.rotation(), shift, freedom: 1.0, age: 0.0 }
    }
}

impl Placement {
    /// For its [faces](Chunk::faces).
    pub(crate) fn of_chunk(chunk: Chunk) -> Self {
        let Pose { rotation, shift, .. } = Pose::of_chunk(chunk);
        Self { position: shift, rotation, scale: Vec3::splat(chunk.radius.max(1e-4)) }
    }
}

impl Chunk {
    /// At a radius of 1.
    pub(crate) fn faces(self) -> Vec<[Vec3; 3]> {
        triangles().map(|triangle| triangle.map(|corner| corner_of_block(corner, self.hash))).collect()
    }
}

fn corner_of_block(number: u32, hash: u32) -> Vec3 {
    let bits = (UVec3::new(number, number >> 1, number >> 2) & 1).as_ivec3();
    let narrowing = if bits.y == 1 { TOP_SIZE } else { Vec3::ONE };
    HALF_SIZE * narrowing * (2 * bits - 1).as_vec3() + SKEW * scattered(bits + 1, hash)
}

fn triangles() -> impl Iterator<Item = [u32; 3]> {
    SIDES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])
}

impl Mesh {
    /// `slab` is the number that its pose will have, and `rim` is what marks its corners as debris.
    pub(crate) fn add_chunk(&mut self, chunk: Chunk, slab: u32, rim: f32) {
        let pose = Pose::of_chunk(chunk);
        let corner = |offset: Vec3| Corner {
            position: pose.place(offset * chunk.radius),
            slab,
            rim,
            temperature: chunk.heat,
            radius: 0.0,
        };
        // Shadows come from heights, so one in flight would cast that of a pillar.
        self.add_block(chunk.hash, corner, chunk.center.y < 2.0 * chunk.radius);
    }

    /// `corner` places each corner of a block of radius 1.
    pub(super) fn add_block(&mut self, hash: u32, corner: impl Fn(Vec3) -> Corner, casts_shadow: bool) {
        let first = self.corners.len() as u32;
        self.corners.extend((0..8).map(|number| corner(corner_of_block(number, hash))));
        let own = || triangles().map(|triangle| triangle.map(|corner| first + corner));
        self.triangles[2].extend(own());
        self.triangles[0].extend(own().filter(|_| casts_shadow));
    }
}
