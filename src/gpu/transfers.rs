//! A recording's uploads and downloads, and the two staging buffers that they pass through.
//! Uploads land before its first pass, and downloads are taken after its last. Row padding is known here alone.

use glam::UVec2;
use wgpu::{BufferUsages, COPY_BYTES_PER_ROW_ALIGNMENT};

use super::{Gpu, Recorder, extent, recorder::rows};
use crate::error::{Error, Result};

/// DirectX 12 wants this of a texture's place in a buffer.
const ALIGNMENT: usize = 512;
/// A larger upload, such as a huge picture, is staged by wgpu, so that the ring does not stay that large.
const LARGEST_UPLOAD: usize = 128 << 20;
/// Uploads vary from frame to frame, so their buffer is given this much room to spare, within these limits.
const SPARE_FACTOR: u64 = 3;
const SPARE_BYTES: (u64, u64) = (256 << 10, 16 << 20);

/// Where something lies in one of a recording's staging buffers.
#[derive(Clone, Copy)]
pub(crate) struct Staged {
    start: usize,
    length: usize,
    row_bytes: usize,
}

/// Texels from one row of a buffer to the next, as a copy needs them.
pub(crate) fn stride_of(width: u32, texel_bytes: u32) -> u32 {
    width.next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT / texel_bytes)
}

enum Place {
    /// At this offset.
    Buffer(wgpu::Buffer, u64),
    /// This many texels, from this row down.
    Texture(wgpu::Texture, UVec2, u32),
}

#[derive(Default)]
pub(super) struct Transfers {
    outgoing: Vec<u8>,
    uploads: Vec<(Staged, Place)>,
    downloads: Vec<(Staged, Place)>,
    upload_buffer: Option<wgpu::Buffer>,
    download_buffer: Option<wgpu::Buffer>,
}

impl Staged {
    pub(crate) fn bytes(self, downloaded: &[u8]) -> &[u8] {
        &downloaded[self.start..][..self.length]
    }

    /// Each may be padded at its end.
    pub(crate) fn rows(self, downloaded: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.bytes(downloaded).chunks(self.row_bytes)
    }
}

impl Recorder<'_> {
    pub(crate) fn upload_buffer(&mut self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        self.transfers.upload(buffer, bytes);
    }

    /// Fills `size` texels of a texture, from row `top` down, with tightly packed rows.
    pub(crate) fn upload_texture(&mut self, view: &wgpu::TextureView, top: u32, size: UVec2, bytes: &[u8]) {
        let tight = bytes.len() / size.y as usize;
        if bytes.len() > LARGEST_UPLOAD {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(tight as u32), ..Default::default() };
            self.gpu.queue.write_texture(from_row(view.texture(), top), bytes, layout, extent(size));
            self.gpu.totals.allocations += 1;
            self.gpu.totals.uploaded_bytes += bytes.len() as u64;
        } else {
            let row_bytes = tight.next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT as usize);
            self.transfers.stage(bytes.chunks(tight), row_bytes, Place::Texture(view.texture().clone(), size, top));
        }
    }

    /// The top left `size` texels.
    pub(crate) fn download_texture(&mut self, view: &wgpu::TextureView, size: UVec2) -> Staged {
        let texel_bytes = view.texture().format().block_copy_size(None).unwrap_or_default();
        let row_bytes = (size.x * texel_bytes).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        self.transfers.reserve(Place::Texture(view.texture().clone(), size, 0), row_bytes, size.y)
    }

    /// `rows` rows of `row_bytes`, from `offset`.
    pub(crate) fn download_buffer(&mut self, buffer: &wgpu::Buffer, offset: u64, row_bytes: u32, rows: u32) -> Staged {
        self.transfers.reserve(Place::Buffer(buffer.clone(), offset), row_bytes, rows)
    }
}

impl Transfers {
    pub(super) fn upload(&mut self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        self.stage([bytes].into_iter(), bytes.len(), Place::Buffer(buffer.clone(), 0));
    }

    pub(super) fn download_all(&mut self, buffer: &wgpu::Buffer, length: u32) -> Staged {
        self.reserve(Place::Buffer(buffer.clone(), 0), length, 1)
    }

