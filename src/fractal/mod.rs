//! The fractal model, after Jasper Flick's Catlike Coding tutorial "Organic Variety". Y is up.
//!
//! Level k has 5^k parts of scale 2^-k, and part i's parent is i / 5 on the level above. Nothing is
//! stored for a part: its sag, speed and color come from its level and index.

mod body;
mod clump;
mod finish;
pub(crate) mod fire;
mod mesh;
mod params;
mod pose;
mod tessellation;
#[cfg(test)]
mod tests;

pub(crate) use body::{Body, LEAF_HALF_WIDTH, LEAF_TAPER, LIMB_TAPER, Solid};
pub(crate) use finish::Finish;
pub(crate) use fire::Fire;
use glam::{DVec2, DVec3, FloatExt};
pub(crate) use mesh::{Mesh, Vertex};
pub(crate) use params::{FractalParams, LoopMotion, MAX_DEPTH, MeshAnchor, ShapeChoice};
pub(crate) use pose::{CHILDREN, HASH_X, HASH_Y, OFFSET, Part, Pose, loop_motion};

use crate::{
    frame::Moment,
    random::{Purpose, Stream},
};
use clump::{Clump, MEASURED_LEVELS};

/// The outline is taken from parts down to this level, in this many poses, in this many bands of height.
const OUTLINE_LEVEL: u32 = 4;
const OUTLINE_POSES: u32 = 12;
const OUTLINE_BANDS: usize = 48;
/// The gap between the lowest foliage and the ground.
const GROUND_CLEARANCE: f64 = 0.24;

#[derive(Clone)]
pub(crate) struct Plant {
    params: FractalParams,
    seed: u32,
    branch: Body,
    leaf: Body,
    /// For each level.
    pub(crate) finishes: Vec<Finish>,
    pub(crate) stem_finish: Finish,
    /// For subtrees with 1, 2, … levels below their root.
    clumps: Vec<Clump>,
    /// Points that enclose the plant however it turns, as (distance from the Y axis, height).
    pub(crate) outline: Vec<DVec2>,
    /// The height of the ground.
    pub(crate) ground: f64,
}

impl Plant {
    pub(crate) fn new(params: &FractalParams, seed: u64, branch: Body, leaf: Body) -> Self {
        let mut plant = Self {
            params: params.clone(),
            seed: Stream::new(seed, Purpose::Parts).bits(),
            branch,
            leaf,
            finishes: Finish::of_levels(params, seed),
            stem_finish: Finish::of_stem(params),
            clumps: Vec::new(),
            outline: Vec::new(),
            ground: 0.0,
        };
        let sample = plant.restless_pose(7.0);
        let sample = Pose { sag: [0.0; 2], tilt: Default::default(), ..sample };
        plant.clumps = (1..=plant.last_level().min(MEASURED_LEVELS))
            .map(|levels| clump::measure(&sample, levels, &plant.branch, &plant.leaf, plant.reach(levels)))
            .collect();
        plant.outline = plant.measure_outline();
        plant.ground = plant.outline.iter().map(|point| point.y).fold(-0.5, f64::min) - GROUND_CLEARANCE;
        if params.stem {
            plant.outline.push(DVec2::new(0.35, plant.ground));
        }
        plant
    }

    /// The same plant under `params`, which have the same layout keys as its own.
    pub(crate) fn restyled(&self, params: &FractalParams, seed: u64) -> Self {
        let (finishes, stem_finish) = (Finish::of_levels(params, seed), Finish::of_stem(params));
        Self { params: params.clone(), finishes, stem_finish, ..self.clone() }
    }

    pub(crate) fn last_level(&self) -> u32 {
        self.params.depth - 1
    }

    pub(crate) fn pose(&self, moment: Moment) -> Pose {
        Pose::new(&self.params, self.seed, moment, self.ground)
    }

    pub(crate) fn body(&self, level: u32) -> &Body {
        if level == self.last_level() { &self.leaf } else { &self.branch }
    }

