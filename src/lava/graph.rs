//! The crack network.

use glam::{DVec2, DVec3};

pub(crate) const MAX_SEGMENTS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    /// In world units: the picture's shorter side is 1, the origin is top left and y runs down.
    pub(crate) position: DVec2,
    /// The crack's relative width here: about 1 for an ordinary one, 0 at a dead end.
    pub(crate) width: f64,
    /// How far it takes part in the melt: at least 1 between plates, less within one.
    pub(crate) melt: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub(crate) ends: [u32; 2],
    /// Resistance per length, relative to an ordinary crack.
    pub(crate) toughness: f64,
    /// The plates on its two sides, the `perp` side first. A secondary crack has the same one on both.
    pub(crate) plates: [u32; 2],
}

impl Segment {
    pub(crate) fn is_main(&self) -> bool {
        self.plates[0] != self.plates[1]
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Graph {
    /// The centers of the picture's own plates.
    pub(crate) sites: Vec<DVec2>,
    /// For each plate, with those that reach in from outside: on a tile the one that it is a copy of, or else itself.
    pub(crate) plate_twins: Vec<u32>,
    /// On a tile, for each vertex, the first one that it is a copy of. Otherwise empty.
    pub(crate) twins: Vec<u32>,
    /// The junctions come first, then the rest of the main cracks, then the secondary ones, then a tile's copies.
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) junction_count: usize,
    pub(crate) main_vertex_count: usize,
    pub(crate) segments: Vec<Segment>,
    /// No point of the picture is farther than this from a main crack.
    pub(crate) clearance: f64,
}

impl Graph {
    pub(crate) fn position(&self, vertex: u32) -> DVec2 {
        self.vertices[vertex as usize].position
    }

    /// The vertex whose heat this one shows.
    pub(crate) fn twin(&self, vertex: u32) -> u32 {
        self.twins.get(vertex as usize).copied().unwrap_or(vertex)
    }

    pub(crate) fn ends(&self, segment: &Segment) -> [DVec2; 2] {
        segment.ends.map(|end| self.position(end))
    }

    pub(super) fn length(&self, segment: &Segment) -> f64 {
        let [a, b] = self.ends(segment);
        a.distance(b)
    }

    pub(super) fn add_vertex(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// For each plate, the middle of its outline, as far as the graph has that.
    pub(crate) fn plate_middles(&self) -> Vec<DVec2> {
        let mut sums = vec![DVec3::ZERO; self.plate_twins.len()];
        for segment in self.segments.iter().filter(|segment| segment.is_main()) {
            let [from, to] = self.ends(segment);
            for plate in segment.plates {
                sums[plate as usize] += from.midpoint(to).extend(1.0) * from.distance(to);
            }
        }
        sums.into_iter().map(|sum| sum.truncate() / sum.z.max(f64::MIN_POSITIVE)).collect()
    }

    /// The indices of the segments that border or enter each plate.
    pub(super) fn segments_by_plate(&self) -> Vec<Vec<u32>> {
        let mut lists = vec![Vec::new(); self.plate_twins.len()];
        for (index, segment) in (0..).zip(&self.segments) {
            for plate in segment.plates {
                lists[plate as usize].push(index);
            }
        }
        lists
    }
}
