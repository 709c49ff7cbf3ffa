//! When each cell joins its room, on a clock that runs from 0 to 1 over the growth.

use super::{outline::FREE, run::Run};
use crate::grid::{Grid, NONE};

pub(crate) struct Timeline {
    pub(crate) pushes: Vec<Push>,
    /// Each cell's index in `pushes`, or [`NONE`].
    pub(crate) push_of: Grid,
}

/// A wall slides across its run from `start` to `end`, when the room's next one sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub(crate) run: Run,
    pub(crate) start: f64,
    pub(crate) end: f64,
}

impl Timeline {
    /// Each list of runs is in order, and they all play at once.
    pub(super) fn new(cells: &Grid, divisions: &[Vec<Run>]) -> Self {
        let mut pushes: Vec<Push> = Vec::new();
        for runs in divisions {
            let mut next_start = std::collections::HashMap::new();
            for (index, &run) in runs.iter().enumerate().rev() {
                let start = index as f64 / runs.len() as f64;
                // A room that has to wait for its next turn does not crawl meanwhile.
                let longest = (4.0 * next_start.len().max(2) as f64 / runs.len() as f64).min(0.06);
                let end = next_start.insert(run.room, start).unwrap_or(1.0);
                pushes.push(Push { run, start, end: end.min(start + longest) });
            }
        }
        let mut push_of = cells.map(|_| NONE);
        (0..).zip(&pushes).for_each(|(index, push)| push.run.cells().for_each(|cell| push_of[cell] = index));
        Self { pushes, push_of }
    }

    /// The runs that the rooms have to choose from at this time.
    #[cfg_attr(not(feature = "preview"), allow(dead_code, reason = "only the preview shows them"))]
    pub(crate) fn free_runs(&self, time: f64) -> Vec<Run> {
        let label = |push: &Push| if push.start < time { push.run.room } else { FREE };
        Run::all(&self.push_of.map(|index| usize::try_from(index).map_or(NONE, |index| label(&self.pushes[index]))))
    }
}
