//! The spreading rule, solved once for all time.
//!
//! A vertex above the threshold hands each neighbor its own value less the link's resistance, and a
//! vertex keeps the largest offer. All sources rise together, so a vertex's value is always the common
//! level less the cost of its cheapest path from a source: one Dijkstra pass replaces the simulation.

use std::{cmp::Reverse, collections::BinaryHeap};

/// How much faster than its settled value a vertex rises just behind the front.
const TIP_STEEPNESS: f64 = 4.0;
/// The value of a vertex that no source reaches, and the floor for all others.
const COLD: f64 = -1000.0;

/// Two vertices and the resistance between them.
pub(crate) type Link = ([u32; 2], f64);

pub(crate) struct Spread {
    cost: Vec<f64>,
    predecessor: Vec<Option<u32>>,
}

impl Spread {
    /// Each source is a vertex and how far it lags behind the common level.
    pub(crate) fn new(vertex_count: usize, links: &[Link], sources: impl IntoIterator<Item = (u32, f64)>) -> Self {
        let neighbors = Neighbors::new(vertex_count, links);
        let mut cost = vec![f64::INFINITY; vertex_count];
        let mut predecessor = vec![None; vertex_count];
        // Costs are never negative, so their bit patterns sort as they do.
        let offer = |cost: f64, to: u32, from: Option<u32>| Reverse((cost.abs().to_bits(), to, from));
        let mut offers: BinaryHeap<_> = sources.into_iter().map(|(vertex, lag)| offer(lag, vertex, None)).collect();
        while let Some(Reverse((bits, vertex, from))) = offers.pop() {
            if cost[vertex as usize].is_finite() {
                continue;
            }
            let reached = f64::from_bits(bits);
            cost[vertex as usize] = reached;
            predecessor[vertex as usize] = from;
            let unreached = neighbors.of(vertex).iter().filter(|(next, _)| cost[*next as usize].is_infinite());
            offers.extend(unreached.map(|&(next, resistance)| offer(reached + resistance, next, Some(vertex))));
        }
        Self { cost, predecessor }
    }

    /// How far the vertex lags behind the common level; infinite if no source reaches it.
    pub(crate) fn cost(&self, vertex: usize) -> f64 {
        self.cost[vertex]
    }

    pub(crate) fn predecessor(&self, vertex: usize) -> Option<usize> {
        self.predecessor[vertex].map(|from| from as usize)
    }

    /// The value that a vertex shows. It would jump when its predecessor passes the threshold, so it
    /// rises from that moment instead, and the tip glides. Ahead of the front it is negative.
    pub(crate) fn value(&self, vertex: usize, level: f64, threshold: f64) -> f64 {
        let settled = level - self.cost[vertex];
        let rising = self.predecessor(vertex).map(|from| TIP_STEEPNESS * (level - self.cost[from] - threshold));
        settled.min(rising.unwrap_or(settled)).max(COLD)
    }

    /// For each of `count` plates, the mean cost of the cracks round it. A crack is its first vertex and its two plates.
    pub(crate) fn plate_costs(&self, count: usize, cracks: impl Iterator<Item = (u32, [u32; 2])>) -> Vec<f64> {
        let mut totals = vec![(0.0, 0.0); count];
        for (vertex, plate) in cracks.flat_map(|(vertex, plates)| plates.map(|plate| (vertex, plate as usize))) {
            totals[plate].0 += self.cost(vertex as usize);
            totals[plate].1 += 1.0;
        }
        totals.into_iter().map(|(sum, count): (f64, f64)| sum / count.max(1.0)).collect()
    }
}

/// Adjacency lists in one allocation.
pub(crate) struct Neighbors {
    starts: Vec<usize>,
    entries: Vec<(u32, f64)>,
}

impl Neighbors {
    pub(crate) fn new(vertex_count: usize, links: &[Link]) -> Self {
        let mut starts = vec![0; vertex_count + 1];
        for &end in links.iter().flat_map(|(ends, _)| ends) {
            starts[end as usize] += 1;
        }
        for vertex in 1..=vertex_count {
            starts[vertex] += starts[vertex - 1];
        }
        let mut entries = vec![(0, 0.0); 2 * links.len()];
        for &([a, b], resistance) in links {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                entries[starts[from as usize]] = (to, resistance);
            }
        }
        Self { starts, entries }
    }

    pub(crate) fn of(&self, vertex: u32) -> &[(u32, f64)] {
        &self.entries[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }
}
