//! Joins a side limb to its parent. A few of the parent's triangles are taken out, and the rim of that hole is bridged
//! to the limb's first ring, so the two are one closed surface.

use glam::Vec3;

use super::Corner;
use crate::geometry::share_along;

/// Holes are tried at this many of the nearest faces. One has at most so many faces, within so many of the limb's radii.
const TRIED_FACES: usize = 5;
const MOST_REMOVED: usize = 5;
const REACH: f32 = 2.5;
/// A triangle that is folded over costs this many times its area.
const FOLDING: f32 = 9.0;
/// A ring that is narrowed to nothing is as bad as this many of those.
const NARROWING: f32 = 2.0;
/// Only a twig, which has three sides, may be narrowed to less than this. On a stouter limb the waist would show.
const LEAST_STOUT_SCALE: f32 = 0.85;
/// How much of the parent's normal the ring takes, on the parent's side of the joint and on its own.
const BLENDS: [f32; 2] = [0.62, 0.3];

/// Where a limb leaves its parent.
pub(super) struct Joint {
    /// On the parent's surface, and in the middle of the limb's first ring.
    pub(super) exit: Vec3,
    pub(super) middle: Vec3,
    pub(super) way: Vec3,
    pub(super) radius: f32,
    /// That ring's corners, with the one that repeats the first.
    pub(super) ring: std::ops::RangeInclusive<u32>,
}

/// One way to join them.
struct Graft {
    /// The parent's faces that go, by their places in its list.
    removed: Vec<usize>,
    /// The limb's ring again, with the parent's bark.
    ring: Vec<Corner>,
    bridge: Vec<[u32; 3]>,
    outward: Vec3,
    /// 1 for each triangle that is folded over, and less for a ring that was narrowed or a hole that is large.
    flaws: f32,
}

/// `faces` are the parent's, and the bridge joins them.
pub(super) fn weld(corners: &mut Vec<Corner>, faces: &mut Vec<[u32; 3]>, joint: &Joint) {
    let remoteness =
        |face: &[u32; 3]| distance_to_triangle(joint.exit, face.map(|corner| corners[corner as usize].position));
    let mut nearest: Vec<(f32, usize)> = faces.iter().map(remoteness).zip(0..).collect();
    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
    let grafts = nearest.iter().take(TRIED_FACES).flat_map(|&(_, pierced)| Graft::each(corners, faces, pierced, joint));
    let Some(mut graft) = grafts.min_by(|a, b| a.flaws.total_cmp(&b.flaws)) else { return };

    for (corner, on_parent) in joint.ring.clone().zip(graft.ring.iter().cycle()) {
        let own = &mut corners[corner as usize];
        *own = Corner { position: on_parent.position, ..*own }.facing(own.normal.lerp(graft.outward, BLENDS[1]));
    }
    corners.extend(graft.ring);
    graft.removed.sort_unstable();
    graft.removed.into_iter().rev().for_each(|at| _ = faces.swap_remove(at));
    faces.extend(graft.bridge);
}

impl Graft {
    /// With the ring where it is, over each size of a hole that starts at the `pierced` face, which makes a fillet; and
    /// with the ring laid on that face, which cannot fold.
    fn each(corners: &[Corner], faces: &[[u32; 3]], pierced: usize, joint: &Joint) -> Vec<Self> {
        let under = faces[pierced].map(|corner| corners[corner as usize]);
        let outward = blended(under, joint.exit).normal;
        let own = &corners[*joint.ring.start() as usize..*joint.ring.end() as usize];
        let graft = |hole: Hole, places: &[Vec3], flaws: f32| {
            let on_parent = |(own, &place): (&Corner, &Vec3)| {
                Corner { sway: own.sway, ..blended(under, place) }.facing(own.normal.lerp(outward, BLENDS[0]))
            };
            let ring: Vec<_> = own.iter().zip(places).map(on_parent).collect();
            let inner: Vec<u32> = (corners.len() as u32..).take(ring.len()).collect();
            let corner =
                |number: u32| *corners.get(number as usize).unwrap_or_else(|| &ring[number as usize - corners.len()]);
            let bridge = bridge(&hole.rim, &inner, |triangle| cost_of(triangle.map(corner)));
            let folds = bridge.iter().filter(|triangle| is_folded(triangle.map(corner))).count();
            Self {
                flaws: flaws + folds as f32 + 0.01 * hole.faces.len() as f32,
                removed: hole.faces,
                ring,
                bridge,
                outward,
            }
        };
        let first = Hole { faces: vec![pierced], rim: faces[pierced].to_vec() };
        let lifted: Vec<Vec3> = own.iter().map(|corner| corner.position).collect();
        let laid = laid_on(under.map(|corner| corner.position), &lifted, joint)
            .filter(|&(_, scale)| own.len() == 3 || scale > LEAST_STOUT_SCALE)
            .map(|(places, scale)| graft(first.clone(), &places, 0.1 + NARROWING * (1.0 - scale).powi(2)));
        let holes = std::iter::successors(Some(first), |hole| hole.widened(corners, faces, joint)).take(MOST_REMOVED);
        holes.map(|hole| graft(hole, &lifted, 0.0)).chain(laid).collect()
    }
}

