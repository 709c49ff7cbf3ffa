//! GIF. One palette for the clip and an ordered dither keep still things still, which a palette for
//! each frame or error diffusion would set flickering.

use std::{
    borrow::Cow,
    collections::HashMap,
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use quantette::{
    PaletteSize,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};

use super::{Clip, Stream, atomic::Draft};
use crate::{
    color::dither_threshold,
    error::Result,
    frame::{Frame, PixelFormat},
};

/// The palette's last entry.
const TRANSPARENT: u8 = 255;
/// Browsers stretch any shorter delay to a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
/// The dither's whole range, in levels of 255.
const DITHER: i32 = 10;
/// Colors are looked up by this many bits of each channel.
const BITS: u32 = 6;

pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    /// For each frame still to come, its delay, or none if it is dropped.
    delays: std::vec::IntoIter<Option<u16>>,
    palette: Vec<[u8; 3]>,
    /// The entry of each color, if the frames have just those; or empty.
    exact: HashMap<[u8; 3], u8>,
    /// The nearest entry to each color, found when it is first needed.
    nearest: Vec<Option<u8>>,
    draft: Draft,
}

pub(super) fn note(clip: &Clip) -> Option<String> {
    let kept = delays(clip.frames, clip.fps).iter().flatten().count();
    (kept < clip.frames)
        .then(|| format!("a GIF plays 50 frames a second at most, so it keeps {kept} of the {}", clip.frames))
}

/// In hundredths of a second. Rounding each frame's start, not its length, keeps the running time.
fn delays(frames: usize, fps: f64) -> Vec<Option<u16>> {
    let start = |frame: usize| (frame as f64 * 100.0 / fps).round() as u64;
    let mut next = start(frames).max(SHORTEST_DELAY);
    let mut delay = |frame: usize| {
        let fits = frame == 0 || start(frame) >= SHORTEST_DELAY && start(frame) + SHORTEST_DELAY <= next;
        fits.then(|| (std::mem::replace(&mut next, start(frame)) - start(frame)) as u16)
    };
    let mut delays: Vec<_> = (0..frames).rev().map(&mut delay).collect();
    delays.reverse();
    delays
}

fn palette(samples: &[Frame]) -> Vec<[u8; 3]> {
    let pixels: Vec<u8> = samples.iter().flat_map(Frame::to_rgba8).collect();
    let colors: Vec<Srgb<u8>> =
        pixels.chunks(4).filter(|pixel| pixel[3] > 0).map(|pixel| Srgb::new(pixel[0], pixel[1], pixel[2])).collect();
    let size = PaletteSize::try_from(TRANSPARENT).unwrap_or(PaletteSize::MIN);
    let quantizer = WuU8x3::run_slice(&colors, BinnerU8x3::<64, 64, 64>::new()).ok();
    quantizer.map_or(vec![[0; 3]], |quantizer| {
        quantizer.palette(size).iter().map(|color| [color.red, color.green, color.blue]).collect()
    })
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

impl Gif {
    pub(super) fn new(path: &Path, clip: &Clip, samples: impl FnOnce() -> Result<Vec<Frame>>) -> Result<Self> {
        // Transparency takes one entry.
        let room = usize::from(TRANSPARENT) + usize::from(clip.format != PixelFormat::Rgba8);
        let given = clip.palette.as_ref().filter(|given| given.colors.len() <= room);
        let exact = given.iter().flat_map(|given| given.colors.iter().copied().zip(0..=u8::MAX)).collect();
        let palette = match given {
            Some(given) => given.colors.clone(),
            None => palette(&samples()?),
        };
        let draft = Draft::new(path)?;
        let mut table = palette.concat();
        table.resize(3 * 256, 0);
        // A GIF counts the plays after the first.
        let repeat = clip.params.plays.checked_sub(1).map_or(gif::Repeat::Infinite, gif::Repeat::Finite);
        let encoder = gif::Encoder::new(draft.writer()?, clip.size.width() as u16, clip.size.height() as u16, &table)
            .and_then(|mut encoder| encoder.set_repeat(repeat).map(|()| encoder))
            .map_err(|error| draft.error(io_error(error)))?;
        Ok(Self {
            encoder,
            delays: delays(clip.frames, clip.fps).into_iter(),
            palette,
            exact,
            nearest: vec![None; 1 << (3 * BITS)],
            draft,
        })
    }

    fn index(&mut self, [red, green, blue, alpha]: [u8; 4], threshold: i32) -> u8 {
        if i32::from(alpha) < 4 * threshold + 2 {
            return TRANSPARENT;
        }
        if let Some(&entry) = self.exact.get(&[red, green, blue]) {
            return entry;
        }
        let cell = [red, green, blue]
            .map(|channel| (i32::from(channel) + DITHER * threshold / 64 - DITHER / 2).clamp(0, 255) >> (8 - BITS));
        *self.nearest[(cell[0] << (2 * BITS) | cell[1] << BITS | cell[2]) as usize].get_or_insert_with(|| {
            let distance = |entry: &[u8; 3]| {
                (0..3)
                    .map(|channel| (cell[channel] * 255 / ((1 << BITS) - 1) - i32::from(entry[channel])).pow(2))
                    .sum::<i32>()
            };
            (0..=u8::MAX).zip(&self.palette).min_by_key(|(_, entry)| distance(entry)).map_or(0, |nearest| nearest.0)
        })
    }
}

impl Stream for Gif {
    fn push(&mut self, frame: &Frame) -> Result<()> {
        let Some(delay) = self.delays.next().flatten() else { return Ok(()) };
        let pixels = frame.to_rgba8();
        let mut indices = Vec::with_capacity(pixels.len() / 4);
        for (y, row) in pixels.as_chunks().0.chunks(frame.width() as usize).enumerate() {
            let thresholds: [i32; 8] = std::array::from_fn(|x| dither_threshold(x, y));
            indices.extend(row.iter().enumerate().map(|(x, &pixel)| self.index(pixel, thresholds[x % 8])));
        }
        let is_overlay = frame.format() == PixelFormat::Rgba8;
        let picture = gif::Frame {
            delay,
            // Otherwise the last frame would show through this one.
            dispose: if is_overlay { gif::DisposalMethod::Background } else { gif::DisposalMethod::Keep },
            transparent: is_overlay.then_some(TRANSPARENT),
            width: frame.width() as u16,
            height: frame.height() as u16,
            buffer: Cow::Owned(indices),
            ..Default::default()
        };
        self.encoder.write_frame(&picture).map_err(|error| self.draft.error(io_error(error)))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.encoder
            .into_inner()
            .map_err(io_error)
            .and_then(|mut file| file.flush())
            .map_err(|error| self.draft.error(error))?;
        self.draft.commit()
    }
}
