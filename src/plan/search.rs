//! Divides a floor among units: grows it many times, moving the best seeds a little each time, and keeps the best.

use glam::{DVec2, IVec2};

use super::{
    growth::{Growth, Rules, Unit},
    score::{Judge, Wish},
    seeds::Sower,
};
use crate::{grid::Grid, random::Stream};

/// The share of the attempts that start from nothing, before the best of them is refined.
const FRESH_SHARE: f64 = 0.2;

/// A plan with no more faults than this is as good as can be seen.
const GOOD_ENOUGH: f64 = 0.02;

pub(super) struct Search {
    /// One more than the greatest label.
    pub(super) labels: usize,
    pub(super) attempts: usize,
    pub(super) rules: Rules,
    pub(super) random: Stream,
}

struct Attempt {
    seeds: Vec<IVec2>,
    middles: Vec<DVec2>,
    faults: f64,
    growth: Growth,
}

impl Search {
    /// The floor must have a free cell for each unit, and no more free pieces than they can open.
    pub(super) fn divide(
        &mut self,
        floor: &Grid,
        units: &[Unit],
        wishes: &[Wish],
        placement: Option<&Grid<u8>>,
    ) -> Growth {
        let (mut unit_of, mut wishes_of) = (vec![None; self.labels], vec![Vec::new(); self.labels]);
        units.iter().enumerate().for_each(|(index, unit)| unit_of[unit.label as usize] = Some(index));
        wishes.iter().enumerate().for_each(|(index, wish)| wishes_of[wish.0[0] as usize].push(index));
        let judge = Judge { units, wishes, rules: self.rules, unit_of: &unit_of, wishes_of: &wishes_of };
        let sower = Sower::new(floor, units, wishes, placement);
        let attempt = |seeds: Vec<Option<IVec2>>, random: &mut Stream| {
            let seeds = sower.complete(seeds, random);
            let growth = Growth::new(floor, units, &seeds, self.rules, random);
            let verdict = judge.judge(&growth);
            let middles =
                verdict.tallies.iter().zip(&growth.shapes).map(|(tally, shape)| tally.moment / f64::from(shape.area));
            Attempt { seeds, middles: middles.collect(), faults: verdict.faults, growth }
        };

        let mut best = attempt(vec![None; units.len()], &mut self.random);
        for number in 1..if units.len() > 1 { self.attempts } else { 1 } {
            if best.faults <= GOOD_ENOUGH {
                break;
            }
            let is_fresh = (number as f64) < FRESH_SHARE * self.attempts as f64;
            let seeds = if is_fresh { vec![None; units.len()] } else { vary(&best, units, &sower, &mut self.random) };
            let next = attempt(seeds, &mut self.random);
            if next.faults <= best.faults {
                best = next;
            }
        }
        best.growth
    }
}

/// Seeds near the best ones. Any that is left out is drawn afresh.
fn vary(best: &Attempt, units: &[Unit], sower: &Sower<'_>, random: &mut Stream) -> Vec<Option<IVec2>> {
    let mut seeds: Vec<Option<IVec2>> = best.seeds.iter().copied().map(Some).collect();
    let [one, other] = [(); 2].map(|()| random.below(units.len()));
    let mut shift = |unit: usize, to: DVec2| {
        if sower.allows_move(best.seeds[unit], to.floor().as_ivec2(), &seeds) {
            seeds[unit] = Some(to.floor().as_ivec2());
        }
    };
    match random.below(8) {
        0 => seeds[one] = None,
        1 if units[one].anchors.is_empty() && units[other].anchors.is_empty() => seeds.swap(one, other),
        2 => (0..units.len()).for_each(|unit| shift(unit, best.middles[unit])),
        _ => {
            for unit in [one, other] {
                let step = DVec2::new(random.normal(), random.normal()) * (0.5 + 0.12 * units[unit].wanted.sqrt());
                shift(unit, best.seeds[unit].as_dvec2() + 0.5 + step);
            }
        }
    }
    seeds
}
