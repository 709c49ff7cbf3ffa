//! The buffer that a lava picture's maps are written to, as `planes.wgsl` lays it out.

use glam::UVec2;

use super::view::whole_tiles;
use crate::{
    gpu::{Recorder, Storage, Workgroups},
    map::{Layer, Map},
    render::drawing::Pixels,
    shaders::{
        flat::planes::{self, ALBEDO, COLOR, EMISSIVE, GLOW, HEAT, HEIGHT, NORMAL, ORM, RADIANCE},
        post::average::{self, Reduction, WriteAverage},
    },
};

/// The most that every adapter can bind.
const MAX_WORDS: u32 = (128 << 20) / 4;

pub(super) struct Planes {
    pub(super) inputs: planes::Inputs,
    size: UVec2,
}

pub(super) fn bit(layer: Layer) -> u32 {
    match layer {
        Layer::Map(Map::Color) => COLOR,
        Layer::Map(Map::Albedo) => ALBEDO,
        Layer::Map(Map::Emissive) => EMISSIVE,
        Layer::Map(Map::Normal) => NORMAL,
        Layer::Map(Map::Height) => HEIGHT,
        Layer::Map(Map::Orm) => ORM,
        Layer::Map(Map::Heat) => HEAT,
        Layer::Map(Map::Glow) => GLOW,
        Layer::Radiance => RADIANCE,
    }
}

fn words_per_pixel(maps: u32) -> u32 {
    maps.count_ones() + u32::from(maps & RADIANCE != 0)
}

/// The most rows that fit, for these maps and this width.
pub(super) fn most_rows(maps: u32, width: u32) -> u32 {
    let tile = whole_tiles(UVec2::new(width, 1));
    MAX_WORDS / (words_per_pixel(maps) * tile.element_product()) * tile.y
}

impl Planes {
    /// For `size` pixels, in a buffer that also has room for `largest`.
    pub(super) fn new(
        recorder: &mut Recorder<'_>,
        storage: &mut Storage,
        maps: u32,
        size: UVec2,
        largest: UVec2,
    ) -> Self {
        let bytes = 4 * u64::from(words_per_pixel(maps) * whole_tiles(largest).element_product());
        let words = storage.get(recorder.gpu, bytes, wgpu::BufferUsages::STORAGE);
        let values = planes::Planes { maps, stride: whole_tiles(size).x, area: whole_tiles(size).element_product() };
        Self { inputs: planes::Inputs { planes: values, words }, size }
    }

    /// In words.
    fn start(&self, layer: Layer) -> u32 {
        (self.inputs.planes.maps & (bit(layer) - 1)).count_ones() * self.inputs.planes.area
    }

    pub(super) fn pixels(&self, layer: Layer) -> Pixels {
        let (offset, row_bytes) =
            (4 * u64::from(self.start(layer)), 4 * words_per_pixel(bit(layer)) * self.inputs.planes.stride);
        Pixels::Buffer { buffer: self.inputs.words.clone(), offset, row_bytes }
    }

    /// Averages one layer of `drawn`, which is a whole number of times larger, into this.
    pub(super) fn average(&self, recorder: &mut Recorder<'_>, drawn: &Self, layer: Layer, has_backdrop: bool) {
        let encoding = match bit(layer) {
            RADIANCE => average::HALVES,
            HEIGHT => average::NUMBER,
            EMISSIVE => average::BYTES_OF_LIGHT,
            // With a backdrop it must average as its layers blend, to match the overlay laid on that backdrop later.
            COLOR if !has_backdrop => average::BYTES_OF_LIGHT,
            _ => average::BYTES,
        };
        let reduction = &Reduction {
            size: self.size,
            factor: drawn.size.x / self.size.x,
            drawn_start: drawn.start(layer),
            drawn_stride: drawn.inputs.planes.stride,
            wanted_start: self.start(layer),
            wanted_stride: self.inputs.planes.stride,
        };
        let kernel = WriteAverage { reduction, encoding, drawn: &drawn.inputs.words, wanted: &self.inputs.words };
        recorder.dispatch(&kernel, Workgroups::For(self.size.element_product()));
    }
}
