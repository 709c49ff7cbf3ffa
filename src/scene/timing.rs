//! Where each frame stands in its clip.

use std::ops::Range;

use super::settings::Settings;
use crate::{frame::Moment, output::ClipChoice};

/// Above 1, so that the story comes to rest where it meets a loop.
const EASE: f64 = 1.5;

impl Settings {
    /// The frames that lead into the loop, and those that lead out of it.
    pub(super) fn lead_frames(&self) -> (u32, u32) {
        if self.looped { self.subject().lead_frames(self) } else { (0, 0) }
    }

    /// The clip's parts, none of them empty.
    pub(crate) fn clips(&self) -> Vec<(ClipChoice, Range<u32>)> {
        let (intro, outro) = self.lead_frames();
        let (middle, end) =
            (if self.looped { ClipChoice::Loop } else { ClipChoice::All }, self.frames.saturating_sub(outro));
        [(ClipChoice::Intro, 0..intro), (middle, intro..end), (ClipChoice::Outro, end..self.frames)]
            .into_iter()
            .filter(|part| !part.1.is_empty())
            .collect()
    }

    /// An intro and an outro move as the loop does, and ease into and out of its progress, so they join it exactly.
    pub(crate) fn moment(&self, index: u32) -> Moment {
        let (intro, outro) = self.lead_frames();
        let (held, length) = (self.lava.loop_progress, self.frames.saturating_sub(intro + outro).max(1));
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
        let progress = match self.frames {
            _ if index < intro => held * (1.0 - share(intro - index, intro).powf(EASE)),
            _ if index >= intro + length => {
                held + (1.0 - held) * share(index - intro - length, outro.saturating_sub(1)).powf(EASE)
            }
            _ if self.looped && self.has_lava() => held,
            frames if self.looped || frames == 1 => 1.0,
            frames => share(index, frames - 1),
        };
        let seconds = (f64::from(index) - f64::from(intro)) / self.fps;
        Moment {
            seconds,
            progress,
            flowed: self.lava.flow * seconds,
            turned: self.camera.turntable * share(index, self.frames),
            period: self.looped.then(|| f64::from(length) / self.fps),
        }
    }
}
