//! How much of the sky each node of a hull sees, from pictures of the nodes' depths along many directions.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::hull::Hull;

const DIRECTIONS: u32 = 48;
/// Texels along the hull's diagonal. There are few enough for the nodes to leave no holes.
const SIDE: usize = 96;
/// A node looks from this many texels off its face.
const CLEARANCE: f32 = 1.6;

/// From 0 to 1, on the side that its normal points to.
pub(super) fn openness(hull: &Hull) -> Vec<f32> {
    let (middle, texel) = (Vec3::Y * hull.size.y / 2.0, hull.size.length() / (SIDE as f32 - 3.0 * CLEARANCE));
    let mut sums = vec![Vec2::splat(1e-6); hull.nodes.len()];
    for number in 0..DIRECTIONS {
        let height = 1.0 - (2 * number + 1) as f32 / DIRECTIONS as f32;
        let level = Vec2::from_angle(std::f32::consts::TAU * std::f32::consts::GOLDEN_RATIO * number as f32);
        let out = (level * (1.0 - height * height).sqrt()).extend(height);
        let (across, up) = out.any_orthonormal_pair();
        let place = |point: Vec3| {
            let [x, y] = [across, up].map(|axis| ((point - middle).dot(axis) / texel + SIDE as f32 / 2.0) as usize);
            (y.min(SIDE - 1) * SIDE + x.min(SIDE - 1), point.dot(out))
        };
        let mut heights = vec![f32::MIN; SIDE * SIDE];
        for (at, height) in hull.nodes.iter().map(|node| place(node.position)) {
            heights[at] = heights[at].max(height);
        }
        sums.par_iter_mut().zip(&hull.nodes).with_min_len(4096).for_each(|(sum, node)| {
            let (at, height) = place(node.position + node.normal * (CLEARANCE * texel));
            *sum += node.normal.dot(out).max(0.0) * Vec2::new(f32::from(height + texel >= heights[at]), 1.0);
        });
    }
    sums.into_iter().map(|sum| sum.x / sum.y).collect()
}
