//! Where each part stands. Pictures are posed by `pose.wgsl`; this serves exports, framing and tests.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DQuat, DVec2, DVec3, DVec4, FloatExt};

use super::{
    curve::{Curve, leaning},
    draws::{byte_draws, part_key, spin_draws, toughness_draw},
    kinds::{Kind, Slot},
    params::{FractalParams, LoopMotion, ends},
    season::Season,
    skeleton::Skeleton,
    wind::Wind,
};
use crate::frame::Moment;

/// The leaves start to grow at this share of the growth. Every level takes the rest of it.
const LAST_START: f64 = 0.55;
/// The same for a planted tree, which has leaves while it is a sapling.
const SAPLING_START: f64 = 0.16;
/// The wait for each level is this share of the wait for the last, so that unseen levels take little time.
const WAIT_RATIO: f64 = 0.7;
/// How far under the floor a part has gone, and a floor that nothing is under.
const BURIED: f64 = 0.04;
pub(crate) const NO_FLOOR: f64 = -1e9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) kind: usize,
    pub(crate) level: u32,
    /// Its parent's times [`Skeleton::stride`], plus the number of its slot. It wraps.
    pub(crate) index: u32,
    /// Where its end would be, if it were straight.
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
    pub(crate) size: f64,
    /// What size is to its length, this is to a limb's width.
    pub(crate) girth: f64,
    /// The resistance to fire from the plant's foot to its own foot, and to its end, in units of a first branch's.
    pub(crate) costs: DVec2,
}

/// The whole plant at one moment.
#[derive(Clone)]
pub(crate) struct Pose {
    pub(crate) skeleton: Arc<Skeleton>,
    pub(crate) seed: u32,
    /// In radians.
    pub(crate) sag: [f64; 2],
    /// In turns a second.
    pub(crate) spin: [f64; 2],
    /// In turns.
    pub(crate) twist: f64,
    pub(crate) reverse_chance: f64,
    /// A part has turned by its speed times this.
    pub(crate) clock: f64,
    /// If above 0, speeds are first rounded to whole turns in this many seconds.
    pub(crate) period: f64,
    /// Where the root pivots.
    pub(crate) site: DVec3,
    pub(crate) tilt: DQuat,
    /// For each level, how far it has grown, from 0 to 1.
    pub(crate) growth: Vec<f64>,
    /// A part whose foot is below this height dwindles away.
    pub(crate) floor: f64,
    pub(crate) season: Season,
    pub(crate) wind: Wind,
    /// How much the resistance to fire differs from part to part.
    pub(crate) variation: f64,
}

/// What `auto` comes to for a loop of this length.
pub(crate) fn loop_motion(params: &FractalParams, period: f64) -> LoopMotion {
    match params.loop_motion {
        LoopMotion::Auto if ends(&params.spin)[0] * period >= 360.0 - 1e-6 => LoopMotion::Turns,
        LoopMotion::Auto => LoopMotion::Sway,
        chosen => chosen,
    }
}

impl Pose {
    /// In still air. A growing plant rises from the height `ground`.
    pub(super) fn new(skeleton: Arc<Skeleton>, params: &FractalParams, seed: u32, moment: Moment, ground: f64) -> Self {
        let (clock, period) = match moment.period {
            None => (moment.spun, 0.0),
            Some(period) if loop_motion(params, period) == LoopMotion::Turns => (moment.spun, period),
            Some(period) => (period / TAU * libm::sin(TAU * moment.spun / period), 0.0),
        };
        let is_growing = moment.period.is_none() && moment.progress < params.growth;
        let grown = if is_growing { moment.progress / params.growth } else { 1.0 };
        let last_start = if skeleton.is_planted { SAPLING_START } else { LAST_START };
        let waited = |level: u32| 1.0 - libm::pow(WAIT_RATIO, level.into());
        let growth: Vec<f64> = (0..skeleton.levels)
            .map(|level| {
                let start = last_start * waited(level) / waited((skeleton.levels - 1).max(1));
                let left = if grown < 1.0 { 1.0 - ((grown - start) / (1.0 - last_start)).clamp(0.0, 1.0) } else { 0.0 };
                1.0 - left * left
            })
            .collect();
        Self {
            floor: if skeleton.is_planted { ground } else { NO_FLOOR },
            skeleton,
            seed,
            sag: ends(&params.sag).map(f64::to_radians),
            spin: ends(&params.spin).map(|degrees| degrees / 360.0),
            twist: params.twist / 360.0,
            reverse_chance: params.reverse_chance,
            clock,
            period,
            site: DVec3::Y * (ground - ground * growth[0]),
            tilt: DQuat::from_rotation_z(-params.tilt.to_radians()),
            growth,
            season: Season(params.season),
            wind: Wind::still(),
            variation: 0.0,
        }
    }

