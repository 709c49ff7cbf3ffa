//! Where heat is sampled in a pixel, and the constants of its fields.

use glam::{UVec2, Vec2, Vec4};

use super::bounds::{AllFields, Heat};
use crate::{
    heat::DENT_RADIUS,
    lava::LavaParams,
    scene::{LavaScene, MAX_SAMPLES},
    shaders::{
        flat::strokes::{SampleGroup, Sampling},
        lib::lava::crack,
    },
};

const _: () = assert!(crack::DENT_RADIUS == DENT_RADIUS as f32);

/// How fast warmth falls, for each cell width. Steeper follows the nearest crack more closely.
const WARMTH_SLOPE: f64 = 24.0;

pub(in crate::render) fn fields(scene: &LavaScene) -> AllFields {
    fields_in_cells(&scene.settings.lava, scene.model.feature_scale)
}

/// For cells that are `scale` wide.
pub(in crate::render) fn fields_in_cells(params: &LavaParams, scale: f64) -> AllFields {
    AllFields {
        heat: Heat { falloff: params.falloff as f32 },
        min_depth: (-DENT_RADIUS * scale) as f32,
        warmth_slope: (WARMTH_SLOPE / scale) as f32,
    }
}

/// A regular grid for a square count, and otherwise a golden-ratio lattice.
pub(in crate::render) fn positions(count: u32) -> Vec<Vec2> {
    let side = count.isqrt();
    let position = |index: u32| {
        if side * side == count {
            (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32
        } else {
            let from_middle = index as f32 - (count - 1) as f32 / 2.0;
            Vec2::new(
                (index as f32 + 0.5) / count as f32,
                (0.5 + from_middle * std::f32::consts::GOLDEN_RATIO).rem_euclid(1.0),
            )
        }
    };
    (0..count).map(position).collect()
}

pub(in crate::render) fn values(
    AllFields { heat, min_depth, warmth_slope }: AllFields,
    positions: &[Vec2],
) -> Sampling {
    Sampling { groups: positions.len().div_ceil(4) as u32, falloff: heat.falloff, min_depth, warmth_slope }
}

pub(in crate::render) fn groups(positions: &[Vec2]) -> [SampleGroup; MAX_SAMPLES as usize / 4] {
    std::array::from_fn(|group| {
        let each = |value: &dyn Fn(&Vec2) -> f32| -> Vec4 {
            std::array::from_fn(|lane| positions.get(4 * group + lane).map_or(0.0, value)).into()
        };
        SampleGroup { x: each(&|at| at.x), y: each(&|at| at.y), weights: each(&|_| 1.0 / positions.len() as f32) }
    })
}
