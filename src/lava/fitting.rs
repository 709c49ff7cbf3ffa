//! Fits the story to a network, so that any seed and cell count fills the clip.

use super::{
    choices::{MeltSide, Style},
    network::Network,
    params::LavaParams,
};
use crate::{
    geometry::touches_picture,
    heat::{Spread, Story},
};

/// Rock resists the melt unevenly, so the radius must pass the clearance by this factor to sink it all.
const MELT_MARGIN: f64 = 1.25;
/// In cell widths: the radius that sinks an ordinary plate, and the most that rock can hold out against.
const ORDINARY_PLATE_RADIUS: f64 = 0.38;
const STRONGEST_ROCK: f64 = 0.25;

/// It is timed by the spread from one vertex alone, or from the heads of the trunks, so that adding a source does not retime the rest.
pub(super) fn story(params: &LavaParams, network: &Network, spread: &Spread) -> Story {
    let (phases, width, graph, cell_width) = (params.phases, params.crack_width, &network.graph, network.feature_scale);
    if params.style == Style::Classic {
        return Story::Classic { phases, width, melt_extent: params.melt_extent };
    }
    let visible = graph
        .segments
        .iter()
        .filter(|segment| segment.is_main() && touches_picture(graph.ends(segment), network.extent));
    let costs = visible.flat_map(|segment| segment.ends).map(|end| spread.cost(graph.twin(end) as usize));
    let farthest = costs.filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let radii = match network.shore.as_ref().filter(|_| params.melt_side == MeltSide::Inside) {
        Some(shore) => {
            let radius = shore.inradius + STRONGEST_ROCK * cell_width;
            (radius, radius)
        }
        None => melt_radii(cell_width, graph.clearance),
    };
    fitted(params, cell_width, farthest, radii)
}

/// Those that sink an ordinary plate, and every plate, where no rock is farther than `clearance` from a crack.
pub(super) fn melt_radii(cell_width: f64, clearance: f64) -> (f64, f64) {
    (ORDINARY_PLATE_RADIUS * cell_width, clearance * MELT_MARGIN)
}

/// `farthest` is the greatest cost of a main crack.
pub(super) fn fitted(params: &LavaParams, cell_width: f64, farthest: f64, (steady, whole): (f64, f64)) -> Story {
    // The rush at the end is only for a melt that is to leave nothing.
    let steady_radius = steady.min(whole) * params.melt_extent;
    Story::Fitted {
        phases: params.phases,
        width: params.crack_width,
        threshold: params.threshold,
        cell_width,
        farthest,
        melt_reach: params.melt_reach,
        steady_radius,
        melted_radius: steady_radius + (whole - steady).max(0.0) * params.melt_extent.powi(8),
    }
}
