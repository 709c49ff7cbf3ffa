//! Rendered pixels, and what names a frame: its size and its moment.

mod moment;
mod raw;
mod size;

use std::fmt;

use glam::Vec4;
pub(crate) use moment::Moment;
pub(crate) use raw::RawFrame;
pub(crate) use size::{Crop, Size};

use crate::color::Rgba;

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
}

impl PixelFormat {
    /// The size of one pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgb8 => 3,
            Self::Rgba8 => 4,
            Self::Gray16 => 2,
            Self::RgbaF16 => 8,
        }
    }
}

impl Frame {
    pub(crate) fn blank(size: Size, format: PixelFormat) -> Self {
        Self { size, format, bytes: vec![0; size.pixels() * format.bytes_per_pixel()] }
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

    /// The pixels as four bytes each, whatever the format.
    pub fn to_rgba8(&self) -> Vec<u8> {
        let pixels = self.bytes.chunks_exact(self.format.bytes_per_pixel());
        match self.format {
            PixelFormat::Rgba8 => self.bytes.clone(),
            PixelFormat::Rgb8 => pixels.flat_map(|p| [p[0], p[1], p[2], u8::MAX]).collect(),
            PixelFormat::Gray16 => pixels.flat_map(|p| [p[0], p[0], p[0], u8::MAX]).collect(),
            PixelFormat::RgbaF16 => pixels.flat_map(|p| Rgba::from_light(light(p)).0).collect(),
        }
    }

    /// One pixel as premultiplied floats. With `is_srgb`, 8-bit channels are decoded to linear light.
    pub(crate) fn linear_at(&self, x: usize, y: usize, is_srgb: bool) -> Vec4 {
        let length = self.format.bytes_per_pixel();
        match self.bytes[(y * self.width() as usize + x) * length..][..length] {
            [high, low] => Vec4::splat(f32::from(u16::from_be_bytes([high, low])) / 65535.0).with_w(1.0),
            [r, g, b] => Rgba([r, g, b, u8::MAX]).to_floats(is_srgb),
            [r, g, b, alpha] => Rgba([r, g, b, alpha]).to_floats(is_srgb),
            ref floats => light(floats),
        }
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

fn light(pixel: &[u8]) -> Vec4 {
    bytemuck::pod_read_unaligned::<[u16; 4]>(pixel).map(|bits| half::f16::from_bits(bits).to_f32()).into()
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}, {:?})", self.size, self.format)
    }
}