/// A ring, slid down its limb onto a triangle and narrowed to lie inside that; and how much of its size is left.
/// None if the limb does not leave that way.
fn laid_on(triangle @ [a, b, c]: [Vec3; 3], ring: &[Vec3], joint: &Joint) -> Option<(Vec<Vec3>, f32)> {
    // Of the barycentric coordinates of its middle.
    const LEAST_SHARE: f32 = 0.22;
    // A limb that hugs its parent is slid as if it were steeper, or its foot would be drawn out too far.
    const STEEPENING: f32 = 0.4;
    let normal = area_vector(triangle).try_normalize().filter(|normal| normal.dot(joint.way) > 0.0)?;
    let way = joint.way + STEEPENING * normal;
    let shares = shares_of(joint.exit, triangle).max(Vec3::splat(LEAST_SHARE));
    let shares = shares / shares.element_sum();
    let middle = a * shares.x + b * shares.y + c * shares.z;
    let slid = |&place: &Vec3| place - joint.middle - way * (place - joint.middle).dot(normal) / way.dot(normal);
    let fitting = |offset: Vec3| 0.9 / (1.0 - shares_of(middle + offset, triangle) / shares).max_element().max(0.9);
    let scale = ring.iter().map(slid).map(fitting).fold(1.0, f32::min);
    Some((ring.iter().map(|place| middle + scale * slid(place)).collect(), scale))
}

/// A disc of the parent's faces, with no corner inside it. Its rim runs counterclockwise.
#[derive(Clone)]
struct Hole {
    faces: Vec<usize>,
    rim: Vec<u32>,
}

impl Hole {
    /// With one more face: that beyond the edge which is nearest to the limb, if any is near.
    fn widened(&self, corners: &[Corner], faces: &[[u32; 3]], joint: &Joint) -> Option<Self> {
        let place = |corner: u32| corners[corner as usize].position;
        let beyond = |edge: usize| {
            let [from, to] = [self.rim[edge], self.rim[(edge + 1) % self.rim.len()]];
            let gap = distance_to_segment(joint.exit.midpoint(joint.middle), [from, to].map(place));
            let mut sides = faces
                .iter()
                .enumerate()
                .flat_map(|(at, &[a, b, c])| [(at, [a, b, c]), (at, [b, c, a]), (at, [c, a, b])]);
            let (at, [.., apex]) =
                (gap < REACH * joint.radius).then(|| sides.find(|(_, side)| side[..2] == [to, from]))??;
            // A hole that touched itself would pinch the parent in two.
            self.rim.iter().all(|&corner| place(corner) != place(apex)).then_some((gap, edge, at, apex))
        };
        let (_, edge, at, apex) = (0..self.rim.len()).filter_map(beyond).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut wider = self.clone();
        wider.faces.push(at);
        wider.rim.insert(edge + 1, apex);
        Some(wider)
    }
}

/// Whether it faces away from a normal of its corners.
fn is_folded(triangle: [Corner; 3]) -> bool {
    let area = area_vector(triangle.map(|corner| corner.position));
    triangle.iter().any(|corner| area.dot(corner.normal) <= 0.0)
}

fn cost_of(triangle: [Corner; 3]) -> f32 {
    area_vector(triangle.map(|corner| corner.position)).length() * if is_folded(triangle) { FOLDING } else { 1.0 }
}

