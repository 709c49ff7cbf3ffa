//! The `[wind]` table, and the wind at one moment. `plants/wind.wgsl` is its twin.

use glam::{DVec2, DVec3, DVec4, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kinds::Kind;
use crate::frame::Moment;

/// Gusts that pass in a second, and the distance from one to the next.
const GUST_RATE: f64 = 0.17;
pub(crate) const GUST_LENGTH: f64 = 26.0;
/// Sways a second of a part that is a unit long. Like a pendulum, one four times as long takes twice the time.
const SWAY_RATE: f64 = 0.5;
const FASTEST_SWAY: f64 = 1.6;
const FLUTTER_RATE: f64 = 2.6;
/// Each level sways this share of a swing behind its parent.
const LAG: f64 = 0.13;
/// In radians, at a strength of 1: how far a limb of the usual slenderness bends, and how far a leaf turns.
const BENDING: f64 = 0.13;
const FLUTTERING: f64 = 0.45;
/// A limb's length for its radius: the usual, and the limits of what counts.
const SLENDERNESS: [f64; 3] = [40.0, 10.0, 90.0];
/// No part gives more than this, in radians.
const MOST_GIVE: f64 = 0.7;
/// No push is longer than this.
pub(super) const HARDEST_PUSH: f64 = 2.4;

/// The wind in a plant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WindParams {
    /// 0 is still air, 1 a breeze and 3 a gale.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-main" = true))]
    pub(crate) strength: f64,
    /// Where it blows to, in degrees. 0 is toward +X, and 90 toward -Z.
    #[schemars(range(min = -360.0, max = 360.0))]
    pub(crate) direction: f64,
    /// How much it rises and falls, in waves that travel with it.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) gusts: f64,
}

impl Default for WindParams {
    fn default() -> Self {
        Self { strength: 0.0, direction: 0.0, gusts: 0.6 }
    }
}

/// The wind at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wind {
    pub(crate) strength: f64,
    /// A unit vector, in x and z.
    pub(crate) heading: DVec2,
    pub(crate) gusts: f64,
    moment: Moment,
}

impl Wind {
    pub(crate) fn new(params: &WindParams, moment: Moment) -> Self {
        let heading = DVec2::from_angle(-params.direction.to_radians());
        Self { strength: params.strength, heading, gusts: params.gusts, moment }
    }

    pub(super) fn still() -> Self {
        Self::new(&WindParams::default(), Moment::steady(0.0, 1.0))
    }

    /// Phases are in cycles.
    pub(crate) fn gust_phase(&self) -> f64 {
        self.moment.phase(GUST_RATE)
    }

    pub(crate) fn flutter_phase(&self) -> f64 {
        self.moment.phase(FLUTTER_RATE)
    }

    pub(crate) fn sway_phase(&self, kind: &Kind) -> f64 {
        let rate = (SWAY_RATE / (kind.size * kind.rule.length).sqrt()).min(FASTEST_SWAY);
        self.moment.phase(rate) - LAG * f64::from(kind.level)
    }

    /// In radians, for a push of 1: how far a limb bends, or any other part turns about its foot.
    pub(crate) fn give(&self, Kind { rule, body, .. }: &Kind) -> f64 {
        let [usual, stoutest, slenderest] = SLENDERNESS;
        let ease = match (rule.is_limb(), rule.is_foliage()) {
            (true, _) => {
                BENDING * (rule.length / body.radii().x.max(f64::MIN_POSITIVE)).clamp(stoutest, slenderest) / usual
            }
            (false, true) => FLUTTERING,
            (false, false) => BENDING * stoutest / usual,
        };
        (self.strength * ease / rule.stiffness).min(MOST_GIVE)
    }

    /// On a part at `place` that swings at `phase`. `own` are its draws, from 0 to 1.
    pub(super) fn push(&self, place: DVec3, phase: f64, own: DVec4) -> DVec3 {
        let (ahead, aside) = (self.heading, self.heading.perp());
        let front =
            self.gust_phase() - place.xz().dot(ahead) / GUST_LENGTH + 0.15 * wave(place.xz().dot(aside) / GUST_LENGTH);
        let level = ahead * (0.6 + 0.4 * wave(phase + 0.3 * own.x)) + aside * 0.35 * wave(phase + own.y);
        DVec3::new(level.x, 0.35 * wave(2.0 * phase + own.z), level.y) * (1.0 + self.gusts * wave(front))
    }
}

/// A sine of parabolas, with a period of 1.
pub(super) fn wave(phase: f64) -> f64 {
    let saw = 1.0 - 2.0 * phase.rem_euclid(1.0);
    4.0 * saw * (1.0 - saw.abs())
}

pub(super) fn wave_slope(phase: f64) -> f64 {
    16.0 * (1.0 - 2.0 * phase.rem_euclid(1.0)).abs() - 8.0
}
