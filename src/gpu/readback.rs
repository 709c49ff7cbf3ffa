//! Brings pixels back from the device. Row padding is known here and nowhere else.

use std::time::{Duration, Instant};

use glam::UVec2;

use super::{Gpu, Passes, extent};
use crate::{error::Result, frame::Frame};

const WORD: u32 = 4;

pub(crate) struct Readback {
    buffer: wgpu::Buffer,
    /// The time spent copying so far.
    pub(crate) spent: Duration,
}

impl Readback {
    /// For pictures of up to `size` pixels.
    pub(crate) fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            buffer: gpu.mappable_buffer(u64::from(row_bytes(2 * size.x)) * u64::from(size.y)),
            spent: Duration::ZERO,
        }
    }

    /// Runs `passes`, then copies the first `size` pixels of `source` into `frame` at `corner`.
    /// A pixel is one word, or two if it is floats, and a texel may hold several side by side.
    pub(crate) fn finish(
        &mut self,
        mut passes: Passes<'_>,
        source: &wgpu::TextureView,
        size: UVec2,
        frame: &mut Frame,
        corner: UVec2,
    ) -> Result<()> {
        let gpu = passes.gpu;
        let source = source.texture();
        let words = size.x * frame.format().bytes_per_pixel().div_ceil(WORD as usize) as u32;
        let words_per_texel = source.format().block_copy_size(None).unwrap_or(WORD) / WORD;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes(words)), ..Default::default() };
        passes.encoder.copy_texture_to_buffer(
            source.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
            extent(size.with_x(words.div_ceil(words_per_texel))),
        );
        passes.submit();

        let bytes = gpu.map(&self.buffer)?;
        let started = Instant::now();
        for (y, row) in (0..size.y).zip(bytes.chunks(row_bytes(words) as usize)) {
            frame.write_run(corner + UVec2::new(0, y), &row.as_chunks().0[..words as usize]);
        }
        drop(bytes);
        self.buffer.unmap();
        self.spent += started.elapsed();
        Ok(())
    }
}

impl Gpu {
    /// A buffer's contents, once all submitted work is done.
    pub(crate) fn read<T: bytemuck::Pod>(&self, source: &wgpu::Buffer) -> Result<Vec<T>> {
        let copy = self.mappable_buffer(source.size());
        let mut passes = self.passes();
        passes.encoder.copy_buffer_to_buffer(source, 0, &copy, 0, None);
        passes.submit();
        Ok(bytemuck::pod_collect_to_vec(&self.map(&copy)?))
    }

    fn mappable_buffer(&self, size: u64) -> wgpu::Buffer {
        self.zeroed_buffer("readback", size, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ)
    }

    fn map(&self, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView> {
        // If mapping fails, taking the range says so.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        buffer.get_mapped_range(..).map_err(|error| self.failure(error))
    }
}

fn row_bytes(words: u32) -> u32 {
    (words * WORD).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
