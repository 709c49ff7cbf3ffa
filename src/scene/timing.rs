//! Where each frame stands in its clip. A *time* here is counted in frames, and need not be whole or inside the clip.

use std::ops::Range;

use super::{
    animation::{PROGRESS, Track},
    settings::Settings,
};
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

    /// The time at which the clip's middle part starts, and that at which a loop is back there.
    fn middle(&self) -> [f64; 2] {
        let (intro, outro) = self.lead_frames();
        [intro, intro + self.frames.saturating_sub(intro + outro).max(1)].map(f64::from)
    }

    /// 0 on the first frame, and 1 on the last or the only one.
    pub(crate) fn place(&self, time: f64) -> f64 {
        if self.frames > 1 { time / f64::from(self.frames - 1) } else { 1.0 }
    }

    /// Whether a track has the same value at both ends of the loop.
    pub(super) fn closes(&self, track: &Track) -> bool {
        track.is_alike_at(if self.lead_frames() == (0, 0) {
            [0.0, 1.0]
        } else {
            self.middle().map(|end| self.place(end))
        })
    }

    /// Such a track ends a frame after the last, where the first comes again, so that no value is shown twice.
    fn repeats(&self, track: &Track) -> bool {
        self.looped && self.lead_frames() == (0, 0) && self.closes(track)
    }

    pub(super) fn place_on(&self, track: &Track, time: f64) -> f64 {
        if self.repeats(track) { (time / f64::from(self.frames)).rem_euclid(1.0) } else { self.place(time) }
    }

    pub(crate) fn number_at(&self, key: &str, time: f64) -> Option<f64> {
        self.track(key).map(|track| track.number(self.place_on(track, time)))
    }

    /// If a rate is animated, the mean of one of its numbers between two times.
    fn mean_rate(&self, key: &str, index: usize, times: [f64; 2]) -> Option<f64> {
        let track = self.track(key)?;
        let place = |time: f64| if self.repeats(track) { time / f64::from(self.frames) } else { self.place(time) };
        Some(track.mean(index, times.map(place)))
    }

    /// Parts turn by their speed times the clock, so a still has their mean speeds so far. A loop rounds its rates to
    /// close, so there they are the means of the whole loop, and the [`Moment`] has the changes of pace.
    pub(super) fn level_rates(&self, still: &mut Self, time: f64) {
        let times = if self.looped { self.middle() } else { [0.0, time] };
        if let Some(spin) = (0..2).map(|end| self.mean_rate("fractal.spin", end, times)).collect() {
            still.fractal.spin = spin;
        }
        if let Some(flow) = self.mean_rate("lava.flow", 0, times).filter(|_| self.looped) {
            still.lava.flow = flow;
        }
    }

    /// How fast a looping plant has spun up to a time, as a share of its mean speed.
    fn spin_pace(&self, time: f64) -> Option<f64> {
        let speed = |times| (0..2).map(|end| self.mean_rate("fractal.spin", end, times)).sum::<Option<f64>>();
        let mean = speed(self.middle()).filter(|&mean| self.looped && mean > 0.0)?;
        Some(speed([self.middle()[0], time])? / mean)
    }

    pub(crate) fn moment(&self, index: u32) -> Moment {
        self.moment_at(index.into())
    }

    pub(crate) fn moment_at(&self, time: f64) -> Moment {
        let [start, end] = self.middle();
        let seconds = (time - start) / self.fps;
        let turntable = self.mean_rate("camera.turntable", 0, [0.0, time]).unwrap_or(self.camera.turntable);
        Moment {
            seconds,
            progress: self.number_at(PROGRESS, time).unwrap_or_else(|| self.steady_progress(time)),
            flowed: self.mean_rate("lava.flow", 0, [start, time]).unwrap_or(self.lava.flow) * seconds,
            turned: turntable * (time / f64::from(self.frames)),
            spun: self.spin_pace(time).unwrap_or(1.0) * seconds,
            period: self.looped.then(|| (end - start) / self.fps),
        }
    }

    /// An intro and an outro move as the loop does, and ease into and out of its progress, so they join it exactly.
    fn steady_progress(&self, time: f64) -> f64 {
        let ((intro, outro), [start, end]) = (self.lead_frames(), self.middle());
        let held = self.number_at("lava.loop_progress", time).unwrap_or(self.lava.loop_progress);
        let eased = |frames: f64, whole: u32| (frames / f64::from(whole.max(1))).min(1.0).powf(EASE);
        match self.looped {
            false => self.place(time).clamp(0.0, 1.0),
            true if intro > 0 && time < start => held * (1.0 - eased(start - time, intro)),
            true if outro > 0 && time >= end => held + (1.0 - held) * eased(time - end, outro - 1),
            true if self.has_lava() => held,
            true => 1.0,
        }
    }
}