    fn stage<'a>(&mut self, rows: impl ExactSizeIterator<Item = &'a [u8]>, row_bytes: usize, to: Place) {
        let (start, length) = (self.outgoing.len().next_multiple_of(ALIGNMENT), rows.len() * row_bytes);
        self.outgoing.reserve(length + ALIGNMENT);
        for (index, row) in rows.enumerate() {
            self.outgoing.resize(start + index * row_bytes, 0);
            self.outgoing.extend_from_slice(row);
        }
        self.uploads.push((Staged { start, length, row_bytes }, to));
    }

    fn reserve(&mut self, from: Place, row_bytes: u32, rows: u32) -> Staged {
        let (start, row_bytes) = (self.incoming_bytes() as usize, row_bytes as usize);
        let download = Staged { start, length: row_bytes * rows as usize, row_bytes };
        self.downloads.push((download, from));
        download
    }

    fn incoming_bytes(&self) -> u64 {
        self.downloads.last().map_or(0, |(last, _)| (last.start + last.length).next_multiple_of(ALIGNMENT) as u64)
    }

    /// Forgets the last recording, and keeps the buffers.
    pub(super) fn reset(&mut self) {
        self.outgoing.clear();
        self.uploads.clear();
        self.downloads.clear();
    }

    /// Fills the upload buffer, and returns the commands that copy out of it.
    pub(super) fn record_uploads(&mut self, gpu: &mut Gpu) -> Result<wgpu::CommandBuffer> {
        let length = (self.outgoing.len() as u64 + 1).next_multiple_of(ALIGNMENT as u64);
        gpu.totals.uploaded_bytes += self.outgoing.len() as u64;
        self.upload_buffer.take_if(|buffer| buffer.size() < length);
        let staging = self.upload_buffer.get_or_insert_with(|| {
            let size = length + (SPARE_FACTOR * length).clamp(SPARE_BYTES.0, SPARE_BYTES.1);
            gpu.create_buffer("uploads", size, BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC)
        });
        let mut mapped = staging.get_mapped_range_mut(..length).map_err(unmapped)?;
        mapped.slice(..self.outgoing.len()).copy_from_slice(&self.outgoing);
        drop(mapped);
        staging.unmap();

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for (Staged { start, length, row_bytes }, to) in self.uploads.drain(..) {
            match to {
                Place::Buffer(buffer, offset) => {
                    encoder.copy_buffer_to_buffer(staging, start as u64, &buffer, offset, length as u64)
                }
                Place::Texture(texture, size, top) => {
                    encoder.copy_buffer_to_texture(
                        rows(staging, start as u64, row_bytes as u32),
                        from_row(&texture, top),
                        extent(size),
                    );
                }
            }
        }
        Ok(encoder.finish())
    }

    pub(super) fn record_downloads(&mut self, gpu: &mut Gpu, encoder: &mut wgpu::CommandEncoder) {
        let length = self.incoming_bytes().max(ALIGNMENT as u64);
        self.download_buffer.take_if(|buffer| buffer.size() < length);
        let staging = self.download_buffer.get_or_insert_with(|| {
            // The spare page lets a frame have more timestamps than the last.
            gpu.create_buffer("downloads", length + (16 << 10), BufferUsages::MAP_READ | BufferUsages::COPY_DST)
        });
        for &(Staged { start, length, row_bytes }, ref from) in &self.downloads {
            match from {
                Place::Buffer(buffer, offset) => {
                    encoder.copy_buffer_to_buffer(buffer, *offset, staging, start as u64, length as u64)
                }
                Place::Texture(texture, size, top) => {
                    encoder.copy_texture_to_buffer(
                        from_row(texture, *top),
                        rows(staging, start as u64, row_bytes as u32),
                        extent(*size),
                    );
                }
            }
        }
    }

    /// Asks for both buffers to be mapped once the submitted work is done. If that fails, taking a range says so.
    pub(super) fn map_when_done(&self) {
        self.upload_buffer.iter().for_each(|buffer| buffer.map_async(wgpu::MapMode::Write, .., drop));
        let length = self.incoming_bytes().max(ALIGNMENT as u64);
        self.download_buffer.iter().for_each(|buffer| buffer.map_async(wgpu::MapMode::Read, ..length, drop));
    }

    /// Once the work is done.
    pub(super) fn read<T>(&self, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let Some(staging) = &self.download_buffer else { return Ok(take(&[])) };
        let taken = take(&staging.get_mapped_range(..self.incoming_bytes().max(ALIGNMENT as u64)).map_err(unmapped)?);
        staging.unmap();
        Ok(taken)
    }
}

fn from_row(texture: &wgpu::Texture, top: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: top, z: 0 }, ..texture.as_image_copy() }
}

fn unmapped(error: wgpu::MapRangeError) -> Error {
    Error::Gpu(format!("cannot reach the adapter's memory: {error}"))
}
