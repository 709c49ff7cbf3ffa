//! Divides a plant into the parts that keep a shape of their own, and the sprays that they bear.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::sprays::Spray;
use crate::fractal::{
    Part, Plant, Pose, Solid,
    draws::{byte_draws, part_key},
};

/// Children narrower than this share of the widest spray share one with their neighbors on the limb.
const SHARED_SPRAY: f64 = 0.3;

pub(super) struct Kept {
    pub(super) part: Part,
    /// At its foot and at its end: how far along the limbs it is from the trunk.
    pub(super) distances: DVec2,
    pub(super) phase: f64,
    pub(super) parent: Option<usize>,
    /// The kept limb that goes on from its end.
    pub(super) leader: Option<usize>,
    pub(super) is_leader: bool,
}

#[derive(Default)]
pub(super) struct Pruned {
    /// Parents come first.
    pub(super) kept: Vec<Kept>,
    pub(super) sprays: Vec<Spray>,
}

impl Pruned {
    /// None once it has more than `most_pieces`, which bounds the work.
    pub(super) fn new(plant: &Plant, pose: &Pose, widest_spray: f64, most_pieces: usize) -> Option<Self> {
        let root = Kept {
            part: pose.root(),
            distances: DVec2::ZERO,
            phase: 0.0,
            parent: None,
            leader: None,
            is_leader: false,
        };
        let (mut pruned, mut next) = (Self { kept: vec![root], ..Self::default() }, 0);
        while next < pruned.kept.len() {
            pruned.open(next, plant, pose, widest_spray);
            next += 1;
            if pruned.kept.len() + pruned.sprays.len() > most_pieces {
                return None;
            }
        }
        Some(pruned)
    }

    fn open(&mut self, number: usize, plant: &Plant, pose: &Pose, widest_spray: f64) {
        let Kept { part, distances, phase, .. } = self.kept[number];
        let (kind, axis) = (pose.kind(&part), pose.axis(&part));
        let length = |part: &Part| part.size * pose.kind(part).rule.length;
        let radius = |part: &Part| part.girth * pose.kind(part).body.radii().x;
        let (mut shared, mut leader) = (BTreeMap::<u32, Spray>::new(), None::<usize>);
        for (slot_number, slot) in kind.slots.iter().enumerate() {
            let child = pose.child(&part, slot_number);
            if child.size <= 0.0 {
                continue;
            }
            let (own, span) = (pose.kind(&child), plant.clumps[child.kind].span * child.size);
            let distance = distances.x + (distances.y - distances.x) * slot.at.mean;
            let phase = if part.level == 0 { byte_draws(part_key(pose.seed, 1, child.index))[2].x } else { phase };
            let spray = |foot: DVec3, axis| Spray { parts: Vec::new(), foot, axis, distance, phase, is_flat: false };
            if span > widest_spray && (own.rule.is_limb() || !own.slots.is_empty()) {
                let is_stoutest = leader.is_none_or(|other| radius(&self.kept[other].part) < radius(&child));
                if slot.at.mean == 1.0 && kind.rule.is_limb() && own.rule.is_limb() && is_stoutest {
                    leader = Some(self.kept.len());
                }
                let distances = DVec2::new(distance, distance + length(&child));
                self.kept.push(Kept {
                    part: child,
                    distances,
                    phase,
                    parent: Some(number),
                    leader: None,
                    is_leader: false,
                });
            } else if span > SHARED_SPRAY * widest_spray || !kind.rule.is_limb() {
                let is_flat = own.slots.is_empty() && matches!(own.body.solid, Solid::Leaf(_) | Solid::Card(_));
                self.sprays.push(Spray { parts: vec![child], is_flat, ..spray(pose.axis(&child)(0.0).0, None) });
            } else {
                let stretches = (length(&part) / widest_spray).ceil().max(1.0);
                let stretch = (slot.at.mean * stretches).floor().min(stretches - 1.0);
                let [from, to] = [stretch, stretch + 1.0].map(|end| axis(end / stretches).0);
                shared.entry(stretch as u32).or_insert_with(|| spray(from, Some(to - from))).parts.push(child);
            }
        }
        self.sprays.extend(shared.into_values());
        self.kept[number].leader = leader;
        leader.into_iter().for_each(|leader| self.kept[leader].is_leader = true);
    }
}
