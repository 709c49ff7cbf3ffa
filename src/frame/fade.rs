//! `post.opacity`. Fading a layer over its backdrop is the same as mixing the finished picture with the bare backdrop,
//! so it is done to finished pixels, once for every kind of scene.

use std::sync::Arc;

use glam::{UVec2, Vec4};
use image::{RgbaImage, imageops};

use super::{Crop, PixelFormat, words};

#[derive(Clone)]
pub(crate) struct Fade {
    pub(crate) opacity: f32,
    /// What is left at 0, as premultiplied sRGB that spans the whole picture. None is black.
    pub(crate) backdrop: Option<Arc<RgbaImage>>,
    pub(crate) crop: Crop,
    /// Whether to mix linear light. Pictures are otherwise mixed as encoded sRGB, as `backdrop.wgsl` blends them.
    pub(crate) mixes_light: bool,
}

impl Fade {
    /// `bytes` are the device's words for the crop.
    pub(super) fn apply(&self, format: PixelFormat, bytes: &mut [u8]) {
        let pixels = bytes.chunks_exact_mut(format.device_bytes());
        let places = (0..self.crop.size.height()).flat_map(|y| (0..self.crop.size.width()).map(move |x| [x, y]));
        for (pixel, place) in pixels.zip(places) {
            let under = self.backdrop_at(place.into());
            if self.mixes_light {
                let under = words::straight(under).to_floats(true);
                words::store_light(format, pixel, under.lerp(words::light(format, pixel), self.opacity));
            } else {
                let mixed = under.lerp(words::color(format, pixel).to_floats(false), self.opacity);
                pixel.copy_from_slice(&words::straight(mixed).0);
            }
        }
    }

    fn backdrop_at(&self, pixel: UVec2) -> Vec4 {
        let Some(backdrop) = self.backdrop.as_deref() else { return Vec4::W };
        let uv = ((self.crop.origin + pixel).as_vec2() + 0.5) / UVec2::from(self.crop.picture.0).as_vec2();
        let filtered = (backdrop.dimensions() != (1, 1)).then(|| imageops::sample_bilinear(backdrop, uv.x, uv.y));
        Vec4::from(filtered.flatten().unwrap_or(backdrop[(0, 0)]).0.map(f32::from)) / 255.0
    }
}
