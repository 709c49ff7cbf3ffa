//! A plant's bark as textures, for a model of it.

use glam::UVec2;

use super::table::material_number;
use crate::{
    color::Rgba,
    error::Result,
    fractal::lowpoly::{BARK_PROPORTION, Bark},
    frame::{Frame, PixelFormat, Size},
    gpu::{Storage, Workgroups},
    render::Renderer,
    shaders::world::plants::bark_tile::{BarkTile, WriteBarkTile},
};

impl Renderer {
    /// Its color and its normals.
    pub(crate) fn draw_bark(&mut self, bark: Bark, width: u32, seed: u32) -> Result<[Frame; 2]> {
        const TEXEL_BYTES: u32 = 8;
        let (size, material) = (UVec2::new(width, BARK_PROPORTION * width), material_number(bark.material));
        self.gpu.discard_flights()?;
        let download = self.gpu.submit(|recorder| {
            let bytes = TEXEL_BYTES * size.element_product();
            let bark_words = &Storage::default().get(recorder.gpu, bytes.into(), wgpu::BufferUsages::STORAGE);
            let bark_tile = &BarkTile { color: bark.color, material, size, seed };
            let kernel = WriteBarkTile { bark_tile, bark_words, materials: 1 << material };
            recorder.dispatch(&kernel, Workgroups::For(size.element_product()));
            Ok(recorder.download_buffer(bark_words, 0, bytes, 1))
        })?;
        self.gpu.receive(|downloaded| {
            let words = download.bytes(downloaded).as_chunks().0;
            [0, 1].map(|word| {
                Frame::of_colors(Size(size.into()), PixelFormat::Rgb8, |at| {
                    Rgba(words[2 * (at.y * size.x + at.x) as usize + word])
                })
            })
        })
    }
}
