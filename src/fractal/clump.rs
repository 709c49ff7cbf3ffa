//! What a subtree looks like from too far away to see its parts: a ball that covers as many pixels, in
//! the color that its parts show on average.
//!
//! That depends on the shapes, their sizes and how they hide one another, so it is measured: one subtree
//! is drawn as discs into a small grid from several sides, once for each scene.

use glam::{DMat3, DVec2, DVec3};

use super::{
    body::{Body, Solid},
    pose::{Part, Pose},
};

/// Subtrees deeper than this look the same as this one.
pub(super) const MEASURED_LEVELS: u32 = 5;
const GRID: usize = 96;
const VIEWS: u32 = 6;

/// In units of the scale of the subtree's root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clump {
    /// The height of the ball's center in the root's frame.
    pub(super) lift: f64,
    pub(super) radius: f64,
    /// The share of the silhouette that is leaves.
    pub(super) leaf_share: f64,
}

/// For a subtree with `levels` below its root. `pose` has no sag and is full-grown.
pub(super) fn measure(pose: &Pose, levels: u32, branch: &Body, leaf: &Body, reach: f64) -> Clump {
    let discs: Vec<_> = pose
        .parts(&pose.root(), levels)
        .iter()
        .flat_map(|part| discs(part, if part.level == levels { leaf } else { branch }, part.level == levels))
        .collect();
    let cell = 2.0 * reach / GRID as f64;
    let (mut covered, mut leaves, mut heights) = (0.0, 0.0, 0.0);
    for view in 0..VIEWS {
        let pitch = libm::asin((2.0 * f64::from(view) + 1.0) / f64::from(VIEWS) - 1.0);
        let view_from_part = DMat3::from_rotation_x(pitch) * DMat3::from_rotation_y(2.4 * f64::from(view));
        let mut nearest: Vec<Option<(f64, &Disc)>> = vec![None; GRID * GRID];
        for disc in &discs {
            let center = (view_from_part * disc.center + reach) / cell;
            let radius = disc.radius / cell;
            let span = |middle: f64| (middle - radius).ceil() as usize..((middle + radius + 1.0) as usize).min(GRID);
            for (x, y) in span(center.y).flat_map(|y| span(center.x).map(move |x| (x, y))) {
                let inside = radius * radius - center.truncate().distance_squared(DVec2::new(x as f64, y as f64));
                let front = center.z + inside.max(0.0).sqrt();
                if inside >= 0.0 && nearest[y * GRID + x].is_none_or(|other| other.0 < front) {
                    nearest[y * GRID + x] = Some((front, disc));
                }
            }
        }
        for (_, disc) in nearest.into_iter().flatten() {
            covered += 1.0;
            leaves += f64::from(disc.is_leaf);
            heights += disc.center.y;
        }
    }
    let radius = cell * (covered / f64::from(VIEWS) / std::f64::consts::PI).sqrt();
    Clump { lift: heights / covered.max(1.0), radius, leaf_share: leaves / covered.max(1.0) }
}

struct Disc {
    center: DVec3,
    radius: f64,
    is_leaf: bool,
}

/// Discs with the body's mean silhouette between them, strung along it if it is long.
fn discs(part: &Part, body: &Body, is_leaf: bool) -> impl Iterator<Item = Disc> {
    let places: &[f64] = if matches!(body.solid, Solid::Leaf | Solid::Limb) { &[-0.66, 0.0, 0.66] } else { &[0.0] };
    let scale = 1.0 / f64::from(1 << part.level);
    let radius = scale * (body.mean_silhouette() / places.len() as f64 / std::f64::consts::PI).sqrt();
    places.iter().map(move |place| {
        let center = part.position + part.rotation * DVec3::Y * scale * (body.lift + place * body.half_size.y);
        Disc { center, radius, is_leaf }
    })
}
