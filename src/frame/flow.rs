//! Motion for a flipbook, which is not quite a surface's own.
//!
//! An engine reads it at the pixel that it is drawing, where a fast thing may not be yet. It drags along whatever else is
//! there, such as a flash or the walls of a crack; and a crack's tip runs on though nothing moves. So each pixel's
//! vector starts from the true motion, and is then fitted so that the two frames blend into the true one between them.

use glam::{IVec2, UVec2, Vec2, Vec4};

use super::{
    Frame, PixelFormat,
    measures::{self, SIGNED_STEPS},
};
use crate::color::Rgba;

/// In pixels: the steps by which a vector is moved while that helps.
const NUDGES: [f32; 4] = [4.0, 2.0, 1.0, 0.5];
/// In levels, over all channels: a pixel that a cross-fade gets as right as this is left still.
const NEGLIGIBLE: f32 = 4.0;
/// How much it counts against a vector that the two frames disagree along it.
const DISAGREEMENT: f32 = 0.15;

/// Premultiplied sRGB, in levels.
pub(crate) struct Picture {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub(crate) fn new(frame: &Frame) -> Self {
        let pixels = frame.to_rgba8().as_chunks().0.iter().map(|&pixel| Rgba(pixel).premultiplied()).collect();
        Self { size: frame.size.0.into(), pixels }
    }

    pub(crate) fn at(&self, pixel: usize) -> Vec4 {
        self.pixels[pixel].map(f32::from).into()
    }

    /// A pixel's own place is its column and its row.
    pub(crate) fn filtered(&self, place: Vec2) -> Vec4 {
        let place = place.clamp(Vec2::ZERO, (self.size - 1).as_vec2());
        let (low, high) = (place.as_uvec2(), (place.as_uvec2() + 1).min(self.size - 1));
        let row = |y: u32| [low.x, high.x].map(|x| self.at((y * self.size.x + x) as usize));
        let ([a, b], [c, d], share) = (row(low.y), row(high.y), place - low.as_vec2());
        a.lerp(b, share.x).lerp(c.lerp(d, share.x), share.y)
    }
}

/// The pixels of a motion map. `frames` are the true motion at this `scale`, and the color now, halfway and a frame on.
pub(super) fn fitted(frames: &[Frame], scale: f32) -> Vec<u8> {
    debug_assert_eq!(frames[0].format, PixelFormat::RgbSigned16);
    let [before, halfway, after] = [1, 2, 3].map(|at| Picture::new(&frames[at]));
    let (width, count) = (before.size.x as usize, before.pixels.len());
    let error = |pixel: usize, way: Vec2| {
        let place = Vec2::new((pixel % width) as f32, (pixel / width) as f32);
        let (from, to) = (before.filtered(place - way / 2.0), after.filtered(place + way / 2.0));
        ((from.midpoint(to) - halfway.at(pixel)).abs() + DISAGREEMENT * (from - to).abs()).element_sum()
    };
    // Neighbors have a say, or the fit would be speckle.
    let judged = |errors: &[f32], pixel: usize| {
        let rows = [pixel.saturating_sub(width), pixel, pixel + width];
        let near = rows.into_iter().flat_map(|middle| [middle.saturating_sub(1), middle, middle + 1]);
        9.0 * errors[pixel] + near.map(|at| errors[at.min(count - 1)]).sum::<f32>()
    };
    let (mut ways, mut errors): (Vec<_>, Vec<_>) =
        (0..count).map(|pixel| (Vec2::ZERO, error(pixel, Vec2::ZERO))).unzip();
    let changing: Vec<usize> = (0..count).filter(|&pixel| judged(&errors, pixel) > 18.0 * NEGLIGIBLE).collect();
    let mut offer = |way_for: &dyn Fn(usize, Vec2) -> Vec2| {
        let mut tried = errors.clone();
        changing.iter().for_each(|&pixel| tried[pixel] = error(pixel, way_for(pixel, ways[pixel])));
        let better: Vec<_> = changing.iter().filter(|&&pixel| judged(&tried, pixel) < judged(&errors, pixel)).collect();
        better
            .into_iter()
            .for_each(|&pixel| (ways[pixel], errors[pixel]) = (way_for(pixel, ways[pixel]), tried[pixel]));
    };

    let own: Vec<Vec2> = frames[0].linear(false).map(|share| Vec2::new(share.x, -share.y) * scale).collect();
    let along_paths = swept(&own, before.size.as_ivec2());
    offer(&|pixel, _| along_paths[pixel]);
    offer(&|pixel, _| along_paths[pixel] / 2.0);
    offer(&|pixel, _| own[pixel]);
    // Short of the limit, which would be taken for clipping.
    let most = Vec2::splat(scale * (SIGNED_STEPS - 1) as f32 / SIGNED_STEPS as f32);
    for nudge in NUDGES.into_iter().flat_map(|length| [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|way| way * length)) {
        offer(&|_, way| (way + nudge).clamp(-most, most));
    }
    ways.into_iter().flat_map(|way| measures::signed_pixel([way.x, -way.y], scale)).collect()
}

/// Each pixel's motion is also laid along its path. The fastest wins.
fn swept(ways: &[Vec2], size: IVec2) -> Vec<Vec2> {
    let mut laid = ways.to_vec();
    for (number, &way) in (0..).zip(ways).filter(|(_, way)| way.length_squared() > 1.0) {
        let (start, steps) = (IVec2::new(number % size.x, number / size.x).as_vec2(), way.abs().max_element().ceil());
        // One step more at each end, for the soft edge.
        let path = (-1..=steps as i32 + 1).map(|step| (start + way * step as f32 / steps).round().as_ivec2());
        for at in path.filter(|at| at.min_element() >= 0 && at.cmplt(size).all()) {
            let there = &mut laid[(at.y * size.x + at.x) as usize];
            *there = if there.length_squared() < way.length_squared() { way } else { *there };
        }
    }
    laid
}
