//! Records passes.

use glam::UVec2;
use wgpu::{LoadOp, Operations, StoreOp};

use super::{
    Gpu, extent,
    programs::{Binding, Kernel, Rasterizer},
};
use crate::error::Result;

/// A list of passes, to be submitted together.
pub(crate) struct Passes<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) encoder: wgpu::CommandEncoder,
}

#[derive(Clone, Copy)]
pub(crate) enum Workgroups<'a> {
    Count(UVec2),
    /// The counts are in a buffer, at this offset.
    Indirect(&'a wgpu::Buffer, u64),
}

/// An instanced, indirect draw.
pub(crate) struct Draw<'a> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) vertex_entry: &'static str,
    pub(crate) layouts: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub(crate) cull: Option<wgpu::Face>,
    /// Vertices, then instances.
    pub(crate) buffers: [wgpu::BufferSlice<'a>; 2],
    pub(crate) arguments: (&'a wgpu::Buffer, u64),
}

impl Gpu {
    pub(crate) fn passes(&self) -> Passes<'_> {
        Passes { gpu: self, encoder: self.device.create_command_encoder(&Default::default()) }
    }
}

impl Passes<'_> {
    /// Runs a compute shader.
    pub(crate) fn dispatch(
        &mut self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
        workgroups: Workgroups<'_>,
    ) -> Result<()> {
        let (pipeline, group) = self.gpu.compute_pipeline(kernel, bindings)?;
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        match workgroups {
            Workgroups::Count(count) => pass.dispatch_workgroups(count.x, count.y, 1),
            Workgroups::Indirect(buffer, offset) => pass.dispatch_workgroups_indirect(buffer, offset),
        }
        Ok(())
    }

    /// Runs a fragment shader, which imports `screen.wgsl`, on the top left `size` pixels of a texture.
    pub(crate) fn fill(
        &mut self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
        target: &wgpu::TextureView,
        size: UVec2,
    ) -> Result<()> {
        self.fill_rectangle(kernel, bindings, target, LoadOp::Load, [UVec2::ZERO, size])
    }

    /// As [`fill`](Self::fill), on the pixels with this corner and size.
    pub(crate) fn fill_rectangle(
        &mut self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
        target: &wgpu::TextureView,
        load: LoadOp<wgpu::Color>,
        [corner, size]: [UVec2; 2],
    ) -> Result<()> {
        let rasterizer = Rasterizer::plain("cover_screen", target);
        let (pipeline, group) = self.gpu.render_pipeline(kernel, &rasterizer, bindings)?;
        let mut pass = self.begin(target, load, None);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    /// Blends premultiplied quads, in order, over the top left `size` pixels.
    /// The shader's `place` makes six vertices for each.
    pub(crate) fn blend_quads(
        &mut self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
        target: &wgpu::TextureView,
        size: UVec2,
        count: u32,
    ) -> Result<()> {
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (pipeline, group) =
            self.gpu.render_pipeline(kernel, &Rasterizer { blend, ..Rasterizer::plain("place", target) }, bindings)?;
        let mut pass = self.begin(target, LoadOp::Load, None);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.draw(0..6 * count, 0..1);
        Ok(())
    }

    /// Clears a color and a depth target to 0, and draws into their top left `size` pixels.
    pub(crate) fn draw(
        &mut self,
        draws: &[Draw<'_>],
        bindings: &[Binding<'_>],
        [color, depth]: [&wgpu::TextureView; 2],
        size: UVec2,
    ) -> Result<()> {
        let gpu = self.gpu;
        let mut pass = self.begin(color, LoadOp::Clear(wgpu::Color::TRANSPARENT), Some(depth));
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        for &Draw { kernel, vertex_entry, layouts, cull, buffers, arguments } in draws {
            let depth_format = Some(depth.texture().format());
            let rasterizer = Rasterizer { layouts, cull, depth_format, ..Rasterizer::plain(vertex_entry, color) };
            let (pipeline, group) = gpu.render_pipeline(kernel, &rasterizer, bindings)?;
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            for (slot, buffer) in (0..).zip(buffers) {
                pass.set_vertex_buffer(slot, buffer);
            }
            pass.draw_indirect(arguments.0, arguments.1);
        }
        Ok(())
    }

    pub(crate) fn copy_to_texture(
        &mut self,
        buffer: &wgpu::Buffer,
        row_bytes: u32,
        target: &wgpu::TextureView,
        size: UVec2,
    ) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        self.encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer, layout },
            target.texture().as_image_copy(),
            extent(size),
        );
    }

    pub(crate) fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
    }

    pub(crate) fn begin(
        &mut self,
        color: &wgpu::TextureView,
        load: LoadOp<wgpu::Color>,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'_> {
        let ops = Operations { load, store: StoreOp::Store };
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
