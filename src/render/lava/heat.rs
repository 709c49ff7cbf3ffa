//! The heat pass.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::{ramp, tiles::Tiles};
use crate::{
    error::Result,
    gpu::{Binding, Kernel, Passes, Workgroups, shaders},
    heat::DENT_RADIUS,
    lava::field::Fields,
    scene::{LavaScene, MAX_SAMPLES},
};

const TILES_PER_WORKGROUP: u32 = 8;
/// How fast warmth falls, for each cell width. Steeper follows the nearest crack more closely.
const WARMTH_SLOPE: f64 = 24.0;

#[derive(Clone, Copy)]
pub(super) enum Output {
    /// The classic picture.
    Color,
    /// The heat map.
    Heat,
    /// What `surface` needs to know of the cracks.
    Field,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sampling {
    pub(super) x: [f32; MAX_SAMPLES as usize],
    pub(super) y: [f32; MAX_SAMPLES as usize],
    pub(super) weight: [f32; MAX_SAMPLES as usize],
    pub(super) groups: u32,
    pub(super) falloff: f32,
    pub(super) min_depth: f32,
    pub(super) warmth_slope: f32,
}

impl Sampling {
    pub(super) fn new(scene: &LavaScene) -> Self {
        let Fields { falloff, min_depth, warmth_slope } = fields(scene);
        let count = scene.settings.samples;
        let mut sampling = Self { groups: count.div_ceil(4), falloff, min_depth, warmth_slope, ..Self::zeroed() };
        for (index, position) in sample_positions(count).into_iter().enumerate() {
            (sampling.x[index], sampling.y[index], sampling.weight[index]) =
                (position.x, position.y, 1.0 / count as f32);
        }
        sampling
    }
}

pub(super) fn fields(scene: &LavaScene) -> Fields {
    let scale = scene.model.feature_scale;
    Fields {
        falloff: scene.settings.lava.falloff as f32,
        min_depth: (-DENT_RADIUS * scale) as f32,
        warmth_slope: (WARMTH_SLOPE / scale) as f32,
    }
}

/// A regular grid for a square count, and otherwise a golden-ratio lattice.
pub(super) fn sample_positions(count: u32) -> Vec<Vec2> {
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

pub(super) fn record(
    passes: &mut Passes<'_>,
    scene: &LavaScene,
    shared: &[Binding<'_>],
    tiles: &Tiles,
    output: Output,
    target: &wgpu::TextureView,
) -> Result<()> {
    let lava = &scene.settings.lava;
    let entry = match output {
        Output::Color => "paint",
        Output::Heat => "measure",
        Output::Field => "survey",
    };
    let bindings = [shared, &tiles.bindings(), &[Binding::texture("packed", target)]].concat();
    for (is_detailed, count) in [(true, tiles.detailed), (false, tiles.smooth)] {
        let constants = &[
            ("DETAILED", is_detailed.into()),
            ("LINEAR_FALLOFF", (lava.falloff == 1.0).into()),
            ("RAMP_SPANS", ramp::span_count(lava)),
            ("HAS_BACKDROP", scene.backdrop.is_some().into()),
        ];
        if count > 0 {
            passes.dispatch(
                Kernel { shader: shaders::HEAT, entry, constants },
                &bindings,
                Workgroups::Count(UVec2::new(1, count.div_ceil(TILES_PER_WORKGROUP))),
            )?;
        }
    }
    Ok(())
}
