//! How good a grown plan is: its areas first, then its shapes and its neighbors.

use glam::IVec2;

use super::growth::{Growth, Rules, Unit};
use crate::grid::Label;

/// What each fault costs, where 1 is the whole floor given to the wrong rooms.
const PER_SLIVER: f64 = 2.0;
const PER_CORNER_OF_AN_L: f64 = 0.008;
const PER_FURTHER_CORNER: f64 = 0.03;
const PER_ELONGATION: f64 = 0.12;
const PER_WISH: f64 = 0.15;
/// A room's wall length, over a square's of the same area, costs nothing up to this: a rectangle of 2 by 1.
const COMPACT: f64 = 1.06;

/// Two labels, and how much they are wanted side by side. Negative wants them apart.
pub(super) type Wish = ([Label; 2], f64);

pub(super) struct Judge<'a> {
    pub(super) units: &'a [Unit],
    pub(super) wishes: &'a [Wish],
    pub(super) rules: Rules,
    /// For each label, its unit if it has one.
    pub(super) unit_of: &'a [Option<usize>],
    /// For each label, the wishes in which it comes first.
    pub(super) wishes_of: &'a [Vec<usize>],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Cells that are in a sliver, once for each axis. Those of one only a cell wide count many times.
    thin: i32,
    /// The length of its walls.
    perimeter: i32,
    /// The sum of its cells' centers.
    pub(super) moment: glam::DVec2,
}

pub(super) struct Verdict {
    /// Lower is better.
    pub(super) faults: f64,
    pub(super) tallies: Vec<Tally>,
}

impl Judge<'_> {
    pub(super) fn judge(&self, growth: &Growth) -> Verdict {
        let (tallies, shared_walls) = self.survey(growth);
        let (count, floor) = (self.units.len() as f64, self.units.iter().map(|unit| unit.wanted).sum::<f64>());
        let mut faults = 0.0;
        for ((unit, shape), tally) in self.units.iter().zip(&growth.shapes).zip(&tallies) {
            let area = f64::from(shape.area);
            let shortfall = (unit.wanted - area).max(0.0);
            let elongation = (f64::from(tally.perimeter) / (4.0 * area.sqrt()) - COMPACT).max(0.0);
            let further_corners = f64::from((shape.corners - self.rules.most_corners).max(0));
            let of_shape = PER_SLIVER * f64::from(tally.thin) / area
                + PER_CORNER_OF_AN_L * f64::from(shape.corners - 4)
                + PER_FURTHER_CORNER * further_corners
                + PER_ELONGATION * elongation
                + 0.5 * (shortfall / unit.wanted).powi(2);
            faults += shortfall / floor + of_shape / count + f64::from((shape.area as usize) < unit.rooms) * 1e3;
        }
        for (&(_, weight), wall) in self.wishes.iter().zip(shared_walls) {
            // Only a wall with room for a door meets a wish in full.
            let met = (f64::from(wall) / f64::from(self.rules.least_width)).min(1.0);
            faults += PER_WISH * if weight > 0.0 { weight * (1.0 - met) } else { -weight * met.ceil() };
        }
        Verdict { faults, tallies }
    }

    /// Walks each row and each column. Returns each unit's tally, and the length of wall that each wish has.
    fn survey(&self, growth: &Growth) -> (Vec<Tally>, Vec<i32>) {
        let (grid, mut tallies) = (&growth.grid, vec![Tally::default(); self.units.len()]);
        let mut shared_walls = vec![0; self.wishes.len()];
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            for line in 0..grid.size().dot(across) {
                let (mut start, end) = (0, grid.size().dot(along));
                let label_at = |index: i32| grid.label(across * line + along * index);
                while start < end {
                    let label = label_at(start);
                    let stop = (start + 1..end).find(|&index| label_at(index) != label).unwrap_or(end);
                    let (length, beside) = (stop - start, [label_at(start - 1), label_at(stop)]);
                    if let Ok(label) = usize::try_from(label) {
                        for &wish in &self.wishes_of[label] {
                            shared_walls[wish] +=
                                beside.iter().filter(|&&other| other == self.wishes[wish].0[1]).count() as i32;
                        }
                        if let Some(tally) = self.unit_of[label].map(|unit| &mut tallies[unit]) {
                            // The building's own narrow places are no fault of the room's.
                            let is_thin = length < self.rules.least_width && beside.iter().any(|&other| other >= 0);
                            tally.thin += length * i32::from(is_thin) * if length == 1 { 8 } else { 1 };
                            tally.perimeter += 2;
                            tally.moment += across.as_dvec2() * (f64::from(line) + 0.5) * f64::from(length);
                        }
                    }
                    start = stop;
                }
            }
        }
        (tallies, shared_walls)
    }
}
