//! Where each frame goes on the pages of a sheet.

use std::ops::Range;

use glam::UVec2;

use crate::{
    frame::Size,
    output::{Clip, SheetKind},
};

const ATLAS_PADDING: u32 = 2;

pub(super) struct Layout {
    /// A frame with its padding.
    pub(super) cell: UVec2,
    /// Where the frame starts within its cell.
    pub(super) inset: UVec2,
    pub(super) columns: u32,
    /// On a full page.
    rows: u32,
    frames: usize,
    is_grid: bool,
    is_power_of_two: bool,
}

impl Layout {
    /// The error says what does not fit.
    pub(super) fn new(clip: &Clip) -> Result<Self, String> {
        let params = &clip.params;
        let (is_grid, is_power_of_two) = (params.sheet == SheetKind::Grid, params.power_of_two);
        // An engine divides a grid evenly, so there the cells and their counts must be powers of two themselves.
        let round = |count: u32| if is_grid && is_power_of_two { count.next_power_of_two() } else { count };
        let padding = params.padding.first().copied().unwrap_or(if is_grid { 0 } else { ATLAS_PADDING });
        let frame = UVec2::from(clip.size.0);
        let cell = (frame + 2 * padding).map(round);
        let longest = if is_power_of_two { 1 << params.max_sheet_size.ilog2() } else { params.max_sheet_size };
        let most = longest / cell;
        if most.min_element() == 0 || params.columns > most.x {
            let wanted = UVec2::new(params.columns.max(1) * cell.x, cell.y);
            return Err(format!(
                "a row of the sheet would be {}x{}, and `output.max_sheet_size` allows {longest} a side",
                wanted.x, wanted.y
            ));
        }
        if params.columns > 0 && round(params.columns) != params.columns {
            return Err(format!(
                "a power-of-two grid cannot have {} columns; use {}",
                params.columns,
                round(params.columns)
            ));
        }

        let frames = clip.frames as u32;
        let square = (f64::from(frames) * f64::from(cell.y) / f64::from(cell.x)).sqrt().ceil() as u32;
        // A grid's unused cells play as blanks, so a nearly square one with none is better.
        let exact = (square..=square * 3 / 2)
            .chain((square * 2 / 3..square).rev())
            .find(|&columns| columns > 0 && columns <= most.x && frames.is_multiple_of(columns));
        let columns = if params.columns > 0 {
            params.columns
        } else {
            round(exact.filter(|_| is_grid).unwrap_or(square).min(frames)).min(most.x)
        };
        Ok(Self {
            cell,
            inset: (cell - frame) / 2,
            columns,
            rows: most.y,
            frames: clip.frames,
            is_grid,
            is_power_of_two,
        })
    }

    /// A length in pixels, in cells across and down.
    pub(super) fn in_cells(&self, pixels: f64) -> [f64; 2] {
        (pixels / self.cell.as_dvec2()).to_array()
    }

    fn per_page(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    pub(super) fn pages(&self) -> Range<usize> {
        0..self.frames.div_ceil(self.per_page())
    }

    pub(super) fn frames_on(&self, page: usize) -> Range<usize> {
        page * self.per_page()..self.frames.min((page + 1) * self.per_page())
    }

    pub(super) fn rows_on(&self, page: usize) -> u32 {
        let rows = (self.frames_on(page).len() as u32).div_ceil(self.columns);
        if self.is_grid && self.is_power_of_two { rows.next_power_of_two() } else { rows }
    }

    pub(super) fn page_size(&self, page: usize) -> Size {
        let size = self.cell * UVec2::new(self.columns, self.rows_on(page));
        Size(if self.is_power_of_two { size.map(u32::next_power_of_two) } else { size }.into())
    }

    /// A frame's page, and the corner of its cell there.
    pub(super) fn place(&self, frame: usize) -> (usize, UVec2) {
        let slot = (frame % self.per_page()) as u32;
        (frame / self.per_page(), UVec2::new(slot % self.columns, slot / self.columns) * self.cell)
    }
}
