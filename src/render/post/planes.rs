//! The buffer that a picture's maps are written to, as `planes.wgsl` lays it out.

use glam::UVec2;

use crate::{
    gpu::{Recorder, Storage, Workgroups},
    map::{Layer, Map},
    render::drawing::Pixels,
    shaders::{
        flat::{
            shrink::{Shrinking, WriteShrunk},
            tiles::TILE,
        },
        post::average::{self, Reduction, WriteAverage},
        post::planes::{self, ALBEDO, COLOR, DEPTH, EMISSIVE, GLOW, HEAT, HEIGHT, ID, MOTION, NORMAL, ORM, RADIANCE},
    },
};

/// The most that every adapter can bind.
const MAX_WORDS: u32 = (128 << 20) / 4;

pub(in crate::render) struct Planes {
    pub(in crate::render) inputs: planes::Inputs,
    size: UVec2,
}

pub(in crate::render) fn bit(layer: Layer) -> u32 {
    match layer.map() {
        Map::Color if layer == Layer::Radiance => RADIANCE,
        Map::Color => COLOR,
        Map::Albedo => ALBEDO,
        Map::Emissive => EMISSIVE,
        Map::Normal => NORMAL,
        Map::Height => HEIGHT,
        Map::Orm => ORM,
        Map::Heat => HEAT,
        Map::Glow => GLOW,
        Map::Depth => DEPTH,
        Map::Motion => MOTION,
        Map::Id => ID,
        Map::Packed => 0,
    }
}

pub(in crate::render) fn bits(layers: &[Layer]) -> u32 {
    layers.iter().fold(0, |maps, &layer| maps | bit(layer))
}

/// Compute passes write whole tiles, so their targets are padded.
pub(in crate::render) fn whole_tiles(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of(TILE))
}

fn words_per_pixel(maps: u32) -> u32 {
    maps.count_ones() + u32::from(maps & RADIANCE != 0)
}

/// The most rows that fit, for these maps and this width.
pub(in crate::render) fn most_rows(maps: u32, width: u32) -> u32 {
    let tile = whole_tiles(UVec2::new(width, 1));
    MAX_WORDS / (words_per_pixel(maps) * tile.element_product()) * tile.y
}

impl Planes {
    /// For `size` pixels, in a buffer that also has room for `largest`.
    pub(in crate::render) fn new(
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

    pub(in crate::render) fn pixels(&self, layer: Layer) -> Pixels {
        let (offset, row_bytes) =
            (4 * u64::from(self.start(layer)), 4 * words_per_pixel(bit(layer)) * self.inputs.planes.stride);
        Pixels::Buffer { buffer: self.inputs.words.clone(), offset, row_bytes }
    }

    /// Reduces one layer of `drawn`, which is a whole number of times larger, into this.
    pub(in crate::render) fn reduce(
        &self,
        recorder: &mut Recorder<'_>,
        drawn: &Self,
        layer: Layer,
        has_backdrop: bool,
    ) {
        let (size, factor) = (self.size, drawn.size.x / self.size.x);
        let encoding = match bit(layer) {
            map @ (MOTION | ID) => {
                let shrinking =
                    &Shrinking { size, factor, start: drawn.start(layer), stride: drawn.inputs.planes.stride };
                let kernel = WriteShrunk { map, shrinking, drawn: &drawn.inputs.words, planes: &self.inputs };
                return recorder.dispatch(&kernel, Workgroups::For(size.element_product()));
            }
            RADIANCE => average::HALVES,
            HEIGHT => average::NUMBER,
            EMISSIVE => average::BYTES_OF_LIGHT,
            // With a backdrop it must average as its layers blend, to match the overlay laid on that backdrop later.
            COLOR if !has_backdrop => average::BYTES_OF_LIGHT,
            _ => average::BYTES,
        };
        let reduction = &Reduction {
            size,
            factor,
            drawn_start: drawn.start(layer),
            drawn_stride: drawn.inputs.planes.stride,
            wanted_start: self.start(layer),
            wanted_stride: self.inputs.planes.stride,
        };
        let kernel = WriteAverage { reduction, encoding, drawn: &drawn.inputs.words, wanted: &self.inputs.words };
        recorder.dispatch(&kernel, Workgroups::For(size.element_product()));
    }
}
