//! The fields that cracks spread over the plane, and bounds on them over a box.
//!
//! With `d` the distance to a segment's closest point, and `T` and `R` interpolated there, each field is
//! the greatest over all segments of:
//!
//! - heat, `T · max(0, 1 − d / R) ^ falloff`;
//! - depth, `R − d`: how far inside a crack the point is, or minus how far outside;
//! - warmth, `T + slope · depth`. Less `slope` times the depth field, that is the temperature of the
//!   nearest crack, but without a jump where another becomes the nearest.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};

use crate::heat::Glow;

/// Keeps a degenerate segment, or a closed crack, from dividing by zero.
const TINY: f32 = 1e-20;

/// A segment with its heat at one moment, in world units.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stroke {
    pub(crate) start: Vec2,
    pub(crate) along: Vec2,
    /// At the start, and the change from there to the end.
    pub(crate) temperature: Vec2,
    /// At the start, and the change from there to the end.
    pub(crate) radius: Vec2,
}

/// Which fields a pass computes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fields {
    pub(crate) falloff: f32,
    /// Depth and warmth are wanted down to this depth. Infinity wants neither.
    pub(crate) min_depth: f32,
    pub(crate) warmth_slope: f32,
}

/// Four boxes of one size, which are tested together.
pub(super) struct Boxes {
    pub(super) center_x: Vec4,
    pub(super) center_y: Vec4,
    pub(super) half_size: Vec2,
}

/// The least and the greatest heat, depth and warmth that a stroke gives in each of four boxes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: [Vec4; 3],
    pub(super) high: [Vec4; 3],
    /// The smallest radius in each box.
    pub(super) radius: Vec4,
}

impl Stroke {
    /// A stroke that wins nowhere.
    pub(crate) const NONE: Self =
        Self { start: Vec2::NEG_ONE, along: Vec2::NEG_X, temperature: Vec2::ZERO, radius: Vec2::new(-1e5, 0.0) };

    pub(crate) fn new([from, to]: [DVec2; 2], [first, last]: [Glow; 2]) -> Self {
        let ramp = |first: f64, last: f64| DVec2::new(first, last - first).as_vec2();
        Self {
            start: from.as_vec2(),
            along: (to - from).as_vec2(),
            temperature: ramp(first.temperature, last.temperature),
            radius: ramp(first.radius, last.radius),
        }
    }

    /// With boxes of no size, both bounds are the fields' values.
    #[inline]
    pub(super) fn bounds(&self, boxes: &Boxes, fields: Fields) -> Bounds {
        let unit = |x: Vec4| x.max(Vec4::ZERO).min(Vec4::ONE);
        let (x, y) = (boxes.center_x - self.start.x, boxes.center_y - self.start.y);
        let per_length = self.along / (self.along.length_squared() + TINY);
        let share = x * per_length.x + y * per_length.y;
        let (dx, dy) = (x - unit(share) * self.along.x, y - unit(share) * self.along.y);
        let distance = (dx * dx + dy * dy).map(f32::sqrt);
        let reach = boxes.half_size.length_squared().sqrt();
        let (near, far) = ((distance - reach).max(Vec4::ZERO), distance + reach);

        let play = per_length.abs().dot(boxes.half_size);
        let range = |ramp: Vec2| {
            let (a, b) = (ramp.x + ramp.y * unit(share - play), ramp.x + ramp.y * unit(share + play));
            (a.min(b), a.max(b))
        };
        let (coolest, hottest) = range(self.temperature);
        let (narrowest, widest) = range(self.radius);
        let values = |temperature: Vec4, radius: Vec4, distance: Vec4| {
            let depth = radius - distance;
            let fall = depth.max(Vec4::ZERO) / (radius.abs() + TINY);
            let fall = if fields.falloff == 1.0 { fall } else { raised(fall, fields.falloff) };
            [temperature.max(Vec4::ZERO) * fall, depth, temperature + fields.warmth_slope * depth]
        };
        Bounds { low: values(coolest, narrowest, far), high: values(hottest, widest, near), radius: narrowest }
    }
}

/// Out of line, or the compiler computes it for every stroke and then throws it away.
#[cold]
#[inline(never)]
fn raised(base: Vec4, exponent: f32) -> Vec4 {
    base.map(|base| base.powf(exponent))
}
