//! Loads the user's pictures.

use std::path::Path;

use glam::{DVec2, UVec2};
use image::{
    DynamicImage, GrayAlphaImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage, imageops,
};

use crate::{color::Rgba, frame::Size};

/// Every adapter can hold a texture this wide.
const MAX_KEPT_SIDE: u32 = 8192;
/// A mask's longer side is reduced to this, whatever the picture's size, so that the layout does not depend on that.
const MASK_SIDE: f64 = 2048.0;

/// A picture as an editor shows it, cropped about its center to the shape of `size` and no larger than
/// that. Alpha is premultiplied, so that filtering leaves no dark fringe. The error says what is wrong.
pub(super) fn load_to_cover(path: &Path, size: Size) -> Result<RgbaImage, String> {
    Ok(covering(load(path)?.into_rgba8(), size))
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

/// Where a picture is opaque; or, if it is all opaque, where it is light.
/// With an `extent`, it is cropped to cover that.
pub(super) fn load_mask(path: &Path, extent: Option<DVec2>) -> Result<GrayImage, String> {
    let picture = load(path)?.into_rgba8();
    let extent = extent.unwrap_or(UVec2::from(picture.dimensions()).as_dvec2());
    let size = (extent * MASK_SIDE / extent.max_element()).round().as_uvec2().max(UVec2::ONE);
    let picture = DynamicImage::from(covering(picture, Size(size.into()))).into_luma_alpha8();
    let channel = usize::from(picture.pixels().any(|pixel| pixel[1] < u8::MAX));
    Ok(GrayImage::from_fn(picture.width(), picture.height(), |x, y| [picture[(x, y)][channel]].into()))
}

/// A line drawing, reduced by a whole factor to `max_side` at most. The darkest pixel wins, so that no line is lost.
pub(super) fn load_drawing(path: &Path, max_side: u32) -> Result<GrayAlphaImage, String> {
    let picture = load(path)?.into_luma_alpha8();
    let factor = picture.width().max(picture.height()).div_ceil(max_side);
    let [width, height] = [picture.width(), picture.height()].map(|side| side.div_ceil(factor));
    let mut reduced = GrayAlphaImage::from_pixel(width, height, [u8::MAX, 0].into());
    for (x, y, pixel) in picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] >= 128) {
        let kept = &mut reduced[(x / factor, y / factor)];
        kept.0 = [kept[0].min(pixel[0]), u8::MAX];
    }
    Ok(reduced)
}

/// As an editor shows it. The error says what is wrong.
pub(super) fn load(path: &Path) -> Result<DynamicImage, String> {
    let reason = |error: &dyn std::error::Error| error.to_string().trim().to_owned();
    let file = std::fs::File::open(path).map_err(|error| reason(&error))?;
    let mut reader =
        ImageReader::new(std::io::BufReader::new(file)).with_guessed_format().map_err(|error| reason(&error))?;
    // The contents decide the format, whatever the extension. TGA has no signature, so it is the last guess.
    let is_known = reader.format().is_some_and(|format| format.reading_enabled());
    if !is_known {
        reader.set_format(ImageFormat::Tga);
    }
    let reason = |error: &dyn std::error::Error| match path
        .extension()
        .and_then(|extension| extension.to_str())
        .map(str::to_ascii_lowercase)
        .as_deref()
    {
        _ if is_known => reason(error),
        Some("svg" | "pdf" | "eps" | "ai") => {
            "vector files are not read; export it as a PNG, about 1500 pixels wide".into()
        }
        _ => "it is damaged, or is not a picture of a kind that can be read".into(),
    };
    reader.limits(Limits::no_limits());
    let mut decoder = reader.into_decoder().map_err(|error| reason(&error))?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) > Size::MAX_SIDE {
        return Err(format!("it is {width}x{height}, and a side must be from 1 to {}", Size::MAX_SIDE));
    }
    let orientation = decoder.orientation().map_err(|error| reason(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| reason(&error))?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
