//! Rendered pixels, and what names a frame: its size and its moment.

mod fade;
mod flow;
mod measures;
mod moment;
mod packed;
mod raw;
mod reduction;
mod size;
mod sum;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

pub(crate) use fade::Fade;
pub(crate) use flow::Picture;
use glam::{UVec2, Vec2, Vec3, Vec4};
pub(crate) use moment::Moment;
pub(crate) use packed::Packing;
pub(crate) use raw::{Encoding, RawFrame};
use rayon::prelude::*;
pub(crate) use reduction::Reduction;
pub(crate) use size::{Crop, Size};
pub(crate) use sum::Sum;

use crate::color::Rgba;
use measures::{SIGNED_STEPS, SIGNED_ZERO};

/// One picture in memory: rows from the top, with no padding.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    size: Size,
    format: PixelFormat,
    bytes: Vec<u8>,
}

/// How a [`Frame`] stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Three bytes of sRGB.
    Rgb8,
    /// Three bytes of sRGB, then straight alpha.
    Rgba8,
    /// One linear 16-bit value, high byte first.
    Gray16,
    /// Four 16-bit floats in native byte order: linear light, premultiplied by the alpha that follows it.
    RgbaF16,
    /// Three 16-bit values, high byte first, in which 1 stands for −1, 32,768 for 0 and 65,535 for 1.
    RgbSigned16,
    /// One 32-bit float in native byte order.
    GrayF32,
    /// Two 16-bit floats in native byte order.
    RgF16,
}

impl PixelFormat {
    /// The size of one pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgb8 => 3,
            Self::Rgba8 | Self::GrayF32 | Self::RgF16 => 4,
            Self::Gray16 => 2,
            Self::RgbSigned16 => 6,
            Self::RgbaF16 => 8,
        }
    }

    fn decode(self, pixel: &[u8], is_srgb: bool) -> Vec4 {
        let wide = |channel: usize| u16::from_be_bytes(pixel.as_chunks().0[channel]);
        let signed = |channel| (i32::from(wide(channel)) - SIGNED_ZERO) as f32 / SIGNED_STEPS as f32;
        match self {
            Self::Rgb8 | Self::Rgba8 if !is_srgb => words::color(self, pixel).to_floats(false),
            Self::Rgb8 | Self::Rgba8 | Self::RgbaF16 => words::light(self, pixel),
            Self::Gray16 => Vec3::splat(f32::from(wide(0)) / f32::from(u16::MAX)).extend(1.0),
            Self::RgbSigned16 => Vec3::from([0, 1, 2].map(signed)).extend(1.0),
            Self::GrayF32 => Vec3::splat(bytemuck::pod_read_unaligned(pixel)).extend(1.0),
            Self::RgF16 => Vec2::from(words::halves(pixel)).extend(0.0).extend(1.0),
        }
    }
}

impl Frame {
    pub(crate) fn blank(size: Size, format: PixelFormat) -> Self {
        Self { size, format, bytes: vec![0; size.pixels() * format.bytes_per_pixel()] }
    }

    /// `format` has a byte a channel.
    pub(crate) fn of_colors(size: Size, format: PixelFormat, color_at: impl Fn(UVec2) -> Rgba + Sync) -> Self {
        let (mut frame, channels) = (Self::blank(size, format), format.bytes_per_pixel());
        frame.bytes.par_chunks_mut(size.width() as usize * channels).enumerate().for_each(|(y, row)| {
            for (x, pixel) in (0..).zip(row.chunks_mut(channels)) {
                pixel.copy_from_slice(&color_at(UVec2::new(x, y as u32)).0[..channels]);
            }
        });
        frame
    }

    /// Its format has a byte a channel.
    pub(crate) fn color_at(&self, at: UVec2) -> Rgba {
        words::color(self.format, &self.bytes[self.start_of(at)..])
    }

    /// Copies in a smaller frame of the same format.
    pub(crate) fn paste(&mut self, corner: UVec2, other: &Self) {
        for (y, row) in (0..).zip(other.bytes.chunks(other.start_of(UVec2::Y))) {
            let start = self.start_of(corner + UVec2::Y * y);
            self.bytes[start..][..row.len()].copy_from_slice(row);
        }
    }

    fn start_of(&self, at: UVec2) -> usize {
        (at.y as usize * self.width() as usize + at.x as usize) * self.format.bytes_per_pixel()
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.height()
    }

    /// The layout of [`bytes`](Self::bytes).
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The pixels, as stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The pixels as four bytes each, whatever the format. Floats are clipped. Signed values are shown about mid-gray by
    /// their cube root, so that slow motion can be seen.
    pub fn to_rgba8(&self) -> Vec<u8> {
        let pixels = self.bytes.chunks_exact(self.format.bytes_per_pixel());
        let shown = |show: fn(Vec4) -> Rgba| self.linear(false).flat_map(|value| show(value).0).collect();
        match self.format {
            PixelFormat::Rgba8 => self.bytes.clone(),
            PixelFormat::Rgb8 => pixels.flat_map(|p| [p[0], p[1], p[2], u8::MAX]).collect(),
            PixelFormat::Gray16 => pixels.flat_map(|p| [p[0], p[0], p[0], u8::MAX]).collect(),
            PixelFormat::RgbaF16 => shown(Rgba::from_light),
            PixelFormat::GrayF32 => shown(|value| Rgba::from_srgb(value.truncate())),
            PixelFormat::RgbSigned16 | PixelFormat::RgF16 => {
                shown(|value| Rgba::from_srgb(0.5 + 0.5 * value.truncate().map(libm::cbrtf)))
            }
        }
    }

    /// The pixels as red, green, blue and alpha, with color premultiplied and gray in all three. Floats are exact.
    /// Whole numbers run from 0 to 1, or from −1 if they are signed, and sRGB is not decoded.
    pub fn to_floats(&self) -> Vec<[f32; 4]> {
        self.linear(false).map(Vec4::into).collect()
    }

    /// Each pixel as premultiplied floats. With `is_srgb`, 8-bit channels are decoded to linear light.
    pub(crate) fn linear(&self, is_srgb: bool) -> impl Iterator<Item = Vec4> {
        self.bytes.chunks_exact(self.format.bytes_per_pixel()).map(move |pixel| self.format.decode(pixel, is_srgb))
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}, {:?})", self.size, self.format)
    }
}
