//! Fire from plant to plant, by the lava's rule: each has the value of its hottest neighbor, less the resistance between
//! them, unless the ground gives it more.

use std::collections::HashMap;

use glam::{IVec2, IVec3, Vec2, Vec3Swizzles};

use super::{Forest, Site};
use crate::{
    heat::{Link, Spread},
    random::scattered,
};

/// The most plants in a forest that burns, since each frame spreads the fire afresh and feeds its flames.
pub(crate) const MOST_BURNING: u32 = 5000;
/// Fire leaps this many spacings at most, and each costs this many links.
const LEAP: f32 = 1.8;
const LEAP_LINKS: f32 = 2.4;

impl Forest {
    /// Its sites, each with how long after the first that fire reaches it. `from_ground` gives the time for an x and a z,
    /// in links, if no other plant burned.
    pub(crate) fn burning(&self, from_ground: impl Fn(Vec2) -> f64, variation: f64) -> Vec<Site> {
        let cell_of = |site: &Site| (site.position.xz() / (LEAP * self.spacing)).floor().as_ivec2();
        let mut cells: HashMap<IVec2, Vec<usize>> = HashMap::new();
        let mut sites = self.sites.clone();
        let times: Vec<f64> = sites.iter().map(|site| from_ground(site.position.xz())).collect();
        let first = times.iter().copied().fold(f64::MAX, f64::min);
        for (number, site) in sites.iter_mut().enumerate() {
            cells.entry(cell_of(site)).or_default().push(number);
            site.delay = (256.0 * (times[number] - first)) as u16;
        }
        let mut links: Vec<Link> = Vec::new();
        for (number, site) in sites.iter().enumerate() {
            let around = (0..9).map(|cell| cell_of(site) + IVec2::new(cell % 3, cell / 3) - 1);
            for &other in around.filter_map(|cell| cells.get(&cell)).flatten().filter(|&&other| other > number) {
                let gap = site.position.distance(sites[other].position) / self.spacing;
                let draw = scattered(IVec3::new(number as i32, other as i32, 0), self.land.seed).x;
                let leap = 256.0 * LEAP_LINKS * gap * libm::expf(variation as f32 * draw);
                links.extend((gap < LEAP).then_some(([number as u32, other as u32], f64::from(leap as u16))));
            }
        }
        let spread = Spread::new(sites.len(), &links, (0..).zip(&sites).map(|(at, site)| (at, site.delay.into())));
        sites.iter_mut().enumerate().for_each(|(at, site)| site.delay = spread.cost(at) as u16);
        sites
    }
}
