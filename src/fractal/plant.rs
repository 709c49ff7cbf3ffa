//! One plant: its kinds, and what is measured of them once.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4, FloatExt, Vec4};

use super::{
    body::{Body, Solid},
    clump::{self, Clump},
    finish::Finish,
    kinds::{self, Kind},
    outline,
    params::FractalParams,
    pose::{NO_FLOOR, Pose},
    rule::{Material, Rule},
    rulebook::Rulebook,
    skeleton::Skeleton,
    wind::Wind,
};
use crate::{
    frame::Moment,
    random::{Purpose, Stream},
};

/// The outline of a plant that spins is taken from this many poses.
const OUTLINE_POSES: u32 = 12;
/// The gap between the lowest foliage of the five-way plant and the ground.
const GROUND_CLEARANCE: f64 = 0.24;
const STEM_RADIUS: f64 = 0.2;

#[derive(Clone)]
pub(crate) struct Plant {
    params: FractalParams,
    seed: u32,
    pub(crate) skeleton: Arc<Skeleton>,
    /// These two are for each kind.
    pub(crate) finishes: Vec<Finish>,
    pub(crate) clumps: Arc<[Clump]>,
    /// Points that enclose the plant however it turns, as (distance from the Y axis, height).
    pub(crate) outline: Vec<DVec2>,
    /// The height of the ground.
    pub(crate) ground: f64,
}

/// A clump at one moment.
pub(crate) struct Foliage {
    pub(crate) body: Body,
    pub(crate) finish: Finish,
    /// The share of it that is leaves, and what most of it is made of.
    pub(crate) leafiness: f64,
    pub(crate) material: Material,
}

impl Plant {
    /// `solids` are the shapes of the rules in force. The error says what is wrong with those rules.
    pub(crate) fn new(params: &FractalParams, seed: u64, solids: Vec<Solid>) -> Result<Self, String> {
        let book = Rulebook::new(params.rules_in_force(), solids)?;
        let skeleton = Arc::new(Skeleton::new(kinds::unfold(&book, params)?, !params.rules.is_empty()));
        if skeleton.kinds.iter().all(|kind| kind.body.mean_silhouette() == 0.0) {
            return Err(format!("neither the rule `{}` nor anything that it bears has a shape", book.rules[0].name));
        }
        let mut plant = Self {
            params: params.clone(),
            seed: Stream::new(seed, Purpose::Parts).bits(),
            finishes: Finish::of_kinds(&skeleton, params, seed),
            clumps: Arc::new([]),
            outline: Vec::new(),
            ground: 0.0,
            skeleton,
        };
        plant.clumps = clump::measure(&Pose { sag: [0.0; 2], floor: NO_FLOOR, ..plant.restless_pose(7.0) }).into();
        let count = if book.rules.iter().any(|rule| rule.spins) { OUTLINE_POSES } else { 1 };
        let poses: Vec<_> = (0..count).map(|step| plant.restless_pose(f64::from(step) * 1.7)).collect();
        plant.outline = outline::measure(&poses, &plant.skeleton.reaches(&Wind::still()), plant.shows_root());
        if params.rules.is_empty() {
            plant.ground = plant.outline.iter().map(|point| point.y).fold(-0.5, f64::min) - GROUND_CLEARANCE;
            plant.outline.extend(plant.has_stem().then_some(DVec2::new(0.35, plant.ground)));
        } else {
            let lowest = || poses.iter().map(outline::lowest).fold(0.0, f64::min);
            plant.ground = if plant.skeleton.is_planted { 0.0 } else { lowest() };
            plant.outline.iter_mut().for_each(|point| point.y = point.y.max(plant.ground));
        }
        Ok(plant)
    }

    /// The same plant under `params`, which have the same layout keys as its own.
    pub(crate) fn restyled(&self, params: &FractalParams, seed: u64) -> Self {
        Self { params: params.clone(), finishes: Finish::of_kinds(&self.skeleton, params, seed), ..self.clone() }
    }

    /// The same plant at another time of year, or growing.
    pub(crate) fn in_season(&self, season: f64, growth: f64, seed: u64) -> Self {
        self.restyled(&FractalParams { season, growth, ..self.params.clone() }, seed)
    }

    /// From the ground to its top.
    pub(crate) fn height(&self) -> f64 {
        self.outline.iter().map(|point| point.y - self.ground).fold(0.0, f64::max)
    }

    /// The height of the middle of its foliage.
    pub(crate) fn crown_height(&self) -> f64 {
        self.skeleton.root_lift() + self.clumps[self.skeleton.root].body.lift
    }

