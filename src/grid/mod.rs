//! Grids of cells, and the ways between cells and geometry: `line` and `fill` draw onto a grid, `contour`
//! traces its regions, `borders` gives each shared border once, and `simplify` straightens them.
//!
//! Cell (x, y) spans the corners (x, y) to (x + 1, y + 1), and y runs down.

mod borders;
mod contour;
mod draw;
mod simplify;
#[cfg(test)]
mod tests;

use std::ops::{Index, IndexMut};

pub(crate) use borders::{Border, borders};
pub(crate) use contour::{Region, Ring, regions};
pub(crate) use draw::{fill, line};
use glam::IVec2;
pub(crate) use simplify::Simplifier;

/// Says which region a cell belongs to.
pub(crate) type Label = i32;
/// The label of a cell in no region, and of everything off the grid.
pub(crate) const NONE: Label = -1;

/// Up, right, down and left: each is a clockwise turn from the last.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid<T = Label> {
    size: IVec2,
    /// Row by row from the top.
    pub(crate) cells: Vec<T>,
}

/// Every cell of a grid of this size, row by row.
pub(crate) fn places(size: IVec2) -> impl DoubleEndedIterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// The top left and the bottom right of some cells or corners.
pub(crate) fn bounds(points: impl Iterator<Item = IVec2>) -> [IVec2; 2] {
    points.fold([IVec2::MAX, IVec2::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// The size of the least box that holds these cells.
pub(crate) fn span(cells: &[IVec2]) -> IVec2 {
    let [low, high] = bounds(cells.iter().copied());
    high - low + 1
}

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(size: IVec2, value: T) -> Self {
        Self { size, cells: vec![value; size.x as usize * size.y as usize] }
    }

    pub(crate) fn from_fn(size: IVec2, value: impl FnMut(IVec2) -> T) -> Self {
        Self { size, cells: places(size).map(value).collect() }
    }

    pub(crate) fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().copied().map(change).collect() }
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    #[inline]
    pub(crate) fn get(&self, at: IVec2) -> Option<T> {
        ((at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32).then(|| self[at])
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.x as usize)
    }
}

impl Grid<bool> {
    pub(crate) fn area(&self) -> usize {
        self.cells.iter().filter(|&&is_set| is_set).count()
    }

    /// With the label 0 where it is true, and [`NONE`] elsewhere.
    pub(crate) fn labeled(&self) -> Grid {
        self.map(|is_set| if is_set { 0 } else { NONE })
    }
}

impl Grid {
    #[inline]
    pub(crate) fn label(&self, at: IVec2) -> Label {
        self.get(at).unwrap_or(NONE)
    }

    /// The cells of each 4-connected run of one label, leaving out [`NONE`], in the order of their first cells.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Vec<IVec2>> {
        let mut is_taken = self.map(|label| label == NONE);
        places(self.size).filter_map(move |first| {
            if std::mem::replace(&mut is_taken[first], true) {
                return None;
            }
            let (mut piece, mut done) = (vec![first], 0);
            while let Some(&cell) = piece.get(done) {
                for next in SIDES.map(|side| cell + side) {
                    if self.label(next) == self[first] && !std::mem::replace(&mut is_taken[next], true) {
                        piece.push(next);
                    }
                }
                done += 1;
            }
            Some(piece)
        })
    }

    pub(crate) fn paint(&mut self, cells: &[IVec2], label: Label) {
        cells.iter().for_each(|&cell| self[cell] = label);
    }

    /// On a grid of 0 and [`NONE`]: clears the pieces of fewer than `area` cells, and then fills the holes that small.
    pub(crate) fn despeckle(&mut self, area: usize) {
        for _ in 0..if area > 1 { 2 } else { 0 } {
            let specks: Vec<_> = self.pieces().filter(|piece| piece.len() < area).collect();
            specks.iter().for_each(|speck| self.paint(speck, NONE));
            self.cells.iter_mut().for_each(|label| *label = NONE - *label);
        }
    }

    /// For each cell with this label, the king's moves to the nearest one without it; for the others, 0.
    pub(crate) fn clearance(&self, label: Label) -> Grid<u16> {
        self.steps_from_others(label, 0)
    }

    /// As [`clearance`](Self::clearance), where all that is off the grid is `beyond` moves from such a cell.
    pub(crate) fn steps_from_others(&self, label: Label, beyond: u16) -> Grid<u16> {
        let mut steps = self.map(|own| u16::from(own == label) * u16::MAX);
        let mut relax = |at: IVec2, way: i32| {
            let passed = [[1, 0], [1, 1], [0, 1], [-1, 1]].map(|back| steps.get(at - way * IVec2::from(back)));
            let nearest = passed.into_iter().fold(u16::MAX, |least, other| least.min(other.unwrap_or(beyond)));
            steps[at] = steps[at].min(nearest.saturating_add(1));
        };
        places(self.size).for_each(|at| relax(at, 1));
        places(self.size).rev().for_each(|at| relax(at, -1));
        steps
    }
}

/// One corridor, a cell wide, that winds in to the middle: the longest ring that a grid can have.
#[cfg(test)]
pub(crate) fn spiral(side: i32) -> Grid {
    let (mut spiral, mut at) = (Grid::filled(IVec2::splat(side), NONE), IVec2::ZERO);
    for turn in 0..side {
        let next = at + SIDES[(turn as usize + 1) % 4] * (side - 1 - (turn - 1).max(0) / 2 * 2).max(0);
        line(at, next).for_each(|cell| spiral[cell] = 0);
        at = next;
    }
    spiral
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: IVec2) -> &T {
        &self.cells[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.cells[(at.y * self.size.x + at.x) as usize]
    }
}
