//! Squares up the floor of a drawing: a photograph is a little tilted, and windows leave nicks in its walls.

use glam::{DVec2, IVec2};

use crate::grid::{self, Grid, places};

/// Tilts are tried in steps of this many degrees, so many to each side.
const TILT_STEP: f64 = 0.1;
const TILT_STEPS: i32 = 80;
/// A wall is at least this many times as long as a nick is deep.
const SHORTEST_WALL: usize = 3;
/// With more of its edge off the walls than this, a floor has slants or curves that are meant.
const STRAY_SHARE: f64 = 0.01;

pub(super) struct Squared {
    pub(super) floor: Grid<bool>,
    /// How far it was turned, in degrees.
    pub(super) tilt: f64,
}

/// Nicks are at most `nick` cells deep. None unless all of the walls meet at right angles.
pub(super) fn squared(floor: &Grid<bool>, nick: usize) -> Option<Squared> {
    let [low, high] = grid::bounds(places(floor.size()).filter(|&at| floor[at]));
    let middle = Some((low + high) / 2).filter(|_| low.x <= high.x)?;
    let edges = [IVec2::X, IVec2::Y].map(|across| {
        let is_edge = |&at: &IVec2| (floor.get(at) == Some(true)) != (floor.get(at - across) == Some(true));
        places(floor.size() + 1).filter(is_edge).map(|at| (at - middle).as_dvec2()).collect::<Vec<_>>()
    });
    let reach = (high - low).element_sum() + 2;
    let counts = |turn: DVec2, axis: usize| {
        let mut counts = vec![0; 2 * reach as usize];
        edges[axis].iter().for_each(|&edge| counts[(turn.rotate(edge)[axis].round() as i32 + reach) as usize] += 1);
        counts
    };
    let turn_by = |steps: i32| DVec2::from_angle((f64::from(steps) * TILT_STEP).to_radians());
    let sharpness = |steps: i32| (0..2).flat_map(|axis| counts(turn_by(steps), axis)).map(|count| count * count).sum();
    let steps = (-TILT_STEPS..=TILT_STEPS).max_by_key::<(usize, i32), _>(|&steps| (sharpness(steps), -steps.abs()))?;

    let (turn, back) = (turn_by(steps), turn_by(-steps));
    let lines = [0, 1].map(|axis| peaks(counts(turn, axis), nick).map(|at| at as i32 - reach).collect::<Vec<_>>());
    let is_on_wall = |edge: DVec2| {
        (0..2).any(|axis| lines[axis].iter().any(|&line| (edge[axis] - f64::from(line)).abs() <= nick as f64))
    };
    let strays = edges.iter().flatten().filter(|&&edge| !is_on_wall(turn.rotate(edge))).count();
    if strays as f64 > STRAY_SHARE * edges.iter().flatten().count() as f64 {
        return None;
    }

    // The lines cut the picture into boxes, and each is floor if its middle was.
    let between = |axis: usize, at: IVec2| {
        let (before, after) = lines[axis].split_at(lines[axis].partition_point(|&line| line <= at[axis]));
        Some(f64::from(before.last()? + after.first()?) / 2.0)
    };
    let was_floor = |at: IVec2| {
        let tilted = back.rotate(DVec2::new(between(0, at)?, between(1, at)?));
        floor.get(tilted.floor().as_ivec2() + middle)
    };
    let floor = Grid::from_fn(floor.size(), |at| was_floor(at - middle) == Some(true));
    floor.cells.contains(&true).then_some(Squared { floor, tilt: f64::from(steps) * TILT_STEP })
}

/// Where the counts of edges are highest, in order. Each peak takes in those within `nick` of it.
fn peaks(mut counts: Vec<usize>, nick: usize) -> impl Iterator<Item = usize> {
    let mut found = Vec::new();
    while let Some(peak) = (0..counts.len()).filter(|&at| counts[at] > 0).max_by_key(|&at| counts[at]) {
        let near = counts.iter_mut().take(peak + nick + 1).skip(peak.saturating_sub(nick));
        if near.map(std::mem::take).sum::<usize>() >= SHORTEST_WALL * nick {
            found.push(peak);
        }
    }
    found.sort_unstable();
    found.into_iter()
}
