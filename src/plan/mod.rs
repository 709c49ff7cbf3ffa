//! Floor plans, after Lopes, Tutenel, Smelik, de Kraker and Bidarra, "A constrained growth method for
//! procedural floor plan generation" (2010).
//!
//! `outline` makes the floor, perhaps from a `picture`, and `brief` checks the rooms against it. `zones` has `search` divide the floor:
//! that draws `seeds`, runs `growth` and keeps what `score` likes best. Then come `doors`, and a `drawing`.

mod brief;
mod doors;
pub(crate) mod drawing;
mod footprint;
mod growth;
mod outline;
mod params;
mod picture;
mod run;
mod score;
mod search;
mod seeds;
mod squaring;
#[cfg(test)]
mod tests;
mod timeline;
mod zones;

pub(crate) use doors::Door;
use glam::{DVec2, IVec2};
use image::{GrayAlphaImage, GrayImage};
pub(crate) use outline::FREE;
#[cfg(feature = "preview")]
pub(crate) use params::Rooms;
pub(crate) use params::{GridSize, MAX_GRID_SIDE, Outline, PlanParams, RoomParams};
pub(crate) use run::Run;
pub(crate) use timeline::Timeline;

use crate::{
    error::Refusal,
    grid::{self, Grid, Label, Region, Simplifier},
    random::{Purpose, Stream},
};
use brief::Brief;
use growth::Rules;
use outline::Floor;
use search::Search;

/// All the attempts together cover about this many cells at most.
const SEARCH_BUDGET: usize = 30_000_000;
/// The narrowest part of a room, and a door's width, as shares of the side of a typical room.
const LEAST_WIDTH: f64 = 0.3;
const DOOR_WIDTH: f64 = 0.2;

pub(crate) struct FloorPlan {
    /// Each cell's room, or [`NONE`](grid::NONE).
    pub(crate) cells: Grid,
    pub(crate) rooms: Vec<Room>,
    pub(crate) walls: Vec<Wall>,
    /// The buildings' rings. Those of a fine grid are smoothed.
    pub(crate) outlines: Vec<Vec<IVec2>>,
    pub(crate) doors: Vec<Door>,
    /// One for each building.
    pub(crate) entrances: Vec<Door>,
    pub(crate) timeline: Timeline,
    /// The side of a square room of the mean area, in cells.
    pub(crate) room_side: f64,
    /// What could not be done as asked.
    pub(crate) notes: Vec<String>,
}

pub(crate) struct Room {
    pub(crate) name: String,
    pub(crate) zone: String,
    /// The share of the floor that it was to have.
    pub(crate) wanted: f64,
    /// In cells.
    pub(crate) area: usize,
    pub(crate) region: Region,
}

/// A straight length of wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub(crate) ends: [IVec2; 2],
    /// The room on its right; and on its left a higher one, or none.
    pub(crate) sides: [Label; 2],
}

impl Wall {
    pub(crate) fn length(&self) -> i32 {
        (self.ends[1] - self.ends[0]).abs().max_element()
    }
}

/// The pictures that the parameters name.
#[derive(Default)]
pub(crate) struct Pictures {
    pub(crate) outline: Option<GrayAlphaImage>,
    pub(crate) placement: Option<GrayImage>,
}

impl FloorPlan {
    /// `extent` shapes an automatic grid.
    pub(crate) fn new(params: &PlanParams, pictures: &Pictures, extent: DVec2, seed: u64) -> Result<Self, Refusal> {
        let mut notes = Vec::new();
        let Floor { cells: floor, specks } = Floor::new(params, pictures.outline.as_ref(), extent, seed, &mut notes);
        let area = outline::free_cells(&floor);
        if area == 0 {
            const OF_PICTURES: &str =
                "in a picture, light is floor and dark is wall, unless `plan.outline_reading` says otherwise";
            let (key, why) = match params.polygon.is_empty() {
                true => ("plan.outline", OF_PICTURES),
                false => ("plan.polygon", "its corners enclose no cell; spread them out, or use a finer `plan.grid`"),
            };
            return Err(Refusal { key, why: format!("the outline has no floor; {why}") });
        }
        let wanted = params.rooms.to_list();
        let brief = Brief::new(&wanted, &floor)?;
        let placement = pictures.placement.as_ref().map(|picture| placement(picture, &floor)).transpose()?;

        let room_side = (area as f64 / wanted.len() as f64).sqrt();
        let smallest_side = (brief.shares.iter().copied().fold(1.0, f64::min) * area as f64).sqrt();
        let cost = floor.cells.len() + 4 * wanted.len().pow(2);
        let mut search = Search {
            labels: 2 * wanted.len(),
            attempts: (params.attempts as usize).min(SEARCH_BUDGET / cost).max(1),
            rules: Rules {
                most_corners: if params.u_shapes { 8 } else { 6 },
                least_width: (LEAST_WIDTH * room_side).min(0.7 * smallest_side).round().max(2.0) as i32,
            },
            random: Stream::new(seed, Purpose::Rooms),
        };
        let (cells, pushes) = zones::grow(&floor, &brief, placement.as_ref(), &mut search)?;

        let mut plan = Self::traced(cells, &wanted, &brief, &pushes, room_side);
        plan.notes.extend(notes);
        if specks > 0 {
            let plural = if specks == 1 { "" } else { "s" };
            plan.notes.push(format!("dropped {specks} speck{plural} of the outline, too small for a room"));
        }
        Ok(plan)
    }

