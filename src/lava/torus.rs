//! Cracks that tile.
//!
//! The picture's own plates are built whole, even where they reach past its edge, among copies of one
//! another. A place and its copies are *twins*: they share their random draws and their heat. Last, the
//! cracks are copied round the picture, so that everything after this sees an ordinary flat graph.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, I64Vec2};

use super::{
    graph::{Graph, Segment, Vertex},
    voronoi::{Edge, Voronoi},
};

/// Places are the same if they agree to one part in this many of the picture.
const PRECISION: i64 = 1 << 28;
/// A plate reaches half the picture from its site at most, so farther copies never matter.
const COPIES_EACH_WAY: i32 = 2;

fn snapped(point: DVec2, extent: DVec2) -> I64Vec2 {
    // Off the half, where symmetric layouts put points that rounding would then send both ways.
    (point / extent * PRECISION as f64 + 0.37).floor().as_i64vec2()
}

/// For each point, the index of the first of its twins.
pub(super) fn first_twins(points: impl Iterator<Item = DVec2>, extent: DVec2) -> Vec<u32> {
    let mut seen = HashMap::new();
    let twin =
        |(index, point)| *seen.entry(snapped(point, extent).rem_euclid(I64Vec2::splat(PRECISION))).or_insert(index);
    (0..).zip(points).map(twin).collect()
}

fn shifts(extent: DVec2) -> impl Iterator<Item = DVec2> {
    let steps = || (-COPIES_EACH_WAY..=COPIES_EACH_WAY).map(f64::from);
    steps().flat_map(move |y| steps().map(move |x| DVec2::new(x, y) * extent)).filter(|&shift| shift != DVec2::ZERO)
}

fn is_near(point: DVec2, extent: DVec2, margin: f64) -> bool {
    point.distance(point.clamp(DVec2::ZERO, extent)) <= margin
}

/// The sites' copies within `margin` of the picture.
pub(super) fn copies(sites: &[DVec2], extent: DVec2, margin: f64) -> Vec<DVec2> {
    shifts(extent)
        .flat_map(|shift| sites.iter().map(move |&site| site + shift))
        .filter(|&copy| is_near(copy, extent, margin))
        .collect()
}

/// The borders of the picture's own plates. Twins among them run the same way.
pub(super) fn own_edges(diagram: &Voronoi, own_sites: usize) -> Vec<Edge> {
    let heading = DVec2::from_angle(1.0);
    let oriented = |&edge: &Edge| {
        let (Edge { corners: [a, b], sites: [left, right] }, [from, to]) = (edge, diagram.ends(edge));
        if (to - from).dot(heading) > 0.0 { edge } else { Edge { corners: [b, a], sites: [right, left] } }
    };
    diagram
        .edges
        .iter()
        .filter(|edge| edge.sites.iter().any(|&site| (site as usize) < own_sites))
        .map(oriented)
        .collect()
}

/// Adds the copies of cracks that come within `margin` of the picture, and notes which vertices are twins.
pub(super) fn surround(graph: &mut Graph, extent: DVec2, margin: f64) {
    let mut vertex_at: HashMap<_, _> =
        (0..).zip(&graph.vertices).map(|(index, vertex)| (snapped(vertex.position, extent), index)).collect();
    let mut known: HashSet<[u32; 2]> = graph.segments.iter().map(|segment| segment.ends).collect();
    graph.twins = first_twins(graph.vertices.iter().map(|vertex| vertex.position), extent);
    let originals = graph.segments.clone();
    for (shift, segment) in shifts(extent).flat_map(|shift| originals.iter().map(move |segment| (shift, segment))) {
        let [from, to] = graph.ends(segment);
        if !is_near(from + shift, extent, margin + from.distance(to)) {
            continue;
        }
        let ends = segment.ends.map(|end| {
            let vertex = Vertex { position: graph.position(end) + shift, ..graph.vertices[end as usize] };
            *vertex_at.entry(snapped(vertex.position, extent)).or_insert_with(|| {
                graph.twins.push(graph.twins[end as usize]);
                graph.add_vertex(vertex)
            })
        });
        if known.insert(ends) {
            graph.segments.push(Segment { ends, ..*segment });
        }
    }
}
