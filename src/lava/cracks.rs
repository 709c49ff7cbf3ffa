//! Turns Voronoi edges into jagged main cracks.

use glam::DVec2;
use rayon::prelude::*;

use super::{
    graph::{Graph, MAX_SEGMENTS, Segment, Vertex},
    params::LavaParams,
    sites::cell_width,
    torus,
    voronoi::{Edge, Voronoi},
};
use crate::{
    geometry::{distance_to_segment, touches_picture},
    heat::{Link, Spread},
    random::{Purpose, Stream},
};

/// A displaced point stays this many times farther from a cell's other edges than from its own.
const NEIGHBOR_MARGIN: f64 = 1.25;
/// Probes for the clearance, along one cell width.
const PROBES_PER_CELL: f64 = 5.0;
/// Less work than this is not worth another thread.
const CRACKS_PER_TASK: usize = 1024;
const PROBE_ROWS_PER_TASK: usize = 64;

/// An edge and its random draws. With a stream of its own, a crack keeps its coarse shape when rounds are added.
#[derive(Clone, Copy)]
struct Crack {
    edge: Edge,
    is_copy: bool,
    toughness: f64,
    stray_seed: u32,
    swell_seed: u32,
}

pub(super) fn main_cracks(diagram: &Voronoi, own_sites: usize, params: &LavaParams, extent: DVec2, seed: u64) -> Graph {
    let edges = if params.tile { torus::own_edges(diagram, own_sites) } else { visible_edges(diagram, extent) };
    let twins = |points: Vec<DVec2>| {
        if params.tile { torus::first_twins(points.into_iter(), extent) } else { (0..points.len() as u32).collect() }
    };
    let edge_twins = twins(edges.iter().map(|&edge| diagram.ends(edge).iter().sum::<DVec2>() / 2.0).collect());
    let cracks = draw_cracks(&edges, &edge_twins, params.variation, seed);

    let borders = if params.tile { &diagram.edges } else { &edges };
    let mut graph = Graph {
        sites: diagram.sites[..own_sites].to_vec(),
        plate_twins: twins(diagram.sites.clone()),
        clearance: clearance(diagram, borders, extent, cell_width(extent, own_sites)),
        ..Graph::default()
    };
    let junctions = add_junctions(&mut graph, diagram, &cracks, &twins(diagram.corners.clone()));

    // Secondary cracks get what the main ones leave of the budget.
    let fits = |rounds: &u32| edges.len() << rounds <= MAX_SEGMENTS * 2 / 3;
    let rounds = (0..=params.subdivisions).rev().find(fits).unwrap_or(0);
    let ends = junctions.par_iter().map(|ends| ends.map(|end| graph.vertices[end as usize]));
    let jagged = ends.zip(&cracks).with_min_len(CRACKS_PER_TASK);
    let between: Vec<Vertex> =
        jagged.flat_map_iter(|(ends, crack)| crack.vertices_between(ends, diagram, params, rounds)).collect();
    let (mut next, inner_count) = (graph.vertices.len() as u32, (1 << rounds) - 1);
    graph.vertices.extend(between);
    for (&Crack { edge, toughness, .. }, [mut previous, last]) in cracks.iter().zip(junctions) {
        for end in (next..next + inner_count).chain([last]) {
            graph.segments.push(Segment { ends: [previous, end], toughness, plates: edge.sites });
            previous = end;
        }
        next += inner_count;
    }
    graph.main_vertex_count = graph.vertices.len();
    graph
}

