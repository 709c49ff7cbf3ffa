//! How deep in the foliage a point is, which a game cannot afford to find for itself.

use glam::{IVec3, Vec2, Vec3, Vec4};

use super::{blots::blots, foliage};
use crate::fractal::{Plant, Pose};

const BLOTS: f64 = 10_000.0;
const CELLS: i32 = 20;
const DIRECTIONS: u32 = 26;
/// The ground lights a plant less than the sky does: by this share, from straight below.
const FROM_BELOW: f32 = 0.25;
/// The light that the deepest point keeps, and the openness at which a point has all of it.
const DARKEST: f32 = 0.3;
const OPEN: f32 = 0.6;
/// Foliage faces the sky by this much, even on the crown's flank.
const SKYWARD: f32 = 0.12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Openness {
    /// A factor on color.
    pub(crate) light: f32,
    /// The way out of the foliage.
    pub(crate) outward: Vec3,
}

pub(crate) struct Shelter {
    corner: Vec3,
    cell: f32,
    /// For each cell: the mean of the directions, each weighted by the light that arrives from it; and that light.
    arriving: Vec<Vec4>,
}

fn index(cell: IVec3) -> usize {
    cell.clamp(IVec3::ZERO, IVec3::splat(CELLS - 1)).dot(IVec3::new(1, CELLS, CELLS * CELLS)) as usize
}

impl Shelter {
    pub(crate) fn new(plant: &Plant, pose: &Pose) -> Self {
        let blots = blots(pose, &foliage(plant, pose), &pose.root(), BLOTS);
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            blots.iter().map(|blot| blot.center.as_vec3()).reduce(pick).unwrap_or_default()
        };
        let (low, high) = (bound(Vec3::min), bound(Vec3::max));
        // With a margin of clear air.
        let cell = ((high - low).max_element() / (CELLS - 3) as f32).max(1e-3);
        let corner = low.midpoint(high) - cell * CELLS as f32 / 2.0;
        let mut depths = vec![0.0; CELLS.pow(3) as usize];
        for blot in blots {
            depths[index(((blot.center.as_vec3() - corner) / cell).as_ivec3())] += blot.area as f32 / (cell * cell);
        }
        let arriving = |number: i32| {
            let start = (IVec3::new(number, number / CELLS, number / (CELLS * CELLS)) % CELLS).as_vec3() + 0.5;
            let along = |direction: u32| {
                let rise = (2 * direction + 1) as f32 / DIRECTIONS as f32 - 1.0;
                let level = Vec2::from_angle(2.4 * direction as f32) * (1.0 - rise * rise).sqrt();
                let way = Vec3::new(level.x, rise, level.y);
                let steps = (0..CELLS).map(|step| start + way * (step as f32 + 0.75));
                let inside = steps.take_while(|at| at.min_element() >= 0.0 && at.max_element() < CELLS as f32);
                let passed = libm::expf(-inside.map(|at| depths[index(at.as_ivec3())]).sum::<f32>());
                way.extend(1.0 + rise * (1.0 - FROM_BELOW) / (1.0 + FROM_BELOW)) * passed / DIRECTIONS as f32
            };
            (0..DIRECTIONS).map(along).sum()
        };
        Self { corner, cell, arriving: (0..CELLS.pow(3)).map(arriving).collect() }
    }

    pub(crate) fn at(&self, point: Vec3) -> Openness {
        let place = (point - self.corner) / self.cell - 0.5;
        let weighted = |corner: i32| {
            let step = IVec3::new(corner, corner >> 1, corner >> 2) & 1;
            let weight = (1.0 - (place.fract_gl() - step.as_vec3()).abs()).element_product();
            self.arriving[index(place.floor().as_ivec3() + step)] * weight
        };
        let arriving: Vec4 = (0..8).map(weighted).sum();
        Openness {
            light: DARKEST + (1.0 - DARKEST) * (arriving.w / OPEN).min(1.0),
            outward: (arriving.truncate() + Vec3::Y * SKYWARD * arriving.w).normalize_or(Vec3::Y),
        }
    }
}
