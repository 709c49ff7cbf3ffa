//! Joins a side limb to its parent. A few of the parent's triangles are taken out, and the rim of that hole is bridged
//! to the limb's first ring, so the two are one closed surface.

use glam::Vec3;

use super::Corner;
use crate::geometry::share_along;

/// A hole is no larger, or the parent would lose its shape.
const MOST_REMOVED: usize = 6;
/// A bridging triangle that faces straight inward costs this many times its area more.
const FOLDING: f32 = 8.0;
/// How much of the parent's normal the ring takes, on the parent's side of the joint and on its own.
const BLENDS: [f32; 2] = [0.62, 0.3];

/// Where a limb leaves its parent.
pub(super) struct Joint {
    /// On the parent's surface, and in the middle of the limb's first ring.
    pub(super) exit: Vec3,
    pub(super) middle: Vec3,
    pub(super) radius: f32,
    /// That ring's corners, with the one that repeats the first.
    pub(super) ring: std::ops::RangeInclusive<u32>,
}

/// `faces` are the parent's, and the bridge joins them.
pub(super) fn weld(corners: &mut Vec<Corner>, faces: &mut Vec<[u32; 3]>, joint: &Joint) {
    let remoteness =
        |at: usize| distance_to_triangle(joint.exit, faces[at].map(|corner| corners[corner as usize].position));
    let nearest = (0..faces.len()).map(|at| (remoteness(at), at)).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some(pierced) = nearest.map(|(_, at)| faces.swap_remove(at)) else { return };
    let rim = widened_hole(corners, faces, pierced, joint);

    // The bridge has the parent's bark, so it needs corners of its own.
    let (under, first) = (pierced.map(|corner| corners[corner as usize]), corners.len() as u32);
    let outward = blended(under, joint.exit).normal;
    for corner in joint.ring.clone() {
        let own = corners[corner as usize];
        let [on_parent, on_limb] = BLENDS.map(|share| own.normal.lerp(outward, share));
        corners[corner as usize] = own.facing(on_limb);
        if corner < *joint.ring.end() {
            corners.push(Corner { sway: own.sway, ..blended(under, own.position) }.facing(on_parent));
        }
    }
    faces.extend(bridge(corners, &rim, &(first..corners.len() as u32).collect::<Vec<_>>()));
}

/// Takes out the neighbors of a triangle that lie under the limb too. Returns the hole's rim, counterclockwise.
fn widened_hole(corners: &[Corner], faces: &mut Vec<[u32; 3]>, pierced: [u32; 3], joint: &Joint) -> Vec<u32> {
    let place = |corner: u32| corners[corner as usize].position;
    let (mut rim, mut edge) = (pierced.to_vec(), 0);
    while edge < rim.len() && rim.len() - 2 < MOST_REMOVED {
        let [from, to] = [rim[edge], rim[(edge + 1) % rim.len()]];
        let is_under = [joint.exit, joint.middle]
            .iter()
            .any(|&point| distance_to_segment(point, [from, to].map(place)) < 1.3 * joint.radius);
        let beyond = faces.iter().enumerate().filter(|_| is_under).find_map(|(at, face)| {
            (0..3).find(|&side| [face[side], face[(side + 1) % 3]] == [to, from]).map(|side| (at, face[(side + 2) % 3]))
        });
        // The hole stays a disc, on the limb's side of the parent.
        let may_go = |&(_, apex): &(usize, u32)| {
            let faces_limb = area_vector([to, from, apex].map(place)).dot(joint.middle - place(apex)) > 0.0;
            faces_limb && rim.iter().all(|&corner| place(corner) != place(apex))
        };
        match beyond.filter(may_go) {
            Some((at, apex)) => {
                faces.swap_remove(at);
                rim.insert(edge + 1, apex);
            }
            None => edge += 1,
        }
    }
    rim
}

/// The band of least area between two loops that run the same way, as Fuchs, Kedem and Uselton find it.
fn bridge(corners: &[Corner], outer: &[u32], inner: &[u32]) -> Vec<[u32; 3]> {
    let (n, m) = (outer.len(), inner.len());
    // From the rung between two corners, a step along the outer loop and one along the inner.
    let steps = |i: usize, j: usize| {
        [[outer[i % n], outer[(i + 1) % n], inner[j % m]], [outer[i % n], inner[(j + 1) % m], inner[j % m]]]
    };
    let cost = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
        let area = area_vector([a.position, b.position, c.position]);
        area.length() + FOLDING * (-area.dot((a.normal + b.normal + c.normal).normalize_or_zero())).max(0.0)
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
