//! Pictures as people's programs save them.

use std::io::Cursor;

use emberwood::{Renderer, Result};
use image::{ImageEncoder, ImageFormat, RgbaImage};
use moxcms::ColorProfile;

use crate::support::{difference, renderer, scene};

/// The first frame has no cracks yet, so it is the ground alone.
fn as_ground(renderer: &mut Renderer, bytes: &[u8], keys: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("floor.picture");
    std::fs::write(&path, bytes).unwrap();
    Ok(renderer.render(scene("classic", keys).set("lava.ground", path.display())?, 0)?.to_rgba8())
}

fn quarters() -> RgbaImage {
    RgbaImage::from_fn(2, 2, |x, y| [200 * x as u8, 150 * y as u8, 40, 255].into())
}

fn encoded(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_format_gives_the_same_ground() {
    let mut renderer = renderer();
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Tiff, ImageFormat::Ico, ImageFormat::Tga];
    let mut padded =
        encoded(&RgbaImage::from_fn(2, 2, |x, y| [200 * x as u8, 150 * y as u8, 40, 0].into()), ImageFormat::Tga);
    // It now declares no bits of alpha.
    padded[17] &= !15;
    for bytes in formats.map(|format| encoded(&quarters(), format)).into_iter().chain([padded]) {
        assert_eq!(as_ground(&mut renderer, &bytes, "size=2").unwrap(), *quarters(), "{bytes:?}");
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let mut renderer = renderer();
    for (start, name) in [
        (&b"8BPS\0\x01"[..], "Photoshop"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
        (b"%PDF-1.7", "vector"),
        (b"\x76\x2f\x31\x01", "OpenExr"),
    ] {
        let message = as_ground(&mut renderer, &[start, &[7; 99]].concat(), "").unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("as a PNG"), "{message}");
    }
}

#[test]
fn a_sharp_ground_keeps_its_pixels_square() {
    let bytes = encoded(&quarters(), ImageFormat::Png);
    let expected = RgbaImage::from_fn(16, 8, |x, y| quarters()[(x / 8, y / 4)]);
    let drawn = as_ground(&mut renderer(), &bytes, "size=16x8 lava.ground_filter=sharp").unwrap();
    assert_eq!(drawn, *expected);
}

#[test]
fn a_ground_is_turned_to_srgb_as_its_header_says() {
    const COLOR: [u8; 3] = [200, 100, 50];
    // By the matrix from Display P3 to sRGB; and by the sRGB curve alone.
    const FROM_P3: [u8; 3] = [215, 93, 31];
    const FROM_LINEAR: [u8; 3] = [229, 168, 122];
    let png = |chunks: &[(&[u8; 4], &[u8])]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        chunks.iter().for_each(|(name, data)| writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap());
        writer.write_image_data(&COLOR).and_then(|()| writer.finish()).unwrap();
        bytes
    };
    let mut profiled = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut profiled);
    encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    encoder.write_image(&COLOR, 1, 1, image::ExtendedColorType::Rgb8).unwrap();
    let (linear, usual) = (100_000u32.to_be_bytes(), 45_455u32.to_be_bytes());
    let p3 = [31_270u32, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6_000].map(u32::to_be_bytes).concat();

    let mut renderer = renderer();
    for (case, bytes, expected) in [
        ("iCCP", profiled, FROM_P3),
        ("cICP", png(&[(b"cICP", &[12, 13, 0, 1]), (b"gAMA", &linear)]), FROM_P3),
        ("cHRM", png(&[(b"cHRM", &p3), (b"gAMA", &usual)]), FROM_P3),
        ("gAMA", png(&[(b"gAMA", &linear)]), FROM_LINEAR),
        ("the usual gAMA", png(&[(b"gAMA", &usual)]), COLOR),
        ("sRGB", png(&[(b"sRGB", &[0]), (b"gAMA", &linear)]), COLOR),
    ] {
        let drawn = as_ground(&mut renderer, &bytes, "size=1").unwrap();
        assert!(difference(&drawn[..3], &expected).max <= 1, "{case}: {drawn:?}");
    }
}
