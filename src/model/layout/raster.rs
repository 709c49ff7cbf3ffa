//! Triangles on a grid of texels.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2};

/// A texel whose middle is within this share of an edge is on both sides of it, so that rounding leaves no gap.
pub(crate) const ON_EDGE: f64 = 1e-5;

/// It is below 0 for a triangle that runs counterclockwise as seen with v down.
pub(crate) fn area([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a) / 2.0
}

/// The share of each corner in a point; or nothing, if the triangle has no area.
pub(crate) fn weigher([a, b, c]: [DVec2; 3]) -> Option<impl Fn(DVec2) -> DVec3> {
    let twice_area = (b - a).perp_dot(c - a);
    let [by_b, by_c] = [(a - c).perp(), (b - a).perp()].map(|normal| normal / twice_area);
    twice_area.is_normal().then_some(move |point: DVec2| {
        let (b, c) = (by_b.dot(point - a), by_c.dot(point - a));
        DVec3::new(1.0 - b - c, b, c)
    })
}

/// Visits each texel from `low` up to `high` whose middle is in a triangle, with each corner's share of it.
pub(crate) fn cover(corners: [DVec2; 3], [low, high]: [UVec2; 2], mut visit: impl FnMut(UVec2, DVec3)) {
    let Some(weights_at) = weigher(corners) else { return };
    let [a, b, c] = corners;
    let rows = (a.y.min(b.y).min(c.y) as u32).max(low.y)..(a.y.max(b.y).max(c.y).ceil() as u32).min(high.y);
    let by_x = weights_at(a + DVec2::X) - DVec3::X;
    for y in rows {
        // Each weight changes in a line along the row, and so bounds it on one side.
        let start = weights_at(DVec2::new(0.5, f64::from(y) + 0.5));
        let zeros = -(start + ON_EDGE) / by_x;
        let first = DVec3::select(by_x.cmpgt(DVec3::ZERO), zeros, DVec3::MIN).max_element().floor();
        let last = DVec3::select(by_x.cmplt(DVec3::ZERO), zeros, DVec3::MAX).min_element().ceil() + 1.0;
        for x in (first as u32).max(low.x)..(last as u32).min(high.x) {
            let weights = weights_at(UVec2::new(x, y).as_dvec2() + 0.5);
            if weights.min_element() >= -ON_EDGE {
                visit(UVec2::new(x, y), weights);
            }
        }
    }
}

/// A texture repeats. These are the shifts that bring each part of a triangle into it, from the copies next to it too.
pub(crate) fn shifts(uvs: [Vec2; 3]) -> impl Iterator<Item = Vec2> {
    let [low, high] = [uvs[0].min(uvs[1]).min(uvs[2]).floor(), uvs[0].max(uvs[1]).max(uvs[2]).ceil() - 1.0];
    let (low, high) = (low.as_ivec2().max(IVec2::NEG_ONE), high.as_ivec2().min(IVec2::ONE));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| -IVec2::new(x, y).as_vec2()))
}

/// Of the texels that triangles cover in the unit square, the share that they cover again. It stops counting past 1.
pub(super) fn shared_part(triangles: impl Iterator<Item = [Vec2; 3]>, side: u32) -> f32 {
    let (mut is_covered, mut once, mut again) = (vec![false; (side * side) as usize], 0, 0);
    for corners in triangles.flat_map(|uvs| shifts(uvs).map(move |shift| uvs.map(|uv| uv + shift))) {
        let corners = corners.map(|uv| uv.as_dvec2() * f64::from(side));
        cover(corners, [UVec2::ZERO, UVec2::splat(side)], |texel, weights| {
            if weights.min_element() > ON_EDGE {
                let was_covered = std::mem::replace(&mut is_covered[(texel.y * side + texel.x) as usize], true);
                *if was_covered { &mut again } else { &mut once } += 1;
            }
        });
        if again > side * side {
            break;
        }
    }
    again as f32 / once.max(1) as f32
}