    pub(crate) fn kind(&self, part: &Part) -> &Kind {
        &self.skeleton.kinds[part.kind]
    }

    /// What growth does to a part's size, against its parent's.
    pub(crate) fn growth_against_parent(&self, level: u32) -> f64 {
        let parent = level.checked_sub(1).map_or(1.0, |above| self.growth[above as usize]);
        if parent > 0.0 { self.growth[level as usize] / parent } else { 0.0 }
    }

    pub(crate) fn root(&self) -> Part {
        let (kind, size) = (self.skeleton.root, self.growth[0]);
        let costs = DVec2::new(0.0, self.skeleton.root_link());
        let pivot =
            Part { kind, level: 0, index: 0, position: self.site, rotation: self.tilt, size, girth: size, costs };
        self.raised(pivot, self.skeleton.root_lift())
    }

    /// Its size is 0 if it is not there.
    pub(crate) fn child(&self, parent: &Part, number: usize) -> Part {
        self.sprouted(parent, &self.curve(parent), number)
    }

    /// A point of a part's axis, from 0 at its foot to 1 at its end, and its frame there.
    pub(crate) fn axis(&self, part: &Part) -> impl Fn(f64) -> (DVec3, DQuat) + use<> {
        let (part, curve, length) = (*part, self.curve(part), part.size * self.kind(part).rule.length);
        move |along| {
            let (place, turn) = curve.at(along);
            (part.position + part.rotation * place * length, part.rotation * turn)
        }
    }

    /// Visits `part` and what it bears, parents first. `visit` says whether to go on to a part's children.
    pub(crate) fn walk<E>(&self, part: &Part, visit: &mut impl FnMut(&Part) -> Result<bool, E>) -> Result<(), E> {
        if !visit(part)? || self.kind(part).slots.is_empty() {
            return Ok(());
        }
        let curve = self.curve(part);
        // A level that has yet to grow is listed, with no size.
        let is_there = |child: &Part| child.size > 0.0 || self.growth[child.level as usize] == 0.0;
        let children = (0..self.kind(part).slots.len()).map(|number| self.sprouted(part, &curve, number));
        children.filter(is_there).try_for_each(|child| self.walk(&child, visit))
    }

    /// `part` and what it bears, below those parts that `opens`.
    pub(crate) fn parts(&self, part: &Part, opens: impl Fn(&Part) -> bool) -> Vec<Part> {
        let mut parts = Vec::new();
        let Ok(()) = self.walk::<std::convert::Infallible>(part, &mut |part| {
            parts.push(*part);
            Ok(opens(part))
        });
        parts
    }

    /// The same, as deep as cuts it into about this many subtrees. Each part comes with whether it stands for one.
    pub(crate) fn cut(&self, part: &Part, pieces: f64) -> Vec<(Part, bool)> {
        let finest = (self.kind(part).tips / pieces).max(1.0);
        let opens = |other: &Part| {
            self.kind(other).tips > finest || (other.kind == part.kind && !self.kind(part).slots.is_empty())
        };
        self.parts(part, opens).into_iter().map(|part| (part, !opens(&part))).collect()
    }

    fn curve(&self, part: &Part) -> Curve {
        let kind = self.kind(part);
        if !kind.rule.is_limb() {
            return Curve::default();
        }
        let [.., draws] = byte_draws(part_key(self.seed, part.level, part.index));
        let push =
            self.skeleton.give(kind, &self.wind) * self.wind.push(part.position, self.wind.sway_phase(kind), draws);
        Curve::new(&kind.rule, part.rotation, draws, push)
    }

