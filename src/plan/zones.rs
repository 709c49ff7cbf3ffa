//! Grows a whole plan: the zones first, and then the rooms within each.

use std::collections::VecDeque;

use glam::IVec2;

use super::{brief::Brief, growth::Unit, outline::FREE, run::Run, score::Wish, search::Search};
use crate::{
    error::Refusal,
    grid::{Grid, Label, NONE, SIDES},
};

/// Returns the rooms' cells, and the runs that they took: one list for each division, in the order taken.
pub(super) fn grow(floor: &Grid, brief: &Brief, search: &mut Search<'_>) -> Result<(Grid, Vec<Vec<Run>>), Refusal> {
    // Until it is divided, a zone of several rooms has a label past all of theirs.
    let zone_label = |zone: &[usize]| (zone[0] + if zone.len() > 1 { brief.names.len() } else { 0 }) as Label;
    let mut label_of = vec![NONE; brief.names.len()];
    let mut unclaimed = floor.clone();
    brief.seeds.iter().flatten().for_each(|&seed| unclaimed[seed] = NONE);
    let mut units = Vec::new();
    for zone in &brief.zones {
        zone.iter().for_each(|&room| label_of[room] = zone_label(zone));
        units.push(Unit { anchors: joined_seeds(&mut unclaimed, brief, zone)?, ..unit(brief, zone_label(zone), zone) });
    }
    let growth = search.divide(floor, &sized(units, floor), &wishes(brief, &label_of));
    let (mut grid, mut pushes) = (growth.grid, vec![growth.pushes]);
    pushes[0].retain(|push| (push.room as usize) < brief.names.len());

    for zone in brief.zones.iter().filter(|zone| zone.len() > 1) {
        let floor = grid.map(|label| if label == zone_label(zone) { FREE } else { label });
        if free_cells(&floor) < zone.len() {
            let why =
                format!("the rooms in the zone of `{}` do not fit; use a finer `plan.grid`", brief.names[zone[0]]);
            return Err(Refusal { key: "plan.rooms", why });
        }
        zone.iter().for_each(|&room| label_of[room] = room as Label);
        let units = zone.iter().map(|&room| unit(brief, room as Label, &[room])).collect();
        let growth = search.divide(&floor, &sized(units, &floor), &wishes(brief, &label_of));
        grid = growth.grid;
        pushes.push(growth.pushes);
    }
    Ok((grid, pushes))
}

fn unit(brief: &Brief, label: Label, rooms: &[usize]) -> Unit {
    let anchors = rooms.iter().filter_map(|&room| brief.seeds[room]).collect();
    Unit { label, wanted: rooms.iter().map(|&room| brief.shares[room]).sum(), anchors, rooms: rooms.len() }
}

fn free_cells(floor: &Grid) -> usize {
    floor.cells.iter().filter(|&&label| label == FREE).count()
}

/// Turns shares into cells.
fn sized(mut units: Vec<Unit>, floor: &Grid) -> Vec<Unit> {
    let scale = free_cells(floor) as f64 / units.iter().map(|unit| unit.wanted).sum::<f64>();
    units.iter_mut().for_each(|unit| unit.wanted *= scale);
    units
}

fn wishes(brief: &Brief, label_of: &[Label]) -> Vec<Wish> {
    let relabeled = brief.wishes.iter().map(|&(rooms, weight)| (rooms.map(|room| label_of[room as usize]), weight));
    relabeled.filter(|([a, b], _)| a != b).collect()
}

/// A zone is one piece, so it starts as its rooms' fixed seeds and the shortest paths between them.
fn joined_seeds(unclaimed: &mut Grid, brief: &Brief, zone: &[usize]) -> Result<Vec<IVec2>, Refusal> {
    let mut cells: Vec<IVec2> = Vec::new();
    for (room, seed) in zone.iter().filter_map(|&room| Some((room, brief.seeds[room]?))) {
        let path = if cells.is_empty() { Some(vec![seed]) } else { path_to(unclaimed, &cells, seed) };
        let path = path.ok_or_else(|| Refusal {
            key: "plan.rooms",
            why: format!("the seed of `{}` is cut off from the others in its zone", brief.names[room]),
        })?;
        unclaimed.paint(&path, NONE);
        cells.extend(path);
    }
    Ok(cells)
}

/// From `goal` back to, but not including, one of `starts`.
fn path_to(unclaimed: &Grid, starts: &[IVec2], goal: IVec2) -> Option<Vec<IVec2>> {
    let mut came_from: Grid<Option<IVec2>> = unclaimed.map(|_| None);
    let mut queue = VecDeque::from(starts.to_vec());
    while came_from[goal].is_none() {
        let cell = queue.pop_front()?;
        for next in SIDES.map(|side| cell + side) {
            if (next == goal || unclaimed.label(next) == FREE) && came_from[next].is_none() {
                came_from[next] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    Some(std::iter::successors(Some(goal), |&cell| came_from[cell].filter(|&from| came_from[from].is_some())).collect())
}
