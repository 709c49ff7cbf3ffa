//! Plane geometry for building cracks.

use glam::DVec2;

pub(super) fn distance_to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let along = b - a;
    let share = ((point - a).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    point.distance(a + along * share)
}

/// If the segments cross or touch, how far along the first, from 0 to 1.
pub(super) fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    let along_first = (c - a).perp_dot(d - c) / turn;
    let along_second = (c - a).perp_dot(b - a) / turn;
    ((0.0..=1.0).contains(&along_first) && (0.0..=1.0).contains(&along_second)).then_some(along_first)
}

pub(super) fn is_in_picture(point: DVec2, extent: DVec2) -> bool {
    point.cmpge(DVec2::ZERO).all() && point.cmple(extent).all()
}

/// The picture's corners, in order round it.
pub(super) fn corners(extent: DVec2) -> [DVec2; 4] {
    [DVec2::ZERO, extent.with_y(0.0), extent, extent.with_x(0.0)]
}

pub(super) fn touches_picture(segment: [DVec2; 2], extent: DVec2) -> bool {
    let corners = corners(extent);
    is_in_picture(segment[0], extent) || (0..4).any(|i| crossing(segment, [corners[i], corners[(i + 1) % 4]]).is_some())
}
