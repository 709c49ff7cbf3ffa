//! Cracks that go where they are told.
//!
//! A *course* is a line that a crack is to follow: a user's path, a spoke from the impact, or a way through a mask. No
//! crack is drawn along it. Instead sites are placed on its two sides, so that Voronoi edges run along it, and `route`
//! then picks those edges out. So a directed crack is an ordinary one, which crosses no other and borders whole plates.
//!
//! `paths` and `radial` lay out the courses, and `trunks` makes the picked cracks great and fades out the rest.

pub(super) mod paths;
pub(super) mod radial;
mod route;
#[cfg(test)]
mod tests;
pub(super) mod trunks;

use glam::DVec2;
pub(super) use route::Router;
use rstar::RTree;

use crate::random::{Purpose, Stream};

/// Sites stand this far from the middle of a leg, as shares of its length: to the side, and along it.
const FLANK_OFFSET: (f64, f64) = (0.45, 0.8);
const FLANK_SLIP: f64 = 0.2;
/// Below this `lava.roughness` they slip less, down to this share, so that a smooth crack does not zigzag.
const FULL_SLIP_AT: f64 = 0.08;
const LEAST_SLIP: f64 = 0.05;
/// No other site stays within this many leg lengths of a leg's ends.
const KEPT_CLEAR: f64 = 0.95;

/// A point of a course. The *legs* run from each to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) place: DVec2,
    /// How strong the crack is here, from 0 to 1.
    pub(super) vigor: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Course {
    pub(super) stations: Vec<Station>,
    /// Whether it starts on another course, and takes its heat from that.
    pub(super) is_fork: bool,
}

impl Course {
    pub(super) fn legs(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.stations.array_windows().map(|ends| ends.map(|end| end.place))
    }
}

/// The `sites` that are clear of the legs, and a pair astride each leg. The two of a pair slip opposite ways, which
/// tilts the edge between them and staggers the cracks that leave it.
pub(super) fn flank(sites: &[DVec2], legs: impl Iterator<Item = [DVec2; 2]>, roughness: f64, seed: u64) -> Vec<DVec2> {
    let slip = FLANK_SLIP * (roughness / FULL_SLIP_AT).clamp(LEAST_SLIP, 1.0);
    let mut random = Stream::new(seed, Purpose::Flanks);
    let mut clear = RTree::bulk_load(sites.iter().map(DVec2::to_array).collect());
    let mut flanks = Vec::new();
    for [from, to] in legs {
        let along = to - from;
        for end in [from, to] {
            clear.drain_within_distance(end.into(), (KEPT_CLEAR * along.length()).powi(2)).for_each(drop);
        }
        let aside = along.perp() * random.between(FLANK_OFFSET.0, FLANK_OFFSET.1);
        let offset = aside + along * random.between(-slip, slip);
        flanks.extend([from.midpoint(to) + offset, from.midpoint(to) - offset]);
    }
    sites.iter().copied().filter(|site| clear.contains(&site.to_array())).chain(flanks).collect()
}
