//! The pass that averages a picture drawn larger than it is wanted.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    gpu::{Binding, Gpu, Kernel, Passes, shaders},
};

/// A finished picture that is drawn `factor` times as wide and as high as it is read.
pub(super) struct Oversampled {
    factor: u32,
    has_backdrop: bool,
    pub(super) drawn: wgpu::TextureView,
    resolved: Option<wgpu::TextureView>,
}

impl Oversampled {
    pub(super) fn new(gpu: &Gpu, drawn_size: UVec2, factor: u32, has_backdrop: bool) -> Self {
        let texture = |size| {
            gpu.texture(
                "picture",
                size,
                TextureFormat::Rgba8Unorm,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            )
        };
        Self {
            factor,
            has_backdrop,
            drawn: texture(drawn_size),
            resolved: (factor > 1).then(|| texture(drawn_size / factor)),
        }
    }

    /// Returns the texture to read, and how much of it the top left `drawn_size` pixels became.
    pub(super) fn resolve(&self, passes: &mut Passes<'_>, drawn_size: UVec2) -> Result<(&wgpu::TextureView, UVec2)> {
        let Some(resolved) = &self.resolved else { return Ok((&self.drawn, drawn_size)) };
        let kernel = Kernel {
            shader: shaders::RESOLVE,
            entry: "resolve",
            constants: &[("FACTOR", self.factor), ("AS_LIGHT", (!self.has_backdrop).into())],
        };
        let size = drawn_size / self.factor;
        passes.fill(kernel, &[Binding::texture("drawn", &self.drawn)], resolved, size)?;
        Ok((resolved, size))
    }
}
