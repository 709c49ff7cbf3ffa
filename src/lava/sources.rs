//! Which vertices heat starts from.

use glam::DVec2;
use rayon::prelude::*;

use super::{graph::Graph, params::LavaParams};

/// Picks among the vertices where a crack may be.
pub(super) struct Picker<'a> {
    pub(super) graph: &'a Graph,
    pub(super) strengths: &'a [f64],
    pub(super) extent: DVec2,
    /// Where the trunks start, if there are any.
    pub(super) heads: &'a [u32],
}

impl Picker<'_> {
    /// Each source's vertex and start.
    pub(super) fn sources(&self, params: &LavaParams) -> Vec<(u32, f64)> {
        if params.sources.is_empty() {
            return self
                .origins(params, params.source_count as usize)
                .into_iter()
                .map(|vertex| (vertex, 0.0))
                .collect();
        }
        params
            .sources
            .par_iter()
            .filter_map(|source| {
                Some((self.nearest(DVec2::new(source.x, source.y) * self.extent, params)?, source.start))
            })
            .collect()
    }

    /// Where heat starts unless it is told: as near to each trunk's head as it may, or else at `count` junctions.
    pub(super) fn origins(&self, params: &LavaParams, count: usize) -> Vec<u32> {
        if self.heads.is_empty() {
            return self.near_impact(params, count);
        }
        let mut heads: Vec<u32> =
            self.heads.iter().filter_map(|&head| self.nearest(self.graph.position(head), params)).collect();
        heads.dedup();
        heads
    }

    fn nearest(&self, point: DVec2, params: &LavaParams) -> Option<u32> {
        self.allowed(self.graph.main_vertex_count).min_by_key(|&vertex| self.distance(vertex, point, params))
    }

    /// Junctions, or any main vertices if a mask leaves no junction.
    pub(super) fn near_impact(&self, params: &LavaParams, count: usize) -> Vec<u32> {
        let mut vertices: Vec<u32> = self.allowed(self.graph.junction_count).collect();
        if vertices.is_empty() {
            vertices.extend(self.allowed(self.graph.main_vertex_count));
        }
        let key = |&vertex: &u32| (self.distance(vertex, params.impact.in_world(self.extent), params), vertex);
        if count < vertices.len() {
            vertices.select_nth_unstable_by_key(count, key);
            vertices.truncate(count);
        }
        vertices.sort_by_cached_key(key);
        vertices
    }

    fn allowed(&self, count: usize) -> impl Iterator<Item = u32> {
        (0..count as u32).filter(|&vertex| self.graph.twin(vertex) == vertex && self.strengths[vertex as usize] > 0.0)
    }

    /// As bits, which sort as the distance does. On a tile it is to the nearest twin.
    fn distance(&self, vertex: u32, point: DVec2, params: &LavaParams) -> u64 {
        let offset = self.graph.position(vertex) - point;
        let wraps = if params.tile { (offset / self.extent).round() } else { DVec2::ZERO };
        (offset - wraps * self.extent).length_squared().to_bits()
    }
}
