//! Large pictures are drawn in sections. That bounds every texture, and keeps each submit short enough
//! for the Windows watchdog.

use glam::UVec2;

/// No target is larger than this.
pub(super) const MAX_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub(super) origin: UVec2,
    pub(super) size: UVec2,
}

/// The first is the largest.
pub(super) fn split(picture: UVec2, side: u32) -> Vec<Section> {
    let starts = |length| (0..length).step_by(side as usize);
    let origins = starts(picture.y).flat_map(|y| starts(picture.x).map(move |x| UVec2::new(x, y)));
    origins.map(|origin| Section { origin, size: (picture - origin).min(UVec2::splat(side)) }).collect()
}
