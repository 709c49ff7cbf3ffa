//! Geometry, mostly of the plane.

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-list" = 2))]
pub(crate) struct Point {
    /// From the left, as a fraction of the width.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) x: f64,
    /// From the top, as a fraction of the height.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) y: f64,
}

impl Point {
    pub(crate) fn in_world(self, extent: DVec2) -> DVec2 {
        DVec2::new(self.x, self.y) * extent
    }
}

pub(crate) fn distance_to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let along = b - a;
    let share = ((point - a).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    point.distance(a + along * share)
}

/// How far along a segment in space its nearest place to a point is, from 0 to 1.
pub(crate) fn share_along(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    ((point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// If the segments cross or touch, how far along the first, from 0 to 1.
pub(crate) fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    let along_first = (c - a).perp_dot(d - c) / turn;
    let along_second = (c - a).perp_dot(b - a) / turn;
    ((0.0..=1.0).contains(&along_first) && (0.0..=1.0).contains(&along_second)).then_some(along_first)
}

pub(crate) fn is_in_picture(point: DVec2, extent: DVec2) -> bool {
    point.cmpge(DVec2::ZERO).all() && point.cmple(extent).all()
}

/// The picture's corners, in order round it.
pub(crate) fn corners(extent: DVec2) -> [DVec2; 4] {
    [DVec2::ZERO, extent.with_y(0.0), extent, extent.with_x(0.0)]
}

pub(crate) fn touches_picture(segment: [DVec2; 2], extent: DVec2) -> bool {
    let corners = corners(extent);
    is_in_picture(segment[0], extent) || (0..4).any(|i| crossing(segment, [corners[i], corners[(i + 1) % 4]]).is_some())
}
