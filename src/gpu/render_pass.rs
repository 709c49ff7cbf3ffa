//! Records render passes.

use std::ops::Range;

use glam::UVec2;

use super::{
    Gpu, Kernel, Raster, Recorder,
    pipelines::RenderState,
    steps::{Pass, Step},
    uniforms::Uniforms,
};

/// What a render pass draws to.
#[derive(Clone, Copy)]
pub(crate) struct Attachments<'a> {
    pub(crate) colors: &'a [&'a wgpu::TextureView],
    /// Greater values are nearer.
    pub(crate) depth: Option<&'a wgpu::TextureView>,
    /// What the colors start as, with the depth at 0. Without it they keep what they hold.
    pub(crate) clear: Option<wgpu::Color>,
}

pub(crate) struct RenderPass<'a> {
    gpu: &'a mut Gpu,
    uniforms: &'a mut Uniforms,
    pass: &'a mut Pass,
}

impl Recorder<'_> {
    /// Starts a pass whose viewport is the top left `size` pixels.
    pub(crate) fn render_pass(&mut self, label: &'static str, to: Attachments<'_>, size: UVec2) -> RenderPass<'_> {
        let (colors, depth) = (to.colors.iter().copied().cloned().collect(), to.depth.cloned());
        let pass = Pass { label, colors, depth, clear: to.clear, viewport: size, draws: Vec::new() };
        let Step::Render(pass) = self.steps.push_mut(Step::Render(pass)) else {
            unreachable!("it has just been pushed")
        };
        RenderPass { gpu: self.gpu, uniforms: &mut self.uniforms, pass }
    }

    /// Runs a shader that imports `screen.wgsl` on the top left `size` pixels of a texture.
    pub(crate) fn fill<K: Kernel>(&mut self, kernel: &K, target: &wgpu::TextureView, size: UVec2) {
        let to = Attachments { colors: &[target], depth: None, clear: None };
        self.render_pass(K::PROGRAM.entry, to, size).fill(kernel, UVec2::ZERO..size);
    }
}

impl RenderPass<'_> {
    /// `draw` finds the pipeline and the bindings set.
    pub(crate) fn draw<K: Kernel>(
        &mut self,
        kernel: &K,
        raster: Raster,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>) + 'static,
    ) {
        let Pass { colors, depth, draws, .. } = &mut *self.pass;
        let format = |view: &wgpu::TextureView| view.texture().format();
        let state =
            RenderState { raster, colors: colors.iter().map(format).collect(), depth: depth.as_ref().map(format) };
        draws.push((self.uniforms.call(self.gpu, kernel, Some(state)), Box::new(draw)));
    }

    /// Runs a shader that imports `screen.wgsl` on the pixels between two corners.
    pub(crate) fn fill<K: Kernel>(&mut self, kernel: &K, Range { start, end }: Range<UVec2>) {
        self.draw(kernel, Raster::default(), move |raw| {
            raw.set_scissor_rect(start.x, start.y, end.x - start.x, end.y - start.y);
            raw.draw(0..3, 0..1);
        });
    }
}
