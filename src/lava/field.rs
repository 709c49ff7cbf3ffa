//! The fields that cracks spread over the plane.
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

impl Stroke {
    /// A stroke that wins nowhere.
    pub(crate) const NONE: Self =
        Self { start: Vec2::NEG_ONE, along: Vec2::NEG_X, temperature: Vec2::ZERO, radius: Vec2::new(-1e5, 0.0) };

    /// Its temperature at the closest point to `point`, and the depth there.
    pub(crate) fn at(&self, point: Vec2) -> (f32, f32) {
        let offset = point - self.start;
        let share = (offset.dot(self.along) / (self.along.length_squared() + 1e-20)).clamp(0.0, 1.0);
        let along = |ramp: Vec2| ramp.x + ramp.y * share;
        (along(self.temperature), along(self.radius) - offset.distance_squared(self.along * share).sqrt())
    }

    pub(crate) fn new([from, to]: [DVec2; 2], [first, last]: [Glow; 2]) -> Self {
        let ramp = |first: f64, last: f64| DVec2::new(first, last - first).as_vec2();
        Self {
            start: from.as_vec2(),
            along: (to - from).as_vec2(),
            temperature: ramp(first.temperature, last.temperature),
            radius: ramp(first.radius, last.radius),
        }
    }
}

/// Four strokes, one to a lane. Each pair is a field's x and y.
pub(crate) struct FourStrokes {
    start: [Vec4; 2],
    along: [Vec4; 2],
    temperature: [Vec4; 2],
    radius: [Vec4; 2],
    per_length_squared: Vec4,
}

impl FourStrokes {
    pub(crate) fn new(strokes: [Stroke; 4]) -> Self {
        let lanes =
            |field: fn(Stroke) -> Vec2| [0, 1].map(|axis| Vec4::from(strokes.map(|stroke| field(stroke)[axis])));
        let along @ [x, y] = lanes(|stroke| stroke.along);
        Self {
            start: lanes(|stroke| stroke.start),
            along,
            temperature: lanes(|stroke| stroke.temperature),
            radius: lanes(|stroke| stroke.radius),
            per_length_squared: (x * x + y * y + 1e-20).recip(),
        }
    }

    /// Their temperatures and radii at the closest points to `point`, and the depths there.
    pub(crate) fn at(&self, point: Vec2) -> [Vec4; 3] {
        let ([x, y], [along_x, along_y]) = ([point.x - self.start[0], point.y - self.start[1]], self.along);
        let share = ((x * along_x + y * along_y) * self.per_length_squared).clamp(Vec4::ZERO, Vec4::ONE);
        let [x, y] = [x - along_x * share, y - along_y * share];
        let along = |[first, change]: [Vec4; 2]| first + change * share;
        [along(self.temperature), along(self.radius), along(self.radius) - (x * x + y * y).map(f32::sqrt)]
    }
}