    /// How much of its summer's shade it gives, from 0 for bare limbs to 1.
    pub(crate) fn leafiness(&self, pose: &Pose) -> f64 {
        let leaves = self.skeleton.kinds.iter().filter(|kind| !kind.rule.is_limb() || !self.skeleton.is_planted);
        leaves.filter(|kind| kind.slots.is_empty()).map(|kind| pose.season.kept_of(&kind.rule)).fold(0.0, f64::max)
    }

    /// In still air.
    pub(crate) fn pose(&self, moment: Moment) -> Pose {
        Pose::new(self.skeleton.clone(), &self.params, self.seed, moment, self.ground)
    }

    fn has_stem(&self) -> bool {
        self.params.stem && self.params.rules.is_empty()
    }

    /// The limb that the five-way plant stands on. It is upright, and ends at the root's position.
    pub(crate) fn stem(&self) -> Option<(Kind, Finish)> {
        self.has_stem().then(|| {
            let rule =
                Rule { length: -self.ground, width: 2.0 * STEM_RADIUS, taper: 0.6, flare: 0.0, ..Rule::default() };
            let radii = DVec4::from(Body::KNOTS.map(|knot| STEM_RADIUS * 1.0.lerp(rule.taper, knot)));
            let body = Body::limb(rule.length, radii * self.params.branch_size);
            let kind = Kind { rule: rule.into(), level: 0, size: 1.0, body, slots: Vec::new(), tips: 1.0 };
            (kind, Finish::of_stem(&self.params))
        })
    }

    /// A root that is a limb would lie in the stem, which stands for it.
    pub(crate) fn shows_root(&self) -> bool {
        !(self.has_stem() && self.skeleton.kinds[self.skeleton.root].rule.is_limb())
    }

    /// The center and the radius of a ball that holds the plant and its stem.
    pub(crate) fn bounding_ball(&self) -> (DVec3, f64) {
        let middle = DVec2::Y * self.outline.iter().map(|point| point.y).fold(0.0, f64::max).midpoint(self.ground);
        (middle.extend(0.0), self.outline.iter().map(|point| point.distance(middle)).fold(0.0, f64::max))
    }

    /// The clump of a kind, less what has yet to grow and what has fallen.
    pub(crate) fn foliage(&self, pose: &Pose, number: usize) -> Foliage {
        let (kinds, Clump { body, shares, .. }) = (&self.skeleton.kinds, &self.clumps[number]);
        let own = &kinds[number];
        let left = |&(kind, share): &(usize, f64)| {
            let grown =
                pose.growth[kinds[kind].level as usize] / pose.growth[own.level as usize].max(f64::MIN_POSITIVE);
            (kind, share * grown * grown * pose.season.kept_of(&kinds[kind].rule))
        };
        // What the rest hid may be all that is left.
        let bare = (own.body.mean_silhouette() / body.mean_silhouette().max(f64::MIN_POSITIVE)).min(1.0);
        let mut shares: Vec<_> = shares.iter().map(left).collect();
        shares.push((number, bare * (1.0 - shares.iter().map(|(_, share)| share).sum::<f64>()).max(0.0)));
        let filled = shares.iter().map(|(_, share)| share).sum::<f64>().max(f64::MIN_POSITIVE);
        let mean = |value: &dyn Fn(usize) -> Vec4| {
            shares.iter().map(|&(kind, share)| value(kind) * (share / filled) as f32).sum::<Vec4>()
        };
        let ends = [0, 1].map(|end| mean(&|kind| self.finishes[kind].ends[end]));
        let most = shares.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(number, |&(kind, _)| kind);
        Foliage {
            body: Body {
                lift: own.body.lift.lerp(body.lift, filled),
                half_size: body.half_size * filled.sqrt(),
                ..body.clone()
            },
            // The mean of many parts varies less than one does.
            finish: Finish { ends: [ends[0].lerp(ends[1], 0.2), ends[0].lerp(ends[1], 0.8)], ..self.finishes[number] },
            leafiness: mean(&|kind| Vec4::splat(f32::from(kinds[kind].rule.is_foliage()))).x.into(),
            material: kinds[most].rule.material(),
        }
    }

    /// Full-grown in summer, with every part that spins at an angle of its own, whatever the scene's speeds.
    fn restless_pose(&self, seconds: f64) -> Pose {
        Pose { spin: [0.0, 1.0], season: Default::default(), ..self.pose(Moment::steady(seconds, 1.0)) }
    }
}
