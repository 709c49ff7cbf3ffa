//! The triangles of the plates, their debris and the lava. Lengths are in cell widths, and each is about its own origin.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use serde_json::{Value, json};

use crate::{
    geometry::corners,
    lava::{
        debris::Chunk,
        slabs::{Carving, Piece, Pieces, Placement},
    },
    output::glb::Glb,
};

/// The walls' texture is this many times as wide as a wall is tall.
pub(super) const WALL_PROPORTION: f32 = 4.0;
/// Walls go at least this far under the lava, as a share of its depth.
const SUBMERGED: f32 = 0.3;
/// The walls' texture repeats, so this share of it is left out at each end, or its foot's glow would show at its top.
const INSET: f32 = 0.08;
const FACING_UP: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);

#[derive(Default)]
pub(super) struct Surface {
    /// Each has a position, a normal, a tangent and a UV.
    corners: Vec<(Vec3, Vec3, Vec4, Vec2)>,
    triangles: Vec<[u32; 3]>,
}

pub(super) struct Block {
    nodes: Vec<Vec3>,
    size: Vec2,
    pub(super) lava_depth: f32,
    /// No wall's foot leaves the lava, however its plate heaves.
    pub(super) wall_depth: f32,
}

impl Block {
    pub(super) fn new(
        pieces: &Pieces,
        keys: &[Vec<Placement>],
        &Carving { relief, lava_depth, .. }: &Carving,
        size: Vec2,
    ) -> Self {
        let nodes: Vec<_> =
            pieces.nodes.iter().map(|node| node.with_y((relief * node.y).max(-0.5 * lava_depth))).collect();
        let highest = |(piece, placed): (&Piece, &Placement)| {
            let own = piece.rim.iter().map(|edge| in_piece(nodes[edge[0] as usize].with_y(0.0), piece));
            own.map(|point| {
                (placed.position + placed.rotation * (placed.scale * point)).y / (placed.rotation * Vec3::Y).y
            })
            .fold(0.0, f32::max)
        };
        let lift = keys.iter().flat_map(|key| pieces.all.iter().zip(key)).map(highest).fold(0.0, f32::max);
        Self { wall_depth: (1.0 + SUBMERGED) * lava_depth + lift, nodes, size, lava_depth }
    }

    /// It is lit as if level, since the normal map has its relief.
    pub(super) fn top(&self, piece: &Piece) -> Surface {
        let (mut corners, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |node: u32| {
            *numbers.entry(node).or_insert_with(|| {
                let point = self.nodes[node as usize];
                corners.push((in_piece(point, piece), Vec3::Y, FACING_UP, point.xz() / self.size));
                corners.len() as u32 - 1
            })
        };
        Surface { triangles: piece.top.iter().map(|triangle| triangle.map(&mut number)).collect(), corners }
    }

    /// Those in the cracks; or those on the block's sides, which wear the ground's texture.
    pub(super) fn walls(&self, piece: &Piece, are_sides: bool) -> Surface {
        let is_side = |[left, right]: &[Vec3; 2]| {
            (self.size / 2.0 - (left.midpoint(*right).xz() - self.size / 2.0).abs()).min_element() < 1e-4
        };
        let edges = piece.rim.iter().map(|edge| edge.map(|node| self.nodes[node as usize]));
        let texture_size = if are_sides { self.size } else { Vec2::new(WALL_PROPORTION, 1.0) * self.wall_depth };
        let reach = |edge: &[u32; 2]| in_piece(self.nodes[edge[0] as usize], piece).xz().length();
        let radius = piece.rim.iter().map(reach).sum::<f32>() / piece.rim.len() as f32;
        let mut walls = Surface::default();
        for [left, right] in edges.filter(|edge| is_side(edge) == are_sides) {
            let along = (right - left).with_y(0.0).normalize_or(Vec3::X);
            // In a crack the texture is wound round the plate, so that it runs on from one short edge to the next.
            let [from, to] = [left, right].map(|point| in_piece(point, piece).xz());
            let [start, end] = match are_sides {
                true => [left, right].map(|point| point.dot(along)),
                false => [0.0, from.angle_to(to)].map(|turn| -radius * (from.to_angle() + turn)),
            };
            let [top, foot] = [INSET, 1.0 - INSET].map(|share| share * self.wall_depth);
            let [left_foot, right_foot] = [left, right].map(|point| point.with_y(-self.wall_depth));
            let quad = [(left_foot, start, foot), (right_foot, end, foot), (right, end, top), (left, start, top)];
            walls.add_quad(quad.map(|(point, across, down)| {
                (
                    in_piece(point, piece),
                    along.cross(Vec3::Y),
                    along.extend(1.0),
                    Vec2::new(across, down) / texture_size,
                )
            }));
        }
        walls
    }

    /// At a radius of 1. It wears the ground that it lands on.
    pub(super) fn chunk(&self, chunk: Chunk) -> Surface {
        let mut surface = Surface::default();
        for face @ [a, b, c] in chunk.faces() {
            let (normal, first) = ((b - a).cross(c - a).normalize_or(Vec3::Y), surface.corners.len() as u32);
            let (right, up) = normal.any_orthonormal_pair();
            let uv = |point: Vec3| {
                (chunk.center.xz() + chunk.radius * Vec2::new(point.dot(right), -point.dot(up))) / self.size
            };
            surface.corners.extend(face.map(|point| (point, normal, right.extend(1.0), uv(point))));
            surface.triangles.push([first, first + 1, first + 2]);
        }
        surface
    }

    pub(super) fn lava(&self) -> Surface {
        let mut lava = Surface::default();
        let mut shares = corners(glam::DVec2::ONE).map(|share| share.as_vec2());
        shares.reverse();
        lava.add_quad(shares.map(|share| {
            // Just inside the block's sides.
            let place = 0.998 * (share - 0.5) * self.size;
            (Vec3::new(place.x, -self.lava_depth, place.y), Vec3::Y, FACING_UP, share)
        }));
        lava
    }
}

fn in_piece(point: Vec3, piece: &Piece) -> Vec3 {
    point - Vec3::new(piece.center.x, 0.0, piece.center.y)
}

impl Surface {
    fn add_quad(&mut self, corners: [(Vec3, Vec3, Vec4, Vec2); 4]) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners);
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
}

/// Each surface comes with its material. `cell` is a cell width in the file's units.
pub(super) fn add_mesh(glb: &mut Glb, surfaces: &[(Surface, usize)], cell: f32) -> usize {
    let primitive = |(Surface { corners, triangles }, material): &(Surface, usize)| {
        let scaled = corners.iter().map(|&(position, normal, tangent, uv)| (cell * position, normal, tangent, uv));
        json!({ "attributes": glb.add_surface(scaled), "indices": glb.add_triangles(triangles), "material": material })
    };
    let primitives: Value =
        surfaces.iter().filter(|(surface, _)| !surface.triangles.is_empty()).map(primitive).collect();
    glb.add("meshes", json!({ "primitives": primitives }))
}
