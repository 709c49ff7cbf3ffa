//! Doors: between the rooms that want each other, and then as few more as make every room reachable.

use std::collections::{BTreeMap, HashSet};

use glam::{DVec2, IVec2};

use super::{Wall, score::Wish};
use crate::{
    grid::{Grid, Label, NONE},
    groups::Groups,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Door {
    /// The lower first; for a front door, its room and none.
    pub(crate) rooms: [Label; 2],
    /// The index of the wall that it is in.
    pub(crate) wall: usize,
    /// The cell corners between which it opens, in the wall's direction.
    pub(crate) ends: [IVec2; 2],
}

impl Door {
    /// In the middle of a wall.
    fn new(walls: &[Wall], wall: usize, width: i32) -> Self {
        let (Wall { ends: [from, to], sides }, length) = (walls[wall], walls[wall].length());
        let way = (to - from).signum();
        let start = from + way * ((length - width).max(0) / 2);
        Self { rooms: sides, wall, ends: [start, start + way * width.min(length)] }
    }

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

    let mut groups = Groups::new(areas.len());
    pairs.retain(|(rooms, _)| groups.merge(rooms.map(|room| room as u32)) || wish(rooms) > 0);
    pairs.into_iter().map(|(_, wall)| Door::new(walls, wall, width)).collect()
}

/// A front door for each building: in its first room that has a wide enough wall with a clear way out.
pub(super) fn entrances(cells: &Grid, walls: &[Wall], width: i32) -> Vec<Door> {
    let leads_out = |door: &Door| {
        let outward = -(door.ends[1] - door.ends[0]).signum().perp();
        let first = (door.middle() + outward.as_dvec2() / 2.0).floor().as_ivec2();
        (0..).map_while(|step| cells.get(first + outward * step)).all(|room| room == NONE)
    };
    let outer = (0..walls.len()).filter(|&wall| walls[wall].sides[1] == NONE);
    let mut doors: Vec<Door> = outer.map(|wall| Door::new(walls, wall, width)).collect();
    doors.sort_by_cached_key(|door| {
        let length = walls[door.wall].length();
        (!leads_out(door), -length.min(width + 2), door.rooms[0], -length)
    });
    let first_in = |building: Vec<IVec2>| {
        let rooms: HashSet<Label> = building.into_iter().map(|cell| cells[cell]).collect();
        doors.iter().find(|door| rooms.contains(&door.rooms[0])).cloned()
    };
    cells.map(|room| room.min(0)).pieces().filter_map(first_in).collect()
}
