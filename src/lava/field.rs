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
use glam::{DVec2, Vec2};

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

/// The least and the greatest heat, depth and warmth that a stroke gives in a box.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: [f32; 3],
    pub(super) high: [f32; 3],
    /// The smallest radius in the box.
    pub(super) radius: f32,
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

    /// `reach` is the box's half diagonal. With a box of no size, both bounds are the fields' values.
    #[inline]
    pub(super) fn bounds(&self, center: Vec2, half_size: Vec2, reach: f32, fields: Fields) -> Bounds {
        let offset = center - self.start;
        let per_length = 1.0 / greater(self.along.length_squared(), TINY);
        let share = offset.dot(self.along) * per_length;
        let play = self.along.abs().dot(half_size) * per_length;
        let distance = (offset - self.along * unit(share)).length();
        let (near, far) = (greater(distance - reach, 0.0), distance + reach);

        let shares = [unit(share - play), unit(share + play)];
        let range = |ramp: Vec2| {
            let [a, b] = shares.map(|share| ramp.x + ramp.y * share);
            (lesser(a, b), greater(a, b))
        };
        let (coolest, hottest) = range(self.temperature);
        let (narrowest, widest) = range(self.radius);
        let values = |temperature: f32, radius: f32, distance: f32| {
            let depth = radius - distance;
            let fall = greater(depth, 0.0) / greater(radius, TINY);
            let fall = if fields.falloff == 1.0 { fall } else { fall.powf(fields.falloff) };
            [greater(temperature, 0.0) * fall, depth, temperature + fields.warmth_slope * depth]
        };
        Bounds { low: values(coolest, narrowest, far), high: values(hottest, widest, near), radius: narrowest }
    }
}

// `f32::min` and `max` spend instructions on NaN, which cannot occur here.
#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn unit(x: f32) -> f32 {
    lesser(greater(x, 0.0), 1.0)
}
