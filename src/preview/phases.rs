//! Where the lava's phases fall in the clip, however the story is timed.

use std::ops::Range;

use crate::scene::Settings;

pub(super) const NAMES: [&str; 4] = ["crack", "hold", "melt", "cool"];
/// The clip is looked at in this many places.
const STEPS: u32 = 500;

/// Each stretch of the clip, from 0 to 1, with its phase as an index into [`NAMES`]. None if there is no lava.
pub(super) fn spans(settings: &Settings) -> Vec<(usize, Range<f64>)> {
    let phases = settings.lava.phases;
    let lengths = [phases.crack, phases.hold, phases.melt, phases.cool];
    let phase_at = |place: f64| {
        let now = settings.moment_at(place * f64::from(settings.frames - 1)).progress * phases.total();
        let has_begun = |&phase: &usize| lengths[phase] > 0.0 && lengths[..phase].iter().sum::<f64>() <= now;
        (0..lengths.len()).rfind(has_begun).unwrap_or(0)
    };
    let mut spans: Vec<(usize, Range<f64>)> = Vec::new();
    for step in (0..STEPS).filter(|_| settings.has_lava()) {
        let [start, end] = [step, step + 1].map(|step| f64::from(step) / f64::from(STEPS));
        let phase = phase_at(start.midpoint(end));
        match spans.last_mut() {
            Some((last, span)) if *last == phase => span.end = end,
            _ => spans.push((phase, start..end)),
        }
    }
    spans
}
