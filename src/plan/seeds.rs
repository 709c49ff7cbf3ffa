//! Where rooms start: away from walls and each other, near the rooms that they want, and where the user allows.

use glam::IVec2;

use super::{growth::Unit, outline::FREE, score::Wish};
use crate::{
    grid::{Grid, Label},
    random::Stream,
};

/// Cells that are drawn and weighed for each seed. Weighing every cell would cost rooms times the floor.
const CANDIDATES: usize = 12;

pub(super) struct Sower<'a> {
    units: &'a [Unit],
    /// For each unit, those that it has a wish about.
    wishes: Vec<Vec<(Target, f64)>>,
    clearance: Grid<u16>,
    placement: Option<&'a Grid<u8>>,
    buildings: Vec<Building>,
    building_of: Grid,
}

#[derive(Clone, Copy)]
enum Target {
    Unit(usize),
    /// The middle of a room or a zone that has already grown.
    Grown(IVec2),
}

struct Building {
    /// Those that the placement picture allows come first.
    cells: Vec<IVec2>,
    allowed: usize,
}

impl<'a> Sower<'a> {
    pub(super) fn new(floor: &Grid, units: &'a [Unit], wishes: &[Wish], placement: Option<&'a Grid<u8>>) -> Self {
        let mut building_of = floor.map(|_| 0);
        let pieces: Vec<Vec<IVec2>> = floor.pieces().collect();
        let (free, grown): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| floor[piece[0]] == FREE);
        let buildings = (0..).zip(free).map(|(number, mut cells)| {
            building_of.paint(&cells, number);
            let is_barred = |cell: &IVec2| placement.is_some_and(|placement| placement[*cell] == 0);
            cells.sort_by_key(is_barred);
            Building { allowed: cells.partition_point(|cell| !is_barred(cell)), cells }
        });
        let buildings = buildings.collect();

        let target = |label: Label| {
            let middle = |piece: &Vec<IVec2>| piece[piece.len() / 2];
            (units.iter().position(|unit| unit.label == label).map(Target::Unit))
                .or_else(|| grown.iter().find(|piece| floor[piece[0]] == label).map(middle).map(Target::Grown))
        };
        let mut wishes_of = vec![Vec::new(); units.len()];
        for (from, to, weight) in wishes.iter().flat_map(|&([a, b], weight)| [(a, b, weight), (b, a, weight)]) {
            if let (Some(Target::Unit(unit)), Some(target)) = (target(from), target(to)) {
                wishes_of[unit].push((target, weight));
            }
        }
        Self { units, wishes: wishes_of, clearance: floor.clearance(FREE), placement, buildings, building_of }
    }

    /// Draws the seeds that are missing, the largest unit's first. Every building gets one.
    pub(super) fn complete(&self, mut seeds: Vec<Option<IVec2>>, random: &mut Stream) -> Vec<IVec2> {
        let mut loads = vec![0.0; self.buildings.len()];
        for (unit, seed) in self.units.iter().zip(&mut seeds) {
            *seed = unit.anchors.first().copied().or(*seed);
            seed.iter().for_each(|&seed| loads[self.building_of[seed] as usize] += unit.wanted);
        }
        let mut waiting: Vec<usize> = (0..seeds.len()).filter(|&unit| seeds[unit].is_none()).collect();
        waiting.sort_by(|&a, &b| self.units[a].wanted.total_cmp(&self.units[b].wanted));
        while let Some(unit) = waiting.pop() {
            let must_open_one = loads.iter().filter(|&&load| load == 0.0).count() > waiting.len();
            let room_left = |building: usize| match &self.buildings[building] {
                _ if must_open_one && loads[building] > 0.0 => f64::MIN,
                Building { allowed: 0, .. } => -1e12,
                Building { cells, .. } => cells.len() as f64 - loads[building],
            };
            let mut roomiest: Vec<usize> = (0..loads.len()).collect();
            roomiest.sort_by(|&a, &b| room_left(b).total_cmp(&room_left(a)));
            let seed = roomiest.into_iter().find_map(|building| self.draw(unit, building, &seeds, random));
            seeds[unit] = seed;
            seed.iter().for_each(|&seed| loads[self.building_of[seed] as usize] += self.units[unit].wanted);
        }
        seeds.into_iter().flatten().collect()
    }

    /// Whether a unit's seed may move between these cells.
    pub(super) fn allows_move(&self, from: IVec2, to: IVec2, seeds: &[Option<IVec2>]) -> bool {
        self.clearance.get(to).is_some_and(|clearance| clearance > 0)
            && self.building_of[from] == self.building_of[to]
            && self.placement.is_none_or(|placement| placement[to] >= placement[from].min(128))
            && self.is_vacant(to, seeds)
    }

    fn is_vacant(&self, cell: IVec2, seeds: &[Option<IVec2>]) -> bool {
        !seeds.contains(&Some(cell)) && self.units.iter().all(|unit| !unit.anchors.contains(&cell))
    }

    fn draw(&self, unit: usize, building: usize, seeds: &[Option<IVec2>], random: &mut Stream) -> Option<IVec2> {
        let Building { cells, allowed } = &self.buildings[building];
        let pool = &cells[..if *allowed > 0 { *allowed } else { cells.len() }];
        let candidates =
            (0..CANDIDATES).map(|_| pool[random.below(pool.len())]).filter(|&cell| self.is_vacant(cell, seeds));
        let best = candidates.map(|cell| (cell, self.weight(unit, cell, seeds))).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|best| best.0).or_else(|| cells.iter().copied().find(|&cell| self.is_vacant(cell, seeds)))
    }

    fn weight(&self, unit: usize, cell: IVec2, seeds: &[Option<IVec2>]) -> f64 {
        let radius = |unit: usize| self.units[unit].wanted.sqrt() / 2.0;
        let distance = |other: IVec2| f64::from((cell - other).abs().max_element());
        let from_walls = (f64::from(self.clearance[cell]) / radius(unit)).min(1.0);
        let spacings =
            (0..).zip(seeds).filter_map(|(other, seed)| Some(distance((*seed)?) / (radius(unit) + radius(other))));
        let from_seeds = spacings.fold(1.0, f64::min);
        let wishes = self.wishes[unit].iter().filter_map(|&(target, weight)| {
            let (at, reach) = match target {
                Target::Unit(other) => (seeds[other]?, radius(unit) + radius(other)),
                Target::Grown(middle) => (middle, radius(unit)),
            };
            Some(-weight.clamp(-3.0, 3.0) * (distance(at) / reach).max(1.0).min(if weight < 0.0 { 2.0 } else { 9.0 }))
        });
        let allowed = self.placement.map_or(1.0, |placement| (f64::from(placement[cell]) + 1.0) / 256.0);
        from_walls * from_seeds.powi(2) * allowed * libm::exp(wishes.sum::<f64>().clamp(-500.0, 500.0))
    }
}
