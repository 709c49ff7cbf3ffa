//! Where each part stands. Pictures are posed by `pose.wgsl`; this serves exports, framing and tests.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec3};

use super::params::{FractalParams, LoopMotion, ends};
use crate::frame::Moment;

pub(crate) const CHILDREN: u32 = 5;
/// From a part to its parent, in units of the part's scale.
pub(crate) const OFFSET: f64 = 1.5;
/// The leaves start to grow at this share of the growth. Every level takes the rest of it.
const LAST_START: f64 = 0.55;
/// The wait for each level is this share of the wait for the last, so that unseen levels take little time.
const WAIT_RATIO: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) level: u32,
    pub(crate) index: u32,
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
}

/// The whole plant at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Pose {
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
    pub(crate) root_position: DVec3,
    pub(crate) tilt: DQuat,
    /// For each level, how far it has grown, from 0 to 1.
    pub(crate) growth: Vec<f64>,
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
    /// A growing plant rises from the height `ground`.
    pub(super) fn new(params: &FractalParams, seed: u32, moment: Moment, ground: f64) -> Self {
        let (clock, period) = match moment.period {
            None => (moment.spun, 0.0),
            Some(period) if loop_motion(params, period) == LoopMotion::Turns => (moment.spun, period),
            Some(period) => (period / TAU * libm::sin(TAU * moment.spun / period), 0.0),
        };
        let is_growing = moment.period.is_none() && moment.progress < params.growth;
        let grown = if is_growing { moment.progress / params.growth } else { 1.0 };
        let waited = |level: u32| 1.0 - libm::pow(WAIT_RATIO, level.into());
        let growth: Vec<f64> = (0..params.depth)
            .map(|level| {
                let start = LAST_START * waited(level) / waited((params.depth - 1).max(1));
                let left = if grown < 1.0 { 1.0 - ((grown - start) / (1.0 - LAST_START)).clamp(0.0, 1.0) } else { 0.0 };
                1.0 - left * left
            })
            .collect();
        Self {
            seed,
            sag: ends(&params.sag).map(f64::to_radians),
            spin: ends(&params.spin).map(|degrees| degrees / 360.0),
            twist: params.twist / 360.0,
            reverse_chance: params.reverse_chance,
            clock,
            period,
            root_position: DVec3::Y * (ground - ground * growth[0]),
            tilt: DQuat::from_rotation_z(-params.tilt.to_radians()),
            growth,
        }
    }

    pub(crate) fn scale(&self, level: u32) -> f64 {
        self.growth[level as usize] / f64::from(1 << level)
    }

    pub(crate) fn root(&self) -> Part {
        Part { level: 0, index: 0, position: self.root_position, rotation: self.tilt * self.traits(0, 0).1 }
    }

    pub(crate) fn child(&self, parent: &Part, slot: u32) -> Part {
        let (level, index) = (parent.level + 1, parent.index * CHILDREN + slot);
        let turn = [DVec3::ZERO, DVec3::NEG_Z, DVec3::Z, DVec3::X, DVec3::NEG_X][slot as usize] * FRAC_PI_2;
        let upright = parent.rotation * DQuat::from_scaled_axis(turn);
        let (sag, spin) = self.traits(level, index);
        let rotation = DQuat::from_scaled_axis(sag * DVec3::Y.cross(upright * DVec3::Y)) * upright * spin;
        Part { level, index, position: parent.position + rotation * DVec3::Y * OFFSET * self.scale(level), rotation }
    }

    /// Visits `part` and all that it bears, down to `last_level`. Each level's parts come in index order.
    pub(crate) fn walk<E>(
        &self,
        part: &Part,
        last_level: u32,
        visit: &mut impl FnMut(&Part) -> Result<(), E>,
    ) -> Result<(), E> {
        visit(part)?;
        if part.level < last_level {
            (0..CHILDREN).try_for_each(|slot| self.walk(&self.child(part, slot), last_level, visit))?;
        }
        Ok(())
    }

    /// All that [`walk`](Self::walk) visits.
    pub(crate) fn parts(&self, part: &Part, last_level: u32) -> Vec<Part> {
        let mut parts = Vec::new();
        let Ok(()) = self.walk::<std::convert::Infallible>(part, last_level, &mut |part| {
            parts.push(*part);
            Ok(())
        });
        parts
    }

    /// A part's largest sag, and its spin now.
    fn traits(&self, level: u32, index: u32) -> (f64, DQuat) {
        let mut hash = part_key(self.seed, level, index);
        let [sag, speed, direction, twist] = [(); 4].map(|()| {
            hash = scramble(hash.wrapping_add(HASH_X));
            f64::from(hash >> 8) / f64::from(1 << 24)
        });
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

pub(crate) const HASH_X: u32 = 0x8da6_b343;
pub(crate) const HASH_Y: u32 = 0xd816_3841;

pub(super) fn part_key(seed: u32, level: u32, index: u32) -> u32 {
    seed.wrapping_add(level.wrapping_mul(HASH_Y)).wrapping_add(index.wrapping_mul(HASH_X))
}

/// The hash of `hash.wgsl`.
pub(super) fn scramble(key: u32) -> u32 {
    let mixed = (key ^ key >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39)
}
