//! How quickly the window ran.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// Only the latest frames count.
const KEPT: usize = 512;

/// Frame times of a [`Preview`](crate::Preview), as medians. Each is none if it never happened.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PreviewTimes {
    /// Building and presenting the window while its picture stays the same.
    pub still: Option<Duration>,
    /// From one picture to the next while playing, with drawing and presenting.
    pub moving: Option<Duration>,
    /// The width and height of the smallest picture that was drawn while playing.
    pub smallest_draft: Option<[u32; 2]>,
}

#[derive(Default)]
pub(super) struct Stopwatch {
    still: VecDeque<Duration>,
    moving: VecDeque<Duration>,
    smallest_draft: Option<[u32; 2]>,
    last_picture: Option<Instant>,
}

impl Stopwatch {
    /// A window was presented with nothing being drawn.
    pub(super) fn still(&mut self, spent: Duration) {
        keep(&mut self.still, spent);
        self.last_picture = None;
    }

    /// A new picture was presented while playing.
    pub(super) fn moving(&mut self, now: Instant, size: [u32; 2]) {
        if let Some(last) = self.last_picture.replace(now) {
            keep(&mut self.moving, now - last);
        }
        self.smallest_draft = self.smallest_draft.into_iter().chain([size]).min();
    }

    pub(super) fn times(&self) -> PreviewTimes {
        let median = |times: &VecDeque<Duration>| {
            let mut times = Vec::from(times.clone());
            times.sort_unstable();
            times.get(times.len() / 2).copied()
        };
        PreviewTimes { still: median(&self.still), moving: median(&self.moving), smallest_draft: self.smallest_draft }
    }
}

fn keep(times: &mut VecDeque<Duration>, time: Duration) {
    times.push_front(time);
    times.truncate(KEPT);
}
