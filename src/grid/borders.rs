//! Rings cut where regions meet, so that a border has one shape for both of its sides.

use glam::IVec2;

use super::{Grid, Label, NONE, Ring, regions};

/// A line between two labels, from one junction to the next; or round to its start, if it meets none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Border {
    /// The label on its right, and that on its left.
    pub(crate) sides: [Label; 2],
    pub(crate) points: Vec<IVec2>,
}

/// Every border of the grid, once.
pub(crate) fn borders(grid: &Grid) -> Vec<Border> {
    let of_region = |region: super::Region| {
        region.rings.into_iter().flat_map(move |ring| ring.borders(grid, region.label)).collect::<Vec<_>>()
    };
    let is_first_side = |&Border { sides: [own, beyond], .. }: &Border| beyond == NONE || own < beyond;
    regions(grid).flat_map(of_region).filter(is_first_side).collect()
}

impl Ring {
    /// Its borders in order. The ring on a border's other side has the same points, reversed.
    pub(crate) fn borders(&self, grid: &Grid, label: Label) -> Vec<Border> {
        let corners = &self.0;
        // With no junction, both sides must still start from the same corner.
        let start = (corners.iter().position(|corner| is_junction(grid, corner.at)))
            .or_else(|| (0..corners.len()).min_by_key(|&index| corners[index].at.to_array()))
            .unwrap_or(0);
        let mut borders: Vec<Border> = Vec::new();
        for (from, to) in self.edges().chain(self.edges()).skip(start).take(corners.len()) {
            match borders.last_mut() {
                Some(border) if !is_junction(grid, from.at) => border.points.push(to),
                _ => borders.push(Border { sides: [label, from.beyond], points: vec![from.at, to] }),
            }
        }
        borders
    }
}

/// Whether three or four borders meet at a corner.
fn is_junction(grid: &Grid, corner: IVec2) -> bool {
    let around = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|back| grid.label(corner - back));
    (0..4).filter(|&index| around[index] != around[(index + 1) % 4]).count() > 2
}
