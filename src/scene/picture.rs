//! Fits the user's pictures to what they are used for. Only a ground is a picture of colors; the rest are data, and stay raw.

use std::path::Path;

use glam::{DVec2, UVec2};
use image::{DynamicImage, GrayAlphaImage, GrayImage, RgbaImage, imageops};

use super::{
    decoding::{Decoded, decode},
    levels::{self, Levels},
};
use crate::{
    color::Rgba,
    fractal::Card,
    frame::Size,
    lava::GroundFilter,
    model::Texture,
    reading::{Channel, Reading},
};

/// Every adapter can hold a texture this wide.
const MAX_KEPT_SIDE: u32 = 8192;
/// A mask's longer side is reduced to this, whatever the picture's size, so that the layout does not depend on that.
const MASK_SIDE: f64 = 2048.0;
/// Programs round a full alpha down to as little as this.
const NEARLY_OPAQUE: u8 = 250;

/// A picture as an editor shows it, cropped about its center to the shape of `size` and no larger than
/// that. Alpha is premultiplied, so that filtering leaves no dark fringe. The error says what is wrong.
pub(super) fn load_to_cover(path: &Path, size: Size, filter: GroundFilter) -> Result<RgbaImage, String> {
    let picture = decode(path).and_then(Decoded::in_srgb)?;
    Ok(if filter == GroundFilter::Sharp { sharply_covering(&picture, size) } else { covering(picture, size) })
}

/// A model's texture, as an editor shows it. The error says what is wrong.
pub(super) fn load_texture(path: &Path) -> Result<RgbaImage, String> {
    decode(path).and_then(Decoded::in_srgb).map(Texture::reduced)
}

/// A leaf, as an editor shows it. The error says what is wrong.
pub(super) fn load_card(path: &Path) -> Result<Card, String> {
    let mut picture = decode(path).and_then(Decoded::in_srgb)?;
    picture.pixels_mut().for_each(|pixel| pixel.0 = Rgba(pixel.0).premultiplied());
    Card::new(&picture)
}

/// Each pixel of the frame takes the picture's nearest.
fn sharply_covering(picture: &RgbaImage, size: Size) -> RgbaImage {
    let (have, wanted) = (UVec2::from(picture.dimensions()), UVec2::from(size.0));
    let (kept, shown) = (
        wanted.min(UVec2::splat(MAX_KEPT_SIDE)),
        wanted.as_dvec2() * (have.as_dvec2() / wanted.as_dvec2()).min_element(),
    );
    RgbaImage::from_fn(kept.x, kept.y, |x, y| {
        let at = have.as_dvec2() / 2.0 + ((UVec2::new(x, y).as_dvec2() + 0.5) / kept.as_dvec2() - 0.5) * shown;
        Rgba(picture[at.as_uvec2().min(have - 1).into()].0).premultiplied().into()
    })
}

fn covering(mut picture: RgbaImage, size: Size) -> RgbaImage {
    for pixel in picture.pixels_mut() {
        pixel.0 = Rgba(pixel.0).premultiplied();
    }

    let wanted = UVec2::from(size.0).as_dvec2();
    let have = UVec2::from(picture.dimensions());
    let cropped = (wanted * (have.as_dvec2() / wanted).min_element()).round().as_uvec2().clamp(UVec2::ONE, have);
    let corner = (have - cropped) / 2;
    let picture = imageops::crop_imm(&picture, corner.x, corner.y, cropped.x, cropped.y).to_image();
    let kept = cropped.min(size.0.into()).min(UVec2::splat(MAX_KEPT_SIDE));
    if kept == cropped { picture } else { imageops::resize(&picture, kept.x, kept.y, imageops::FilterType::Triangle) }
}

/// Where a picture is opaque; or, if it is all opaque, where it is light. With an `extent`, it is cropped to cover that.
pub(super) fn load_mask(
    key: &str,
    path: &Path,
    reading: &Reading,
    extent: Option<DVec2>,
    notes: &mut Vec<String>,
) -> Result<GrayImage, String> {
    let mut picture = decode(path)?.raw.into_rgba8();
    let extent = extent.unwrap_or(UVec2::from(picture.dimensions()).as_dvec2());
    let size = (extent * MASK_SIDE / extent.max_element()).round().as_uvec2().max(UVec2::ONE);
    let source = Levels::new(&picture);
    let channel =
        if reading.channel == Channel::Auto { mask_channel(key, &picture, &source, notes) } else { reading.channel };
    if reading.invert || ![Channel::Light, Channel::Alpha].contains(&channel) {
        picture = DynamicImage::from(source.of(channel, reading.invert)).into_rgba8();
    }
    let picture = DynamicImage::from(covering(picture, Size(size.into()))).into_luma_alpha8();
    let part = usize::from(channel == Channel::Alpha && !reading.invert);
    let cut = |level: u8| reading.cut().map_or(level, |threshold| u8::from(level > threshold) * u8::MAX);
    Ok(GrayImage::from_fn(picture.width(), picture.height(), |x, y| [cut(picture[(x, y)][part])].into()))
}

fn mask_channel(key: &str, picture: &RgbaImage, source: &Levels<'_>, notes: &mut Vec<String>) -> Channel {
    let count_below = |alpha: u8| picture.pixels().filter(|pixel| pixel[3] < alpha).count();
    if count_below(u8::MAX) == 0 {
        return Channel::Light;
    }
    // A picture of one color can mean only its alpha.
    if !source.has_design() {
        return Channel::Alpha;
    }
    if levels::is_stray(count_below(NEARLY_OPAQUE), picture.pixels().len()) {
        notes.push(format!(
            "`{key}` is read by its light, since hardly any of it is clear; to choose, set `{key}_reading.channel`"
        ));
        Channel::Light
    } else {
        notes.push(format!("`{key}` is read by its alpha; for its light, set `{key}_reading.channel` to `light`"));
        Channel::Alpha
    }
}

/// A line drawing, reduced by a whole factor to `max_side` at most. The darkest pixel wins, so that no line is lost.
pub(super) fn load_drawing(path: &Path, reading: &Reading, max_side: u32) -> Result<GrayAlphaImage, String> {
    let picture = decode(path)?.raw;
    let mut picture = match reading.channel {
        Channel::Auto | Channel::Light if !reading.invert => picture.into_luma_alpha8(),
        channel => Levels::new(&picture.into_rgba8()).of(channel, reading.invert),
    };
    // A few clear pixels on light paper would otherwise make a floor of it.
    if levels::is_stray(picture.pixels().filter(|pixel| pixel[1] < 128).count(), picture.pixels().len()) {
        picture.pixels_mut().filter(|pixel| pixel[1] < 128).for_each(|pixel| pixel.0 = [0, u8::MAX]);
    }
    let factor = picture.width().max(picture.height()).div_ceil(max_side);
    let [width, height] = [picture.width(), picture.height()].map(|side| side.div_ceil(factor));
    let mut reduced = GrayAlphaImage::from_pixel(width, height, [u8::MAX, 0].into());
    for (x, y, pixel) in picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] >= 128) {
        let kept = &mut reduced[(x / factor, y / factor)];
        kept.0 = [kept[0].min(pixel[0]), u8::MAX];
    }
    Ok(reduced)
}
