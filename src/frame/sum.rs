//! Adds pictures up as premultiplied light, for motion blur.

use glam::{UVec2, Vec4};
use rayon::prelude::*;

use super::{RawFrame, words};

/// Enough pixels to be worth another thread's while.
const SHORTEST_RUN: usize = 1 << 14;

/// Each pixel is summed in the order that the pictures came, so threads do not change the result.
#[derive(Default)]
pub(crate) struct Sum {
    light: Vec<Vec4>,
    size: UVec2,
    count: u32,
}

impl Sum {
    /// They must all be of one size.
    pub(crate) fn add(&mut self, picture: &RawFrame) {
        let format = picture.format();
        (self.size, self.count) = (picture.size.0.into(), self.count + 1);
        self.light.resize(picture.size.pixels(), Vec4::ZERO);
        let pixels = self.light.par_iter_mut().zip(picture.bytes.par_chunks_exact(format.device_bytes()));
        pixels.with_min_len(SHORTEST_RUN).for_each(|(sum, pixel)| *sum += words::light(format, pixel));
    }

    pub(crate) fn paste_mean(self, frame: &mut RawFrame, corner: UVec2) {
        let (format, length) = (frame.format(), frame.format().device_bytes());
        let mut mean = vec![0; self.light.len() * length];
        let pixels = self.light.par_iter().zip(mean.par_chunks_exact_mut(length)).with_min_len(SHORTEST_RUN);
        pixels.for_each(|(sum, pixel)| words::store_light(format, pixel, sum / self.count as f32));
        frame.paste(corner, self.size, mean.chunks(self.size.x as usize * length));
    }
}
