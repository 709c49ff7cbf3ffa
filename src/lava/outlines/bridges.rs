//! Hairlines to the outlines that no crack crosses, such as the dot of an i, so that heat reaches them all.

use glam::DVec2;
use rstar::{RTree, primitives::GeomWithData};

use crate::{
    groups::Groups,
    lava::{
        cracks::midpoint_displacement,
        graph::{Graph, Segment, Vertex},
    },
    random::{Purpose, Stream},
};

const WIDTH: f64 = 0.15;
const ROUGHNESS: f64 = 0.12;
/// A bridge is halved until its steps are shorter than this many cell widths.
const STEP: f64 = 0.06;

/// Ties every vertex to `root`. `plate_at` names the plate that a bridge lies in.
pub(super) fn join(graph: &mut Graph, root: u32, cell_width: f64, seed: u64, mut plate_at: impl FnMut(DVec2) -> u32) {
    let mut islands = components(graph);
    let mainland = islands.swap_remove(islands.iter().position(|island| island.contains(&root)).unwrap_or(0));
    if islands.is_empty() {
        return;
    }
    let entry = |graph: &Graph, vertex: u32| GeomWithData::new(graph.position(vertex).to_array(), vertex);
    let mut joined = RTree::bulk_load(mainland.iter().map(|&vertex| entry(graph, vertex)).collect());
    // The distance's bits, which sort as it does; and the two ends.
    let shortest = |graph: &Graph, joined: &RTree<GeomWithData<[f64; 2], u32>>, island: &[u32]| {
        let spans = island.iter().filter_map(|&own| {
            let other = joined.nearest_neighbor(graph.position(own).into())?.data;
            Some((graph.position(own).distance(graph.position(other)).to_bits(), [other, own]))
        });
        spans.min()
    };
    // Nearest first, so that a hole is tied to the outline round it, and not across that.
    islands.sort_by_cached_key(|island| shortest(graph, &joined, island));

    let mut random = Stream::new(seed, Purpose::Bridges);
    for island in islands {
        let Some((_, [first, last])) = shortest(graph, &joined, &island) else { continue };
        let [from, to] = [first, last].map(|end| graph.position(end));
        let rounds = ((from.distance(to) / (STEP * cell_width)) as u32 + 1).ilog2();
        let strays = midpoint_displacement(rounds, 0.58, random.bits());
        let mut path = vec![first];
        for (step, stray) in strays.iter().enumerate().take(1 << rounds).skip(1) {
            let position = from.lerp(to, step as f64 / f64::from(1 << rounds)) + (to - from).perp() * stray * ROUGHNESS;
            path.push(graph.add_vertex(Vertex { position, width: WIDTH, melt: 0.1 }));
        }
        path.push(last);
        let plates = [plate_at(from.midpoint(to)); 2];
        graph.segments.extend(path.array_windows().map(|&ends| Segment { ends, toughness: 1.0, plates }));
        island.iter().for_each(|&vertex| joined.insert(entry(graph, vertex)));
    }
}

/// The vertices of each connected part.
fn components(graph: &Graph) -> Vec<Vec<u32>> {
    let (mut groups, mut components) = (Groups::new(graph.vertices.len()), vec![Vec::new(); graph.vertices.len()]);
    graph.segments.iter().for_each(|segment| _ = groups.merge(segment.ends));
    (0..graph.vertices.len() as u32).for_each(|vertex| components[groups.first(vertex) as usize].push(vertex));
    components.retain(|component| !component.is_empty());
    components
}
