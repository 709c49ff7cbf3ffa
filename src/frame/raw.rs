//! Pixels as the device writes them, and their conversion to a [`Frame`], which any thread can do.

use glam::UVec2;

use super::{Fade, Frame, Packing, PixelFormat, Reduction, Size, measures};

/// Color spreads this far into clear pixels, which is enough for four levels of mipmap.
const SPREAD: u8 = 17;

/// A pixel is one little-endian word, or two if it is four floats.
#[derive(Clone)]
pub(crate) struct RawFrame {
    pub(super) size: Size,
    encoding: Encoding,
    pub(super) bytes: Vec<u8>,
}

/// What the device's words are to become.
#[derive(Clone)]
pub(crate) enum Encoding {
    /// They hold this format's channels already.
    Plain(PixelFormat),
    /// The same, before a fade and then a palette.
    Adjusted(PixelFormat, Option<Fade>, Option<Reduction>),
    ExactDepth,
    ExactId,
    /// With the depth of white.
    ScaledDepth(f32),
    /// With the motion of a full channel.
    ScaledMotion(f32),
    IdColors,
    /// These two are made from other frames, and have no words of their own.
    Packed(Vec<RawFrame>, Packing),
    Flow(Vec<RawFrame>, f32),
}

impl PixelFormat {
    /// The size of one pixel as the device writes it.
    pub(super) fn device_bytes(self) -> usize {
        if self == Self::RgbaF16 { 8 } else { 4 }
    }
}

impl RawFrame {
    pub(crate) fn new(size: Size, encoding: Encoding) -> Self {
        Self { size, encoding, bytes: Vec::new() }
    }

    /// That of the frame which it will become.
    pub(super) fn format(&self) -> PixelFormat {
        match self.encoding {
            Encoding::Plain(format) | Encoding::Adjusted(format, ..) => format,
            Encoding::ExactDepth | Encoding::ExactId => PixelFormat::GrayF32,
            Encoding::ScaledDepth(_) => PixelFormat::Gray16,
            Encoding::ScaledMotion(_) | Encoding::Flow(..) => PixelFormat::RgbSigned16,
            Encoding::Packed(_, ref packing) if packing.len() == 4 => PixelFormat::Rgba8,
            Encoding::IdColors | Encoding::Packed(..) => PixelFormat::Rgb8,
        }
    }

    /// Stores a rectangle of `size` pixels at `corner`, from rows that may be padded.
    pub(crate) fn paste<'a>(&mut self, corner: UVec2, size: UVec2, rows: impl Iterator<Item = &'a [u8]>) {
        let pixel = self.format().device_bytes();
        let stride = self.size.width() as usize * pixel;
        self.bytes.reserve_exact(self.size.pixels() * pixel - self.bytes.len());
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
        let format = self.format();
        let Self { size, encoding, mut bytes } = self;
        let bytes = match encoding {
            Encoding::Plain(_) => in_format(bytes, format, size),
            Encoding::Adjusted(_, fade, reduction) => {
                fade.iter().for_each(|fade| fade.apply(format, &mut bytes));
                reduction.iter().for_each(|reduction| reduction.apply(&mut bytes));
                in_format(bytes, format, size)
            }
            Encoding::ExactDepth => converted(&bytes, measures::exact_depth),
            Encoding::ExactId => converted(&bytes, measures::exact_id),
            Encoding::ScaledDepth(scale) => converted(&bytes, |word| measures::scaled_depth(word, scale)),
            Encoding::ScaledMotion(scale) => converted(&bytes, |word| measures::scaled_motion(word, scale)),
            Encoding::IdColors => converted(&bytes, measures::id_color),
            Encoding::Packed(sources, packing) => super::packed::bytes(sources, &packing),
            Encoding::Flow(sources, scale) => {
                super::flow::fitted(&sources.into_iter().map(Self::finish).collect::<Vec<_>>(), scale)
            }
        };
        Frame { size, format, bytes }
    }
}

fn converted<const LENGTH: usize>(words: &[u8], convert: impl Fn(u32) -> [u8; LENGTH]) -> Vec<u8> {
    words.as_chunks().0.iter().map(|&word| convert(u32::from_le_bytes(word))).collect::<Vec<_>>().into_flattened()
}

fn in_format(mut bytes: Vec<u8>, format: PixelFormat, size: Size) -> Vec<u8> {
    match format {
        PixelFormat::Rgb8 => narrow(&mut bytes, 3, |pair| pair & 0xff_ffff | pair >> 32 << 24),
        PixelFormat::Gray16 => narrow(&mut bytes, 2, |pair| {
            u64::from((pair as u16).swap_bytes()) | u64::from(((pair >> 32) as u16).swap_bytes()) << 16
        }),
        PixelFormat::Rgba8 => spread_color(bytes.as_chunks_mut().0, size.width() as usize),
        _ => {}
    }
    bytes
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
