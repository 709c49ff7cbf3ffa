//! Takes one level from each pixel of a picture, and tells which channel holds the picture.

use glam::IVec2;
use image::{GrayAlphaImage, Pixel, Rgba, RgbaImage};

use crate::{grid, reading::Channel};

/// Colors this far apart plainly differ.
pub(super) const PLAIN_CONTRAST: u8 = 96;
/// A smaller share of a picture is a stray mark, not a part of its design.
const STRAY_SHARE: f64 = 0.005;
/// If this share of the rim is the paper's color, all of it is.
const EVEN_RIM: f64 = 0.9;

/// What a picture's alpha is worth as its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Alpha {
    /// It is opaque all over.
    Unused,
    /// It is clear only in specks or a margin, and the colors hold the picture.
    Stray,
    /// It is a plate of one color, on which there is more.
    Badge,
    Shape,
}

/// A picture, and what its channels are measured against.
pub(super) struct Levels<'a> {
    picture: &'a RgbaImage,
    /// A pixel is opaque if its alpha is above this.
    pub(super) half_alpha: u8,
    /// The first and the last opaque pixel of each column and row, from dark to light.
    rim: Vec<[u8; 4]>,
}

impl<'a> Levels<'a> {
    pub(super) fn new(picture: &'a RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let half_alpha = picture.pixels().map(|pixel| pixel[3]).fold(0, u8::max) / 2;
        let columns = (0..width).flat_map(|x| opaque_ends((0..height).map(move |y| picture[(x, y)].0), half_alpha));
        let rows = (0..height).flat_map(|y| opaque_ends((0..width).map(move |x| picture[(x, y)].0), half_alpha));
        let mut rim: Vec<[u8; 4]> = columns.chain(rows).collect();
        rim.sort_unstable_by_key(|pixel| pixel.map(u32::from).iter().sum::<u32>());
        Self { picture, half_alpha, rim }
    }

    /// How far a color is from the paper, which is the rim's median.
    fn contrast(&self, pixel: [u8; 4]) -> u8 {
        let paper = self.rim.get(self.rim.len() / 2).unwrap_or(&pixel);
        (0..3).map(|channel| pixel[channel].abs_diff(paper[channel])).fold(0, u8::max)
    }

    fn opaque(&self) -> impl Iterator<Item = (u32, u32, &Rgba<u8>)> {
        self.picture.enumerate_pixels().filter(|pixel| pixel.2[3] > self.half_alpha)
    }

    /// Whether its opaque part has more than one color.
    pub(super) fn has_design(&self) -> bool {
        let inked = self.opaque().filter(|pixel| self.contrast(pixel.2.0) > PLAIN_CONTRAST / 2);
        !is_stray(inked.count(), self.opaque().count())
    }

    pub(super) fn alpha(&self) -> Alpha {
        let area = self.opaque().count();
        if area == self.picture.pixels().len() {
            return Alpha::Unused;
        }
        if !self.has_design() {
            return Alpha::Shape;
        }
        let [low, high] = grid::bounds(self.opaque().map(|(x, y, _)| IVec2::new(x as i32, y as i32)));
        let paper = self.rim.iter().filter(|&&pixel| self.contrast(pixel) <= PLAIN_CONTRAST / 2).count() as f64;
        let rectangle = (high - low + 1).element_product() as usize;
        if is_stray(rectangle - area, rectangle) {
            Alpha::Stray
        } else if paper >= EVEN_RIM * self.rim.len() as f64 {
            Alpha::Badge
        } else {
            Alpha::Shape
        }
    }

    /// Each pixel's level, and how far it counts: its alpha, unless that is the level.
    pub(super) fn of(&self, channel: Channel, invert: bool) -> GrayAlphaImage {
        GrayAlphaImage::from_fn(self.picture.width(), self.picture.height(), |x, y| {
            let pixel = self.picture[(x, y)];
            let level = match channel {
                Channel::Alpha => pixel[3],
                Channel::Color => self.contrast(pixel.0),
                Channel::Auto | Channel::Light => pixel.to_luma()[0],
                Channel::Red => pixel[0],
                Channel::Green => pixel[1],
                Channel::Blue => pixel[2],
            };
            [if invert { !level } else { level }, if channel == Channel::Alpha { u8::MAX } else { pixel[3] }].into()
        })
    }
}

fn opaque_ends(
    line: impl DoubleEndedIterator<Item = [u8; 4]> + Clone,
    half_alpha: u8,
) -> impl Iterator<Item = [u8; 4]> {
    let mut opaque = line.filter(move |pixel| pixel[3] > half_alpha);
    opaque.clone().next().into_iter().chain(opaque.next_back())
}

/// Whether `count` is so few of some `pixels` that they were not meant.
pub(super) fn is_stray(count: usize, pixels: usize) -> bool {
    count as f64 <= STRAY_SHARE * pixels as f64
}
