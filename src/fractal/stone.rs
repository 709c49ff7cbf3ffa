//! The shape `stone`: a block from which a few slabs have split, and many chips.

use std::sync::{Arc, LazyLock};

use glam::{DVec3, IVec3};

use super::{mesh::Mesh, params::MeshAnchor};
use crate::random::scattered;

const FACES: i32 = 36;
/// Every third face is a slab's. These are how far it and a chip's are from the middle, and either way from that.
const DEPTHS: [f64; 3] = [0.74, 0.9, 0.07];
/// How far a corner's normal leans away from the middle, which makes the edges look worn.
const WEAR: f64 = 0.3;
const PROPORTIONS: DVec3 = DVec3::new(1.0, 0.7, 0.8);
const SEED: u32 = 7;

/// Every stone is this one, turned its own way.
pub(crate) fn stone() -> Arc<Mesh> {
    static STONE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
        let planes: Vec<_> = (0..FACES).map(plane).collect();
        let triangles: Vec<_> = planes.iter().flat_map(|&plane| face(plane, &planes)).collect();
        Mesh::fitted(&triangles, MeshAnchor::Center).expect("a stone has faces").into()
    });
    STONE.clone()
}

/// A point lies on it if its dot product with this is 1. They are spread on a spiral, so that no side is left open.
fn plane(number: i32) -> DVec3 {
    let [stray, own] = [0, 1].map(|draw| scattered(IVec3::new(number, draw, 0), SEED).as_dvec3());
    let height = (2.0 * f64::from(number) + 1.0) / f64::from(FACES) - 1.0;
    let (sine, cosine) = libm::sincos(2.4 * f64::from(number));
    let even = DVec3::new(cosine, 0.0, sine) * (1.0 - height * height).sqrt() + DVec3::Y * height;
    (even + 0.3 * stray).normalize() / (DEPTHS[usize::from(number % 3 > 0)] + DEPTHS[2] * own.x) / PROPORTIONS
}

/// The triangles of what the other planes leave of one: points and normals.
fn face(own: DVec3, planes: &[DVec3]) -> Vec<[(DVec3, DVec3); 3]> {
    let normal = own.normalize();
    let across = 4.0 * normal.any_orthonormal_vector();
    let sheet = [across, normal.cross(across), -across, across.cross(normal)].map(|way| way + normal / own.length());
    let outline = planes.iter().filter(|&&other| other != own).fold(sheet.to_vec(), |left, &by| clipped(&left, by));
    let corner = |at: usize| (outline[at], normal + WEAR * outline[at].normalize());
    (2..outline.len()).map(|at| [0, at - 1, at].map(corner)).collect()
}

fn clipped(outline: &[DVec3], plane: DVec3) -> Vec<DVec3> {
    let kept = |(&from, &to): (&DVec3, &DVec3)| {
        let [near, far] = [from, to].map(|point| 1.0 - point.dot(plane));
        [(near > 0.0).then_some(from), ((near > 0.0) != (far > 0.0)).then(|| from.lerp(to, near / (near - far)))]
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).flat_map(kept).flatten().collect()
}