    fn sprouted(&self, parent: &Part, curve: &Curve, number: usize) -> Part {
        let slot @ Slot { kind, .. } = &self.kind(parent).slots[number];
        let (level, index) =
            (parent.level + 1, parent.index.wrapping_mul(self.skeleton.stride).wrapping_add(number as u32));
        let (key, own) = (part_key(self.seed, level, index), &self.skeleton.kinds[*kind]);
        let [placing, fate, _] = byte_draws(key);
        let signed = 2.0 * placing - 1.0;
        let (place, turn) = curve.at(slot.at.at(signed.x));
        let lean = DVec2::from_angle(slot.turn.at(signed.z)) * slot.angle.at(signed.y);
        let presence = f64::from(fate.y < slot.chance) * self.season.left_of(&own.rule, fate.w);
        let position =
            parent.position + parent.rotation * (place * self.kind(parent).rule.length + slot.offset) * parent.size;
        let above = (1.0 + (position.y - self.floor) / BURIED).clamp(0.0, 1.0);
        let ratio = slot.size.at(signed.w) * presence * above * self.growth_against_parent(level);
        let from = parent.costs.x.lerp(parent.costs.y, slot.at.mean);
        let link = own.link(slot) * libm::exp(self.variation * toughness_draw(key));
        let foot = Part {
            kind: *kind,
            level,
            index,
            position,
            rotation: parent.rotation * turn * leaning(lean),
            size: parent.size * ratio,
            girth: parent.girth * ratio * slot.thickness.at(2.0 * fate.x - 1.0),
            costs: DVec2::new(from, from + link),
        };
        self.raised(foot, own.rule.length)
    }

    /// Gives a part whose position is still its foot the turns of its own, and moves that position up by `length`.
    fn raised(&self, foot: Part, length: f64) -> Part {
        let (kind, key) = (self.kind(&foot), part_key(self.seed, foot.level, foot.index));
        let ([_, fate, own], mut rotation) = (byte_draws(key), foot.rotation);
        if kind.rule.faces_up {
            let up = rotation.inverse() * DVec3::Y;
            rotation *= DQuat::from_xyzw(0.0, up.x, 0.0, libm::hypot(up.x, up.z) + up.z + 1e-3).normalize();
        }
        rotation *= DQuat::from_rotation_y(kind.rule.twist.to_radians() * (2.0 * fate.z - 1.0));
        if kind.rule.spins {
            let (sag, spin) = self.sag_and_spin(spin_draws(key));
            let sag = if foot.level > 0 { sag } else { 0.0 };
            rotation = DQuat::from_scaled_axis(sag * DVec3::Y.cross(rotation * DVec3::Y)) * rotation * spin;
        }
        if !kind.rule.is_limb() {
            let push = self.skeleton.give(kind, &self.wind)
                * self.wind.push(foot.position, self.wind.flutter_phase() + own.w, own);
            rotation = DQuat::from_scaled_axis((rotation * DVec3::Y).cross(push))
                * rotation
                * DQuat::from_rotation_y(2.0 * push.y);
        }
        Part { position: foot.position + rotation * DVec3::Y * length * foot.size, rotation, ..foot }
    }

    /// A part's largest sag, and its spin now.
    fn sag_and_spin(&self, draws: DVec4) -> (f64, DQuat) {
        let [sag, speed, direction, twist] = draws.to_array();
        let mut speed = self.spin[0] + (self.spin[1] - self.spin[0]) * speed;
        if self.period > 0.0 && speed > 0.0 {
            // Not quite at the half, where round numbers would put f32 and f64 on different sides.
            speed = (speed * self.period + 0.501).floor().max(1.0) / self.period;
        }
        let turns = speed * self.clock * if direction < self.reverse_chance { -1.0 } else { 1.0 };
        (
            self.sag[0] + (self.sag[1] - self.sag[0]) * sag,
            DQuat::from_rotation_y(TAU * (turns + self.twist * (2.0 * twist - 1.0))),
        )
    }
}
