//! Bounds on the fields that a stroke gives in a box. `lava/field.rs` defines the fields.
//!
//! There are two tests. The quick one takes a stroke's least and greatest value in four boxes at once. The sharp one
//! bounds the field at each corner of one box, from below by a concave function and from above by a plane. If one
//! stroke's plane is under another's floor at all four corners, it is under it everywhere between. That tells apart
//! neighbors along one crack, whose values differ by far less than either changes across the box.

use glam::{Vec2, Vec4};

use crate::lava::field::Stroke;

/// Keeps a degenerate segment, or a closed crack, from dividing by zero.
const TINY: f32 = 1e-20;
/// The signs of a box's corners, and of its quarters' centers.
pub(super) const RIGHTWARD: Vec4 = Vec4::new(-1.0, 1.0, -1.0, 1.0);
pub(super) const DOWNWARD: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

/// The `N` fields that a pass takes the greatest of.
pub(in crate::render) trait Contest<const N: usize>: Copy + Sync {
    /// No stroke matters where it gives less than these.
    fn floors(self) -> [f32; N];

    /// Each rises with the temperature and the radius, and is linear in the distance.
    fn values(self, temperature: Vec4, radius: Vec4, distance: Vec4) -> [Vec4; N];

    /// Of the values, the depth; or minus infinity.
    fn depth(_: [Vec4; N]) -> Vec4 {
        Vec4::NEG_INFINITY
    }
}

/// Heat alone.
#[derive(Clone, Copy)]
pub(in crate::render) struct Heat {
    pub(in crate::render) falloff: f32,
}

/// Heat, depth and warmth.
#[derive(Clone, Copy)]
pub(in crate::render) struct AllFields {
    pub(in crate::render) heat: Heat,
    pub(in crate::render) min_depth: f32,
    pub(in crate::render) warmth_slope: f32,
}

/// Only which segment is nearest.
#[derive(Clone, Copy)]
pub(in crate::render) struct Nearest {
    /// No point that matters is farther than this from one.
    pub(in crate::render) within: f32,
}

impl Contest<1> for Heat {
    fn floors(self) -> [f32; 1] {
        [f32::MIN_POSITIVE]
    }

    /// Raised to 1 / falloff, which keeps its order and makes it linear.
    #[inline(always)]
    fn values(self, temperature: Vec4, radius: Vec4, distance: Vec4) -> [Vec4; 1] {
        let peak = temperature.max(Vec4::ZERO);
        let peak = if self.falloff == 1.0 { peak } else { raised(peak, 1.0 / self.falloff) };
        [Vec4::select(radius.cmpgt(Vec4::ZERO), peak * (radius - distance) / radius, Vec4::ZERO)]
    }
}

impl Contest<3> for AllFields {
    fn floors(self) -> [f32; 3] {
        [self.heat.floors()[0], self.min_depth, self.min_depth * self.warmth_slope]
    }

    #[inline(always)]
    fn values(self, temperature: Vec4, radius: Vec4, distance: Vec4) -> [Vec4; 3] {
        let ([heat], depth) = (self.heat.values(temperature, radius, distance), radius - distance);
        [heat, depth, temperature + self.warmth_slope * depth]
    }

    fn depth([_, depth, _]: [Vec4; 3]) -> Vec4 {
        depth
    }
}

impl Contest<1> for Nearest {
    fn floors(self) -> [f32; 1] {
        [-self.within]
    }

    #[inline(always)]
    fn values(self, _: Vec4, _: Vec4, distance: Vec4) -> [Vec4; 1] {
        [-distance]
    }
}

/// Out of line, or the compiler computes it for every stroke and then throws it away.
#[cold]
#[inline(never)]
fn raised(base: Vec4, exponent: f32) -> Vec4 {
    base.map(|base| base.powf(exponent))
}

/// Four points.
#[derive(Clone, Copy)]
pub(in crate::render) struct Points {
    pub(in crate::render) x: Vec4,
    pub(in crate::render) y: Vec4,
}

