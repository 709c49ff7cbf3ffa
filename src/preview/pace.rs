//! Picks how many pixels a draft has, so that things keep moving on a slow adapter.

use std::time::Duration;

/// No draft is smaller.
const FEWEST_PIXELS: f32 = 320.0 * 180.0;
/// Each level of quality has this many times the pixels of the last. Steps this coarse let a level
/// keep its still ground from one frame to the next.
const STEP: f32 = 1.8;
/// A draft slower than this drops a level.
const TOO_SLOW: Duration = Duration::from_millis(42);
/// This many in a row, each quick enough that the next level would not be too slow, gain one.
const STREAK: u32 = 12;

#[derive(Default)]
pub(super) struct Pace {
    level: i32,
    quick_drafts: u32,
    /// The first picture at a level pays for setting it up, so it does not count.
    is_settling: bool,
}

impl Pace {
    /// The pixels for a draft of a view that has `full_pixels`; none if the finished picture is quick enough.
    pub(super) fn draft_pixels(&self, full_pixels: usize) -> Option<f32> {
        let pixels = FEWEST_PIXELS * STEP.powi(self.level);
        // Past every pixel, the next levels pay for the samples.
        (self.level == 0 || pixels < full_pixels as f32 * STEP * STEP).then_some(pixels)
    }

    /// Takes in how long a picture took while things were moving.
    pub(super) fn record(&mut self, spent: Duration, was_draft: bool) {
        if std::mem::take(&mut self.is_settling) {
            return;
        }
        self.quick_drafts = if was_draft && spent.mul_f32(STEP * 1.2) < TOO_SLOW { self.quick_drafts + 1 } else { 0 };
        let change = i32::from(self.quick_drafts >= STREAK) - i32::from(spent > TOO_SLOW && self.level > 0);
        if change != 0 {
            *self = Self { level: self.level + change, quick_drafts: 0, is_settling: true };
        }
    }
}
