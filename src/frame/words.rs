//! One pixel of color or light, as the device writes it: four bytes of sRGB and straight alpha, or four halves.

use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use half::f16;

use super::PixelFormat;
use crate::color::Rgba;

/// For each level of sRGB.
static LIGHT: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| Rgba([level as u8, 0, 0, u8::MAX]).to_floats(true).x));

/// The fourth byte of an opaque format may hold anything.
pub(super) fn color(format: PixelFormat, pixel: &[u8]) -> Rgba {
    Rgba([pixel[0], pixel[1], pixel[2], if format == PixelFormat::Rgba8 { pixel[3] } else { u8::MAX }])
}

/// Linear and premultiplied.
pub(super) fn light(format: PixelFormat, pixel: &[u8]) -> Vec4 {
    if format == PixelFormat::RgbaF16 {
        return halves::<4>(pixel).into();
    }
    let Rgba([color @ .., alpha]) = color(format, pixel);
    Vec3::from(color.map(|level| LIGHT[usize::from(level)])).extend(1.0) * (f32::from(alpha) / 255.0)
}

pub(super) fn store_light(format: PixelFormat, pixel: &mut [u8], light: Vec4) {
    if format == PixelFormat::RgbaF16 {
        pixel.copy_from_slice(light.to_array().map(|value| f16::from_f32(value).to_ne_bytes()).as_flattened());
    } else {
        let [r, g, b] = (light.truncate() / light.w.max(f32::MIN_POSITIVE)).to_array().map(nearest_level);
        pixel.copy_from_slice(&[r, g, b, (light.w * 255.0 + 0.5) as u8]);
    }
}

/// A search, which is quicker than the power that sRGB is defined by.
fn nearest_level(light: f32) -> u8 {
    let levels = &*LIGHT;
    let above = levels.partition_point(|&level| level < light).clamp(1, levels.len() - 1);
    (above - usize::from(light - levels[above - 1] < levels[above] - light)) as u8
}

pub(super) fn halves<const COUNT: usize>(pixel: &[u8]) -> [f32; COUNT] {
    std::array::from_fn(|channel| f16::from_ne_bytes(pixel.as_chunks().0[channel]).to_f32())
}

/// From encoded color that is premultiplied.
pub(super) fn straight(color: Vec4) -> Rgba {
    let straight = (color.truncate() / color.w.max(f32::MIN_POSITIVE)).extend(color.w);
    Rgba(straight.to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
}
