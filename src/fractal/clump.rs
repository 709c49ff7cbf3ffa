//! What a subtree looks like from too far away to see its parts: an ellipsoid that covers as many pixels, in the color
//! that its parts show on average.
//!
//! That depends on the shapes, their sizes and how they hide one another, so it is measured: a subtree of each kind is
//! drawn as discs into a small grid from several sides, once for each scene.

use std::{collections::BTreeMap, f64::consts::PI};

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::{
    body::{Body, Solid},
    pose::{Part, Pose},
};

/// A subtree of more tips than this is drawn with its own subtrees as clumps.
const MOST_TIPS: f64 = 3125.0;
/// With fewer, one subtree says too little about its kind, so each view has another.
const FEW_TIPS: f64 = 400.0;
const GRID: usize = 96;
const VIEWS: u32 = 6;
/// No clump is longer than this many times its thickness.
const MOST_SLENDER: f64 = 4.0;

/// For a subtree whose root has size 1.
#[derive(Clone, Debug)]
pub(crate) struct Clump {
    pub(crate) body: Body,
    /// How wide the subtree is.
    pub(crate) span: f64,
    /// Some kinds, each with the share of the silhouette that it and those like it make up.
    pub(super) shares: Vec<(usize, f64)>,
}

struct Disc {
    center: DVec3,
    radius: f64,
    kind: usize,
    /// Whether it is of that kind's clump, or of its own body.
    is_clump: bool,
}

/// For each kind. `pose` is full-grown, with no sag.
pub(super) fn measure(pose: &Pose) -> Vec<Clump> {
    let kinds = &pose.skeleton.kinds;
    // A ball cannot stand for a lattice of cubes.
    let is_cubic = kinds.iter().all(|kind| matches!(kind.body.solid, Solid::Cube | Solid::None));
    pose.skeleton.gather(|kind, clumps: &[Clump]| {
        let number = clumps.len();
        if kind.slots.is_empty() && !kind.rule.is_limb() {
            return Clump { body: kind.body.clone(), span: 2.0 * kind.body.radius(), shares: vec![(number, 1.0)] };
        }
        let individuals = if kind.tips < FEW_TIPS { VIEWS } else { 1 };
        let samples: Vec<_> = (0..individuals).map(|index| discs_of_subtree(pose, number, index, clumps)).collect();
        let views = (0..VIEWS).zip(samples.iter().cycle());
        let seen: Vec<_> = views.flat_map(|(view, discs)| areas_seen(discs, view).into_iter().zip(discs)).collect();
        let span = samples.iter().map(|discs| 2.0 * bounds(discs).1).sum::<f64>() / f64::from(individuals);
        Clump { body: fitted(&seen, is_cubic), span, shares: shares(pose, &seen, clumps) }
    })
}

/// In the frame of the subtree's root. On a planted tree that lies level, as most limbs do, unless it is the trunk.
fn discs_of_subtree(pose: &Pose, kind: usize, index: u32, clumps: &[Clump]) -> Vec<Disc> {
    let level = pose.skeleton.kinds[kind].level;
    let is_level = level > 0 && pose.skeleton.is_planted;
    let rotation = DQuat::from_rotation_x(if is_level { -PI / 2.0 } else { 0.0 });
    let top = Part { kind, level, index, position: DVec3::ZERO, rotation, size: 1.0, girth: 1.0, costs: DVec2::ZERO };
    let mut discs = Vec::new();
    for (part, is_cut) in pose.cut(&top, MOST_TIPS) {
        let is_clump = is_cut && part.kind != kind;
        let body = if is_clump { &clumps[part.kind].body } else { &pose.kind(&part).body };
        let is_long = body.half_size.y > 1.5 * body.half_size.x.min(body.half_size.z);
        let places: &[f64] = if is_long { &[-0.66, 0.0, 0.66] } else { &[0.0] };
        let (is_limb, axis) = (matches!(body.solid, Solid::Limb(_)), pose.axis(&part));
        let area = body.mean_silhouette() * part.size * if is_limb { part.girth } else { part.size };
        discs.extend(places.iter().filter(|_| area > 0.0).map(|place| {
            let straight =
                part.position + part.rotation * DVec3::Y * part.size * (body.lift + place * body.half_size.y);
            let center = rotation.inverse() * if is_limb { axis(0.5 + place / 2.0).0 } else { straight };
            Disc { center, radius: (area / places.len() as f64 / PI).sqrt(), kind: part.kind, is_clump }
        }));
    }
    discs
}

