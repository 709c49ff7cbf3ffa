//! The story's keyframes: which steps they are, and how each point gets from one to the next.
//!
//! Both come from a small film of every step. Between two keyframes a point drifts with the lava, and changes early or
//! late. Those are fitted to the film, so a crack opens along its length and a shore moves, where a cross-fade would ghost.

use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::{
    color::Rgba,
    frame::{Frame, Picture, PixelFormat, Size},
};

/// A map has this many keyframes along a side.
pub(super) const COLUMNS: u32 = 4;
pub(super) const COUNT: usize = (COLUMNS * COLUMNS) as usize;
/// The shares of the lava's motion, and the hastes in stops, that are tried. A narrow crack's walls hold it to less.
const DRIFTS: [f32; 3] = [0.0, 0.5, 1.0];
const HASTES: [f32; 9] = [0.0, 0.7, -0.7, 1.6, -1.6, 2.8, -2.8, MOST_HASTE, -MOST_HASTE];
pub(super) const MOST_HASTE: f32 = 4.5;
/// No span is longer than this share of the film. New cracks add little to a mean error, but the eye sees them fade in.
const LONGEST_SPAN: f64 = 1.0 / 8.0;
/// A span is judged at this many steps within it, and keyframes are chosen by about this many pixels.
const JUDGED_STEPS: usize = 3;
const JUDGED_PIXELS: usize = 6000;

#[derive(Default)]
pub(super) struct Film {
    size: UVec2,
    /// For each step: its color; and the pixels that each pixel moves by the next, with y down.
    colors: Vec<Picture>,
    motions: Vec<Vec<[half::f16; 2]>>,
}

/// For each keyframe, the way to the next.
pub(super) struct Flow {
    pub(super) pictures: Vec<Frame>,
    /// The drift that fills a channel, as a share of the picture.
    pub(super) scale: f32,
}

impl Film {
    /// `motion` is exact.
    pub(super) fn add(&mut self, color: &Frame, motion: Option<&Frame>) {
        self.size = UVec2::new(color.width(), color.height());
        self.colors.push(Picture::new(color));
        let moved = motion.into_iter().flat_map(|motion| motion.linear(false));
        self.motions.push(moved.map(|pixels| [pixels.x, -pixels.y].map(half::f16::from_f32)).collect());
    }

    pub(super) fn size(&self) -> Size {
        Size(self.size.into())
    }

    /// The steps that leave the worst span best.
    pub(super) fn keys(&self) -> [usize; COUNT] {
        let mut keys = vec![0, self.colors.len() - 1];
        let (mut met, mut missed) = (255.0, 0.0);
        for _ in 0..16 {
            let tolerance = f32::midpoint(met, missed);
            match self.keys_within(tolerance) {
                found if found.len() <= COUNT => (keys, met) = (found, tolerance),
                _ => missed = tolerance,
            }
        }
        while keys.len() < COUNT {
            let longest = (1..keys.len()).max_by_key(|&at| keys[at] - keys[at - 1]).unwrap_or(1);
            keys.insert(longest, keys[longest - 1].midpoint(keys[longest]));
        }
        std::array::from_fn(|at| keys[at])
    }

    fn keys_within(&self, tolerance: f32) -> Vec<usize> {
        let next = |&from: &usize| {
            let ends = (from + 2..self.colors.len()).take((LONGEST_SPAN * self.colors.len() as f64) as usize);
            let reached = ends.take_while(|&to| self.fading_error(from, to) <= tolerance).last();
            Some(reached.unwrap_or(from + 1)).filter(|&to| to < self.colors.len())
        };
        std::iter::successors(Some(0), next).collect()
    }

    /// In levels, of a plain cross-fade.
    fn fading_error(&self, from: usize, to: usize) -> f32 {
        let pixels = (0..self.size().pixels()).step_by((self.size().pixels() / JUDGED_PIXELS) | 1);
        let error = |(step, share): (usize, f32)| {
            let at = |step: usize, pixel: usize| self.colors[step].at(pixel);
            let missed =
                pixels.clone().map(|pixel| distance(at(from, pixel).lerp(at(to, pixel), share), at(step, pixel)));
            missed.sum::<f32>() / pixels.len() as f32
        };
        judged(from, to).map(error).fold(0.0, f32::max)
    }

