//! The four phases of a clip.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The share of the melt, or of the cooling, that its wave takes to cross the picture.
pub(super) const WAVE_SHARE: f64 = 0.22;

/// The share of the melt that it takes to start, and to stop.
const MELT_ONSET: f64 = 0.12;

/// The relative lengths of the phases, which run in this order. 0 skips one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-list" = 4))]
pub(crate) struct Phases {
    /// Cracks spread from the sources until they fill the picture.
    #[schemars(range(min = 0.0, max = 100_000.0))]
    pub(crate) crack: f64,
    /// The cracks stay open and glow.
    #[schemars(range(min = 0.0, max = 100_000.0))]
    pub(crate) hold: f64,
    /// The cracks widen until the plates are gone.
    #[schemars(range(min = 0.0, max = 100_000.0))]
    pub(crate) melt: f64,
    /// The lava sets to dark rock.
    #[schemars(range(min = 0.0, max = 100_000.0))]
    pub(crate) cool: f64,
}

impl Default for Phases {
    fn default() -> Self {
        Self { crack: 4.0, hold: 1.0, melt: 5.0, cool: 0.0 }
    }
}

/// How much of each phase has passed, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Passed {
    pub(super) crack: f64,
    pub(super) melt: f64,
    pub(super) cool: f64,
}

impl Phases {
    pub(crate) fn total(self) -> f64 {
        self.crack + self.hold + self.melt + self.cool
    }

    /// How long any one place takes to cool, which is less than the phase where cooling comes as a wave.
    pub(crate) fn cooling_span(self, is_classic: bool) -> f64 {
        if is_classic { self.cool } else { self.cool * (1.0 - WAVE_SHARE) }
    }

    /// The time so far, in that which the cracks take to spread. If they take none, it is long past.
    pub(crate) fn spreads(self, progress: f64) -> f64 {
        const LONG_PAST: f64 = 1000.0;
        if self.crack > 0.0 { (progress * self.total() / self.crack).min(LONG_PAST) } else { LONG_PAST }
    }

    /// How much of the melt has passed, from 0 to 1.
    pub(crate) fn melted(self, progress: f64) -> f64 {
        self.passed(progress).melt
    }

    /// How fast rock is melting, from 0 to 1.
    pub(crate) fn melting(self, progress: f64) -> f64 {
        let passed = self.melted(progress);
        (passed.min(1.0 - passed) / MELT_ONSET).min(1.0)
    }

    /// A skipped crack phase is over before the clip starts; a skipped melt or cooling never comes.
    pub(super) fn passed(self, progress: f64) -> Passed {
        let now = progress * self.total();
        let share = |start: f64, length: f64| (length > 0.0).then(|| ((now - start) / length).clamp(0.0, 1.0));
        let melt_start = self.crack + self.hold;
        Passed {
            crack: share(0.0, self.crack).unwrap_or(1.0),
            melt: share(melt_start, self.melt).unwrap_or(0.0),
            cool: share(melt_start + self.melt, self.cool).unwrap_or(0.0),
        }
    }
}
