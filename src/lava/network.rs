//! Builds the cracks, before there is any heat in them.

use glam::DVec2;

use super::{
    branches::Branching,
    cracks,
    graph::Graph,
    outlines::{self, Outlines, Shore},
    params::{LavaParams, Style},
    sites, torus,
};
use crate::grid::NONE;

/// Cracks and rock grow with the cells up to this width, in world units, and no further.
const MAX_FEATURE_SCALE: f64 = 0.4;
/// The widest radius of the classic style, in world units.
const CLASSIC_REACH: f64 = 0.09;

pub(super) struct Network {
    pub(super) graph: Graph,
    pub(super) extent: DVec2,
    /// In world units; and the same as it sizes cracks and surface detail.
    pub(super) cell_width: f64,
    pub(super) feature_scale: f64,
    /// What confines the melt, if there are outlines.
    pub(super) shore: Option<Shore>,
    /// For each plate, whether it is inside the outlines; or empty.
    pub(super) insides: Vec<bool>,
}

impl Network {
    pub(super) fn new(params: &LavaParams, extent: DVec2, seed: u64, outlines: Option<&Outlines>) -> Self {
        let (diagram, own_sites) = sites::scatter(params, extent, seed);
        let cell_width = sites::cell_width(extent, own_sites);
        let feature_scale = cell_width.min(MAX_FEATURE_SCALE);
        let cracks = cracks::main_cracks(&diagram, own_sites, params, extent, seed);
        let main_cracks = cracks.segments.len() + cracks.junction_count - cracks.main_vertex_count;
        let (mut graph, labels) = match outlines {
            Some(outlines) => outlines::weave(&cracks, outlines, params.melt_side, feature_scale, seed),
            None => (cracks, Vec::new()),
        };

        let count = (main_cracks as f64 * params.branches).round() as usize;
        let branching = Branching {
            count,
            roughness: params.roughness,
            cell_width: feature_scale,
            extent: (!params.tile).then_some(extent),
        };
        branching.grow(&mut graph, seed);
        if params.tile {
            let widest = 2.0 * graph.clearance
                + params.crack_width * if params.style == Style::Classic { CLASSIC_REACH } else { feature_scale };
            torus::surround(&mut graph, extent, widest);
        }
        let shore = outlines.map(|outlines| Shore::new(&graph, &labels, outlines, params.melt_side, extent));
        Self {
            graph,
            extent,
            cell_width,
            feature_scale,
            shore,
            insides: labels.iter().map(|&label| label != NONE).collect(),
        }
    }
}
