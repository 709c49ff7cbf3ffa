use std::{collections::BTreeSet, sync::Arc};

use glam::UVec2;
use half::f16;
use image::RgbaImage;

use super::{Crop, Encoding, Fade, Frame, PixelFormat, RawFrame, Size, Sum};
use crate::map::Map;

/// One row.
fn raw(encoding: Encoding, words: &[u32]) -> RawFrame {
    let size = UVec2::new(words.len() as u32, 1);
    let mut raw = RawFrame::new(Size(size.into()), encoding);
    raw.paste(UVec2::ZERO, size, [bytemuck::cast_slice(words)].into_iter());
    raw
}

fn wide(frame: &Frame) -> Vec<u16> {
    frame.bytes().as_chunks().0.iter().copied().map(u16::from_be_bytes).collect()
}

fn motion(right: f32, up: f32) -> u32 {
    bytemuck::cast([right, up].map(|pixels| f16::from_f32(pixels).to_bits()))
}

#[test]
fn depth_is_exact_or_scaled_and_nothing_is_farthest() {
    let words = [0.0, 1.234_567_8, 10.0, 40.0, 1e6].map(f32::to_bits);
    let exact: Vec<f32> = raw(Encoding::ExactDepth, &words).finish().to_floats().iter().map(|pixel| pixel[0]).collect();
    assert_eq!(exact, [Map::FAR, 1.234_567_8, 10.0, 40.0, 1e6]);
    assert_eq!(wide(&raw(Encoding::ScaledDepth(40.0), &words).finish()), [65_535, 2023, 16_384, 65_534, 65_534]);
}

#[test]
fn motion_is_exact_or_about_mid_gray() {
    let words = [motion(0.0, -0.0), motion(0.25, -64.0), motion(f32::INFINITY, -300.0)];
    assert_eq!(raw(Encoding::Plain(PixelFormat::RgF16), &words).finish().to_floats()[1], [0.25, -64.0, 0.0, 1.0]);
    let [held, clipped] = [&words[..2], &words].map(|words| raw(Encoding::ScaledMotion(256.0), words).finish());
    assert_eq!(wide(&clipped), [32_768, 32_768, 32_768, 32_800, 24_576, 32_768, 65_535, 1, 32_768]);
    assert!(clipped.has_clipped_motion() && !held.has_clipped_motion());
    assert_eq!(held.to_floats()[0], [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(held.to_rgba8(), [128, 128, 128, 255, 140, 47, 128, 255]);
}

#[test]
fn an_id_is_exact_or_a_color_that_gives_it_back() {
    const ID_PER_COLOR: u32 = 11_764_425;
    let ids: Vec<u32> = (0..500).chain([1 << 23, (1 << 24) - 1]).collect();
    let exact = raw(Encoding::ExactId, &ids).finish().to_floats();
    assert!(exact.iter().zip(&ids).all(|(pixel, &id)| f64::from(pixel[0]) == f64::from(id)));

    let frame = raw(Encoding::IdColors, &ids).finish();
    let colors: &[[u8; 3]] = frame.bytes().as_chunks().0;
    let id_of = |&[r, g, b]: &[u8; 3]| u32::from_be_bytes([0, r, g, b]).wrapping_mul(ID_PER_COLOR) % (1 << 24);
    assert_eq!((colors[0], colors.iter().map(id_of).collect()), ([0; 3], ids));
    assert!(colors.array_windows().all(|[a, b]| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 64)));
    assert_eq!(colors.iter().collect::<BTreeSet<_>>().len(), colors.len());
}

fn mean(format: PixelFormat, pictures: &[&[u32]]) -> Frame {
    let (mut sum, mut mean) = (Sum::default(), raw(Encoding::Plain(format), pictures[0]));
    pictures.iter().for_each(|words| sum.add(&raw(Encoding::Plain(format), words)));
    sum.paste_mean(&mut mean, UVec2::ZERO);
    mean.finish()
}

#[test]
fn a_mean_is_of_premultiplied_light() {
    assert_eq!(mean(PixelFormat::Rgb8, &[&[0xff_ffff], &[0]]).bytes(), [188; 3]);
    // Opaque red, and clear green.
    assert_eq!(mean(PixelFormat::Rgba8, &[&[0xff00_00ff], &[0x0000_ff00]]).bytes(), [255, 0, 0, 128]);
    let levels: Vec<u32> = (1..256).map(|level| level * 0x0101_0101).collect();
    assert_eq!(mean(PixelFormat::Rgba8, &[&levels[..]; 7]).bytes(), bytemuck::cast_slice::<_, u8>(&levels));
}

#[test]
fn a_crop_fades_to_its_own_part_of_the_backdrop() {
    let backdrop = RgbaImage::from_fn(4, 1, |x, _| [60 * x as u8, 0, 0, u8::MAX].into());
    let crop = Crop { picture: Size([4, 1]), origin: UVec2::new(2, 0), size: Size([2, 1]) };
    let fade = Fade { opacity: 0.25, backdrop: Some(Arc::new(backdrop)), crop, mixes_light: false };
    assert_eq!(
        raw(Encoding::Adjusted(PixelFormat::Rgb8, Some(fade), None), &[0xc800; 2]).finish().bytes(),
        [90, 50, 0, 135, 50, 0]
    );
}