    fn traced(cells: Grid, wanted: &[RoomParams], brief: &Brief, pushes: &[Vec<Run>], room_side: f64) -> Self {
        let mut regions: Vec<Region> = grid::regions(&cells).collect();
        regions.sort_by_key(|region| region.label);
        let room = |(index, region): (usize, Region)| Room {
            name: brief.names[index].clone(),
            zone: wanted[index].zone.clone(),
            wanted: brief.shares[index],
            area: region.rings.iter().map(|ring| ring.area()).sum::<i64>() as usize,
            region,
        };
        let rooms: Vec<Room> = regions.into_iter().enumerate().map(room).collect();
        let walls: Vec<Wall> = (grid::borders(&cells).iter())
            .flat_map(|border| border.points.array_windows().map(|&ends| Wall { ends, sides: border.sides }))
            .collect();

        let mut zone_of = vec![0; rooms.len()];
        (0..).zip(&brief.zones).for_each(|(number, zone)| zone.iter().for_each(|&room| zone_of[room] = number));
        let areas: Vec<usize> = rooms.iter().map(|room| room.area).collect();
        let width = (DOOR_WIDTH * room_side).round().max(1.0) as i32;
        let doors = doors::place(&walls, &brief.wishes, &areas, &zone_of, width);

        let unmet = brief.wishes.iter().filter_map(|&([a, b], weight)| {
            let (one, other) = (&rooms[a as usize], &rooms[b as usize]);
            let fault =
                if weight > 0.0 { "are wanted as neighbors, and do not meet" } else { "are wanted apart, and meet" };
            (one.region.neighbors().contains(&b) != (weight > 0.0))
                .then(|| format!("`{}` and `{}` {fault}", one.name, other.name))
        });
        let buildings = cells.map(|room| room.min(0));
        let smoother = Simplifier::smoothing(&buildings);
        let rings = grid::regions(&buildings).flat_map(|region| region.rings);
        let outlines = rings.map(|ring| smoother.ring(ring.borders(&buildings, 0))).collect();
        Self {
            entrances: doors::entrances(&cells, &walls, width),
            outlines,
            notes: unmet.collect(),
            timeline: Timeline::new(&cells, pushes),
            cells,
            rooms,
            walls,
            doors,
            room_side,
        }
    }

    /// The top left and the bottom right corner of the buildings.
    pub(crate) fn bounds(&self) -> [IVec2; 2] {
        grid::bounds(self.walls.iter().flat_map(|wall| wall.ends))
    }
}

/// The picture, stretched over the grid. Near-black, as a JPEG has it, is black.
fn placement(picture: &GrayImage, floor: &Grid) -> Result<Grid<u8>, Refusal> {
    let scale = glam::UVec2::from(picture.dimensions()).as_dvec2() / floor.size().as_dvec2();
    let weights = Grid::from_fn(floor.size(), |cell| {
        let light = picture[((cell.as_dvec2() + 0.5) * scale).as_uvec2().into()][0];
        light * u8::from(light > 25 && floor[cell] == FREE)
    });
    if weights.cells.iter().all(|&weight| weight == 0) {
        return Err(Refusal {
            key: "plan.placement",
            why: "it is dark over the whole floor, so no room could start".into(),
        });
    }
    Ok(weights)
}
