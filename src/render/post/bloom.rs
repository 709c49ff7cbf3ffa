//! Blurs emitted light with a pyramid. Its base has a fixed size, so every picture size glows alike, and a picture
//! drawn in sections has no seams.

use glam::{DVec2, UVec2};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    gpu::{Gpu, Recorder, Target, size_of_texture},
    shaders::post::bloom::{WriteGlow, WriteHalved},
};

const SHORTER_SIDE: f64 = 192.0;
const MAX_SIDE: f64 = 2048.0;
const LEVELS: usize = 6;
/// The share of a level's glow that comes from the coarser ones, at the least spread and at the most.
const COARSER_SHARES: (f32, f32) = (0.3, 0.95);

/// For each level, its light on the way down and on the way back up.
#[derive(Default)]
pub(in crate::render) struct Bloom([[Target; 2]; LEVELS]);

pub(in crate::render) struct Pyramid(Vec<[wgpu::TextureView; 2]>);

impl Bloom {
    /// The size of the pyramid's base, for a picture of this extent.
    pub(in crate::render) fn size(extent: DVec2) -> UVec2 {
        (extent * SHORTER_SIDE.min(MAX_SIDE / extent.max_element())).round().as_uvec2().max(UVec2::ONE)
    }

    /// A `halved` one has no base, and glows nearly alike for a quarter of the work.
    pub(in crate::render) fn pyramid(&mut self, gpu: &mut Gpu, extent: DVec2, halved: bool) -> Pyramid {
        let level = |(level, targets): (u32, &mut [Target; 2])| {
            let size = Self::size(extent).map(|side| side.div_ceil(1 << level));
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::STORAGE_BINDING;
            targets.each_mut().map(|target| target.get(gpu, size, TextureFormat::Rgba16Float, usage))
        };
        Pyramid((0..).zip(&mut self.0).skip(usize::from(halved)).map(level).collect())
    }
}

impl Pyramid {
    /// Where to draw the light that is to be blurred.
    pub(in crate::render) fn source(&self) -> &wgpu::TextureView {
        &self.0[0][0]
    }

    /// The blurred light, once [`blur`](Self::blur) has run.
    pub(in crate::render) fn glow(&self) -> &wgpu::TextureView {
        &self.0[0][1]
    }

    /// `spread` is from 0 to 1.
    pub(in crate::render) fn blur(&self, recorder: &mut Recorder<'_>, bilinear: &wgpu::Sampler, spread: f64) {
        let (least, most) = COARSER_SHARES;
        let spread = least + (most - least) * spread as f32;
        let mut last = self.source();
        for [down, _] in &self.0[1..] {
            recorder.fill(&WriteHalved { finer: last, bilinear }, down, size_of_texture(down));
            last = down;
        }
        for (level, [down, up]) in self.0.iter().enumerate().rev().skip(1) {
            // The first level also has the share of any that it stands in for.
            let spread = &spread.powi(if level == 0 { 1 + (LEVELS - self.0.len()) as i32 } else { 1 });
            recorder.fill(&WriteGlow { finer: down, coarser: last, bilinear, spread }, up, size_of_texture(up));
            last = up;
        }
    }
}
