//! The room that a plant takes however it turns, by which the camera frames it and the ground is placed.

use glam::{DVec2, DVec3};

use super::{
    body::Solid,
    pose::{Part, Pose},
};

/// A plant is taken as this many subtrees, or as the finer ones where a loose fit would show; and in this many bands of height.
const PIECES: f64 = 625.0;
const FINER_PIECES: f64 = 20_000.0;
const BANDS: usize = 48;

/// Points that enclose all the poses, as (distance from the Y axis, height). `reaches` are those of the kinds.
pub(super) fn measure(poses: &[Pose], reaches: &[f64], shows_root: bool) -> Vec<DVec2> {
    // In each band of height: the farthest point out, the lowest and the highest.
    let mut bands: Vec<Option<DVec3>> = vec![None; BANDS];
    for pose in poses {
        let root = pose.root();
        let parts = pose
            .cut(&root, if pose.skeleton.is_planted { FINER_PIECES } else { PIECES })
            .into_iter()
            .filter(|(part, _)| part.level > 0 || shows_root);
        for (center, radius) in parts.flat_map(|(part, is_cut)| balls(pose, &part, is_cut.then(|| reaches[part.kind])))
        {
            let band = (((center.y - root.position.y) / reaches[root.kind] + 1.0) / 2.0 * BANDS as f64) as usize;
            let extremes = DVec3::new(center.with_y(0.0).length(), -center.y, center.y) + radius;
            let band = &mut bands[band.min(BANDS - 1)];
            *band = Some(band.map_or(extremes, |band| band.max(extremes)));
        }
    }
    bands.into_iter().flatten().flat_map(|band| [DVec2::new(band.x, -band.y), DVec2::new(band.x, band.z)]).collect()
}

/// Centers and radii that hold a part, or with its `reach` all that it bears.
fn balls(pose: &Pose, part: &Part, reach: Option<f64>) -> Vec<(DVec3, f64)> {
    let (kind, axis) = (pose.kind(part), pose.axis(part));
    match (reach.filter(|_| !kind.slots.is_empty()), &kind.body.solid) {
        // A ball round a long limb would stand far off its sides.
        (None, Solid::Limb(radii)) if pose.skeleton.is_planted => {
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|along| (axis(along).0, part.girth * radii.x)).into()
        }
        (Some(reach), _) => vec![(part.position, part.size * reach)],
        (None, _) => {
            vec![(
                part.position + part.rotation * DVec3::Y * part.size * kind.body.lift,
                part.size * kind.body.radius(),
            )]
        }
    }
}

/// The height of the lowest point of a pose's solids.
pub(super) fn lowest(pose: &Pose) -> f64 {
    let bottom = |part: &Part| {
        let (body, up) = (&pose.kind(part).body, part.rotation.inverse() * DVec3::Y);
        let below = match body.solid {
            Solid::Sphere => body.half_size.x,
            _ => up.abs().dot(body.half_size),
        };
        part.position.y + part.size * (up.y * body.lift - below)
    };
    pose.cut(&pose.root(), FINER_PIECES).iter().map(|(part, _)| bottom(part)).fold(0.0, f64::min)
}
