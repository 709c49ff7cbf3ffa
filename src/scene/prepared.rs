//! A scene with its inputs loaded and its models built: all that does not change between frames.

use std::path::Path;

use image::RgbaImage;

use super::{picture, settings::Settings};
use crate::{
    color::Rgba,
    lava::{Ground, Lava, Style},
};

pub(crate) struct Prepared {
    pub(crate) settings: Settings,
    pub(crate) lava: Lava,
    /// What the cracks are laid over, with premultiplied alpha. With none, they cut their own ground.
    pub(crate) backdrop: Option<RgbaImage>,
    pub(crate) is_opaque: bool,
    /// A checksum of the input pictures, which tells frames of an edited picture from current ones.
    pub(crate) inputs_checksum: u32,
}

impl Prepared {
    /// An error is the path of the ground's picture, and what is wrong with it.
    pub(super) fn new(settings: &Settings) -> Result<Self, (&Path, String)> {
        let flat = |color: Rgba| Some(RgbaImage::from_pixel(1, 1, color.premultiplied().into()));
        let backdrop = match (settings.background.0, &settings.lava.ground) {
            (Some(color), _) => flat(color),
            (None, Ground::None) => flat(Rgba::TRANSPARENT),
            (None, Ground::Picture(path)) => {
                Some(picture::load_to_cover(path, settings.size).map_err(|why| (path.as_path(), why))?)
            }
            (None, Ground::Color(color)) if settings.lava.style == Style::Classic => flat(color.rgba()),
            (None, Ground::Rock | Ground::Color(_)) => None,
        };
        Ok(Self {
            settings: settings.clone(),
            lava: Lava::new(&settings.lava, settings.size.extent(), settings.seed),
            is_opaque: backdrop.iter().flat_map(RgbaImage::pixels).all(|pixel| pixel[3] == u8::MAX),
            inputs_checksum: backdrop.as_ref().map_or(0, |picture| crc32fast::hash(picture)),
            backdrop,
        })
    }
}
