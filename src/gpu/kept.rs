//! Textures and buffers that are kept from frame to frame. Each is made when a pass first asks for it, and again only
//! when it is asked for in another shape. So a key that changes no shape costs no allocation.

use std::sync::{Arc, Weak};

use bytemuck::Pod;
use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{Gpu, Recorder, size_of_texture};
use crate::{
    error::{Error, Result},
    shaders::lib::table::TABLE_WIDTH,
};

#[derive(Default)]
pub(crate) struct Target(Option<wgpu::TextureView>);

impl Target {
    /// Shaders can read it, and it has `usage` besides. What it held is lost if it is made again.
    pub(crate) fn get(
        &mut self,
        gpu: &mut Gpu,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        self.0.take_if(|view| size_of_texture(view) != size || view.texture().format() != format);
        self.0.get_or_insert_with(|| gpu.create_texture("target", size, format, usage)).clone()
    }

    /// Holds a picture of four bytes a pixel.
    pub(crate) fn upload(
        &mut self,
        recorder: &mut Recorder<'_>,
        size: UVec2,
        format: TextureFormat,
        bytes: &[u8],
    ) -> wgpu::TextureView {
        let view = self.get(recorder.gpu, size, format, TextureUsages::COPY_DST);
        recorder.upload_texture(&view, 0, size, bytes);
        view
    }
}

#[derive(Default)]
pub(crate) struct Storage(Option<wgpu::Buffer>);

impl Storage {
    /// What it held is lost if it is made again.
    pub(crate) fn get(&mut self, gpu: &mut Gpu, bytes: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.0.take_if(|buffer| buffer.size() != bytes);
        let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        self.0.get_or_insert_with(|| gpu.create_buffer("storage", bytes, usage)).clone()
    }
}

/// A buffer whose contents change in length from frame to frame. It never shrinks.
#[derive(Default)]
pub(crate) struct Growing(Option<wgpu::Buffer>);

impl Growing {
    /// Unless `is_new`, it holds these bytes already. If it must grow, it makes room for twice those that are `expected`.
    pub(crate) fn upload(
        &mut self,
        recorder: &mut Recorder<'_>,
        bytes: &[u8],
        expected: usize,
        usage: BufferUsages,
        is_new: bool,
    ) -> Result<wgpu::Buffer> {
        const SMALLEST: u64 = 1 << 18;
        let (length, most) = (bytes.len() as u64, recorder.gpu.device.limits().max_buffer_size);
        if length > most {
            let adapter = &recorder.gpu.adapter;
            return Err(Error::Gpu(format!(
                "the scene needs a buffer of {length} bytes, and {adapter} holds {most}; use fewer cells"
            )));
        }
        self.0.take_if(|buffer| buffer.size() < length);
        let room = (2 * length.max(expected as u64)).clamp(SMALLEST, most);
        let buffer =
            self.0.get_or_insert_with(|| recorder.gpu.create_buffer("growing", room, usage | BufferUsages::COPY_DST));
        if is_new && length > 0 {
            recorder.upload_buffer(buffer, bytes);
        }
        Ok(buffer.clone())
    }
}

/// An array that shaders read from a texture. Mesa's software drivers fetch texels of four words faster than any
/// other memory, and a texture holds more than the 128 MiB that they can bind.
#[derive(Default)]
pub(crate) struct Table(Option<wgpu::TextureView>);

impl Table {
    /// The items must fill whole texels. It has room for `room` of them at least, and never shrinks.
    pub(crate) fn upload<T: Pod>(
        &mut self,
        recorder: &mut Recorder<'_>,
        items: &[T],
        room: usize,
    ) -> Result<wgpu::TextureView> {
        // Most tables never grow, so a large one gets little to spare until it does.
        const FIRST_SPARE_ROWS: usize = 16;
        let (format, texel_bytes) = (TextureFormat::Rgba32Uint, 16);
        let row_bytes = TABLE_WIDTH as usize * texel_bytes;
        let rows_for = |count: usize| (count * size_of::<T>()).div_ceil(row_bytes).max(1);
        let (rows, most_rows) =
            (rows_for(items.len().max(room)), recorder.gpu.device.limits().max_texture_dimension_2d as usize);
        if rows > most_rows {
            let adapter = &recorder.gpu.adapter;
            return Err(Error::Gpu(format!(
                "the scene needs a table of {rows} rows, and {adapter} holds {most_rows}; use fewer cells"
            )));
        }

        let was_outgrown = self.0.take_if(|table| (table.texture().height() as usize) < rows).is_some();
        let table = self.0.get_or_insert_with(|| {
            let spare = if was_outgrown { rows } else { (3 * rows).min(FIRST_SPARE_ROWS) };
            let size = UVec2::new(TABLE_WIDTH, (rows + spare).min(most_rows) as u32);
            let usage = TextureUsages::COPY_DST | TextureUsages::STORAGE_BINDING;
            recorder.gpu.create_texture(std::any::type_name::<T>(), size, format, usage)
        });
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let full_rows = bytes.len() / row_bytes;
        let (body, tail) = bytes.split_at(full_rows * row_bytes);
        if !body.is_empty() {
            recorder.upload_texture(table, 0, UVec2::new(TABLE_WIDTH, full_rows as u32), body);
        }
        if !tail.is_empty() {
            recorder.upload_texture(table, full_rows as u32, UVec2::new((tail.len() / texel_bytes) as u32, 1), tail);
        }
        Ok(table.clone())
    }
}

/// Something that is made from a shared value, and serves for as long as that same value is asked for.
pub(crate) struct Derived<Source, T>(Option<(Weak<Source>, T)>);

impl<Source, T> Derived<Source, T> {
    /// Whatever was made last.
    pub(crate) fn made(&mut self) -> Option<&mut T> {
        self.0.as_mut().map(|(_, made)| made)
    }

    pub(crate) fn get(&mut self, source: &Arc<Source>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
        self.0.take_if(|(made_from, _)| made_from.as_ptr() != Arc::as_ptr(source));
        Ok(match &mut self.0 {
            Some((_, made)) => made,
            none => &mut none.insert((Arc::downgrade(source), make()?)).1,
        })
    }
}

impl<Source, T> Default for Derived<Source, T> {
    fn default() -> Self {
        Self(None)
    }
}
