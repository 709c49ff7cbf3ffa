//! The ground as solid rock. Lengths here are in cell widths: x and z are the picture's x and y, and y is up.
//!
//! `lattice` cuts the plane into triangles that follow the cracks, once for a layout. A *slab* is a set of those that no
//! main crack divides: a plate, or all the rock round the plates. For each frame, `heave` poses each slab as a rigid body,
//! and `carve` keeps the part of each triangle that no crack has taken, and hangs walls from the edges that this leaves.
//! So a hairline is as exact as a lake, and slabs that no crack has parted share their corners.

mod carve;
mod chunks;
mod heave;
mod lattice;
mod outcrops;
mod pieces;
mod relief;
mod rubble;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use carve::{CURL_REACH, Carving, Corner, Mesh};
use glam::Vec2;
pub(crate) use heave::Pose;
pub(crate) use lattice::Grain;
pub(crate) use pieces::{Piece, Pieces, Placement};

pub(crate) struct Slabs {
    /// The corners of the rectangle that the lattice covers.
    pub(crate) bounds: [Vec2; 2],
    /// Whether the rock ends there.
    is_cut: bool,
    /// About how far apart the nodes are.
    spacing: f32,
    seed: u32,
    pub(crate) nodes: Vec<Node>,
    /// The first is all that is joined to the bounds, and never moves.
    pub(crate) all: Vec<Slab>,
    /// None, where the rock ends.
    outcrops: Vec<outcrops::Outcrop>,
}

/// A corner of the lattice.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) place: Vec2,
    /// At a relief of 1.
    height: f32,
    /// To the nearest crack, open or not.
    crack_distance: f32,
    /// How far the rock here holds a crack's edge back.
    resistance: f32,
    /// How much narrower cracks are here, so that they die out beyond the picture.
    narrowing: f32,
    is_on_bounds: bool,
}

#[derive(Default)]
pub(crate) struct Slab {
    /// The graph's plate, unless it is made of several.
    pub(crate) plate: Option<u32>,
    nodes: Vec<u32>,
    triangles: Vec<Triangle>,
    edge_count: u32,
    center: Vec2,
    radius: f32,
    /// The greatest distance from its cracks.
    core: f32,
    /// How far it lags behind the first source, and how freely it moves, from 0 to 1.
    cost: f32,
    looseness: f32,
}

/// Seen from above, it runs clockwise. Both kinds of number are its slab's own.
#[derive(Clone, Copy)]
struct Triangle {
    nodes: [u32; 3],
    /// From each node to the next.
    edges: [u32; 3],
}

/// The cracks' fields at a node, for one frame.
#[derive(Clone, Copy)]
pub(crate) struct Cracking {
    /// How far inside a crack it is, or minus how far outside.
    pub(crate) depth: f32,
    /// Of the nearest crack.
    pub(crate) temperature: f32,
    pub(crate) radius: f32,
}

impl Node {
    /// Above 0 where the rock is gone. `hold` is how well rock stands up to a crack, from 0 to 1.
    fn opening(&self, cracking: Cracking, hold: f32) -> f32 {
        cracking.depth - hold * self.resistance - self.narrowing
    }
}
