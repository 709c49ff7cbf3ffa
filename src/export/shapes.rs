//! `export shapes`: where the heat map is above a level, as polygons and as a coarse grid of times.
//! Frames are streamed one at a time.

use std::io::{self, Write};

use glam::{IVec2, UVec2};
use serde_json::json;

use super::{MAX_BYTES, Report};
use crate::{
    error::{Error, Result},
    frame::Frame,
    grid::{self, Grid, NONE, Region, Simplifier},
    heat::MAX_HEAT,
    map::{Layer, Map},
    render::Renderer,
    scene::Prepared,
};

const VERSION: u32 = 1;
const MAX_TOLERANCE: f64 = 64.0;
const MAX_CELLS: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    pub(super) level: f64,
    /// In pixels.
    pub(super) tolerance: f64,
    pub(super) min_area: u32,
    /// Along the picture's shorter side.
    pub(super) cells: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { level: 0.5, tolerance: 1.5, min_area: 0, cells: 16 }
    }
}

impl Options {
    pub(super) fn check(self) -> Result<()> {
        let refuse = |why: String| Err(Error::Input(why));
        match self {
            Self { level, .. } if !(0.0..MAX_HEAT).contains(&level) => {
                refuse(format!("--level cannot be {level}; allowed: from 0 to below {MAX_HEAT}"))
            }
            Self { tolerance, .. } if !(0.0..=MAX_TOLERANCE).contains(&tolerance) => {
                refuse(format!("--tolerance cannot be {tolerance}; allowed: from 0 to {MAX_TOLERANCE} pixels"))
            }
            Self { cells, .. } if !(1..=MAX_CELLS).contains(&cells) => {
                refuse(format!("--grid cannot be {cells}; allowed: from 1 to {MAX_CELLS}"))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn write(
    file: &mut dyn Write,
    lava: &Prepared,
    renderer: &mut Renderer,
    options: Options,
    indices: &[u32],
    report: Report<'_>,
) -> io::Result<()> {
    let Options { level, tolerance, min_area, cells } = options;
    let settings = lava.settings();
    let size = UVec2::from(settings.size.0).as_ivec2();
    let coarse = (settings.size.extent() * f64::from(cells)).round().as_ivec2().min(size);
    let mut turned: Grid<Option<u32>> = Grid::filled(coarse, None);
    write!(file, r#"{{"version":{VERSION},"width":{},"height":{},"#, size.x, size.y)?;
    write!(file, r#""level":{level:?},"tolerance":{tolerance:?},"min_area":{min_area},"frames":["#)?;

    let mut bytes = 0;
    for (done, &index) in indices.iter().enumerate() {
        report(done)?;
        let mut hot = above(&renderer.draw_layer(lava, index, Layer::Map(Map::Heat)).map_err(io::Error::other)?, level);
        mark_turned(&mut turned, &hot, index);
        hot.despeckle(min_area as usize);
        let simplifier = Simplifier::new(&hot, tolerance);
        let polygons: Vec<_> = grid::regions(&hot).map(|region| polygon(&region, &hot, &simplifier)).collect();
        let line = serde_json::to_string(&polygons)?;
        bytes += line.len() as u64;
        if bytes > MAX_BYTES {
            let why = "the export would be over 2 GiB; choose fewer frames with --range, or a larger --tolerance";
            return Err(io::Error::other(Error::Input(why.into())));
        }
        let (comma, time) = (if done == 0 { "" } else { "," }, settings.moment(index).seconds);
        write!(file, "{comma}\n{{\"index\":{index},\"time\":{time:?},\"polygons\":{line}}}")?;
    }
    let times = turned.map(|index| index.map(|index| settings.moment(index).seconds));
    let grid = json!({
        "columns": coarse.x,
        "rows": coarse.y,
        "frames": turned.rows().collect::<Vec<_>>(),
        "times": times.rows().collect::<Vec<_>>(),
    });
    writeln!(file, "\n],\"grid\":{grid}}}")
}

fn above(heat: &Frame, level: f64) -> Grid {
    let (size, values) = (UVec2::new(heat.width(), heat.height()).as_ivec2(), heat.bytes().as_chunks().0);
    let is_hot =
        |at: IVec2| f64::from(u16::from_be_bytes(values[(at.y * size.x + at.x) as usize])) > level / MAX_HEAT * 65535.0;
    Grid::from_fn(size, |at| if is_hot(at) { 0 } else { NONE })
}

/// A cell has turned once half of its pixels are hot.
fn mark_turned(turned: &mut Grid<Option<u32>>, hot: &Grid, index: u32) {
    let mut votes = turned.map(|_| 0);
    for at in grid::places(hot.size()) {
        votes[at * turned.size() / hot.size()] += if hot[at] == NONE { -1 } else { 1 };
    }
    for (cell, _) in turned.cells.iter_mut().zip(votes.cells).filter(|(_, votes)| *votes >= 0) {
        cell.get_or_insert(index);
    }
}

fn polygon(region: &Region, grid: &Grid, simplifier: &Simplifier<'_>) -> Vec<Vec<[i32; 2]>> {
    region
        .rings
        .iter()
        .map(|ring| simplifier.ring(ring.borders(grid, region.label)).iter().map(IVec2::to_array).collect())
        .collect()
}
