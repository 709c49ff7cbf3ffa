//! Records compute passes and copies, as [`Step`]s. Nothing here compiles, submits or waits.

use glam::UVec2;

use super::{
    Gpu, Kernel, extent,
    steps::{Encoder, Step, Workgroups},
    timestamps::Timestamps,
    transfers::Transfers,
    uniforms::Uniforms,
};

pub(crate) struct Recorder<'a> {
    pub(crate) gpu: &'a mut Gpu,
    pub(super) transfers: &'a mut Transfers,
    pub(super) uniforms: Uniforms,
    /// Those that are not yet encoded.
    pub(super) steps: Vec<Step>,
    encoder: Encoder<'a>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(gpu: &'a mut Gpu, transfers: &'a mut Transfers, timestamps: &'a mut Timestamps) -> Self {
        let encoder = Encoder::new(gpu, timestamps);
        Self { gpu, transfers, uniforms: Uniforms::default(), steps: Vec::new(), encoder }
    }

    pub(crate) fn dispatch<K: Kernel>(&mut self, kernel: &K, workgroups: Workgroups) {
        self.steps.push(Step::Dispatch(self.uniforms.call(self.gpu, kernel, None), workgroups));
    }

    /// Its first `bytes`.
    pub(crate) fn zero(&mut self, buffer: &wgpu::Buffer, bytes: u64) {
        let buffer = buffer.clone();
        self.steps.push(Step::Copy(Box::new(move |encoder| encoder.clear_buffer(&buffer, 0, Some(bytes)))));
    }

    /// Copies the top left `size` texels. The buffer's rows are `row_bytes` apart.
    pub(crate) fn copy_to_buffer(&mut self, from: &wgpu::TextureView, to: &wgpu::Buffer, row_bytes: u32, size: UVec2) {
        let (from, to) = (from.texture().clone(), to.clone());
        self.steps.push(Step::Copy(Box::new(move |encoder| {
            encoder.copy_texture_to_buffer(from.as_image_copy(), rows(&to, 0, row_bytes), extent(size));
        })));
    }

    /// The reverse of [`copy_to_buffer`](Self::copy_to_buffer).
    pub(crate) fn copy_to_texture(&mut self, from: &wgpu::Buffer, to: &wgpu::TextureView, row_bytes: u32, size: UVec2) {
        let (from, to) = (from.clone(), to.texture().clone());
        self.steps.push(Step::Copy(Box::new(move |encoder| {
            encoder.copy_buffer_to_texture(rows(&from, 0, row_bytes), to.as_image_copy(), extent(size));
        })));
    }

    /// What follows goes in another submit, so that no one of them keeps the device for long.
    pub(crate) fn cut(&mut self) {
        self.steps.push(Step::Cut);
    }

    /// For passes that are not ours. They follow all that has been recorded.
    #[cfg(any(test, feature = "preview"))]
    pub(crate) fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder.encode(self.gpu, std::mem::take(&mut self.steps));
        &mut self.encoder.raw
    }

    /// The submits before the last, and the last.
    pub(super) fn finish(mut self) -> (Vec<wgpu::CommandBuffer>, wgpu::CommandEncoder) {
        self.encoder.encode(self.gpu, self.steps);
        self.uniforms.upload(self.gpu, self.transfers);
        (self.encoder.earlier, self.encoder.raw)
    }
}

pub(super) fn rows(buffer: &wgpu::Buffer, offset: u64, row_bytes: u32) -> wgpu::TexelCopyBufferInfo<'_> {
    let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row_bytes), rows_per_image: None };
    wgpu::TexelCopyBufferInfo { buffer, layout }
}
