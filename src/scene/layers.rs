//! How each layer of a scene is stored.

use super::prepared::Prepared;
use crate::{
    frame::PixelFormat,
    map::{Layer, Map},
};

impl Prepared {
    pub(crate) fn format_of(&self, layer: Layer) -> PixelFormat {
        match layer {
            Layer::Radiance => PixelFormat::RgbaF16,
            Layer::Map(Map::Heat | Map::Height) => PixelFormat::Gray16,
            Layer::Map(Map::Color | Map::Albedo) if !self.is_opaque => PixelFormat::Rgba8,
            Layer::Map(_) | Layer::Exact(_) => PixelFormat::Rgb8,
        }
    }
}
