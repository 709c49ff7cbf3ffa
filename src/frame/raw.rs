//! Pixels as the device writes them, and their conversion to a [`Frame`], which any thread can do.

use glam::UVec2;

use super::{Frame, PixelFormat, Size};

/// Color spreads this far into clear pixels, which is enough for four levels of mipmap.
const SPREAD: u8 = 17;

/// A pixel is one little-endian word, or two if it is floats.
pub(crate) struct RawFrame {
    size: Size,
    format: PixelFormat,
    bytes: Vec<u8>,
}

impl PixelFormat {
    pub(crate) fn words_per_pixel(self) -> u32 {
        self.bytes_per_pixel().div_ceil(4) as u32
    }
}

impl RawFrame {
    pub(crate) fn new(size: Size, format: PixelFormat) -> Self {
        Self { size, format, bytes: Vec::with_capacity(size.pixels() * 4 * format.words_per_pixel() as usize) }
    }

    /// Stores a rectangle of `size` pixels at `corner`, from rows that may be padded.
    pub(crate) fn paste<'a>(&mut self, corner: UVec2, size: UVec2, rows: impl Iterator<Item = &'a [u8]>) {
        let pixel = 4 * self.format.words_per_pixel() as usize;
        let stride = self.size.width() as usize * pixel;
        for (y, row) in (corner.y as usize..).zip(rows).take(size.y as usize) {
            let (start, row) = (y * stride + corner.x as usize * pixel, &row[..size.x as usize * pixel]);
            // Most pictures are one section, whose rows come in order and need no zeros under them.
            if start >= self.bytes.len() {
                self.bytes.resize(start, 0);
                self.bytes.extend_from_slice(row);
            } else {
                self.bytes[start..][..row.len()].copy_from_slice(row);
            }
        }
    }

    pub(crate) fn finish(self) -> Frame {
        let Self { size, format, mut bytes } = self;
        match format {
            PixelFormat::Rgb8 => narrow(&mut bytes, 3, |pair| pair & 0xff_ffff | pair >> 32 << 24),
            PixelFormat::Gray16 => narrow(&mut bytes, 2, |pair| {
                u64::from((pair as u16).swap_bytes()) | u64::from(((pair >> 32) as u16).swap_bytes()) << 16
            }),
            PixelFormat::Rgba8 => spread_color(bytes.as_chunks_mut().0, size.width() as usize),
            PixelFormat::RgbaF16 => {}
        }
        Frame { size, format, bytes }
    }
}

/// Shortens each word to `length` bytes, in place. `pack` does so for a pair of words.
fn narrow(bytes: &mut Vec<u8>, length: usize, pack: impl Fn(u64) -> u64) {
    let pixels = bytes.len() / 4;
    let last = u64::from(bytemuck::pod_read_unaligned::<u32>(&bytes[bytes.len() - 4..]));
    for pair in 0..pixels / 2 {
        // The spare bytes fall on what has been read already.
        let packed = pack(bytemuck::pod_read_unaligned(&bytes[8 * pair..][..8]));
        bytes[2 * length * pair..][..8].copy_from_slice(&packed.to_le_bytes());
    }
    bytes.truncate((pixels - 1) * length);
    bytes.extend_from_slice(&pack(last).to_le_bytes()[..length]);
}

/// Gives clear pixels the color of a nearby one that is not, so that filtering leaves no dark fringe.
fn spread_color(pixels: &mut [[u8; 4]], width: usize) {
    // Steps to the nearest pixel with a color of its own, found in one sweep each way.
    let mut steps: Vec<u8> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { SPREAD }).collect();
    let count = pixels.len();
    for is_forward in [true, false] {
        for step in 0..count {
            let place = |step: usize| if is_forward { step } else { count - 1 - step };
            let at = place(step);
            for from in [(step % width > 0).then(|| step - 1), step.checked_sub(width)].into_iter().flatten().map(place)
            {
                if steps[from] + 1 < steps[at] {
                    steps[at] = steps[from] + 1;
                    pixels[at] = [pixels[from][0], pixels[from][1], pixels[from][2], 0];
                }
            }
        }
    }
}
