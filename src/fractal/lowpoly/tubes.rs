//! The wood. A limb, and the leaders that go on from it, are one tube. It starts just clear of its parent's tube, and is
//! welded to that.

use std::{
    f64::consts::{PI, TAU},
    ops::RangeInclusive,
};

use glam::{DQuat, DVec2, DVec3, FloatExt, Vec2, Vec3};

use super::{
    Bark, Corner, Surface,
    pruning::{Kept, Pruned},
    welds::{Joint, weld},
};
use crate::{
    fractal::{Plant, Pose},
    geometry::share_along,
};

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
/// In its own radii: how far from its parent's surface a side limb's first ring is, if it leaves square on, and how much
/// farther if it leaves along it.
const CLEARANCE: [f64; 2] = [0.5, 0.85];

#[derive(Clone, Copy)]
struct Station {
    center: DVec3,
    radius: f64,
    /// How far roots stand out from that radius.
    roots: f64,
    tint: Vec3,
    sway: Vec2,
}

struct Tube {
    stations: Vec<Station>,
    faces: Vec<[u32; 3]>,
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
        wood.triangles = wood.add_tube(&[0.0, 1.0].map(station), widest_spray).1;
    }
    let (mut tubes, mut tube_of) = (Vec::<Tube>::new(), vec![None::<usize>; pruned.kept.len()]);
    let shown = pruned.kept.iter().enumerate().skip(usize::from(!plant.shows_root()));
    for (number, kept) in shown.filter(|(_, kept)| !kept.is_leader) {
        let tint = |kept: &Kept| plant.finishes[kept.part.kind].at(kept.part.index).0 / bark;
        if pose.kind(&kept.part).rule.is_limb() {
            let limbs = std::iter::successors(Some(number), |&limb| pruned.kept[limb].leader);
            let limbs = limbs.inspect(|&limb| tube_of[limb] = Some(tubes.len())).map(|limb| &pruned.kept[limb]);
            let stations = limbs.flat_map(|limb| stations(pose, limb, tint(limb), height)).collect();
            let parent = kept.parent.and_then(|parent| tube_of[parent]).map(|tube| &mut tubes[tube]);
            let tube = wood.add_limb(stations, parent, widest_spray);
            tubes.push(tube);
        } else {
            let body = &pose.kind(&kept.part).body;
            let (mesh, first) = (body.mesh().placed(&kept.part, body), wood.corners.len() as u32);
            // A part with no body only gathers its children, which grow from its parent.
            tube_of[number] = kept.parent.and_then(|parent| tube_of[parent]).filter(|_| mesh.triangles.is_empty());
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
    wood.triangles.extend(tubes.into_iter().flat_map(|tube| tube.faces));
    wood
}

impl Station {
    fn toward(self, other: Self, share: f64) -> Self {
        Self {
            center: self.center.lerp(other.center, share),
            radius: self.radius.lerp(other.radius, share),
            roots: self.roots.lerp(other.roots, share),
            tint: self.tint.lerp(other.tint, share as f32),
            sway: self.sway.lerp(other.sway, share as f32),
        }
    }
}

impl Tube {
    /// The place on its axis that is nearest to a point, and its way there.
    fn nearest(&self, point: DVec3) -> (Station, DVec3) {
        let on_stretch = |&[from, to]: &[Station; 2]| {
            (
                from.toward(to, share_along(point, [from.center, to.center])),
                (to.center - from.center).normalize_or(DVec3::Y),
            )
        };
        let remoteness = |found: &(Station, DVec3)| found.0.center.distance_squared(point);
        let found = self.stations.array_windows().map(on_stretch);
        found.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).expect("it has two stations")
    }

    /// Moves a side limb's foot onto this tube, which strays from the true axis, and cuts off the part that is inside.
    /// Returns where the limb comes out.
    fn seat(&self, limb: &mut Vec<Station>) -> DVec3 {
        let shift = self.nearest(limb[0].center).0.center - limb[0].center;
        let (foot, length) = (limb[0].center, limb[0].center.distance(limb[limb.len() - 1].center).max(1e-12));
        limb.iter_mut().for_each(|station| station.center += shift * (1.0 - station.center.distance(foot) / length));
        // At least its last third is kept.
        let crossing = |radii: f64| {
            let clear = |&[from, to]: &[Station; 2]| {
                let way = (to.center - from.center).normalize_or_zero();
                [from, to].map(|station| {
                    let (under, along) = self.nearest(station.center);
                    let wanted = radii * station.radius * (CLEARANCE[0] + CLEARANCE[1] * way.dot(along).abs());
                    station.center.distance(under.center) - under.radius - wanted
                })
            };
            let mut stretches = limb.array_windows().map(clear).enumerate().take(2 * (limb.len() - 1) / 3);
            let found = stretches.find(|(_, [_, to])| *to > 0.0);
            let (at, share) = found.map_or((0, 0.5), |(at, [from, to])| (at, (from / (from - to)).clamp(0.0, 0.99)));
            (at, limb[at].toward(limb[at + 1], share))
        };
        let ((_, exit), (inside, first)) = (crossing(0.0), crossing(1.0));
        limb.splice(..=inside, [first]);
        exit.center
    }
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
    let error = |station: &Station| {
        let share = share_along(station.center, [first.center, last.center]);
        let widest = |station: &Station| station.radius + station.roots;
        let astray = station.center.distance(first.center.lerp(last.center, share));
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
    fn add_limb(&mut self, mut stations: Vec<Station>, parent: Option<&mut Tube>, widest_spray: f64) -> Tube {
        let seated = parent.map(|parent| (parent.seat(&mut stations), parent));
        let stations = simplified(&stations, AXIS_TOLERANCE * widest_spray);
        let (ring, faces) = self.add_tube(&stations, widest_spray);
        if let Some((exit, parent)) = seated {
            let (middle, radius) = (stations[0].center.as_vec3(), stations[0].radius as f32);
            let way = (stations[1].center - stations[0].center).normalize_or(DVec3::Y).as_vec3();
            weld(&mut self.corners, &mut parent.faces, &Joint { exit: exit.as_vec3(), middle, way, radius, ring });
        }
        Tube { stations, faces }
    }

    /// Adds its corners. Returns those of its first ring, and its faces.
    fn add_tube(&mut self, stations: &[Station], widest_spray: f64) -> (RangeInclusive<u32>, Vec<[u32; 3]>) {
        let (tolerance, last) = (ROUND_TOLERANCE * widest_spray, stations.len() - 1);
        let way = |from: usize| (stations[from + 1].center - stations[from].center).normalize_or(DVec3::Y);
        let (mut frame, mut along, mut rings) = (DQuat::IDENTITY, 0.0, Vec::new());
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
            let mut add = |station, sides| rings.push((self.add_ring(station, frame, along, sides), sides));
            add(station, if is_slender_end { 0 } else { sides });
            if at == last && !is_slender_end {
                add(Station { center: station.center + axis * station.radius, ..station }, 0);
            }
        }
        (rings[0].0..=rings[0].0 + rings[0].1, rings.array_windows().copied().flat_map(band).collect())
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
}

/// Each ring is its first corner and its count of sides. Whichever lags in going round takes the next step.
fn band([(below, below_sides), (above, above_sides)]: [(u32, u32); 2]) -> impl Iterator<Item = [u32; 3]> {
    let (mut low, mut high) = (0, 0);
    (0..below_sides + above_sides).map(move |_| {
        if high == above_sides || low < below_sides && (2 * low + 1) * above_sides <= (2 * high + 1) * below_sides {
            low += 1;
            [below + low - 1, below + low, above + high]
        } else {
            high += 1;
            [below + low, above + high, above + high - 1]
        }
    })
}
