//! Records render passes.

use glam::UVec2;
use wgpu::{LoadOp, Operations, StoreOp};

use super::{Gpu, Kernel, Raster, Recorder, pipelines::RenderState, uniforms::Uniforms};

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
    state: RenderState,
    pub(crate) raw: wgpu::RenderPass<'static>,
}

impl Recorder<'_> {
    /// Starts a pass whose viewport is the top left `size` pixels.
    pub(crate) fn render_pass(&mut self, label: &'static str, to: Attachments<'_>, size: UVec2) -> RenderPass<'_> {
        self.encoder();
        let ops = Operations { load: to.clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store };
        let color = |view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let depth_ops =
            Operations { load: to.clear.map_or(LoadOp::Load, |_| LoadOp::Clear(0.0)), store: StoreOp::Store };
        let depth =
            |view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(depth_ops), stencil_ops: None };
        let mut raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &to.colors.iter().copied().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: to.depth.map(depth),
            timestamp_writes: self.timestamps.for_render(label),
            ..Default::default()
        });
        raw.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        let format = |view: &wgpu::TextureView| view.texture().format();
        let colors = to.colors.iter().copied().map(format).collect();
        let state = RenderState { raster: Raster::default(), colors, depth: to.depth.map(format) };
        RenderPass { gpu: self.gpu, uniforms: &mut self.uniforms, state, raw: raw.forget_lifetime() }
    }

    /// Runs a shader that imports `screen.wgsl` on the top left `size` pixels of a texture.
    pub(crate) fn fill<K: Kernel>(&mut self, kernel: &K, target: &wgpu::TextureView, size: UVec2) {
        let to = Attachments { colors: &[target], depth: None, clear: None };
        self.render_pass(K::PROGRAM.entry, to, size).using(kernel, Raster::default()).draw(0..3, 0..1);
    }
}

impl RenderPass<'_> {
    /// Sets the pipeline and the bindings, ready to draw.
    pub(crate) fn using<K: Kernel>(&mut self, kernel: &K, raster: Raster) -> &mut wgpu::RenderPass<'static> {
        let state = RenderState { raster, ..self.state.clone() };
        let pipeline = self.gpu.render_pipeline(K::PROGRAM, kernel.constants(), state);
        self.raw.set_pipeline(&pipeline);
        self.raw.set_bind_group(0, &self.uniforms.bind(self.gpu, &pipeline.get_bind_group_layout(0), kernel), &[]);
        &mut self.raw
    }
}
