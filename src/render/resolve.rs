//! The textures that a layer is finished in, and the pass that averages one drawn larger than it is wanted.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    gpu::{Binding, Gpu, Kernel, Passes, shaders},
    map::Layer,
};

/// Each is made when it is first needed.
#[derive(Default)]
pub(super) struct Targets(Vec<((TextureFormat, UVec2), wgpu::TextureView)>);

impl Targets {
    pub(super) fn get(&mut self, gpu: &Gpu, layer: Layer, size: UVec2) -> wgpu::TextureView {
        let format = if layer == Layer::Radiance { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm };
        let index = self.0.iter().position(|target| target.0 == (format, size)).unwrap_or_else(|| {
            self.0.push((
                (format, size),
                gpu.texture("picture", size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC),
            ));
            self.0.len() - 1
        });
        self.0[index].1.clone()
    }

    /// Averages each `factor` × `factor` pixels of `drawn`. `as_light` is as in `resolve.wgsl`.
    pub(super) fn resolve(
        &mut self,
        passes: &mut Passes<'_>,
        layer: Layer,
        drawn: &wgpu::TextureView,
        factor: u32,
        as_light: bool,
    ) -> Result<wgpu::TextureView> {
        if factor == 1 {
            return Ok(drawn.clone());
        }
        let size = UVec2::new(drawn.texture().width(), drawn.texture().height()) / factor;
        let resolved = self.get(passes.gpu, layer, size);
        let constants = &[
            ("FACTOR", factor),
            ("AS_LIGHT", as_light.into()),
            ("IS_PREMULTIPLIED", (layer == Layer::Radiance).into()),
        ];
        passes.fill(
            Kernel { shader: shaders::RESOLVE, entry: "resolve", constants },
            &[Binding::texture("drawn", drawn)],
            &resolved,
            size,
        )?;
        Ok(resolved)
    }
}