impl Crack {
    /// The `2^rounds - 1` that make it jagged, from one junction to the other.
    fn vertices_between(
        self,
        [from, to]: [Vertex; 2],
        diagram: &Voronoi,
        params: &LavaParams,
        rounds: u32,
    ) -> impl Iterator<Item = Vertex> {
        let along = to.position - from.position;
        let strays = midpoint_displacement(rounds, 0.58, self.stray_seed);
        let swells = midpoint_displacement(rounds, 0.8, self.swell_seed);
        let (steps, mean_width) = (1 << rounds, width(self.toughness));
        (1..steps).map(move |step| {
            let share = step as f64 / steps as f64;
            let on_edge = from.position + along * share;
            let stray = strays[step] * params.roughness * along.length();
            let junction = if share < 0.5 { from } else { to };
            let own_width = mean_width * libm::exp(swells[step] * params.variation);
            let width = own_width + (junction.width - own_width) * (2.0 * share - 1.0).powi(4);
            main_vertex(displace(diagram, self.edge, on_edge, along.perp().normalize(), stray), width)
        })
    }
}

/// Twins get the same draws.
fn draw_cracks(edges: &[Edge], twins: &[u32], variation: f64, seed: u64) -> Vec<Crack> {
    let [mut resistance, mut strays, mut swells] =
        [Purpose::Resistance, Purpose::Jaggedness, Purpose::Widths].map(|purpose| Stream::new(seed, purpose));
    let mut cracks: Vec<Crack> = Vec::with_capacity(edges.len());
    for (&edge, &twin) in edges.iter().zip(twins) {
        cracks.push(match cracks.get(twin as usize) {
            Some(&first) => Crack { edge, is_copy: true, ..first },
            None => {
                let toughness = libm::exp(variation * resistance.normal().clamp(-2.5, 2.5));
                Crack { edge, is_copy: false, toughness, stray_seed: strays.bits(), swell_seed: swells.bits() }
            }
        });
    }
    cracks
}

/// Easy cracks open widest.
pub(super) fn width(toughness: f64) -> f64 {
    libm::pow(toughness, -1.0).clamp(0.25, 1.6)
}

/// The widest melt first.
pub(super) fn melt(width: f64) -> f64 {
    1.0 + 0.1 * width
}

fn main_vertex(position: DVec2, width: f64) -> Vertex {
    Vertex { position, width, melt: melt(width) }
}

/// Adds a vertex for each corner in use, as wide as its cracks are on average. Returns each edge's two.
fn add_junctions(graph: &mut Graph, diagram: &Voronoi, cracks: &[Crack], twins: &[u32]) -> Vec<[u32; 2]> {
    let mut widths = vec![(0.0, 0.0); diagram.corners.len()];
    let mut is_used = vec![false; diagram.corners.len()];
    for (crack, corner) in cracks.iter().flat_map(|crack| crack.edge.corners.map(|corner| (crack, corner as usize))) {
        is_used[corner] = true;
        if !crack.is_copy {
            widths[twins[corner] as usize].0 += width(crack.toughness);
            widths[twins[corner] as usize].1 += 1.0;
        }
    }
    let add = |corner: usize| {
        let (sum, count): (f64, f64) = widths[twins[corner] as usize];
        if is_used[corner] {
            graph.add_vertex(main_vertex(diagram.corners[corner], sum / count.max(1.0)))
        } else {
            u32::MAX
        }
    };
    let vertex_of_corner: Vec<u32> = (0..diagram.corners.len()).map(add).collect();
    graph.junction_count = graph.vertices.len();
    cracks.iter().map(|crack| crack.edge.corners.map(|corner| vertex_of_corner[corner as usize])).collect()
}

/// The edges that touch the picture, and the shortest ways round the outside that join them up.
fn visible_edges(diagram: &Voronoi, extent: DVec2) -> Vec<Edge> {
    let touches: Vec<bool> = diagram.edges.iter().map(|&edge| touches_picture(diagram.ends(edge), extent)).collect();
    let touching = || diagram.edges.iter().zip(&touches).filter_map(|(edge, &touches)| touches.then_some(edge));
    let detours: Vec<Link> = (diagram.edges.iter().zip(&touches))
        .map(|(&edge, &touches)| {
            let [a, b] = diagram.ends(edge);
            (edge.corners, if touches { 0.0 } else { a.distance(b) })
        })
        .collect();
    let tree = Spread::new(diagram.corners.len(), &detours, touching().next().map(|edge| (edge.corners[0], 0.0)));

    let mut needed = vec![false; diagram.corners.len()];
    for corner in touching().flat_map(|edge| edge.corners) {
        let mut next = Some(corner as usize);
        while let Some(corner) = next.filter(|&corner| !needed[corner]) {
            needed[corner] = true;
            next = tree.predecessor(corner);
        }
    }
    let leads_to = |from: u32, to: u32| needed[to as usize] && tree.predecessor(to as usize) == Some(from as usize);
    let joins = |Edge { corners: [a, b], .. }: Edge| leads_to(a, b) || leads_to(b, a);
    diagram
        .edges
        .iter()
        .zip(touches.iter())
        .filter(|&(&edge, &touches)| touches || joins(edge))
        .map(|pair| *pair.0)
        .collect()
}