/// The band of least cost between two loops that run the same way, as Fuchs, Kedem and Uselton find it.
fn bridge(outer: &[u32], inner: &[u32], cost: impl Fn([u32; 3]) -> f32 + Copy) -> Vec<[u32; 3]> {
    let (n, m) = (outer.len(), inner.len());
    // From the rung between two corners, a step along the outer loop and one along the inner.
    let steps = |i: usize, j: usize| {
        [[outer[i % n], outer[(i + 1) % n], inner[j % m]], [outer[i % n], inner[(j + 1) % m], inner[j % m]]]
    };
    let costs: Vec<[f32; 2]> = (0..n * m).map(|rung| steps(rung / m, rung % m).map(cost)).collect();
    // For each rung, the least cost of going on to the end, and the step for that. A band starts along the outer loop,
    // ends along the inner, and goes round neither in one fan, so it has no rung twice.
    let routes = |start: usize| {
        let mut routes = vec![(f32::INFINITY, 0); (n + 2) * (m + 1)];
        routes[n * (m + 1) + m - 1].0 = costs[start / m * m + (start + m - 1) % m][1];
        routes[n * (m + 1) + m - 1].1 = 1;
        for (i, j) in (0..=n).rev().flat_map(|i| (0..m).rev().map(move |j| (i, j))) {
            let (here, [along_outer, along_inner]) =
                (i * (m + 1) + j, costs[(start / m + i) % n * m + (start + j) % m]);
            let ways = [along_outer + routes[here + m + 1].0, along_inner + routes[here + 1].0];
            let step = usize::from(i > 0 && ways[1] < ways[0]);
            if ![(n, 0), (n, m - 1)].contains(&(i, j)) {
                routes[here] = (ways[step], step);
            }
        }
        (start, routes)
    };
    let (start, routes) =
        (0..n * m).map(routes).min_by(|a, b| a.1[0].0.total_cmp(&b.1[0].0)).expect("neither loop is empty");
    let (mut i, mut j) = (0, 0);
    let follow = |_| {
        let step = routes[i * (m + 1) + j].1;
        let triangle = steps(start / m + i, start % m + j)[step];
        (i, j) = (i + 1 - step, j + step);
        triangle
    };
    (0..n + m).map(follow).collect()
}

/// A corner at `position`, with what a triangle has there. Its texture runs on past the triangle's edges.
fn blended(triangle @ [a, b, c]: [Corner; 3], position: Vec3) -> Corner {
    let shares = shares_of(position, triangle.map(|corner| corner.position));
    let within = shares.max(Vec3::ZERO) / shares.max(Vec3::ZERO).element_sum();
    Corner {
        position,
        normal: (a.normal * within.x + b.normal * within.y + c.normal * within.z).normalize_or(a.normal),
        uv: a.uv * shares.x + b.uv * shares.y + c.uv * shares.z,
        tint: a.tint * within.x + b.tint * within.y + c.tint * within.z,
        ..triangle[within.max_position()]
    }
}

impl Corner {
    fn facing(self, way: Vec3) -> Self {
        let normal = way.normalize_or(self.normal);
        let tangent =
            self.tangent.truncate().reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        Self { normal, tangent: tangent.extend(self.tangent.w), ..self }
    }
}

fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// The barycentric coordinates of a point, once it is dropped on a triangle's plane.
fn shares_of(point: Vec3, triangle @ [a, b, c]: [Vec3; 3]) -> Vec3 {
    let whole = area_vector(triangle);
    let shares = Vec3::from([[point, b, c], [a, point, c], [a, b, point]].map(|part| area_vector(part).dot(whole)));
    Some(shares / whole.length_squared())
        .filter(|shares| shares.is_finite() && shares.max_element() > 0.0)
        .unwrap_or(Vec3::X)
}

fn distance_to_segment(point: Vec3, [from, to]: [Vec3; 2]) -> f32 {
    point.distance(from.lerp(to, share_along(point.as_dvec3(), [from, to].map(|end| end.as_dvec3())) as f32))
}

fn distance_to_triangle(point: Vec3, triangle @ [a, b, c]: [Vec3; 3]) -> f32 {
    let shares = shares_of(point, triangle);
    if shares.min_element() >= 0.0 {
        return point.distance(a * shares.x + b * shares.y + c * shares.z);
    }
    [[a, b], [b, c], [c, a]].map(|edge| distance_to_segment(point, edge)).into_iter().fold(f32::INFINITY, f32::min)
}
