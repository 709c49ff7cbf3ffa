//! Blurs emitted light with a pyramid. Its base has a fixed size, so every picture size glows alike, and
//! a picture drawn in sections has no seams.

use glam::{DVec2, UVec2, Vec4};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    gpu::{Binding, Gpu, Kernel, Passes, shaders},
};

const SHORTER_SIDE: f64 = 192.0;
const MAX_SIDE: f64 = 2048.0;
const LEVELS: u32 = 6;

pub(super) struct Bloom {
    /// Each level's size, its light on the way down, and its light on the way back up.
    levels: Vec<(UVec2, wgpu::TextureView, wgpu::TextureView)>,
    spread: wgpu::Buffer,
}

impl Bloom {
    /// The size of the pyramid's base, for a picture of this extent.
    pub(super) fn size(extent: DVec2) -> UVec2 {
        (extent * SHORTER_SIDE.min(MAX_SIDE / extent.max_element())).round().as_uvec2().max(UVec2::ONE)
    }

    pub(super) fn new(gpu: &Gpu, extent: DVec2, spread: f64) -> Self {
        let level = |level: u32| {
            let size = Self::size(extent).map(|side| side.div_ceil(2u32.pow(level)));
            let texture = || gpu.texture("bloom", size, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT);
            (size, texture(), texture())
        };
        Self { levels: (0..LEVELS).map(level).collect(), spread: gpu.uniform(&Vec4::splat(0.3 + 0.65 * spread as f32)) }
    }

    /// Where to draw the light that is to be blurred.
    pub(super) fn source(&self) -> &wgpu::TextureView {
        &self.levels[0].1
    }

    /// The blurred light, once [`blur`](Self::blur) has run.
    pub(super) fn glow(&self) -> &wgpu::TextureView {
        &self.levels[0].2
    }

    pub(super) fn blur(&self, passes: &mut Passes<'_>, sampler: &wgpu::Sampler) -> Result<()> {
        let mut pass = |entry, finer, coarser, target, size| {
            let bindings = [
                Binding::texture("finer", finer),
                Binding::texture("coarser", coarser),
                Binding::sampler("bilinear", sampler),
                Binding::buffer("spread", &self.spread),
            ];
            passes.fill(Kernel { shader: shaders::BLOOM, entry, constants: &[] }, &bindings, target, size)
        };
        let mut coarser = self.source();
        for (size, down, _) in &self.levels[1..] {
            pass("shrink", coarser, coarser, down, *size)?;
            coarser = down;
        }
        for (size, down, up) in self.levels.iter().rev().skip(1) {
            pass("grow", down, coarser, up, *size)?;
            coarser = up;
        }
        Ok(())
    }
}
