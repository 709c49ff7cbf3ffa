//! A subtree as a few discs that face every way.

use glam::DVec3;

use crate::fractal::{Foliage, Part, Pose};

#[derive(Clone, Copy)]
pub(super) struct Blot {
    pub(super) center: DVec3,
    pub(super) area: f64,
}

/// About as many as `pieces`. `foliage` is for each kind.
pub(super) fn blots(pose: &Pose, foliage: &[Foliage], part: &Part, pieces: f64) -> Vec<Blot> {
    let blot = |(part, is_cut): (Part, bool)| {
        let (kind, is_clump) = (pose.kind(&part), is_cut && !pose.kind(&part).slots.is_empty());
        let body = if is_clump { &foliage[part.kind].body } else { &kind.body };
        let (center, width) = match kind.rule.is_limb() && !is_clump {
            true => (pose.axis(&part)(0.5).0, part.girth),
            false => (part.position + part.rotation * DVec3::Y * body.lift * part.size, part.size),
        };
        Blot { center, area: body.mean_silhouette() * part.size * width }
    };
    pose.cut(part, pieces).into_iter().map(blot).filter(|blot| blot.area > 0.0).collect()
}