    /// The stem's body, upright about the root's position, in units of the root's scale.
    pub(crate) fn stem(&self) -> Option<Body> {
        self.params.stem.then(|| Body::stem(-self.ground, self.params.branch_size))
    }

    /// The center and the radius of a ball that holds the plant and its stem.
    pub(crate) fn bounding_ball(&self) -> (DVec3, f64) {
        let middle = DVec2::Y * self.outline.iter().map(|point| point.y).fold(0.0, f64::max).midpoint(self.ground);
        (middle.extend(0.0), self.outline.iter().map(|point| point.distance(middle)).fold(0.0, f64::max))
    }

    /// A root that is a limb would lie in the stem, which stands for it.
    pub(crate) fn shows_root(&self) -> bool {
        !(self.params.stem && matches!(self.body(0).solid, Solid::Limb))
    }

    /// How far a subtree with `levels` below its root reaches from that root, in units of the root's scale.
    pub(crate) fn reach(&self, levels: u32) -> f64 {
        (0..levels).fold(self.leaf.reach(), |below, _| self.branch.reach().max((OFFSET + below) / 2.0))
    }

    /// The ball that stands for a subtree from `level` down, in units of that level's scale, with its
    /// finish and the share of it that is leaves.
    pub(crate) fn clump(&self, pose: &Pose, level: u32) -> (Body, Finish, f64) {
        let last = self.last_level();
        let clump = self.clumps[(last - level).min(MEASURED_LEVELS) as usize - 1];
        let below = &pose.growth[level as usize + 1..];
        let filled = below.iter().sum::<f64>() / below.len() as f64;
        let bare_radius = (self.branch.mean_silhouette() / std::f64::consts::PI).sqrt();
        let body = Body::ball(self.branch.lift.lerp(clump.lift, filled), bare_radius.lerp(clump.radius, filled));

        let leaf_share = clump.leaf_share * pose.growth[last as usize].powi(2);
        let twigs = self.finishes[(level + last) as usize / 2];
        let ends = [0, 1].map(|end| twigs.ends[end].lerp(self.finishes[last as usize].ends[end], leaf_share as f32));
        // The mean of many parts varies less than one does.
        let ends = [ends[0].lerp(ends[1], 0.2), ends[0].lerp(ends[1], 0.8)];
        (body, Finish { ends, ..self.finishes[level as usize] }, leaf_share)
    }

    /// Full-grown, with every part at an angle of its own, whatever the scene's speeds.
    fn restless_pose(&self, seconds: f64) -> Pose {
        Pose { spin: [0.0, 1.0], ..self.pose(Moment::steady(seconds, 1.0)) }
    }

    fn measure_outline(&self) -> Vec<DVec2> {
        let (last, limit) = (self.last_level(), self.reach(self.last_level()));
        let deepest = last.min(OUTLINE_LEVEL);
        // In each band of height: the farthest point out, the lowest and the highest.
        let mut bands: Vec<Option<DVec3>> = vec![None; OUTLINE_BANDS];
        for step in 0..OUTLINE_POSES {
            let pose = self.restless_pose(f64::from(step) * 1.7);
            for part in pose.parts(&pose.root(), deepest).iter().filter(|part| part.level > 0 || self.shows_root()) {
                let (body, scale) = (self.body(part.level), pose.scale(part.level));
                let (center, radius) = if part.level == deepest && deepest < last {
                    (part.position, scale * self.reach(last - deepest))
                } else {
                    (part.position + part.rotation * DVec3::Y * scale * body.lift, scale * body.radius())
                };
                let band = ((center.y / limit + 1.0) / 2.0 * OUTLINE_BANDS as f64) as usize;
                let extremes = DVec3::new(center.with_y(0.0).length(), -center.y, center.y) + radius;
                let band = &mut bands[band.min(OUTLINE_BANDS - 1)];
                *band = Some(band.map_or(extremes, |band| band.max(extremes)));
            }
        }
        bands.into_iter().flatten().flat_map(|band| [DVec2::new(band.x, -band.y), DVec2::new(band.x, band.z)]).collect()
    }
}
