//! Puts a view's bins on the device, and deals its tiles out to dispatches.

use glam::DVec2;

use super::bins::{Bins, CLASSES, Class, Tile, is_sorted};
use crate::{
    error::Result,
    gpu::{Recorder, Table, Workgroups},
    shaders::flat::{
        narrow::{LONGEST_NARROWED, Narrowing, WriteNarrowedLists},
        strokes,
        tiles::{self, TileRun},
        view::View,
    },
    shaders::lib::lava::surface,
};

/// Lists grow as cracks spread, so they start with this much room for each tile.
const ENTRIES_PER_TILE: usize = 16;

/// They serve one view in each recording.
#[derive(Default)]
pub(in crate::render) struct TileTables {
    binned: [Table; 2],
    narrowed: [Table; 2],
}

pub(in crate::render) struct Tiles {
    pub(in crate::render) view: View,
    /// Where each [`Class`] ends.
    ends: [u32; CLASSES],
    tiles: wgpu::TextureView,
    lists: wgpu::TextureView,
}

/// Tiles that need the same work.
pub(in crate::render) struct Run {
    pub(in crate::render) tiles: tiles::Inputs,
    pub(in crate::render) count: u32,
    /// The hardest that any may be.
    pub(in crate::render) class: Class,
}

impl Run {
    /// The cuts that set apart each value of [`shows`](Self::shows).
    pub(in crate::render) const BY_SURFACE: &[Class] = &[Class::Lake, Class::Dry, Class::Bare];

    pub(in crate::render) fn shows(&self) -> u32 {
        match self.class {
            Class::Fine | Class::Wet => surface::ANYTHING,
            Class::Lake => surface::ONLY_LAKE,
            Class::Dry => surface::ONLY_ROCK,
            Class::Bare => surface::ONLY_BARE_ROCK,
        }
    }
}

impl TileTables {
    pub(in crate::render) fn upload(
        &mut self,
        recorder: &mut Recorder<'_>,
        bins: &Bins,
        extent: DVec2,
    ) -> Result<Tiles> {
        let (all, [tiles, lists]) = (bins.tiles.concat(), &mut self.binned);
        Ok(Tiles {
            view: bins.view.values(extent),
            ends: std::array::from_fn(|class| bins.tiles[..=class].iter().map(Vec::len).sum::<usize>() as u32),
            tiles: tiles.upload(recorder, &all, 0)?,
            lists: lists.upload(recorder, &bins.lists, ENTRIES_PER_TILE * all.len())?,
        })
    }

    /// Gives each tile a list of its own, if the bins leave that to the device.
    pub(in crate::render) fn narrow(
        &mut self,
        recorder: &mut Recorder<'_>,
        bins: &Bins,
        binned: Tiles,
        strokes: &strokes::Inputs,
    ) -> Result<Tiles> {
        let Some(min_depth) = bins.narrowing else { return Ok(binned) };
        let (count, [tiles, lists]) = (binned.ends[CLASSES - 1], &mut self.narrowed);
        let first_slot = bins.lists.len().max(ENTRIES_PER_TILE * count as usize);
        let tiles = tiles.upload::<Tile>(recorder, &[], count as usize)?;
        let lists = lists.upload(recorder, &bins.lists, first_slot + (count * LONGEST_NARROWED) as usize)?;
        let kernel = WriteNarrowedLists {
            narrowing: &Narrowing { first_slot: first_slot as u32, min_depth },
            narrowed_tiles: &tiles,
            narrowed_lists: &lists,
            tiles: &binned.run(0, count),
            view: &binned.view,
            strokes,
        };
        recorder.dispatch(&kernel, Workgroups::For(count));
        Ok(Tiles { tiles, lists, ..binned })
    }
}

impl Tiles {
    /// All the tiles, cut before each of `cuts`. Even an empty run is drawn, so that a clip's first frame builds all of its
    /// pipelines, side by side, and no later one waits for a compiler.
    pub(in crate::render) fn runs(&self, cuts: &[Class]) -> Vec<Run> {
        let ends = cuts.iter().map(|&cut| self.ends[cut as usize - 1]).chain([self.ends[CLASSES - 1]]);
        let runs = [Class::Fine].iter().chain(cuts).zip(ends).scan(0, |start, (&class, end)| {
            let first = std::mem::replace(start, end);
            Some(Run { tiles: self.run(first, end - first), count: end - first, class })
        });
        runs.take(if is_sorted(self.view.size) { CLASSES } else { 1 }).collect()
    }

    fn run(&self, first: u32, count: u32) -> tiles::Inputs {
        tiles::Inputs { run: TileRun { first, count }, tiles: self.tiles.clone(), lists: self.lists.clone() }
    }
}