    pub(super) fn flow(&self, keys: &[usize; COUNT]) -> Flow {
        let mut spans: Vec<Vec<Vec3>> = keys.par_windows(2).map(|ends| self.fitted(ends[0], ends[1])).collect();
        spans.push(spans[spans.len() - 1].clone());
        let scale = spans.iter().flatten().map(|fit| fit.truncate().abs().max_element()).fold(1e-4, f32::max);
        let picture = |fits: &Vec<Vec3>| {
            Frame::of_colors(self.size(), PixelFormat::Rgb8, |at| {
                let signed = fits[(at.y * self.size.x + at.x) as usize] / Vec3::new(scale, -scale, MOST_HASTE);
                Rgba::from_srgb((128.0 + 127.0 * signed) / 255.0)
            })
        };
        Flow { pictures: spans.iter().map(picture).collect(), scale }
    }

    /// For each pixel: its drift as a share of the picture, and its haste.
    fn fitted(&self, from: usize, to: usize) -> Vec<Vec3> {
        let (width, count) = (self.size.x as usize, self.size().pixels());
        let moved = |pixel: usize| -> Vec2 {
            self.motions[from..to]
                .iter()
                .filter_map(|motions| motions.get(pixel))
                .map(|both| Vec2::from(both.map(f32::from)))
                .sum()
        };
        let weights: Vec<_> =
            judged(from, to).map(|(step, share)| (step, share, HASTES.map(|haste| hastened(share, haste)))).collect();
        let errors_at = |pixel: usize| {
            let (place, whole) = (Vec2::new((pixel % width) as f32, (pixel / width) as f32), moved(pixel));
            let of_drift = |drift: Vec2| {
                weights.iter().fold([0.0; HASTES.len()], |sums, &(step, share, blends)| {
                    let (before, after) = (
                        self.colors[from].filtered(place - drift * share),
                        self.colors[to].filtered(place + drift * (1.0 - share)),
                    );
                    std::array::from_fn(|tried| {
                        sums[tried] + distance(before.lerp(after, blends[tried]), self.colors[step].at(pixel))
                    })
                })
            };
            let still = of_drift(Vec2::ZERO);
            DRIFTS.map(|share| if share * whole == Vec2::ZERO { still } else { of_drift(share * whole) })
        };
        let errors: Vec<_> = (0..count).map(errors_at).collect();
        // Neighbors have a say, or the fit would be speckle.
        let best = |pixel: usize| {
            let near = [pixel, pixel, pixel.saturating_sub(1), pixel + 1, pixel.saturating_sub(width), pixel + width]
                .map(|at| &errors[at.min(count - 1)]);
            let tries = (0..DRIFTS.len()).flat_map(|drift| (0..HASTES.len()).map(move |haste| (drift, haste)));
            let scored =
                tries.map(|(drift, haste)| (near.iter().map(|errors| errors[drift][haste]).sum::<f32>(), drift, haste));
            let (_, drift, haste) = scored.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            (DRIFTS[drift] * moved(pixel) / self.size.as_vec2()).extend(HASTES[haste])
        };
        (0..count).map(best).collect()
    }
}

/// Each step, with how far through the span it is.
fn judged(from: usize, to: usize) -> impl Iterator<Item = (usize, f32)> {
    let count = JUDGED_STEPS.min(to - from - 1);
    let steps = (1..=count).map(move |part| from + ((to - from) * part + count / 2) / (count + 1));
    steps.map(move |step| (step, (step - from) as f32 / (to - from) as f32))
}

/// As the shader's `between_keys` has it.
fn hastened(share: f32, haste: f32) -> f32 {
    let early = share * libm::exp2f(haste);
    early / (early + 1.0 - share)
}

fn distance(a: Vec4, b: Vec4) -> f32 {
    (a - b).abs().element_sum() / 3.0
}