/// The center and the radius of a ball that holds them.
fn bounds(discs: &[Disc]) -> (DVec3, f64) {
    let corner =
        |pick: fn(DVec3, DVec3) -> DVec3| discs.iter().map(|disc| disc.center).reduce(pick).unwrap_or_default();
    let middle = corner(DVec3::min).midpoint(corner(DVec3::max));
    (middle, discs.iter().map(|disc| disc.center.distance(middle) + disc.radius).fold(0.0, f64::max))
}

/// What each disc adds to the mean silhouette, from one of the views.
fn areas_seen(discs: &[Disc], view: u32) -> Vec<f64> {
    let pitch = libm::asin((2.0 * f64::from(view) + 1.0) / f64::from(VIEWS) - 1.0);
    let view_from_part = DMat3::from_rotation_x(pitch) * DMat3::from_rotation_y(2.4 * f64::from(view));
    let (middle, reach) = bounds(discs);
    let cell = 2.0 * reach / GRID as f64;
    let mut nearest: Vec<Option<(f32, u32)>> = vec![None; GRID * GRID];
    for (number, disc) in (0..).zip(discs) {
        let (center, radius) = ((view_from_part * (disc.center - middle) + reach) / cell, disc.radius / cell);
        let span = |middle: f64| (middle - radius).ceil() as usize..((middle + radius + 1.0) as usize).min(GRID);
        for (x, y) in span(center.y).flat_map(|y| span(center.x).map(move |x| (x, y))) {
            let inside = radius * radius - center.truncate().distance_squared(DVec2::new(x as f64, y as f64));
            let front = (center.z + inside.max(0.0).sqrt()) as f32;
            if inside >= 0.0 && nearest[y * GRID + x].is_none_or(|other| other.0 < front) {
                nearest[y * GRID + x] = Some((front, number));
            }
        }
    }
    let mut areas = vec![0.0; discs.len()];
    nearest.into_iter().flatten().for_each(|(_, number)| areas[number as usize] += cell * cell / f64::from(VIEWS));
    areas
}

/// The solid that has the discs' silhouette, and is spread as they are.
fn fitted(seen: &[(f64, &Disc)], is_cubic: bool) -> Body {
    let area: f64 = seen.iter().map(|(area, _)| area).sum();
    let mean = |value: &dyn Fn(&Disc) -> DVec3| {
        seen.iter().map(|&(share, disc)| share * value(disc)).sum::<DVec3>() / area.max(f64::MIN_POSITIVE)
    };
    let center = mean(&|disc| disc.center);
    let spread =
        mean(&|disc| (disc.center - center) * (disc.center - center) + disc.radius * disc.radius / 4.0).map(f64::sqrt);
    let (solid, half_size) = match is_cubic {
        true => (Solid::Cube, DVec3::ONE),
        false => (Solid::Sphere, spread.normalize_or(DVec3::ONE).max(DVec3::splat(1.0 / MOST_SLENDER))),
    };
    let shape = Body { solid, lift: center.y, half_size };
    Body { half_size: half_size * (area / shape.mean_silhouette()).sqrt(), ..shape }
}

/// The kinds of one rule and level have one finish, so one of them stands for all.
fn shares(pose: &Pose, seen: &[(f64, &Disc)], clumps: &[Clump]) -> Vec<(usize, f64)> {
    let mut by_source = BTreeMap::new();
    for &(area, disc) in seen.iter().filter(|(area, _)| *area > 0.0) {
        *by_source.entry((disc.kind, disc.is_clump)).or_insert(0.0) += area;
    }
    let total: f64 = by_source.values().sum();
    let mut alike = BTreeMap::new();
    for ((source, is_clump), area) in by_source {
        let own = [(source, 1.0)];
        for &(number, share) in if is_clump { &clumps[source].shares[..] } else { &own } {
            let kind = &pose.skeleton.kinds[number];
            alike.entry((&kind.rule.name, kind.level)).or_insert((number, 0.0)).1 += share * area / total;
        }
    }
    alike.into_values().collect()
}
