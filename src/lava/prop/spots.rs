//! Places on the hull: finding one from outside, and walking from one across the facets.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::hull::{Hull, Node};
use crate::{lava::Source, model::weld::Side};

/// A walk that crosses more sides than this is going round a needle.
const MOST_CROSSINGS: usize = 400;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) facet: usize,
    /// Of the facet's corners.
    pub(crate) weights: Vec3,
}

impl Hull {
    pub(crate) fn at(&self, Spot { facet, weights }: Spot) -> Node {
        let [a, b, c] = self.corners(facet);
        let blend = |a: Vec3, b: Vec3, c: Vec3| a * weights.x + b * weights.y + c * weights.z;
        Node { position: blend(a.position, b.position, c.position), normal: blend(a.normal, b.normal, c.normal) }
    }

    /// Goes straight on over any edge, and stops at a rim. Returns where it ends, and its unit heading there.
    pub(crate) fn walk(&self, mut spot: Spot, stride: Vec3) -> (Spot, Vec3) {
        let (mut heading, mut left) = (stride.normalize_or_zero(), stride.length());
        for _ in 0..MOST_CROSSINGS {
            let ([a, b, c], facing) = (self.positions(spot.facet), self.facing(spot.facet));
            let by_sides = Vec3::from([c - b, a - c, b - a].map(|side| facing.cross(side).dot(heading)));
            let rates = by_sides / facing.length_squared();
            if !rates.is_finite() {
                break;
            }
            let exits = Vec3::select(rates.cmplt(Vec3::ZERO), -spot.weights / rates, Vec3::MAX);
            let gone = exits.min_element().clamp(0.0, left);
            (spot.weights, left) = ((spot.weights + gone * rates).max(Vec3::ZERO), left - gone);
            let side = Side::new(spot.facet, (exits.min_position() + 1) % 3);
            let Some(next) = self.joins.across(side).filter(|_| left > 0.0) else { break };
            (spot, heading) = self.cross(spot, heading, [side, next]);
        }
        (spot, heading)
    }

    fn cross(&self, spot: Spot, heading: Vec3, [side, next]: [Side; 2]) -> (Spot, Vec3) {
        let ([from, to, _], [start, end, apex]) = (side.corners(), next.corners());
        let is_alike = self.facets[spot.facet].nodes[from] == self.facets[next.triangle()].nodes[start];
        let [first, second] = if is_alike { [from, to] } else { [to, from] }.map(|corner| spot.weights[corner]);
        let (mut weights, corners) = (Vec3::ZERO, self.positions(next.triangle()));
        (weights[start], weights[end]) = (first, second);
        let edge = (corners[end] - corners[start]).normalize_or_zero();
        let inward = (corners[apex] - corners[start]).reject_from_normalized(edge).normalize_or_zero();
        let heading = edge * heading.dot(edge) + inward * heading.reject_from_normalized(edge).length();
        (Spot { facet: next.triangle(), weights }, heading)
    }

    /// Where a line first meets the hull, from either side.
    pub(crate) fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Spot> {
        let meeting = |facet: usize| {
            let [a, b, c] = self.positions(facet).map(|corner| corner - origin);
            let volumes = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|across| across.dot(direction)));
            let spot = Spot { facet, weights: volumes / volumes.element_sum() };
            spot.weights.cmpge(Vec3::ZERO).all().then(|| ((self.at(spot).position - origin).dot(direction), spot))
        };
        let ahead = (0..self.facets.len()).filter_map(meeting).filter(|(distance, _)| *distance >= 0.0);
        ahead.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    /// What shows from +Z at these fractions of its box, from the top left; or else the nearest point to there.
    pub(super) fn seen_from_front(&self, fractions: DVec2) -> Spot {
        let place = DVec2::new(fractions.x - 0.5, 1.0 - fractions.y).as_vec2() * self.size.xy();
        let hit = self.hit(place.extend(self.size.z + 1.0), Vec3::NEG_Z);
        hit.unwrap_or_else(|| self.nearest_by(|point| point.xy().distance(place) - 0.01 * point.z))
    }

    pub(crate) fn spot_of(&self, &Source { x, y, z, .. }: &Source) -> Spot {
        match z.map(|z| self.fit.in_hull(DVec3::new(x, y, z))) {
            Some(point) => self.nearest_by(|middle| middle.distance(point)),
            None => self.seen_from_front(DVec2::new(x, y)),
        }
    }

    /// The middle of a facet.
    fn nearest_by(&self, distance: impl Fn(Vec3) -> f32) -> Spot {
        let middle = |facet: usize| Spot { facet, weights: Vec3::splat(1.0 / 3.0) };
        let measured = (0..self.facets.len()).map(|facet| (distance(self.at(middle(facet)).position), facet));
        middle(measured.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, facet)| facet))
    }
}
