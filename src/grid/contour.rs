//! The rings round each region of a labeled grid, after the navigation-mesh generator NMGen.
//!
//! The walk stands on a cell. Facing another label, it notes that side and turns clockwise; otherwise it
//! steps forward and turns counterclockwise. Each side is walked once, so the cost is linear in the grid.

use std::collections::HashMap;

use glam::IVec2;

use super::{Grid, Label, SIDES};

/// Where a clockwise walk enters each of a cell's [`SIDES`].
const SIDE_STARTS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// A corner at which a ring turns, or at which what lies beyond it changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub(crate) at: IVec2,
    /// The label across the ring, from here to the next corner.
    pub(crate) beyond: Label,
}

/// Closed, and never touching itself. Its region is on its right, so a hole runs counterclockwise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ring(pub(crate) Vec<Corner>);

/// 4-connected cells of one label.
#[derive(Debug)]
pub(crate) struct Region {
    pub(crate) label: Label,
    /// The outer one first.
    pub(crate) rings: Vec<Ring>,
}

impl Ring {
    /// Each corner, and where the next one is.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Corner, IVec2)> {
        self.0.iter().copied().zip(self.0.iter().cycle().skip(1).map(|next| next.at))
    }

    /// In cells, and negative for a hole.
    pub(crate) fn area(&self) -> i64 {
        self.edges().map(|(from, to)| i64::from(from.at.x) * i64::from(to.y - from.at.y)).sum()
    }

    /// From a corner for every side of a cell.
    fn from_steps(steps: &[Corner]) -> Self {
        let neighbors = steps.iter().cycle().skip(steps.len() - 1).zip(steps.iter().cycle().skip(1));
        let corners = steps.iter().zip(neighbors).filter(|(step, (before, after))| {
            step.beyond != before.beyond || step.at - before.at != after.at - step.at
        });
        Self(corners.map(|(step, _)| *step).collect())
    }
}

impl Region {
    /// The labels that it borders, in its holes too, in the order in which its rings meet them.
    pub(crate) fn neighbors(&self) -> Vec<Label> {
        let mut seen = std::collections::HashSet::new();
        let beyond = self.rings.iter().flat_map(|ring| &ring.0).map(|corner| corner.beyond);
        beyond.filter(|&label| label != super::NONE && seen.insert(label)).collect()
    }
}

/// In the order of their first cells.
pub(crate) fn regions(grid: &Grid) -> impl Iterator<Item = Region> {
    let mut walker = Walker { grid, walked: grid.map(|_| 0), steps: Vec::new() };
    grid.pieces().map(move |piece| {
        let (label, mut rings) = (grid[piece[0]], Vec::new());
        for (cell, side) in piece.into_iter().flat_map(|cell| (0..4).map(move |side| (cell, side))) {
            if grid.label(cell + SIDES[side]) != label && walker.walked[cell] >> side & 1 == 0 {
                walker.walk(cell, side, &mut rings);
            }
        }
        rings.sort_by_cached_key(|ring| ring.area() < 0);
        Region { label, rings }
    })
}

struct Walker<'a> {
    grid: &'a Grid,
    /// A bit for each side.
    walked: Grid<u8>,
    steps: Vec<Corner>,
}

impl Walker<'_> {
    /// Where a region touches itself diagonally, the walk passes one corner twice.
    /// The loop between is a ring of its own.
    fn walk(&mut self, first_cell: IVec2, first_side: usize, rings: &mut Vec<Ring>) {
        let label = self.grid[first_cell];
        let (mut cell, mut side) = (first_cell, first_side);
        let mut pinches: HashMap<IVec2, usize> = HashMap::new();
        self.steps.clear();
        loop {
            let beyond = self.grid.label(cell + SIDES[side]);
            if beyond == label {
                (cell, side) = (cell + SIDES[side], (side + 3) % 4);
            } else {
                let at = cell + SIDE_STARTS[side];
                let behind = cell + SIDES[(side + 3) % 4];
                let is_pinch = self.grid.label(behind) != label && self.grid.label(behind + SIDES[side]) == label;
                if is_pinch && let Some(since) = pinches.insert(at, self.steps.len()) {
                    rings.push(Ring::from_steps(&self.steps[since..]));
                    self.steps.truncate(since);
                }
                self.steps.push(Corner { at, beyond });
                self.walked[cell] |= 1 << side;
                side = (side + 1) % 4;
            }
            if (cell, side) == (first_cell, first_side) {
                return rings.push(Ring::from_steps(&self.steps));
            }
        }
    }
}
