//! Loads the user's pictures.

use std::path::Path;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage, imageops};

use crate::{color::Rgba, frame::Size};

/// Every adapter can hold a texture this wide.
const MAX_KEPT_SIDE: u32 = 8192;

/// A picture as an editor shows it, cropped about its center to the shape of `size` and no larger than
/// that. Alpha is premultiplied, so that filtering leaves no dark fringe. The error says what is wrong.
pub(super) fn load_to_cover(path: &Path, size: Size) -> Result<RgbaImage, String> {
    let mut picture = decode(path)?.into_rgba8();
    for pixel in picture.pixels_mut() {
        pixel.0 = Rgba(pixel.0).premultiplied();
    }

    let wanted = UVec2::from(size.0).as_dvec2();
    let have = UVec2::from(picture.dimensions());
    let cropped = (wanted * (have.as_dvec2() / wanted).min_element()).round().as_uvec2().clamp(UVec2::ONE, have);
    let corner = (have - cropped) / 2;
    let picture = imageops::crop_imm(&picture, corner.x, corner.y, cropped.x, cropped.y).to_image();
    let kept = cropped.min(size.0.into()).min(UVec2::splat(MAX_KEPT_SIDE));
    Ok(if kept == cropped {
        picture
    } else {
        imageops::resize(&picture, kept.x, kept.y, imageops::FilterType::Triangle)
    })
}

fn decode(path: &Path) -> Result<DynamicImage, String> {
    let reason = |error: &dyn std::error::Error| error.to_string().trim().to_owned();
    // The contents decide the format. TGA has no signature, so it goes by the extension.
    let mut reader =
        ImageReader::open(path).and_then(ImageReader::with_guessed_format).map_err(|error| reason(&error))?;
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
