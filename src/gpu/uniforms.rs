//! A recording's uniforms. Each dispatch and draw has a block of its own, so no later value can reach an earlier pass.

use std::num::NonZeroU64;

use super::{
    Bound, Gpu, Kernel,
    pipelines::{RenderState, Variant},
    steps::Call,
    transfers::Transfers,
};

/// The size of each buffer that blocks are packed into.
const PAGE: usize = 256 << 10;
/// The most that any adapter asks a block's offset to be a multiple of.
const ALIGNMENT: usize = 256;

#[derive(Default)]
pub(super) struct Uniforms(Vec<u8>);

impl Uniforms {
    /// Adds a block for a kernel, and binds that with the rest of its inputs.
    pub(super) fn call<K: Kernel>(&mut self, gpu: &mut Gpu, kernel: &K, render: Option<RenderState>) -> Call {
        let size = K::PROGRAM.uniform_bytes;
        let mut start = self.0.len().next_multiple_of(ALIGNMENT);
        if start % PAGE + size > PAGE {
            start = start.next_multiple_of(PAGE);
        }
        self.0.resize(start + size, 0);
        kernel.write_uniforms(&mut self.0[start..]);
        if gpu.uniform_pages.len() <= start / PAGE {
            let page =
                gpu.create_buffer("uniforms", PAGE as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
            gpu.uniform_pages.push(page);
        }

        let mut bindings = kernel.bindings();
        if let size @ Some(_) = NonZeroU64::new(size as u64) {
            bindings.push((0, Bound::Buffer(gpu.uniform_pages[start / PAGE].clone(), (start % PAGE) as u64, size)));
        }
        Call { variant: Variant { program: K::PROGRAM, constants: kernel.constants(), render }, bindings }
    }

    pub(super) fn upload(self, gpu: &Gpu, transfers: &mut Transfers) {
        gpu.uniform_pages.iter().zip(self.0.chunks(PAGE)).for_each(|(page, bytes)| transfers.upload(page, bytes));
    }
}
