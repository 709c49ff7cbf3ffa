//! The wood. A limb, and the leaders that go on from it, are one tube. It starts on its parent's axis, so no gap can open.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec2, DVec3, FloatExt, Vec2, Vec3};

use super::{
    Bark, Corner, Surface,
    pruning::{Kept, Pruned},
};
use crate::fractal::{Plant, Pose};

/// The bark's texture goes once round a limb, and is this many times as long as that.
pub(crate) const BARK_PROPORTION: u32 = 2;
/// How far a tube may stray from its limb's axis, and from its round, as shares of the widest spray.
const AXIS_TOLERANCE: f64 = 0.13;
const ROUND_TOLERANCE: f64 = 0.015;
/// How much more a stout limb's errors count.
const STOUTNESS: f64 = 5.0;
const MOST_SIDES: f64 = 16.0;
/// Where a limb is looked at. They crowd toward the foot, where it swells.
const STATIONS: [f64; 14] = [0.0, 0.03, 0.07, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.68, 0.76, 0.84, 0.92, 1.0];
/// In a limb's radii: how far up it swells from the ground or from its parent, and how deep a trunk goes into the ground.
const SWELLING: f64 = 3.0;
const BURIED: f64 = 0.5;
/// The shares of a rule's flare that a trunk has on its roots and between them, and that a collar has.
const ROOTS: [f64; 2] = [1.5, 0.35];
const COLLAR: f64 = 0.45;
const ROOT_COUNT: f64 = 5.0;

#[derive(Clone, Copy)]
struct Station {
    center: DVec3,
    radius: f64,
    /// How far roots stand out from that radius.
    roots: f64,
    tint: Vec3,
    sway: Vec2,
}

pub(super) fn skin(plant: &Plant, pose: &Pose, pruned: &Pruned, widest_spray: f64) -> Surface {
    let (mut wood, bark, height) = (Surface::default(), Bark::of(plant).color, plant.height());
    if let Some((stem, finish)) = plant.stem() {
        let station = |along: f64| Station {
            center: pose.site + DVec3::Y * plant.ground * (1.0 - along),
            radius: stem.body.radius_at(along),
            roots: 0.0,
            tint: finish.at(0).0 / bark,
            sway: Vec2::ZERO,
        };
        wood.add_tube(&[0.0, 1.0].map(station), widest_spray);
    }
    for kept in pruned.kept.iter().skip(usize::from(!plant.shows_root())).filter(|kept| !kept.is_leader) {
        let tint = |kept: &Kept| plant.finishes[kept.part.kind].at(kept.part.index).0 / bark;
        if pose.kind(&kept.part).rule.is_limb() {
            let limbs = std::iter::successors(Some(kept), |limb| limb.leader.map(|leader| &pruned.kept[leader]));
            let stations: Vec<_> = limbs.flat_map(|limb| stations(pose, limb, tint(limb), height)).collect();
            wood.add_tube(&simplified(&stations, AXIS_TOLERANCE * widest_spray), widest_spray);
        } else {
            let body = &pose.kind(&kept.part).body;
            let (mesh, first) = (body.mesh().placed(&kept.part, body), wood.corners.len() as u32);
            wood.corners.extend(mesh.vertices.iter().map(|vertex| Corner {
                position: vertex.position,
                normal: vertex.normal,
                tangent: vertex.normal.any_orthonormal_vector().extend(1.0),
                uv: Vec2::ZERO,
                tint: tint(kept),
                sway: DVec2::new(kept.distances.y / height, kept.phase).as_vec2(),
            }));
            wood.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        }
    }
    wood
}

fn stations(pose: &Pose, limb: &Kept, tint: Vec3, height: f64) -> Vec<Station> {
    let (part, kind) = (&limb.part, pose.kind(&limb.part));
    let (axis, length, stoutest) = (pose.axis(part), part.size * kind.rule.length, part.girth * kind.body.radii().x);
    let station = |along: f64| {
        let swell = kind.rule.flare * (1.0 - along * length / (SWELLING * stoutest)).max(0.0).powi(3);
        let (shares, radius) =
            (if part.level == 0 { ROOTS } else { [COLLAR; 2] }, part.girth * kind.body.radius_at(along));
        let is_buried = part.level == 0 && along == 0.0 && pose.skeleton.is_planted;
        Station {
            center: axis(along).0 - DVec3::Y * if is_buried { BURIED * radius * swell.min(1.0) } else { 0.0 },
            radius: radius * (1.0 + swell * shares[1]),
            roots: radius * swell * (shares[0] - shares[1]),
            tint,
            sway: DVec2::new(limb.distances.x.lerp(limb.distances.y, along) / height, limb.phase).as_vec2(),
        }
    };
    // A leader narrows from its parent's end, and takes a stretch to do so.
    STATIONS
        .into_iter()
        .filter(|&along| !limb.is_leader || along * length > 2.0 * stoutest || along == 1.0)
        .map(station)
        .collect()
}

