//! Builds the cracks, before there is any heat in them.

use glam::DVec2;

use super::{
    branches::Branching,
    choices::Style,
    cracks,
    directed::{
        self, Course, paths,
        radial::Web,
        trunks::{self, Trunks},
    },
    graph::Graph,
    outlines::{self, Outlines, Shore},
    params::LavaParams,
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
    pub(super) trunks: Option<Trunks>,
}

impl Network {
    /// Cracks will run along the `ways`, as well as along the paths and spokes that `params` ask for.
    pub(super) fn new(
        params: &LavaParams,
        extent: DVec2,
        seed: u64,
        outlines: Option<&Outlines>,
        ways: &[Course],
    ) -> Self {
        let Web { mut sites, spokes } = match params.is_radial() {
            true => Web::new(params, extent, seed),
            false => Web { sites: sites::scatter(params, extent, seed), spokes: Vec::new() },
        };
        let cell_width =
            sites::cell_width(extent, if params.is_radial() { params.cells as usize } else { sites.len() });
        let feature_scale = cell_width.min(MAX_FEATURE_SCALE);
        let paths = paths::courses(params, extent, cell_width, seed);
        if params.has_trunks() || !ways.is_empty() {
            let legs = paths.iter().chain(ways).flat_map(Course::legs);
            sites = sites::distinct(directed::flank(&sites, legs, params.roughness, seed), params, extent);
        }
        let diagram = sites::with_guards(&sites, params, extent, seed);
        let cracks = cracks::main_cracks(&diagram, sites.len(), params, extent, seed);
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
        let trunks =
            params.has_trunks().then(|| trunks::open(&mut graph, &[paths, spokes].concat(), params.side_cracks));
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
            trunks,
            insides: labels.iter().map(|&label| label != NONE).collect(),
        }
    }
}
