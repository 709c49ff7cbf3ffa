//! What the user asks of the rooms, checked against the floor.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;

use super::{
    outline::{FREE, free_cells},
    params::RoomParams,
    score::Wish,
};
use crate::{
    error::{Refusal, suggest},
    grid::{Grid, Label},
};

/// No room is planned with fewer cells.
const LEAST_AREA: usize = 4;

pub(super) struct Brief {
    pub(super) names: Vec<String>,
    /// Each room's share of the floor.
    pub(super) shares: Vec<f64>,
    pub(super) seeds: Vec<Option<IVec2>>,
    /// Each zone's rooms. A room in no zone is one of its own.
    pub(super) zones: Vec<Vec<usize>>,
    /// Each pair once, with the lower room first.
    pub(super) wishes: Vec<Wish>,
}

fn refuse<T>(why: String) -> Result<T, Refusal> {
    Err(Refusal { key: "plan.rooms", why })
}

impl Brief {
    pub(super) fn new(rooms: &[RoomParams], floor: &Grid) -> Result<Self, Refusal> {
        let name = |(room, number): (&RoomParams, usize)| {
            if room.name.is_empty() { format!("Room {number}") } else { room.name.clone() }
        };
        let names: Vec<String> = rooms.iter().zip(1..).map(name).collect();
        let total: f64 = rooms.iter().map(|room| room.size).sum();
        let brief = Self {
            shares: rooms.iter().map(|room| room.size / total).collect(),
            seeds: fixed_seeds(rooms, &names, floor)?,
            zones: zones(rooms),
            wishes: wishes(rooms, &names)?,
            names,
        };
        brief.check_fit(floor)?;
        Ok(brief)
    }

    fn check_fit(&self, floor: &Grid) -> Result<(), Refusal> {
        let (rooms, cells) = (self.names.len(), free_cells(floor));
        if cells < LEAST_AREA * rooms {
            return refuse(format!(
                "{rooms} rooms do not fit: the floor has {cells} cells, and each room needs {LEAST_AREA}; \
                 use fewer rooms, or a finer `plan.grid`"
            ));
        }
        let buildings: Vec<Vec<IVec2>> = floor.pieces().collect();
        let mut has_seed = floor.map(|_| false);
        self.seeds.iter().flatten().for_each(|&seed| has_seed[seed] = true);
        let is_seeded = |building: &&Vec<IVec2>| building.iter().any(|&cell| has_seed[cell]);
        let unplaced = self.zones.iter().filter(|zone| zone.iter().all(|&room| self.seeds[room].is_none())).count();
        if buildings.len() > rooms || buildings.len() - buildings.iter().filter(is_seeded).count() > unplaced {
            return refuse(format!(
                "the outline has {} separate buildings, and each needs a room or a zone of its own; add rooms",
                buildings.len()
            ));
        }
        Ok(())
    }
}

fn fixed_seeds(rooms: &[RoomParams], names: &[String], floor: &Grid) -> Result<Vec<Option<IVec2>>, Refusal> {
    let mut owners = HashMap::new();
    let seed = |(room, name): (&RoomParams, &String)| {
        let Some(point) = room.seed else { return Ok(None) };
        let cell = point.in_world(floor.size().as_dvec2()).as_ivec2().min(floor.size() - 1);
        match owners.insert(cell, name.clone()) {
            _ if floor[cell] != FREE => refuse(format!(
                "the seed of `{name}`, [{}, {}], is inside a wall or outside the building",
                point.x, point.y
            )),
            Some(other) => refuse(format!("the seeds of `{other}` and `{name}` are in the same cell")),
            None => Ok(Some(cell)),
        }
    };
    rooms.iter().zip(names).map(seed).collect()
}

fn zones(rooms: &[RoomParams]) -> Vec<Vec<usize>> {
    let mut zones: Vec<Vec<usize>> = Vec::new();
    for (index, room) in rooms.iter().enumerate() {
        match zones.iter_mut().find(|zone| !room.zone.is_empty() && rooms[zone[0]].zone == room.zone) {
            Some(zone) => zone.push(index),
            None => zones.push(vec![index]),
        }
    }
    zones
}

fn wishes(rooms: &[RoomParams], names: &[String]) -> Result<Vec<Wish>, Refusal> {
    let mut wishes: BTreeMap<[Label; 2], f64> = BTreeMap::new();
    for (index, room) in rooms.iter().enumerate() {
        for (wanted, &weight) in &room.neighbors {
            let own = &names[index];
            let matches: Vec<usize> =
                (0..names.len()).filter(|&other| names[other] == *wanted && other != index).collect();
            match matches[..] {
                [other] => {
                    *wishes.entry([index.min(other), index.max(other)].map(|room| room as Label)).or_default() += weight
                }
                [] if own == wanted => return refuse(format!("`{own}` wants itself as a neighbor")),
                [] => {
                    let help = suggest(wanted, names.iter().map(String::as_str).take(40));
                    return refuse(format!("`{own}` wants an unknown neighbor, `{wanted}`; {help}"));
                }
                _ => return refuse(format!("`{own}` wants the neighbor `{wanted}`, and several rooms have that name")),
            }
        }
    }
    Ok(wishes.into_iter().filter(|wish| wish.1 != 0.0).collect())
}
