//! Records compute passes and copies. Nothing here submits or waits.

use glam::UVec2;

use super::{Gpu, Kernel, extent, timestamps::Timestamps, transfers::Transfers, uniforms::Uniforms};
use crate::shaders::lib::dispatch::{WORKGROUP_SIZE, WORKGROUPS_IN_ROW};

pub(crate) struct Recorder<'a> {
    pub(crate) gpu: &'a mut Gpu,
    pub(super) transfers: &'a mut Transfers,
    pub(super) timestamps: &'a mut Timestamps,
    /// Dispatches of one program in a row share a pass, and so a timestamp.
    compute: Option<(&'static str, wgpu::ComputePass<'static>)>,
    pub(super) encoder: wgpu::CommandEncoder,
    /// What was recorded before each [`cut`](Self::cut).
    earlier: Vec<wgpu::CommandBuffer>,
    pub(super) uniforms: Uniforms,
}

#[derive(Clone, Copy)]
pub(crate) enum Workgroups<'a> {
    /// Enough for this many invocations, as `dispatch.wgsl` numbers them.
    For(u32),
    Count(u32),
    /// The counts are in a buffer, at this offset.
    Indirect(&'a wgpu::Buffer, u64),
}

impl<'a> Recorder<'a> {
    pub(super) fn new(gpu: &'a mut Gpu, transfers: &'a mut Transfers, timestamps: &'a mut Timestamps) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { gpu, transfers, timestamps, compute: None, encoder, earlier: Vec::new(), uniforms: Uniforms::default() }
    }

    pub(crate) fn dispatch<K: Kernel>(&mut self, kernel: &K, workgroups: Workgroups<'_>) {
        let pipeline = self.gpu.compute_pipeline(K::PROGRAM, kernel.constants());
        let group = self.uniforms.bind(self.gpu, &pipeline.get_bind_group_layout(0), kernel);
        let label = K::PROGRAM.entry;
        self.compute.take_if(|(open, _)| *open != label);
        let (_, pass) = self.compute.get_or_insert_with(|| {
            let timestamp_writes = self.timestamps.for_compute(label);
            let pass =
                self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
            (label, pass.forget_lifetime())
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        match workgroups {
            Workgroups::For(invocations) => {
                let count = invocations.div_ceil(WORKGROUP_SIZE);
                pass.dispatch_workgroups(count.min(WORKGROUPS_IN_ROW), count.div_ceil(WORKGROUPS_IN_ROW), 1);
            }
            Workgroups::Count(count) => pass.dispatch_workgroups(count, 1, 1),
            Workgroups::Indirect(buffer, offset) => pass.dispatch_workgroups_indirect(buffer, offset),
        }
    }

    pub(crate) fn zero(&mut self, buffer: &wgpu::Buffer) {
        self.encoder().clear_buffer(buffer, 0, None);
    }

    /// Copies the top left `size` texels. The buffer's rows are `row_bytes` apart.
    pub(crate) fn copy_to_buffer(&mut self, from: &wgpu::TextureView, to: &wgpu::Buffer, row_bytes: u32, size: UVec2) {
        self.encoder().copy_texture_to_buffer(from.texture().as_image_copy(), rows(to, 0, row_bytes), extent(size));
    }

    /// The reverse of [`copy_to_buffer`](Self::copy_to_buffer).
    pub(crate) fn copy_to_texture(&mut self, from: &wgpu::Buffer, to: &wgpu::TextureView, row_bytes: u32, size: UVec2) {
        self.encoder().copy_buffer_to_texture(rows(from, 0, row_bytes), to.texture().as_image_copy(), extent(size));
    }

    /// What follows goes in another submit, so that no one of them keeps the device for long.
    pub(crate) fn cut(&mut self) {
        let next = self.gpu.device.create_command_encoder(&Default::default());
        let done = std::mem::replace(self.encoder(), next);
        self.earlier.push(done.finish());
    }

    /// Ends any compute pass.
    pub(crate) fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute = None;
        &mut self.encoder
    }

    /// The submits before the last, and the last.
    pub(super) fn finish(mut self) -> (Vec<wgpu::CommandBuffer>, wgpu::CommandEncoder) {
        self.compute = None;
        self.uniforms.upload(self.gpu, self.transfers);
        (self.earlier, self.encoder)
    }
}

pub(super) fn rows(buffer: &wgpu::Buffer, offset: u64, row_bytes: u32) -> wgpu::TexelCopyBufferInfo<'_> {
    let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row_bytes), rows_per_image: None };
    wgpu::TexelCopyBufferInfo { buffer, layout }
}
