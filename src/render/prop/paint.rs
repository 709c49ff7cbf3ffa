//! The table of `paint.wgsl`: a model's textures, each with its smaller levels.

use std::borrow::Cow;

use image::{RgbaImage, imageops};

use crate::{
    model::{Texture, Wrap},
    shaders::prop::paint::{CLAMPS, MIRRORS, PAINT_LEVELS, REPEATS},
};

/// If all the textures have more pixels than this, each loses its finest levels.
const MOST_PIXELS: usize = 36_000_000;

fn halved(picture: &RgbaImage) -> RgbaImage {
    imageops::thumbnail(picture, picture.width().div_ceil(2), picture.height().div_ceil(2))
}

pub(super) fn table(textures: &[Texture]) -> Vec<[u32; 4]> {
    let pixels: usize = textures.iter().map(|texture| texture.picture.pixels().len()).sum();
    let dropped = (0..).find(|levels| pixels >> (2 * levels) <= MOST_PIXELS).unwrap_or(0);
    let mut words = vec![0; 4 * PAINT_LEVELS as usize * textures.len().max(1)];
    for (number, Texture { picture, wraps, is_sharp }) in textures.iter().enumerate() {
        let [across, down] = wraps.map(|wrap| match wrap {
            Wrap::Repeat => REPEATS,
            Wrap::Mirror => MIRRORS,
            Wrap::Clamp => CLAMPS,
        });
        let levels = std::iter::successors(Some(Cow::Borrowed(&**picture)), |level| Some(Cow::Owned(halved(level))));
        for (rank, level) in levels.skip(dropped).take(PAINT_LEVELS as usize).enumerate() {
            let ways = across | down << 8 | u32::from(*is_sharp && rank == 0) << 16;
            let header = [words.len() as u32, level.width(), level.height(), ways];
            words[4 * (number * PAINT_LEVELS as usize + rank)..][..4].copy_from_slice(&header);
            words.extend(level.pixels().map(|pixel| u32::from_le_bytes(pixel.0)));
        }
    }
    words.resize(words.len().next_multiple_of(4), 0);
    words.as_chunks().0.to_vec()
}
