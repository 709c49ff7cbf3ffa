//! A leaf that is the user's picture.

use glam::{UVec2, Vec2, Vec3};
use image::{RgbaImage, imageops};

use crate::color::Color;

/// The most pictures in one scene's rules.
pub(crate) const MAX_CARDS: u32 = 4;
/// Every picture is stretched to a square of this side.
pub(crate) const CARD_SIDE: u32 = 512;
/// A texel with less alpha than this is not part of the leaf.
const SOLID_ALPHA: u8 = 128;

#[derive(Debug)]
pub(crate) struct Card {
    /// Premultiplied, with the stalk at the bottom.
    pub(crate) picture: RgbaImage,
    /// Its width for its height.
    pub(super) proportion: f64,
    /// The share of the picture that is leaf, and the mean linear color of that.
    pub(super) cover: f64,
    pub(crate) color: Vec3,
}

impl Card {
    /// `picture` is premultiplied. The error says what is wrong.
    pub(crate) fn new(picture: &RgbaImage) -> Result<Self, String> {
        let square = imageops::resize(picture, CARD_SIDE, CARD_SIDE, imageops::FilterType::Triangle);
        let solid = || square.pixels().filter(|texel| texel[3] >= SOLID_ALPHA);
        let count = Some(solid().count() as f64).filter(|&count| count > 0.0).ok_or("it is transparent all over")?;
        Ok(Self {
            proportion: f64::from(picture.width()) / f64::from(picture.height()),
            cover: count / f64::from(CARD_SIDE * CARD_SIDE),
            color: (solid().map(|texel| linear(texel).as_dvec3()).sum::<glam::DVec3>() / count).as_vec3(),
            picture: square,
        })
    }

    /// A factor on its part's color, unless the leaf is not there. `at` is from -1 to 1, with y up.
    pub(super) fn tint_at(&self, at: Vec2) -> Option<Vec3> {
        let place =
            (Vec2::new(1.0 + at.x, 1.0 - at.y) / 2.0 * CARD_SIDE as f32).as_uvec2().min(UVec2::splat(CARD_SIDE - 1));
        let texel = &self.picture[(place.x, place.y)];
        (texel[3] >= SOLID_ALPHA).then(|| linear(texel) / self.color.max(Vec3::splat(1e-4)))
    }
}

fn linear(texel: &image::Rgba<u8>) -> Vec3 {
    let straight = |channel: usize| (255 * u32::from(texel[channel]) / u32::from(texel[3])).min(255);
    Color::hex(straight(0) << 16 | straight(1) << 8 | straight(2)).linear()
}
