//! A free run: a straight row of free cells along one room's wall, which the room could push that wall into.

use glam::IVec2;

use super::outline::FREE;
use crate::grid::{Grid, Label, SIDES, places};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) room: Label,
    /// Its top or left cell.
    pub(crate) first: IVec2,
    pub(crate) length: i32,
    /// The way that the wall would move, as an index of [`SIDES`].
    pub(crate) side: usize,
}

impl Run {
    /// Every run on a grid.
    pub(crate) fn all(grid: &Grid) -> Vec<Self> {
        let mut runs = Vec::new();
        for (first, side) in
            places(grid.size()).filter(|&cell| grid[cell] == FREE).flat_map(|cell| (0..4).map(move |side| (cell, side)))
        {
            let seed = Self { room: grid.label(first - SIDES[side]), first, length: 1, side };
            let before = seed.cell(-1);
            if seed.room >= 0 && (grid.label(before), grid.label(before - SIDES[side])) != (FREE, seed.room) {
                seed.refresh(grid, &mut runs);
            }
        }
        runs
    }

    pub(crate) fn along(&self) -> IVec2 {
        if self.side.is_multiple_of(2) { IVec2::X } else { IVec2::Y }
    }

    pub(crate) fn cell(&self, index: i32) -> IVec2 {
        self.first + self.along() * index
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.length).map(move |index| self.cell(index))
    }

    /// Whether another run of the same room starts within this one.
    pub(super) fn holds(&self, other: &Self) -> bool {
        self.side == other.side && other.first.clamp(self.first, self.cell(self.length - 1)) == other.first
    }

    /// Adds the runs that now pass through its cells, which others may have taken since.
    #[inline(always)]
    pub(super) fn refresh(&self, grid: &Grid, runs: &mut Vec<Self>) {
        // Most of a search is spent here, so it steps through the grid's cells by index.
        let (along, strides) = (self.along(), IVec2::new(1, grid.size().x));
        let (origin, limit) = (self.first * (1 - along), grid.size().dot(along));
        if grid.get(origin).is_none() {
            return;
        }
        let (base, step, behind) = (origin.dot(strides), along.dot(strides), SIDES[self.side].dot(strides));
        let label = |index: i32, back: i32| grid.cells[(base + index * step - back) as usize];
        // A room never loses a cell, so only past the run's ends is the wall behind it in doubt.
        let extends =
            |index: i32| (0..limit).contains(&index) && label(index, 0) == FREE && label(index, behind) == self.room;
        let mut index = self.first.dot(along);
        let end = index + self.length;
        while index < end {
            let mut start = index;
            while index < end && label(index, 0) == FREE {
                index += 1;
            }
            if index > start {
                while extends(start - 1) {
                    start -= 1;
                }
                while extends(index) {
                    index += 1;
                }
                runs.push(Self { first: origin + along * start, length: index - start, ..*self });
            }
            index += 1;
        }
    }

    /// Where the room's new runs may be, once it has taken this one: ahead, and off each end.
    pub(super) fn successors(self) -> [Self; 3] {
        let (back, on) = if self.side.is_multiple_of(2) { (3, 1) } else { (0, 2) };
        [
            Self { first: self.first + SIDES[self.side], ..self },
            Self { first: self.cell(-1), length: 1, side: back, ..self },
            Self { first: self.cell(self.length), length: 1, side: on, ..self },
        ]
    }

    /// The corners that the room would gain: 0 for a whole wall, 2 for a run at a corner and 4 for one in
    /// mid-wall; and fewer where it fills a notch.
    pub(super) fn added_corners(&self, grid: &Grid) -> i32 {
        let (outward, mut added) = (SIDES[self.side], 0);
        for past in [self.cell(-1), self.cell(self.length)] {
            added += match grid.label(past) == self.room {
                true => -2 * i32::from(grid.label(past + outward) != self.room),
                false => 2 * i32::from(grid.label(past - outward) == self.room),
            };
        }
        added
    }
}
