//! Arrays that shaders read from a texture. Mesa's software drivers fetch texels for all lanes at once,
//! but read storage buffers one lane at a time; and a texture holds more than the 128 MiB they can bind.

use bytemuck::Pod;
use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use crate::error::Result;

/// Texels in a row.
pub(crate) const TABLE_WIDTH: u32 = 2048;

/// A table's texture, which is kept from one upload to the next and grows as needed.
#[derive(Default)]
pub(crate) struct Table(Option<wgpu::TextureView>);

impl Table {
    /// Items are one word, or a whole number of four. The upload lands before the next submit.
    pub(crate) fn upload<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> Result<wgpu::TextureView> {
        let (format, texel_bytes) =
            if size_of::<T>() == 4 { (TextureFormat::R32Uint, 4) } else { (TextureFormat::Rgba32Uint, 16) };
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let row_bytes = TABLE_WIDTH as usize * texel_bytes;
        let full_rows = bytes.len() / row_bytes;
        let most_rows = gpu.device.limits().max_texture_dimension_2d;
        if full_rows >= most_rows as usize {
            return Err(gpu.failure(format!(
                "the scene needs a table of {full_rows} rows, and it holds {most_rows}; use fewer cells"
            )));
        }

        let full_rows = full_rows as u32;
        let kept = self.0.take().filter(|table| table.texture().height() > full_rows);
        let table = self.0.insert(kept.unwrap_or_else(|| {
            let size = UVec2::new(TABLE_WIDTH, (full_rows + 1).next_power_of_two().min(most_rows));
            gpu.texture(std::any::type_name::<T>(), size, format, TextureUsages::COPY_DST)
        }));
        let (body, tail) = bytes.split_at(full_rows as usize * row_bytes);
        if !body.is_empty() {
            gpu.upload(table, 0, UVec2::new(TABLE_WIDTH, full_rows), body);
        }
        if !tail.is_empty() {
            gpu.upload(table, full_rows, UVec2::new((tail.len() / texel_bytes) as u32, 1), tail);
        }
        Ok(table.clone())
    }
}
