//! Grows rooms from their seeds until the floor is full, one wall at a time.
//!
//! The room that is furthest below its size has the next turn, and pushes its longest free run. Each stage
//! allows more than the last: rectangles up to their size, then Ls, then both past their size.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::IVec2;

use super::{outline::FREE, run::Run};
use crate::{
    grid::{Grid, Label, SIDES},
    random::Stream,
};

/// A room with more free runs than this is so ragged that weighing them at each turn would take too long.
/// It waits for the leftovers.
const MOST_RUNS: usize = 200;

/// A room, or a zone, to be grown.
#[derive(Clone)]
pub(super) struct Unit {
    pub(super) label: Label,
    /// In cells.
    pub(super) wanted: f64,
    /// Connected cells that it must start from. Empty leaves that to the search.
    pub(super) anchors: Vec<IVec2>,
    /// How many rooms it stands for.
    pub(super) rooms: usize,
}

pub(super) struct Growth {
    pub(super) grid: Grid,
    /// Every run that was taken, in order.
    pub(super) pushes: Vec<Run>,
    /// For each unit.
    pub(super) shapes: Vec<Territory>,
}

#[derive(Clone, Default)]
pub(super) struct Territory {
    pub(super) area: i32,
    pub(super) corners: i32,
    /// They may be out of date.
    runs: Vec<Run>,
}

struct Stage {
    most_corners: i32,
    stops_at_size: bool,
}

/// What a division asks of each room's shape.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) most_corners: i32,
    /// Any part narrower than this is a sliver.
    pub(super) least_width: i32,
}

impl Growth {
    /// Each unit starts from its anchors, or else from its seed. Those must all be free and apart.
    pub(super) fn new(floor: &Grid, units: &[Unit], seeds: &[IVec2], rules: Rules, random: &mut Stream) -> Self {
        let mut growth =
            Self { grid: floor.clone(), pushes: Vec::new(), shapes: vec![Territory::default(); units.len()] };
        for (index, (unit, seed)) in units.iter().zip(seeds).enumerate() {
            for &first in if unit.anchors.is_empty() { std::slice::from_ref(seed) } else { &unit.anchors } {
                let at = |first, side| Run { room: unit.label, first, length: 1, side };
                growth.take(index, at(first, 0), 0);
                growth.shapes[index].runs.push(at(first + SIDES[2], 2));
            }
            growth.shapes[index].corners = 4;
        }
        for (most_corners, stops_at_size) in
            [(4, true), (rules.most_corners, true), (4, false), (rules.most_corners, false)]
        {
            growth.take_turns(units, &Stage { most_corners, stops_at_size }, rules.least_width, random);
        }
        growth.share_leftovers(units);
        growth
    }

    fn take_turns(&mut self, units: &[Unit], stage: &Stage, least_width: i32, random: &mut Stream) {
        // Positive floats sort as their bits do.
        let turn =
            |shape: &Territory, index: usize| Reverse(((f64::from(shape.area) / units[index].wanted).to_bits(), index));
        let mut turns: BinaryHeap<_> = self.shapes.iter().zip(0..).map(|(shape, index)| turn(shape, index)).collect();
        let mut stale = Vec::new();
        while let Some(Reverse((_, index))) = turns.pop() {
            let Territory { area, corners, runs } = &mut self.shapes[index];
            if runs.len() > MOST_RUNS {
                continue;
            }
            std::mem::swap(runs, &mut stale);
            for run in stale.drain(..) {
                if run.length > 1 || !runs.iter().any(|fresh| fresh.holds(&run)) {
                    run.refresh(&self.grid, runs);
                }
            }
            runs.sort_unstable_by_key(|run| (run.side, run.first.to_array()));
            runs.dedup();

            let room_left = if stage.stops_at_size { units[index].wanted - f64::from(*area) } else { f64::INFINITY };
            let fitting = runs.iter().filter(|run| f64::from(run.length) <= 2.0 * room_left);
            let choices = fitting.map(|run| (*run, run.added_corners(&self.grid))).filter(|&(run, added)| {
                // A narrow wall would grow into a finger, unless it fills a notch or the room has only begun.
                let is_wide = run.length >= least_width || added < 0 || added == 0 && *area < least_width.pow(2);
                is_wide && (added <= 0 || *corners + added <= stage.most_corners)
            });
            if let Some((run, added)) = choices.max_by_key(|&(run, added)| (added <= 0, run.length, random.bits())) {
                self.take(index, run, added);
                turns.push(turn(&self.shapes[index], index));
            }
        }
    }

    /// The longest run goes first, so leftover cells join the neighbor that borders them most, in straight strips.
    fn share_leftovers(&mut self, units: &[Unit]) {
        let (mut queue, mut listed, mut fresh) = (BinaryHeap::new(), Vec::new(), Vec::new());
        let mut changed: Vec<usize> = (0..units.len()).collect();
        loop {
            for index in changed.drain(..) {
                self.shapes[index].runs.drain(..).for_each(|run| run.refresh(&self.grid, &mut fresh));
                for run in fresh.drain(..) {
                    queue.push((run.length, Reverse(listed.len())));
                    listed.push((index, run));
                }
            }
            let Some((_, Reverse(entry))) = queue.pop() else { return };
            let (index, run) = listed[entry];
            if run.cells().all(|cell| self.grid[cell] == FREE) {
                self.take(index, run, run.added_corners(&self.grid));
            } else {
                self.shapes[index].runs.push(run);
            }
            changed.push(index);
        }
    }

    fn take(&mut self, index: usize, run: Run, added_corners: i32) {
        run.cells().for_each(|cell| self.grid[cell] = run.room);
        self.pushes.push(run);
        let shape = &mut self.shapes[index];
        shape.area += run.length;
        shape.corners += added_corners;
        shape.runs.extend(run.successors());
    }
}