impl Points {
    /// The corners of a box.
    pub(in crate::render) fn around(middle: Vec2, half_size: Vec2) -> Self {
        Self { x: middle.x + half_size.x * RIGHTWARD, y: middle.y + half_size.y * DOWNWARD }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bounds<const N: usize> {
    pub(super) low: [Vec4; N],
    pub(super) high: [Vec4; N],
    /// The greatest depth, and the least radius.
    pub(super) deepest: Vec4,
    pub(super) narrowest: Vec4,
}

/// A stroke as seen from four points.
struct Approach {
    per_length: Vec2,
    /// How far along the stroke's line each point is.
    share: Vec4,
    /// From the stroke's closest point.
    offset: Points,
    distance: Vec4,
}

#[inline(always)]
fn unit(share: Vec4) -> Vec4 {
    share.max(Vec4::ZERO).min(Vec4::ONE)
}

#[inline(always)]
fn approach(stroke: &Stroke, points: Points) -> Approach {
    let (x, y) = (points.x - stroke.start.x, points.y - stroke.start.y);
    let per_length = stroke.along / (stroke.along.length_squared() + TINY);
    let share = x * per_length.x + y * per_length.y;
    let offset = Points { x: x - unit(share) * stroke.along.x, y: y - unit(share) * stroke.along.y };
    Approach { per_length, share, offset, distance: (offset.x * offset.x + offset.y * offset.y).map(f32::sqrt) }
}

/// For the part of a stroke between two shares, at distances from `near` to `far`.
#[inline(always)]
fn between<const N: usize>(
    contest: impl Contest<N>,
    stroke: &Stroke,
    shares: [Vec4; 2],
    near: Vec4,
    far: Vec4,
) -> Bounds<N> {
    let range = |ramp: Vec2| {
        let (a, b) = (ramp.x + ramp.y * unit(shares[0]), ramp.x + ramp.y * unit(shares[1]));
        (a.min(b), a.max(b))
    };
    let ((coolest, hottest), (narrowest, widest)) = (range(stroke.temperature), range(stroke.radius));
    let (low, high) = (contest.values(coolest, narrowest, far), contest.values(hottest, widest, near));
    Bounds { low, high, deepest: widest - near, narrowest }
}

/// The fields' own values.
#[inline(always)]
pub(in crate::render) fn at_points<const N: usize>(
    contest: impl Contest<N>,
    stroke: &Stroke,
    points: Points,
) -> [Vec4; N] {
    let Approach { share, distance, .. } = approach(stroke, points);
    let along = |ramp: Vec2| ramp.x + ramp.y * unit(share);
    contest.values(along(stroke.temperature), along(stroke.radius), distance)
}

/// The quick bounds, for four boxes of one size.
#[inline(always)]
pub(super) fn in_boxes<const N: usize>(
    contest: impl Contest<N>,
    stroke: &Stroke,
    centers: Points,
    half_size: Vec2,
) -> Bounds<N> {
    let Approach { per_length, share, offset, distance } = approach(stroke, centers);
    let toward = (offset.x.abs() * half_size.x + offset.y.abs() * half_size.y) / (distance + TINY);
    let (near, far) = ((distance - toward).max(Vec4::ZERO), distance + half_size.length_squared().sqrt());
    let play = per_length.abs().dot(half_size);
    between(contest, stroke, [share - play, share + play], near, far)
}

/// The sharp bounds, at the corners of one box.
#[inline(always)]
pub(super) fn at_corners<const N: usize>(
    contest: impl Contest<N>,
    stroke: &Stroke,
    middle: Vec2,
    half_size: Vec2,
) -> Bounds<N> {
    let Approach { per_length, distance: far, .. } = approach(stroke, Points::around(middle, half_size));
    let (share, play) = ((middle - stroke.start).dot(per_length), per_length.abs().dot(half_size));
    // Distance from a segment is convex, so it is never under its tangent plane at the middle.
    let offset = middle - stroke.start - stroke.along * share.clamp(0.0, 1.0);
    let distance = offset.length_squared().sqrt();
    let slope = offset * half_size / (distance + TINY);
    // Beside the segment the two are equal, and if rounding crossed them it would lose to itself.
    let near = (distance + slope.x * RIGHTWARD + slope.y * DOWNWARD).min(far);
    between(contest, stroke, [Vec4::splat(share - play), Vec4::splat(share + play)], near, far)
}
