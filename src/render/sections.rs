//! Large pictures are drawn in sections. That bounds every texture, and keeps each submit short enough for the Windows
//! watchdog.

use glam::UVec2;

use crate::frame::Size;

#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub(super) origin: UVec2,
    pub(super) size: UVec2,
}

/// Row by row. The first is the largest.
pub(super) fn split(picture: Size, largest: UVec2) -> Vec<Section> {
    let picture = UVec2::from(picture.0);
    let row = |y| (0..picture.x).step_by(largest.x as usize).map(move |x| UVec2::new(x, y));
    let origins = (0..picture.y).step_by(largest.y as usize).flat_map(row);
    origins.map(|origin| Section { origin, size: (picture - origin).min(largest) }).collect()
}
