//! A frame's place in time.

use glam::DVec2;

/// Where a frame stands in its clip. A frame is a pure function of its scene and this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    /// Drives whatever moves at a fixed rate.
    pub(crate) seconds: f64,
    /// Drives the story: 0 on the first frame, 1 on the last.
    pub(crate) progress: f64,
    /// How far the lava has flowed, in seconds at a `lava.flow` of 1.
    pub(crate) flowed: f64,
    /// The turns that `camera.turntable` has made.
    pub(crate) turned: f64,
    /// The clock by which a plant's parts turn. It is `seconds`, unless a loop animates `fractal.spin`.
    pub(crate) spun: f64,
    /// For a loop, the seconds after which it repeats.
    pub(crate) period: Option<f64>,
}

impl Moment {
    /// With every rate at a steady 1, and the camera still.
    pub(crate) fn steady(seconds: f64, progress: f64) -> Self {
        Self { seconds, progress, flowed: seconds, turned: 0.0, spun: seconds, period: None }
    }

    /// How far through its cycle something is that repeats `rate` times a second; in a loop, the nearest whole number
    /// of times.
    pub(crate) fn phase(self, rate: f64) -> f64 {
        let rate = self.period.map_or(rate, |period| (rate * period).round().max(1.0) / period);
        (rate * self.seconds).fract()
    }

    /// The same, as a point on the unit circle.
    pub(crate) fn cycle(self, rate: f64) -> DVec2 {
        DVec2::from_angle(std::f64::consts::TAU * self.phase(rate))
    }
}
