//! Picks out the cracks that follow a course.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, hash_map::Entry},
};

use glam::DVec2;
use rstar::{RTree, primitives::GeomWithData};

use super::Course;
use crate::{
    heat::{Link, Neighbors},
    lava::graph::Graph,
};

pub(in crate::lava) struct Router {
    main_vertices: RTree<GeomWithData<[f64; 2], u32>>,
    neighbors: Neighbors,
}

impl Router {
    /// It keeps to the main cracks.
    pub(in crate::lava) fn new(graph: &Graph) -> Self {
        let entry = |vertex: u32| GeomWithData::new(graph.position(vertex).to_array(), vertex);
        let main = graph.segments.iter().filter(|segment| segment.is_main());
        let links: Vec<Link> = main.map(|segment| (segment.ends, graph.length(segment))).collect();
        Self {
            main_vertices: RTree::bulk_load((0..graph.main_vertex_count as u32).map(entry).collect()),
            neighbors: Neighbors::new(graph.vertices.len(), &links),
        }
    }

    /// The vertices from the course's first station to its last, each with the course's vigor there.
    pub(in crate::lava) fn follow(&self, course: &Course) -> Vec<(u32, f64)> {
        let stops = course.stations.iter().filter_map(|station| Some((self.nearest(station.place)?, station.vigor)));
        let stops: Vec<(u32, f64)> = stops.collect();
        let legs = stops.array_windows().flat_map(|&[(from, before), (to, after)]| {
            let way = self.shortest(from, to);
            let rise = (after - before) / way.len() as f64;
            (1..).zip(way).map(move |(step, vertex)| (vertex, before + rise * f64::from(step)))
        });
        stops.first().copied().into_iter().chain(legs).collect()
    }

    fn nearest(&self, point: DVec2) -> Option<u32> {
        self.main_vertices.nearest_neighbor(point.into()).map(|nearest| nearest.data)
    }

    /// The vertices after `from`, up to `to`. The search ends there, so it costs by the leg and not by the graph.
    fn shortest(&self, from: u32, to: u32) -> Vec<u32> {
        let mut toward_end = HashMap::new();
        // Lengths are never negative, so their bit patterns sort as they do.
        let mut offers = BinaryHeap::from([Reverse((0, to, to))]);
        while let Some(Reverse((bits, vertex, next))) = offers.pop() {
            let Entry::Vacant(entry) = toward_end.entry(vertex) else { continue };
            entry.insert(next);
            if vertex == from {
                break;
            }
            let offer = |&(other, length): &(u32, f64)| ((f64::from_bits(bits) + length).to_bits(), other, vertex);
            offers.extend(self.neighbors.of(vertex).iter().map(offer).map(Reverse));
        }
        let onward = |vertex: &u32| toward_end.get(vertex).copied().filter(|_| *vertex != to);
        std::iter::successors(onward(&from), onward).collect()
    }
}