/// By Douglas and Peucker's method. An error in the radius shows on both sides.
fn simplified(stations: &[Station], tolerance: f64) -> Vec<Station> {
    let (first, last) = (stations[0], stations[stations.len() - 1]);
    let chord = last.center - first.center;
    let error = |station: &Station| {
        let share = ((station.center - first.center).dot(chord) / chord.length_squared().max(1e-30)).clamp(0.0, 1.0);
        let widest = |station: &Station| station.radius + station.roots;
        let astray = station.center.distance(first.center + share * chord);
        (astray + 2.0 * (widest(station) - widest(&first).lerp(widest(&last), share)).abs())
            * (1.0 + STOUTNESS * station.radius / tolerance).sqrt()
    };
    let worst = (1..stations.len() - 1).map(|at| (at, error(&stations[at]))).max_by(|a, b| a.1.total_cmp(&b.1));
    match worst.filter(|&(_, error)| error > tolerance) {
        Some((at, _)) => {
            [&simplified(&stations[..=at], tolerance), &simplified(&stations[at..], tolerance)[1..]].concat()
        }
        None => vec![first, last],
    }
}

impl Surface {
    fn add_tube(&mut self, stations: &[Station], widest_spray: f64) {
        let (tolerance, last) = (ROUND_TOLERANCE * widest_spray, stations.len() - 1);
        let way = |from: usize| (stations[from + 1].center - stations[from].center).normalize_or(DVec3::Y);
        let (mut frame, mut along, mut below) = (DQuat::IDENTITY, 0.0, None);
        for (at, &station) in stations.iter().enumerate() {
            let axis = (way(at.saturating_sub(1)) + way(at.min(last - 1))).normalize_or(DVec3::Y);
            frame = (DQuat::from_rotation_arc(frame * DVec3::Y, axis) * frame).normalize();
            let before = stations[at.saturating_sub(1)];
            let tile = TAU * before.radius.midpoint(station.radius) * f64::from(BARK_PROPORTION);
            along += station.center.distance(before.center) / tile.max(1e-9);

            let sides =
                (PI * (station.radius / (2.0 * tolerance)).sqrt() * (1.0 + station.roots / station.radius.max(1e-9)))
                    .round();
            let sides = sides.clamp(3.0, MOST_SIDES) as u32;
            let is_slender_end = at == last && station.radius < tolerance;
            let mut rings = vec![(station, if is_slender_end { 0 } else { sides })];
            if at == last && !is_slender_end {
                rings.push((Station { center: station.center + axis * station.radius, ..station }, 0));
            }
            for (station, sides) in rings {
                let ring = (self.add_ring(station, frame, along, sides), sides);
                below.replace(ring).into_iter().for_each(|below| self.join_rings(below, ring));
            }
        }
    }

    /// Returns its first corner, which its last repeats at the texture's other edge. With no sides it is a point.
    fn add_ring(
        &mut self,
        Station { center, radius, roots, tint, sway }: Station,
        frame: DQuat,
        along: f64,
        sides: u32,
    ) -> u32 {
        // So that on average it is as wide as a circle.
        let widening = if sides == 0 { 0.0 } else { PI / f64::from(sides) / libm::sin(PI / f64::from(sides)) };
        let first = self.corners.len() as u32;
        self.corners.extend((0..=sides).map(|side| {
            let around = if sides == 0 { 0.5 } else { f64::from(side) / f64::from(sides) };
            let angle = TAU * around.fract();
            let turned = frame * DQuat::from_rotation_y(angle);
            let on_root = (0.5 + 0.5 * libm::sin(ROOT_COUNT * angle + 1.3 * libm::sin(2.0 * angle))).powi(2);
            Corner {
                position: (center + turned * DVec3::Z * widening * (radius + roots * on_root)).as_vec3(),
                normal: (turned * DVec3::new(0.0, roots / radius.max(1e-9), 1.0).normalize()).as_vec3(),
                tangent: (turned * DVec3::X).as_vec3().extend(1.0),
                uv: DVec2::new(around, -along).as_vec2(),
                tint,
                sway,
            }
        }));
        first
    }

    /// Each is its first corner and its count of sides. Whichever lags in going round takes the next step.
    fn join_rings(&mut self, (below, below_sides): (u32, u32), (above, above_sides): (u32, u32)) {
        let (mut low, mut high) = (0, 0);
        while low < below_sides || high < above_sides {
            if high == above_sides || low < below_sides && (2 * low + 1) * above_sides <= (2 * high + 1) * below_sides {
                self.triangles.push([below + low, below + low + 1, above + high]);
                low += 1;
            } else {
                self.triangles.push([below + low, above + high + 1, above + high]);
                high += 1;
            }
        }
    }
}
