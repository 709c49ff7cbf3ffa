//! Grows a whole plan: the zones first, and then the rooms within each.

use std::collections::{HashMap, VecDeque};

use glam::IVec2;

use super::{
    brief::Brief,
    growth::Unit,
    outline::{FREE, free_cells},
    run::Run,
    score::Wish,
    search::Search,
};
use crate::{
    error::Refusal,
    grid::{Grid, Label, NONE, SIDES, bounds},
};

/// Returns the rooms' cells, and the runs that they took: one list for each division, in the order taken.
pub(super) fn grow(
    floor: &Grid,
    brief: &Brief,
    placement: Option<&Grid<u8>>,
    search: &mut Search,
) -> Result<(Grid, Vec<Vec<Run>>), Refusal> {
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
    if free_cells(&unclaimed) < units.iter().filter(|unit| unit.anchors.is_empty()).count() {
        let why = "joining each zone's seeds takes the whole floor, and leaves none for the other rooms".into();
        return Err(Refusal { key: "plan.rooms", why });
    }
    let growth = search.divide(floor, &sized(units, floor), &wishes(brief, &label_of), placement);
    let (mut grid, mut pushes) = (growth.grid, vec![growth.pushes]);
    pushes[0].retain(|push| (push.room as usize) < brief.names.len());

    for zone in brief.zones.iter().filter(|zone| zone.len() > 1) {
        let (corner, floor) = cut_out(&grid, zone_label(zone));
        if free_cells(&floor) < zone.len() {
            let why =
                format!("the rooms in the zone of `{}` do not fit; use a finer `plan.grid`", brief.names[zone[0]]);
            return Err(Refusal { key: "plan.rooms", why });
        }
        zone.iter().for_each(|&room| label_of[room] = room as Label);
        let units = zone.iter().map(|&room| {
            let anchors = brief.seeds[room].iter().map(|&seed| seed - corner).collect();
            Unit { anchors, ..unit(brief, room as Label, &[room]) }
        });
        let placement =
            placement.map(|weights| Grid::from_fn(floor.size(), |at| weights.get(corner + at).unwrap_or(0)));
        let growth =
            search.divide(&floor, &sized(units.collect(), &floor), &wishes(brief, &label_of), placement.as_ref());
        let runs: Vec<Run> = growth.pushes.into_iter().map(|run| Run { first: run.first + corner, ..run }).collect();
        runs.iter().for_each(|run| run.cells().for_each(|cell| grid[cell] = run.room));
        pushes.push(runs);
    }
    Ok((grid, pushes))
}

fn unit(brief: &Brief, label: Label, rooms: &[usize]) -> Unit {
    Unit { label, wanted: rooms.iter().map(|&room| brief.shares[room]).sum(), anchors: Vec::new(), rooms: rooms.len() }
}

/// A zone as free floor, with a cell of its surroundings on every side; and where on the grid that starts.
fn cut_out(grid: &Grid, zone: Label) -> (IVec2, Grid) {
    let rows = (0..).zip(grid.rows()).filter(|(_, row)| row.contains(&zone));
    let cells = rows.flat_map(|(y, row)| (0..row.len() as i32).map(move |x| IVec2::new(x, y)));
    let [low, high] = bounds(cells.filter(|&cell| grid[cell] == zone));
    let around = Grid::from_fn(high - low + 3, |at| grid.label(low - 1 + at));
    (low - 1, around.map(|label| if label == zone { FREE } else { label }))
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
    let (mut cells, label) = (Vec::new(), zone[0] as Label);
    for (room, seed) in zone.iter().filter_map(|&room| Some((room, brief.seeds[room]?))) {
        let path = if cells.is_empty() { Some(vec![seed]) } else { path_to(unclaimed, seed, label) };
        let path = path.ok_or_else(|| Refusal {
            key: "plan.rooms",
            why: format!("the seed of `{}` is cut off from the others in its zone", brief.names[room]),
        })?;
        unclaimed.paint(&path, label);
        cells.extend(path);
    }
    Ok(cells)
}

/// Over free cells, from beside the nearest cell with this label to `start`.
fn path_to(unclaimed: &Grid, start: IVec2, label: Label) -> Option<Vec<IVec2>> {
    let (mut came_from, mut queue) = (HashMap::from([(start, None)]), VecDeque::from([start]));
    loop {
        let cell = queue.pop_front()?;
        let around = SIDES.map(|side| cell + side);
        if around.iter().any(|&next| unclaimed.label(next) == label) {
            return Some(std::iter::successors(Some(cell), |cell| came_from[cell]).collect());
        }
        for next in around.into_iter().filter(|&next| unclaimed.label(next) == FREE) {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(cell)
            });
        }
    }
}
