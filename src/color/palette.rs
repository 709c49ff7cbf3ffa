//! A few colors, and how a picture is brought down to them.

use std::collections::HashMap;

use glam::Vec3;
use quantette::{
    PaletteSize,
    color_space::{oklab_to_srgb8, srgb8_to_oklab},
    deps::palette::Srgb,
    wu::{BinnerF32x3, WuF32x3},
};

/// In Oklab: about two levels of a middling sRGB color.
const ALIKE: f32 = 0.006;

/// From 1 to [`MAX_COLORS`](Self::MAX_COLORS) of sRGB.
#[derive(Debug, PartialEq)]
pub(crate) struct Palette {
    pub(crate) colors: Vec<[u8; 3]>,
    /// In Oklab, where distance is how different two colors look.
    places: Vec<Vec3>,
}

/// A color as the nearest entry, the next nearest, and its share of the way from one to the other.
type Blend = (usize, usize, f32);

fn in_oklab(colors: &[[u8; 3]]) -> Vec<quantette::deps::palette::Oklab> {
    srgb8_to_oklab(&colors.iter().map(|&color| Srgb::from(color)).collect::<Vec<_>>())
}

fn places(colors: &[[u8; 3]]) -> Vec<Vec3> {
    in_oklab(colors).into_iter().map(|color| Vec3::new(color.l, color.a, color.b)).collect()
}

/// From 0 to 63, by Bayer's 8×8 pattern.
pub(crate) fn dither_threshold(x: usize, y: usize) -> i32 {
    (0..3).map(|bit| (((x ^ y) >> bit & 1) << 1 | y >> bit & 1) << (4 - 2 * bit)).sum::<usize>() as i32
}

impl Palette {
    pub(crate) const MAX_COLORS: usize = 256;

    pub(crate) fn new(colors: Vec<[u8; 3]>) -> Self {
        Self { places: places(&colors), colors }
    }

    /// Up to `count` colors that stand for these, by Wu's method.
    pub(crate) fn chosen(count: u16, pixels: &[[u8; 3]]) -> Self {
        let quantizer = WuF32x3::run_slice(&in_oklab(pixels), BinnerF32x3::oklab_from_srgb8()).ok();
        let colors =
            quantizer.map(|quantizer| oklab_to_srgb8(&quantizer.palette(PaletteSize::from_u16_clamped(count))));
        let all = Self::new(colors.into_iter().flatten().map(Into::into).collect());
        // With colors to spare, it splits a flat one by its rounding, which would speckle every patch of that.
        let is_new = |&entry: &usize| all.places[..entry].iter().all(|place| place.distance(all.places[entry]) > ALIKE);
        let colors: Vec<[u8; 3]> = (0..all.colors.len()).filter(is_new).map(|entry| all.colors[entry]).collect();
        Self::new(if colors.is_empty() { vec![[0; 3]] } else { colors })
    }

    /// Gives each pixel one of its colors, and makes it opaque or clear. With a `dither` of 1, a color between two
    /// entries is a pattern of both. The pattern is fixed to the picture, in which this row starts at `corner`.
    pub(crate) fn apply(
        &self,
        row: &mut [[u8; 4]],
        corner: [usize; 2],
        dither: f32,
        known: &mut HashMap<[u8; 3], Blend>,
    ) {
        let colors = row.iter().map(|&[color @ .., _]| color);
        let mut fresh: Vec<[u8; 3]> = colors.filter(|color| !known.contains_key(color)).collect();
        fresh.dedup();
        known.extend(fresh.iter().copied().zip(places(&fresh).into_iter().map(|place| self.blend(place))));
        for (x, pixel) in (corner[0]..).zip(row) {
            let [color @ .., alpha] = *pixel;
            let cut = 0.5 + dither * ((dither_threshold(x, corner[1]) as f32 + 0.5) / 64.0 - 0.5);
            let (nearest, next, share) = known[&color];
            let [red, green, blue] = self.colors[if share > cut { next } else { nearest }];
            *pixel = [red, green, blue, if f32::from(alpha) > 255.0 * cut { u8::MAX } else { 0 }];
        }
    }

    fn blend(&self, place: Vec3) -> Blend {
        let distance = |entry: &usize| self.places[*entry].distance_squared(place).to_bits();
        let nearest = (0..self.places.len()).min_by_key(distance).unwrap_or(0);
        let toward = |entry: usize| self.places[entry] - self.places[nearest];
        let offset = place - self.places[nearest];
        let beyond = (0..self.places.len()).filter(|&entry| toward(entry).dot(offset) > 0.0).min_by_key(distance);
        beyond.map_or((nearest, nearest, 0.0), |next| {
            (nearest, next, toward(next).dot(offset) / toward(next).length_squared())
        })
    }
}
