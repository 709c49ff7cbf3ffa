//! Doors: between the rooms that want each other, and then as few more as make every room reachable.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use super::{Wall, score::Wish};
use crate::grid::{Label, NONE};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Door {
    /// The lower first.
    pub(crate) rooms: [Label; 2],
    /// The index of the wall that it is in.
    pub(crate) wall: usize,
    /// The cell corners between which it opens, in the wall's direction.
    pub(crate) ends: [IVec2; 2],
}

impl Door {
    pub(crate) fn middle(&self) -> DVec2 {
        (self.ends[0] + self.ends[1]).as_dvec2() / 2.0
    }
}

/// `areas` and `zone_of` are for each room, and `width` is in cells.
pub(super) fn place(walls: &[Wall], wishes: &[Wish], areas: &[usize], zone_of: &[usize], width: i32) -> Vec<Door> {
    let mut longest: BTreeMap<[Label; 2], usize> = BTreeMap::new();
    for (index, wall) in walls.iter().enumerate().filter(|(_, wall)| wall.sides[1] != NONE) {
        let best = longest.entry(wall.sides).or_insert(index);
        *best = if wall.length() > walls[*best].length() { index } else { *best };
    }
    let wishes: BTreeMap<[Label; 2], f64> = wishes.iter().copied().collect();
    let wish = |rooms: &[Label; 2]| wishes.get(rooms).map_or(0, |weight| weight.signum() as i32);
    // Large rooms make the hubs, and a zone is joined up within itself before it is to others.
    let mut pairs: Vec<([Label; 2], usize)> = longest.into_iter().collect();
    pairs.sort_by_key(|(rooms, wall)| {
        let [a, b] = rooms.map(|room| room as usize);
        std::cmp::Reverse((
            wish(rooms),
            walls[*wall].length() > width + 1,
            zone_of[a] == zone_of[b],
            areas[a].max(areas[b]),
        ))
    });

    let mut group_of: Vec<usize> = (0..areas.len()).collect();
    pairs.retain(|(rooms, _)| {
        let [kept, merged] = rooms.map(|room| group_of[room as usize]);
        group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        kept != merged || wish(rooms) > 0
    });
    let door = |(rooms, wall): ([Label; 2], usize)| {
        let Wall { ends: [from, to], .. } = walls[wall];
        let (way, length) = ((to - from).signum(), walls[wall].length());
        let start = from + way * ((length - width).max(0) / 2);
        Door { rooms, wall, ends: [start, start + way * width.min(length)] }
    };
    pairs.into_iter().map(door).collect()
}
