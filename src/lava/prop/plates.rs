//! Shares the hull out among plates: the Voronoi cells, in three dimensions, of sites that lie on it. Space is warped
//! first, which makes their borders jagged.

use glam::Vec3;
use rayon::prelude::*;
use rstar::{RTree, primitives::GeomWithData};

use super::{hull::Hull, spots::Spot};
use crate::{
    groups::Groups,
    lava::LavaParams,
    random::{Purpose, Stream, value_noise},
};

/// At an evenness of 1, each site is the best of this many more.
const MOST_TRIES: f64 = 12.0;
/// The warp's octaves: each is a frequency, and a reach at a roughness of 1.
const OCTAVES: [(f32, f32); 4] = [(1.4, 1.0), (3.1, 0.6), (6.7, 0.33), (14.0, 0.17)];
/// Plates crowd evenly within this share of the hull's size from the impact.
const CROWDED_CORE: f32 = 0.06;

pub(super) struct Plates {
    pub(super) sites: Vec<Vec3>,
    /// For each node: where the warp takes it, its plate, and the first node of its shell.
    pub(super) warped: Vec<Vec3>,
    pub(super) of_nodes: Vec<u32>,
    pub(super) shells: Vec<u32>,
}

/// Value noise from -1 to 1. It is not eased, so what it bends has corners.
pub(super) fn kinks(point: Vec3, seed: u32) -> Vec3 {
    value_noise(point, seed, |share| share)
}

impl Plates {
    pub(super) fn new(hull: &Hull, params: &LavaParams, impact: Vec3, seed: u64) -> Self {
        let sites = scatter(hull, params, impact, seed);
        let numbered = sites.iter().zip(0..).map(|(site, plate): (_, u32)| GeomWithData::new(site.to_array(), plate));
        let (tree, salt) = (RTree::bulk_load(numbered.collect()), Stream::new(seed, Purpose::Jaggedness).bits());
        let warp = |point: Vec3| {
            let octaves = OCTAVES.iter().zip(0..);
            let push = octaves.map(|(&(frequency, reach), octave)| reach * kinks(point * frequency, salt ^ octave));
            let warped = point + params.roughness as f32 * push.sum::<Vec3>();
            (warped, tree.nearest_neighbor(warped.to_array()).map_or(0, |site| site.data))
        };
        let (warped, of_nodes) = hull.nodes.par_iter().map(|node| warp(node.position)).unzip();
        let mut groups = Groups::new(hull.nodes.len());
        for &[a, b, c] in hull.facets.iter().map(|facet| &facet.nodes) {
            groups.merge([a, b]);
            groups.merge([a, c]);
        }
        let shells = (0..hull.nodes.len() as u32).map(|node| groups.first(node)).collect();
        let mut plates = Self { sites, warped, of_nodes, shells };
        plates.halve_whole_shells();
        plates
    }

    /// A shell that lies all in one plate would have no crack, so it is given two plates of its own.
    fn halve_whole_shells(&mut self) {
        let mut nodes: Vec<usize> = (0..self.shells.len()).collect();
        nodes.par_sort_by_key(|&node| self.shells[node]);
        for shell in nodes.chunk_by(|&a, &b| self.shells[a] == self.shells[b]) {
            if shell.iter().any(|&node| self.of_nodes[node] != self.of_nodes[shell[0]]) {
                continue;
            }
            let farthest_from = |from: Vec3| {
                let places = shell.iter().map(|&node| self.warped[node]);
                places.max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from))).unwrap_or(from)
            };
            let (end, first) = (farthest_from(self.warped[shell[0]]), self.sites.len() as u32);
            let other = farthest_from(end);
            for &node in shell {
                let place = self.warped[node];
                self.of_nodes[node] = first + u32::from(place.distance_squared(other) < place.distance_squared(end));
            }
            self.sites.extend([end, other]);
        }
    }

    /// How far from one node to another the border between their plates is.
    pub(super) fn border_between(&self, nodes: [u32; 2]) -> f32 {
        let [own, other] = nodes.map(|node| self.sites[self.of_nodes[node as usize] as usize]);
        let [start, end] = nodes.map(|node| (self.warped[node as usize] - own.midpoint(other)).dot(other - own));
        if end > start { (start / (start - end)).clamp(0.0, 1.0) } else { 0.5 }
    }
}

/// By area, and by Don Mitchell's best candidates.
fn scatter(hull: &Hull, params: &LavaParams, impact: Vec3, seed: u64) -> Vec<Vec3> {
    let density = |point: Vec3| {
        let remoteness = point.distance(impact) / hull.size.max_element() + CROWDED_CORE;
        libm::powf(remoteness, -2.0 * params.impact_density as f32)
    };
    let running_total = |total: &mut f64, facet: usize| {
        *total += f64::from(hull.facing(facet).length() * density(hull.positions(facet)[0]));
        Some(*total)
    };
    let totals: Vec<f64> = (0..hull.facets.len()).scan(0.0, running_total).collect();
    let (mut random, mut sites) = (Stream::new(seed, Purpose::Sites), Vec::<Vec3>::new());
    for _ in 0..params.cells {
        let tries = 1 + (MOST_TRIES * params.evenness * params.evenness.sqrt() + random.unit()) as usize;
        let candidate = |_| {
            let wanted = random.unit() * totals[totals.len() - 1];
            let (out, across) = (random.unit().sqrt() as f32, random.unit() as f32);
            let weights = Vec3::new(1.0 - out, out * across, out * (1.0 - across));
            let point = hull.at(Spot { facet: totals.partition_point(|&total| total < wanted), weights }).position;
            (density(point) * sites.iter().map(|site| site.distance_squared(point)).fold(1e12, f32::min), point)
        };
        let best = (0..tries).map(candidate).max_by(|a, b| a.0.total_cmp(&b.0));
        sites.extend(best.map(|(_, point)| point));
    }
    sites
}
