//! Makes one graph of the outlines and the Voronoi cracks, with a junction wherever they cross.

use std::collections::HashMap;

use glam::DVec2;

use super::{ON_LINE, Outlines, bridges, locator::Locator};
use crate::{
    grid::{Label, NONE},
    lava::{
        choices::MeltSide,
        graph::{Graph, Segment, Vertex},
    },
};

/// The longest segment of an outline, in cell widths, so that heat varies smoothly along it.
const STEP: f64 = 0.1;
/// Heat runs ahead along an outline, so that the shape shows first.
const OUTLINE_TOUGHNESS: f64 = 0.5;
/// Relative widths. A logo's outline is thin, so that it does not eat the gaps between letters.
const WALL_WIDTH: f64 = 1.25;
const GAP_WIDTH: f64 = 0.12;
const OUTLINE_WIDTH: f64 = 0.42;
/// Cracks that are only the shape's setting are this much thinner.
const BACKGROUND_WIDTH: f64 = 0.3;

/// A segment of either kind, with the vertices at which the other kind cuts it.
#[derive(Clone)]
struct Strand {
    ends: [DVec2; 2],
    cuts: Vec<u32>,
}

/// Returns the graph, and each of its plates' label.
pub(in crate::lava) fn weave(
    cracks: &Graph,
    outlines: &Outlines,
    side: MeltSide,
    cell_width: f64,
    seed: u64,
) -> (Graph, Vec<Label>) {
    let (mut lines, sides): (Vec<Strand>, Vec<[Label; 2]>) = strands(outlines, STEP * cell_width).unzip();
    let on_lines = Locator::new(lines.iter().map(|line| line.ends));
    let on_cracks = Locator::new(cracks.segments.iter().map(|segment| cracks.ends(segment)));
    let label_at = |point: DVec2| {
        let (line, side) = on_lines.side(point);
        sides[line][side]
    };
    let site_at = |point: DVec2| {
        let (crack, side) = on_cracks.side(point);
        cracks.segments[crack].plates[side]
    };
    let mut plates = Plates::default();
    let mut graph = Graph { sites: cracks.sites.clone(), clearance: cracks.clearance, ..Graph::default() };
    let width = if outlines.has_walls() { WALL_WIDTH } else { OUTLINE_WIDTH };
    let gaps = Locator::new(outlines.gaps.iter().copied());
    let on_outline = |position: DVec2| Vertex {
        position,
        width: if gaps.distance(position) < ON_LINE { GAP_WIDTH } else { width },
        melt: 1.1,
    };

    // The junctions come first, and all lie on outlines, so that is where heat starts.
    let mut vertex_at = HashMap::new();
    let mut vertex = |graph: &mut Graph, position: DVec2| {
        *vertex_at
            .entry(position.to_array().map(f64::to_bits))
            .or_insert_with(|| graph.add_vertex(on_outline(position)))
    };
    outlines
        .lines
        .iter()
        .flat_map(|line| [line.points[0], line.points[line.points.len() - 1]])
        .for_each(|end| _ = vertex(&mut graph, end));
    let mut crack_strands = Vec::with_capacity(cracks.segments.len());
    for ends @ [from, to] in cracks.segments.iter().map(|segment| cracks.ends(segment)) {
        let cuts = on_lines.crossings(ends).into_iter().map(|(line, share)| {
            let cut = graph.add_vertex(on_outline(from.lerp(to, share.clamp(1e-6, 1.0 - 1e-6))));
            lines[line].cuts.push(cut);
            cut
        });
        crack_strands.push(Strand { ends, cuts: cuts.collect() });
    }
    graph.junction_count = graph.vertices.len();

    for (line, labels) in lines.iter().zip(&sides) {
        let ends = line.ends.map(|end| vertex(&mut graph, end));
        line.lay(&mut graph, ends, OUTLINE_TOUGHNESS, |middle| {
            labels.map(|label| plates.number(site_at(middle), label))
        });
    }
    let first_crack = graph.vertices.len() as u32;
    graph.vertices.extend(cracks.vertices.iter().map(|&vertex| match (side, label_at(vertex.position)) {
        (MeltSide::Outside, NONE) => vertex,
        _ => Vertex { width: vertex.width * BACKGROUND_WIDTH, ..vertex },
    }));
    for (strand, crack) in crack_strands.iter().zip(&cracks.segments) {
        let ends = crack.ends.map(|end| first_crack + end);
        strand.lay(&mut graph, ends, crack.toughness, |middle| {
            crack.plates.map(|site| plates.number(site, label_at(middle)))
        });
    }
    graph.main_vertex_count = graph.vertices.len();

    bridges::join(&mut graph, first_crack, cell_width, seed, |middle| plates.number(site_at(middle), label_at(middle)));
    graph.plate_twins = (0..plates.labels.len() as u32).collect();
    (graph, plates.labels)
}

fn strands(outlines: &Outlines, step: f64) -> impl Iterator<Item = (Strand, [Label; 2])> {
    let edges = outlines.lines.iter().flat_map(|line| line.points.array_windows().map(|&ends| (ends, line.sides)));
    edges.flat_map(move |([from, to], sides)| {
        let count = (from.distance(to) / step).ceil() as u32;
        let point = move |index: u32| {
            if index == count { to } else { from + (to - from) * f64::from(index) / f64::from(count) }
        };
        (0..count).map(move |index| (Strand { ends: [point(index), point(index + 1)], cuts: Vec::new() }, sides))
    })
}

impl Strand {
    /// Adds a segment for each piece between its cuts. `plates` is given the piece's middle.
    fn lay(
        &self,
        graph: &mut Graph,
        [first, last]: [u32; 2],
        toughness: f64,
        mut plates: impl FnMut(DVec2) -> [u32; 2],
    ) {
        let mut cuts = self.cuts.clone();
        cuts.sort_by_key(|&cut| graph.position(cut).distance_squared(self.ends[0]).to_bits());
        for &ends in [&[first], &cuts[..], &[last]].concat().array_windows() {
            let [a, b] = ends.map(|end| graph.position(end));
            graph.segments.push(Segment { ends, toughness, plates: plates(a.midpoint(b)) });
        }
    }
}

/// A plate is the part of one Voronoi cell that has one label.
#[derive(Default)]
struct Plates {
    numbers: HashMap<(u32, Label), u32>,
    labels: Vec<Label>,
}

impl Plates {
    fn number(&mut self, site: u32, label: Label) -> u32 {
        *self.numbers.entry((site, label)).or_insert_with(|| {
            self.labels.push(label);
            self.labels.len() as u32 - 1
        })
    }
}
