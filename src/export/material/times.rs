//! When each pixel reaches each heat: all that a shader needs to replay a clip.

use crate::{
    frame::{Frame, PixelFormat, Size},
    heat::MAX_HEAT,
};

/// Evenly spaced heats, from just above cold to the hottest.
const LEVELS: usize = 8;
const STEP: f32 = MAX_HEAT as f32 / (LEVELS - 1) as f32;
const FIRST_GLOW: f32 = 0.01;
/// Times are stored in this range of progress. What is hot from the start comes before the clip.
const EARLIEST: f32 = -1.0;
const NEVER: f32 = 3.0;

#[derive(Clone, Copy)]
struct History {
    /// For each level; then when it has cooled to half its peak.
    times: [f32; LEVELS + 1],
    reached: usize,
    heat: f32,
    peak: f32,
}

pub(super) struct Times {
    size: Size,
    pixels: Vec<History>,
    /// The progress of the last frame taken in, and that at which cooling starts.
    progress: f32,
    peak_progress: f32,
}

fn level(index: usize) -> f32 {
    (index as f32 * STEP).max(FIRST_GLOW)
}

impl Times {
    pub(super) const BYTES_PER_PIXEL: u64 = size_of::<History>() as u64;

    pub(super) fn new(size: Size, peak_progress: f32) -> Self {
        let cold = History { times: [NEVER; LEVELS + 1], reached: 0, heat: 0.0, peak: 0.0 };
        Self { size, pixels: vec![cold; size.pixels()], progress: EARLIEST, peak_progress }
    }

    /// Takes in the next heat map.
    pub(super) fn observe(&mut self, progress: f32, map: &Frame) {
        let before = std::mem::replace(&mut self.progress, progress);
        for (pixel, &bytes) in self.pixels.iter_mut().zip(map.bytes().as_chunks().0) {
            let heat = f32::from(u16::from_be_bytes(bytes)) / 65535.0 * MAX_HEAT as f32;
            let last_heat = std::mem::replace(&mut pixel.heat, heat);
            let crossing =
                |level: f32| before + (progress - before) * ((level - last_heat) / (heat - last_heat)).clamp(0.0, 1.0);
            if progress <= self.peak_progress {
                pixel.peak = heat;
                while pixel.reached < LEVELS && heat > level(pixel.reached) {
                    pixel.times[pixel.reached] = crossing(level(pixel.reached));
                    pixel.reached += 1;
                }
            } else if pixel.times[LEVELS] == NEVER && heat < pixel.peak / 2.0 {
                pixel.times[LEVELS] = crossing(pixel.peak / 2.0);
            }
        }
    }

    /// Three times in each picture, as their high bytes and then, in the next, their low bytes: browsers decode
    /// only 8 bits.
    pub(super) fn pictures(mut self) -> Vec<Frame> {
        // A level that is never reached gets the time that leaves the pixel at its peak when the rise ends.
        for pixel in self.pixels.iter_mut().filter(|pixel| (1..LEVELS).contains(&pixel.reached)) {
            let (since, share) = (pixel.times[pixel.reached - 1], (pixel.peak - level(pixel.reached - 1)) / STEP);
            pixel.times[pixel.reached] = since + (self.peak_progress - since) / share.max(1e-3);
        }
        let picture = |number: usize| {
            let mut frame = Frame::blank(self.size, PixelFormat::Rgb8);
            let times = self.pixels.iter().flat_map(|pixel| &pixel.times[number / 2 * 3..][..3]);
            for (byte, time) in frame.bytes_mut().iter_mut().zip(times) {
                *byte = (((time - EARLIEST) / (NEVER - EARLIEST) * 65535.0).round() as u16).to_be_bytes()[number % 2];
            }
            frame
        };
        (0..6).map(picture).collect()
    }
}
