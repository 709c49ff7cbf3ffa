//! The shape in a user's picture, such as a logo, as a grid fine enough to trace smoothly.

use glam::{IVec2, UVec2};
use image::{GrayImage, RgbaImage, imageops};

use crate::grid::{Grid, NONE};

/// The shape's longer side, in cells.
const SIDE: u32 = 1400;
/// Pieces and holes of fewer cells are dust.
const DUST: usize = 24;
/// A color is ink if it differs from the paper by half as much as the strongest does, or by this much.
const PLAIN_INK: u8 = 96;
const FAINTEST_INK: u8 = 16;

/// Cropped to the shape, which has the label 0. The error says what is wrong.
pub(super) fn trace(picture: &RgbaImage) -> Result<Grid, String> {
    let (ink, threshold) = ink(picture);
    let inked = || ink.enumerate_pixels().filter(|pixel| pixel.2[0] > threshold).map(|(x, y, _)| UVec2::new(x, y));
    let blank = "it has no shape: it is clear, or all one color";
    let (low, high) = (inked().reduce(UVec2::min).ok_or(blank)?, inked().reduce(UVec2::max).ok_or(blank)?);

    // A clear border lets the filters round the shape's edge even where it touches the picture's.
    let size = high - low + 5;
    let mut cropped = GrayImage::new(size.x, size.y);
    imageops::replace(&mut cropped, &ink, 2 - i64::from(low.x), 2 - i64::from(low.y));
    // Pixels that are all or nothing would be magnified into stair steps.
    let is_hard = cropped.iter().all(|&value| value < FAINTEST_INK || value >= threshold.saturating_mul(2).min(240));
    if is_hard && size.max_element() < SIDE {
        cropped = imageops::blur(&cropped, if size.max_element() < 48 { 0.4 } else { 0.9 });
    }
    let size = (size * SIDE / size.max_element()).max(UVec2::ONE);
    let fine = imageops::resize(&cropped, size.x, size.y, imageops::FilterType::CatmullRom);

    let mut grid =
        Grid::from_fn(size.as_ivec2(), |at: IVec2| if fine[at.as_uvec2().into()][0] > threshold { 0 } else { NONE });
    grid.despeckle(DUST);
    if grid.cells.contains(&0) { Ok(grid) } else { Err("its shape is only dust and hairlines".into()) }
}

/// How much each pixel is part of the shape, and the level above which it is.
fn ink(picture: &RgbaImage) -> (GrayImage, u8) {
    let (width, height) = picture.dimensions();
    let (faintest, strongest) =
        picture.pixels().fold((u8::MAX, 0), |(low, high), pixel| (low.min(pixel[3]), high.max(pixel[3])));
    if faintest <= strongest / 2 {
        return (GrayImage::from_fn(width, height, |x, y| [picture[(x, y)][3]].into()), strongest / 2);
    }
    // The paper is the border's median color, so dark on light and light on dark both work.
    let border =
        (0..width).flat_map(|x| [(x, 0), (x, height - 1)]).chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let mut border: Vec<[u8; 4]> = border.map(|at| picture[at].0).collect();
    border.sort_unstable_by_key(|pixel| pixel.map(u32::from).iter().sum::<u32>());
    let paper = border[border.len() / 2];
    let difference = |pixel: [u8; 4]| (0..3).map(|channel| pixel[channel].abs_diff(paper[channel])).fold(0, u8::max);
    let ink = GrayImage::from_fn(width, height, |x, y| [difference(picture[(x, y)].0)].into());
    let strongest = ink.iter().copied().fold(0, u8::max);
    (ink, (strongest / 2).clamp(FAINTEST_INK, PLAIN_INK))
}