/// `2^rounds + 1` offsets of about ±1 that start and end at 0. Each round strays `persistence` as far as the last.
pub(super) fn midpoint_displacement(rounds: u32, persistence: f64, seed: u32) -> Vec<f64> {
    let mut random = Stream::new(seed.into(), Purpose::Jaggedness);
    let steps = 1 << rounds;
    let mut offsets = vec![0.0; steps + 1];
    let mut reach = 1.0;
    for round in 1..=rounds {
        let half = steps >> round;
        for middle in (half..steps).step_by(2 * half) {
            offsets[middle] = (offsets[middle - half] + offsets[middle + half]) / 2.0 + random.between(-reach, reach);
        }
        reach *= persistence;
    }
    offsets
}

/// Pushes a point of an edge sideways, but no farther than where another edge of the cell is nearer.
/// Those regions are convex and do not overlap, so jagged cracks can never cross.
fn displace(diagram: &Voronoi, edge: Edge, point: DVec2, normal: DVec2, offset: f64) -> DVec2 {
    let (into, across) = if offset >= 0.0 { (edge.sites[0], edge.sites[1]) } else { (edge.sites[1], edge.sites[0]) };
    let direction = normal * offset.signum();
    let site = diagram.sites[into as usize];
    let room = diagram.neighbors(into).filter(|&(neighbor, _)| neighbor != across).map(|(_, neighbor)| {
        let inward = (site - neighbor).normalize();
        (point - site.midpoint(neighbor)).dot(inward) / (NEIGHBOR_MARGIN - direction.dot(inward))
    });
    point + direction * room.fold(offset.abs(), f64::min).max(0.0)
}

/// The greatest distance from a point of the picture to its plate's cracks, from a grid of probes.
fn clearance(diagram: &Voronoi, edges: &[Edge], extent: DVec2, cell_width: f64) -> f64 {
    let mut borders = vec![Vec::new(); diagram.sites.len()];
    for &edge in edges {
        for site in edge.sites {
            borders[site as usize].push(diagram.ends(edge));
        }
    }
    let counts = (extent / cell_width * PROBES_PER_CELL).ceil();
    let spacing = extent / counts;
    let farthest_in_row = |mut farthest: f64, y: u32| {
        let Some(mut site) = diagram.site_at(DVec2::new(0.0, y.into()) * spacing) else { return farthest };
        let mut x = 0.0;
        while x <= counts.x {
            let probe = DVec2::new(x, y.into()) * spacing;
            site = diagram.walk(site, probe);
            let distances = borders[site as usize].iter().map(|&border| distance_to_segment(probe, border));
            let distance = distances.reduce(f64::min).unwrap_or(0.0);
            farthest = farthest.max(distance);
            // The probes within this reach are on the same plate, and no farther from its cracks than the farthest.
            x += (distance.min(farthest - distance) / spacing.x).ceil().max(1.0);
        }
        farthest
    };
    let rows = 0..counts.y as u32 + 1;
    let at_least = rows.clone().step_by(PROBE_ROWS_PER_TASK).fold(0.0, farthest_in_row);
    let farthest = rows.into_par_iter().with_min_len(PROBE_ROWS_PER_TASK).fold(|| at_least, farthest_in_row);
    farthest.reduce(|| 0.0, f64::max) + spacing.length() / 2.0
}
