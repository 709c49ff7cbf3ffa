//! From progress to the sources' level, and from a vertex's value to its temperature and radius.

use glam::FloatExt;

use super::phases::{Passed, Phases, WAVE_SHARE};

/// The top of the ramp.
pub(crate) const MAX_HEAT: f64 = 3.0;
/// Ahead of the front a fitted crack's radius falls to minus this many cell widths, where it stops
/// marking the ground. In between, the ground dents before it splits.
pub(crate) const DENT_RADIUS: f64 = 0.3;

const CLASSIC_CRACK_RISE: f64 = 6.0;
const CLASSIC_MELT_RISE: f64 = 12.0;
const CLASSIC_RADIUS_PER_VALUE: f64 = 0.005;

/// The value that the farthest vertex has gained, past the threshold, when the crack phase ends.
const OPEN_VALUE: f64 = 0.6;
/// A fresh crack is dark until its value passes this.
const GLOW_VALUE: f64 = 0.3;
/// The hottest that a shape's setting gets, before the melt and after it.
const SETTING_HEATS: [f64; 2] = [1.65, 1.15];
/// Radii of a fitted crack of ordinary width, in cell widths.
const HAIRLINE_RADIUS: f64 = 0.011;
const OPEN_RADIUS: f64 = 0.075;

/// A vertex's temperature and radius. Both are negative ahead of the front, which tapers the tip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glow {
    pub(crate) temperature: f64,
    pub(crate) radius: f64,
}

impl Glow {
    /// Narrower and cooler, down to nothing at a strength of 0. Ahead of the front it is as it was.
    pub(crate) fn weakened(self, strength: f64) -> Self {
        Self {
            temperature: self.temperature.min(self.temperature * strength.sqrt()),
            radius: self.radius.min(self.radius * strength),
        }
    }
}

/// What the curves need to know of a vertex.
#[derive(Clone, Copy)]
pub(crate) struct Crack {
    /// The value that the spreading rule gives it now.
    pub(crate) value: f64,
    /// The cost of reaching it from a source.
    pub(crate) cost: f64,
    /// Relative width: about 1 for an ordinary crack, 0 at a dead end.
    pub(crate) width: f64,
    /// How far it takes part in the melt: at least 1 between plates, less within one.
    pub(crate) melt: f64,
    /// Whether it is only the setting of a shape that melts, and so dims to let that stand out.
    pub(crate) is_setting: bool,
}

pub(crate) enum Story {
    /// Sources rise from 0 to 18 whatever the graph, and the radius grows with the value.
    Classic { phases: Phases, width: f64, melt_extent: f64 },
    /// Timed and sized to the graph, so that any seed and cell count fills the clip.
    Fitted {
        phases: Phases,
        width: f64,
        threshold: f64,
        cell_width: f64,
        /// The cost of the farthest vertex from one central source.
        farthest: f64,
        /// The share of that cost at which the melt has died out, or 0.
        melt_reach: f64,
        /// The radii that the melt adds at an even pace, and in all.
        steady_radius: f64,
        melted_radius: f64,
    },
}

impl Story {
    /// The value of a source that starts with the clip.
    pub(crate) fn level(&self, progress: f64) -> f64 {
        match *self {
            Self::Classic { phases, melt_extent, .. } => {
                let passed = phases.passed(progress);
                CLASSIC_CRACK_RISE * passed.crack + CLASSIC_MELT_RISE * melt_extent * passed.melt
            }
            Self::Fitted { phases, threshold, farthest, .. } => {
                let cracked = farthest + threshold + OPEN_VALUE;
                let share = phases.crack / phases.total();
                if share > 1e-9 { cracked * progress / share } else { cracked * (2.0 + progress) }
            }
        }
    }

    /// How far a source that starts at this progress lags behind one that starts with the clip.
    pub(crate) fn lag(&self, start: f64) -> f64 {
        if start > 0.0 { self.level(start) } else { 0.0 }
    }

    /// Also returns how much of the radius is the melt's.
    pub(crate) fn glow(&self, crack: Crack, progress: f64) -> (Glow, f64) {
        match *self {
            Self::Classic { phases, width, .. } => {
                let temperature = crack.value.min(MAX_HEAT) * (1.0 - phases.passed(progress).cool);
                let radius = |value: f64| CLASSIC_RADIUS_PER_VALUE * width * value;
                (Glow { temperature, radius: radius(crack.value) }, radius((crack.value - CLASSIC_CRACK_RISE).max(0.0)))
            }
            Self::Fitted { phases, width, cell_width, farthest, melt_reach, steady_radius, melted_radius, .. } => {
                let Passed { melt, cool, .. } = phases.passed(progress);
                let distance = (crack.cost / farthest.max(1e-9)).min(1.0);
                let spent = if melt_reach > 0.0 { distance.smoothstep(0.0, melt_reach) } else { 0.0 };
                let melt = wave(melt, distance) * crack.value.smoothstep(0.0, 2.0 * OPEN_VALUE) * (1.0 - spent);
                let cool = wave(cool, 1.0 - distance).smoothstep(0.0, 1.0);
                let open = cell_width * open_radius(crack.value, crack.width * width);
                // An ordinary plate shrinks steadily, and the rush at the end takes the few large ones.
                let melted = crack.melt * (steady_radius * melt + (melted_radius - steady_radius) * melt.powi(8));
                (Glow { temperature: temperature(crack, melt) * (1.0 - cool), radius: open + melted }, melted)
            }
        }
    }
}

/// A hairline at once, then an open crack. In cell widths.
fn open_radius(value: f64, width: f64) -> f64 {
    if value <= 0.0 {
        return DENT_RADIUS * value.max(-1.0);
    }
    width * (HAIRLINE_RADIUS * level_off(value / 0.15) + OPEN_RADIUS * level_off(value / 2.6).powi(2))
}

/// Dark at first, then hotter; narrow cracks stay duller until they melt.
fn temperature(crack: Crack, melt: f64) -> f64 {
    let open = MAX_HEAT * (0.5 + 0.5 * level_off(crack.width * 2.0));
    let [open, melted] = if crack.is_setting { SETTING_HEATS } else { [open, MAX_HEAT] };
    let peak = open + (melted - open) * melt.smoothstep(0.0, 0.5);
    peak * level_off((crack.value - GLOW_VALUE).max(-GLOW_VALUE) / 0.9)
}

/// How far a phase has come at a place that its wave reaches after `distance`, from 0 to 1.
fn wave(passed: f64, distance: f64) -> f64 {
    ((passed - WAVE_SHARE * distance) / (1.0 - WAVE_SHARE)).clamp(0.0, 1.0)
}

/// Rises from 0 with slope 1 and levels off at 1.
fn level_off(x: f64) -> f64 {
    x / (1.0 + x * x).sqrt()
}
