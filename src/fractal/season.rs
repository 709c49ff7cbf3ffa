//! What `fractal.season` does to the parts that have autumn colors.

use super::rule::Rule;

/// Stretches of the season: over which the first and the last leaves turn, and over which they fall.
const TURNING: [[f64; 2]; 2] = [[0.12, 0.5], [0.02, 0.32]];
const FALLING: [f64; 2] = [0.55, 0.97];
/// A falling leaf dwindles, rather than vanish, while this share of the others fall.
pub(crate) const DWINDLING: f64 = 0.05;

/// 0 is summer, a half is autumn, and 1 is winter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Season(pub(super) f64);

impl Season {
    /// How far each end of the range of colors has turned.
    pub(super) fn turned(self) -> [f32; 2] {
        TURNING.map(|stretch| self.through(stretch) as f32)
    }

    /// The share of the leaves that have not fallen.
    pub(crate) fn kept(self) -> f64 {
        1.0 - self.through(FALLING)
    }

    /// The same for one rule.
    pub(crate) fn kept_of(self, rule: &Rule) -> f64 {
        if rule.autumn.is_empty() { 1.0 } else { self.kept() }
    }

    /// A factor on the size of the part that has this draw, from 0 to 1.
    pub(super) fn left_of(self, rule: &Rule, draw: f64) -> f64 {
        ((self.kept_of(rule) * (1.0 + DWINDLING) - draw) / DWINDLING).clamp(0.0, 1.0)
    }

    fn through(self, [start, end]: [f64; 2]) -> f64 {
        ((self.0 - start) / (end - start)).clamp(0.0, 1.0)
    }
}
