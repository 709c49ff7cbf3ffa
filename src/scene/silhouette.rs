//! The shape in a user's picture, such as a logo, as a grid fine enough to trace smoothly.

use glam::{IVec2, UVec2};
use image::{GrayImage, RgbaImage, imageops};

use super::levels::{Alpha, Levels, PLAIN_CONTRAST};
use crate::{
    grid::{Grid, NONE, places},
    reading::{Channel, Reading},
};

/// The shape's longer side, in cells.
const SIDE: u32 = 1400;
/// Pieces and holes of fewer cells are dust.
const DUST: usize = 24;
const FAINTEST_INK: u8 = 16;
/// With this much near the threshold, as a share of the shape, another threshold would give another shape.
const MUCH_IN_DOUBT: f64 = 0.03;
/// The soft edge of a stroke is at most a pixel wide for each of this many across the picture.
const PIXELS_PER_FRINGE: u32 = 400;
/// A frame is narrower than the picture over this.
const FRAME_PARTS: u32 = 20;

/// How much each pixel is part of the shape.
struct Ink {
    levels: GrayImage,
    /// A pixel is part of it above this.
    threshold: u8,
    /// And plainly so above this.
    solid: u8,
}

/// Cropped to the shape, which has the label 0. The error says what is wrong.
pub(super) fn trace(picture: &RgbaImage, reading: &Reading, notes: &mut Vec<String>) -> Result<Grid, String> {
    let Ink { levels: ink, threshold, .. } = Ink::new(picture, reading, notes);
    let inked = || ink.enumerate_pixels().filter(|pixel| pixel.2[0] > threshold).map(|(x, y, _)| UVec2::new(x, y));
    let blank = if *reading == Reading::default() {
        "it has no shape: it is clear, or all one color"
    } else {
        "it has no shape, when it is read as `lava.shape_reading` says"
    };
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

impl Ink {
    fn new(picture: &RgbaImage, reading: &Reading, notes: &mut Vec<String>) -> Self {
        let source = Levels::new(picture);
        let channel = if reading.channel == Channel::Auto { chosen(source.alpha(), notes) } else { reading.channel };
        let pixels = source.of(channel, reading.invert);
        let levels = GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
            let [level, alpha] = pixels[(x, y)].0;
            [if alpha > source.half_alpha { level } else { 0 }].into()
        });
        let (faintest, strongest) = levels.iter().fold((u8::MAX, 0), |(low, high), &own| (low.min(own), high.max(own)));
        let (automatic, solid) = match channel {
            // Any plain color is ink, though another is stronger.
            Channel::Color if !reading.invert => {
                let threshold = (strongest / 2).clamp(FAINTEST_INK, PLAIN_CONTRAST);
                (threshold, threshold + threshold / 2)
            }
            Channel::Alpha if !reading.invert => (strongest / 2, strongest - strongest / 10),
            _ => (faintest.midpoint(strongest), strongest - (strongest - faintest) / 4),
        };
        if *reading == Reading::default() && channel == Channel::Color && is_framed(&levels, automatic) {
            let advice = "if that is the paper, set `lava.shape_reading.invert` to true";
            notes.push(format!("`lava.shape` is taken to be all that is unlike its thin frame; {advice}"));
        }
        let ink = Self { levels, threshold: reading.cut().unwrap_or(automatic), solid };
        if reading.cut().is_none() {
            notes.extend(ink.doubt(faintest, strongest));
        }
        ink
    }

    /// A note, if much is near the threshold and is not merely the soft edge of a stroke: a shadow, or a pale word.
    fn doubt(&self, faintest: u8, strongest: u8) -> Option<String> {
        let size = UVec2::from(self.levels.dimensions());
        let fringe = size.max_element().div_ceil(PIXELS_PER_FRINGE) as i32;
        let level = |at: IVec2| self.levels[at.max(IVec2::ZERO).as_uvec2().min(size - 1).into()][0];
        let is_fringe = |at: IVec2| places(IVec2::splat(5)).any(|step| level(at + (step - 2) * fringe) > self.solid);
        let faint = faintest + self.threshold.saturating_sub(faintest) / 3;
        let in_doubt =
            places(size.as_ivec2()).filter(|&at| level(at) > faint && level(at) <= self.solid && !is_fringe(at));
        let (count, low, high) = in_doubt
            .map(level)
            .fold((0, u8::MAX, 0), |(count, low, high), own| (count + 1, own.min(low), own.max(high)));
        let area = self.levels.iter().filter(|&&own| own > self.threshold).count();
        if area == 0 || f64::from(count) <= MUCH_IN_DOUBT * area as f64 {
            return None;
        }
        let share = |level: u8| f64::from(level) / 255.0;
        // Well clear of it, since the filter that smooths the shape overshoots at an edge.
        let (lower, higher) = (share(low - low / 4), share(high.midpoint(strongest)));
        let below = (low <= self.threshold).then(|| format!("{:.2} to take that in", lower.max(0.01)));
        let above = (high > self.threshold).then(|| format!("{higher:.2} to leave that out"));
        Some(format!(
            "much of `lava.shape` lies near its threshold of {:.2}, as a shadow or a pale word does; \
             set `lava.shape_reading.threshold` to {}",
            share(self.threshold),
            above.into_iter().chain(below).collect::<Vec<_>>().join(", or to ")
        ))
    }
}

/// Whether it is ink all the way round, just inside its edge.
fn is_framed(levels: &GrayImage, threshold: u8) -> bool {
    let size = UVec2::from(levels.dimensions());
    let low = UVec2::splat(size.min_element() / FRAME_PARTS);
    let high = size - 1 - low;
    let rows = (low.x..=high.x).flat_map(|x| [(x, low.y), (x, high.y)]);
    let columns = (low.y..=high.y).flat_map(|y| [(low.x, y), (high.x, y)]);
    rows.chain(columns).all(|at| levels[at][0] > threshold)
}

fn chosen(alpha: Alpha, notes: &mut Vec<String>) -> Channel {
    let (channel, note) = match alpha {
        Alpha::Unused => return Channel::Color,
        Alpha::Shape => return Channel::Alpha,
        Alpha::Stray => (
            Channel::Color,
            "`lava.shape` is read by its colors, since its opaque part is a plain rectangle; \
             for that, set `lava.shape_reading.channel` to `alpha`",
        ),
        Alpha::Badge => (
            Channel::Alpha,
            "`lava.shape` is the outline of its opaque part; \
             for what is drawn on that, set `lava.shape_reading.channel` to `color`",
        ),
    };
    notes.push(note.into());
    channel
}
