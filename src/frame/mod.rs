//! Rendered pixels, and what names a frame: its size and its moment.

mod moment;
mod size;

use std::fmt;

use glam::{UVec2, Vec4};
pub(crate) use moment::Moment;
pub(crate) use size::{Crop, Size};

use crate::color::Rgba;

/// Color spreads this far into clear pixels, which is enough for four levels of mipmap.
const SPREAD: u8 = 17;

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

    /// Gives clear pixels the color of a nearby one that is not, so that filtering leaves no dark fringe.
    pub(crate) fn spread_color(&mut self) {
        if self.format != PixelFormat::Rgba8 {
            return;
        }
        let width = self.width() as usize;
        let pixels = self.bytes.as_chunks_mut::<4>().0;
        // Steps to the nearest pixel with a color of its own, found in one sweep each way.
        let mut steps: Vec<u8> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { SPREAD }).collect();
        let count = pixels.len();
        for is_forward in [true, false] {
            for step in 0..count {
                let place = |step: usize| if is_forward { step } else { count - 1 - step };
                let at = place(step);
                for from in
                    [(step % width > 0).then(|| step - 1), step.checked_sub(width)].into_iter().flatten().map(place)
                {
                    if steps[from] + 1 < steps[at] {
                        steps[at] = steps[from] + 1;
                        pixels[at] = [pixels[from][0], pixels[from][1], pixels[from][2], 0];
                    }
                }
            }
        }
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Stores a run of pixels that starts at `at`.
    /// Each source word holds a pixel in its first bytes, or half of a float one.
    pub(crate) fn write_run(&mut self, at: UVec2, words: &[[u8; 4]]) {
        fn narrow<const N: usize>(target: &mut [u8], words: &[[u8; 4]]) {
            for (pixel, word) in target.as_chunks_mut::<N>().0.iter_mut().zip(words) {
                pixel.copy_from_slice(&word[..N]);
            }
        }
        let first = at.y as usize * self.size.width() as usize + at.x as usize;
        let target = &mut self.bytes[first * self.format.bytes_per_pixel()..];
        match self.format {
            PixelFormat::Gray16 => narrow::<2>(target, words),
            PixelFormat::Rgb8 => narrow::<3>(target, words),
            PixelFormat::Rgba8 | PixelFormat::RgbaF16 => narrow::<4>(target, words),
        }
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
