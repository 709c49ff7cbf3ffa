//! The playhead. It keeps to the clock, and skips frames where drawing cannot keep up.

use std::time::{Duration, Instant};

pub(super) struct Playback {
    /// In frames.
    position: f64,
    /// While playing, when `position` was right.
    since: Option<Instant>,
    pub(super) repeats: bool,
    frames: u32,
    fps: f64,
}

impl Playback {
    pub(super) fn playing(now: Instant) -> Self {
        Self { position: 0.0, since: Some(now), repeats: true, frames: 1, fps: 1.0 }
    }

    pub(super) fn frame(&self) -> u32 {
        self.position as u32
    }

    pub(super) fn is_playing(&self) -> bool {
        self.since.is_some()
    }

    /// Moves on to `now`, in a clip of this length and rate.
    pub(super) fn advance(&mut self, now: Instant, frames: u32, fps: f64) {
        (self.frames, self.fps) = (frames, fps);
        let length = f64::from(frames);
        if let Some(since) = &mut self.since {
            self.position += now.duration_since(std::mem::replace(since, now)).as_secs_f64() * fps;
        }
        if self.position >= length && self.repeats && self.is_playing() {
            self.position %= length;
        } else if self.position >= length {
            self.seek(frames - 1);
        }
    }

    /// How long the current frame has left, while playing.
    pub(super) fn until_next_frame(&self) -> Option<Duration> {
        self.since.map(|_| Duration::from_secs_f64((1.0 - self.position.fract()) / self.fps))
    }

    /// Plays or pauses. From the last frame, it plays from the start.
    pub(super) fn toggle(&mut self, now: Instant) {
        self.since = self.since.xor(Some(now));
        if self.is_playing() && self.frame() + 1 == self.frames {
            self.position = 0.0;
        }
    }

    /// Pauses on a frame.
    pub(super) fn seek(&mut self, frame: u32) {
        (self.position, self.since) = (frame.min(self.frames - 1).into(), None);
    }

    pub(super) fn step(&mut self, frames: i32) {
        self.seek(self.frame().saturating_add_signed(frames));
    }
}
