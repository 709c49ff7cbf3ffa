//! The web of an impact. Sites stand where *rays* from the impact cross *rings* round it, so cracks run between rays and
//! between rings. Some of those between rays are the *spokes*, each of its own length.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Course, Station};
use crate::{
    geometry::{corners, is_in_picture},
    lava::{bounds::REACHED, params::LavaParams},
    random::{Purpose, Stream},
};

/// Rays for each ring. Outer plates are split, which adds about a third to their number.
const RAYS_PER_RING: f64 = 1.7;
const UNSPLIT_SHARE: f64 = 0.75;
/// A plate is split when it is this many times wider than it is deep.
const WIDEST_PLATE: f64 = 1.7;
/// A ring's radius grows as this power of its number, with no `lava.impact_density` and with all.
const CROWDING: (f64, f64) = (1.15, 1.9);
const MOST_SPOKES: usize = 20;
/// As shares of the web's radius: some spokes are long, and the rest are shorter.
const LONG_SPOKE: (f64, f64) = (0.8, 1.05);
const SHORT_SPOKE: (f64, f64) = (0.3, 0.75);
/// Each web draws how many more than every fifth spoke are long, and how much shorter they are on one side.
const MOST_LONG_SHARE: f64 = 0.8;
const MOST_LEANING: f64 = 0.45;
/// How far a ray turns from one ring to the next, as a share of the angle between rays.
const WANDER: f64 = 0.22;
/// The power by which a spoke weakens toward its tip.
const TAPER: f64 = 0.7;
const TIP_VIGOR: f64 = 0.06;

pub(in crate::lava) struct Web {
    pub(in crate::lava) sites: Vec<DVec2>,
    pub(in crate::lava) spokes: Vec<Course>,
}

impl Web {
    pub(in crate::lava) fn new(params: &LavaParams, extent: DVec2, seed: u64) -> Self {
        let mut random = Stream::new(seed, Purpose::Web);
        let impact = params.impact.in_world(extent);
        let farthest = corners(extent).iter().map(|corner| corner.distance(impact)).fold(0.0, f64::max);
        let radius = if params.reach > 0.0 { (REACHED * params.reach).min(farthest) } else { farthest };
        let crossings = UNSPLIT_SHARE * f64::from(params.cells);
        let rays = (crossings * RAYS_PER_RING).sqrt().round().max(3.0) as usize;
        let rings = (crossings / rays as f64).round().max(2.0) as usize;
        let crowding = CROWDING.0 + (CROWDING.1 - CROWDING.0) * params.impact_density;
        // The last ring lies outside the web, and closes its plates.
        let ring_radius = |ring: f64| radius * libm::pow((ring + 0.6) / (rings as f64 - 0.8), crowding);

        let (sector, disorder) = (TAU / rays as f64, 1.0 - params.evenness);
        let turned = random.between(0.0, TAU);
        let mut angles: Vec<f64> =
            (0..rays).map(|ray| turned + sector * (ray as f64 + disorder * random.between(-0.4, 0.4))).collect();
        let at = |angle: f64, distance: f64| impact + DVec2::from_angle(angle) * distance;
        let (mut sites, mut between_rays) = (Vec::new(), vec![vec![impact]; rays]);
        for ring in (0..rings).map(|ring| ring as f64) {
            let (distance, depth) = (ring_radius(ring), ring_radius(ring + 0.5) - ring_radius(ring - 0.5));
            let parts = (distance * sector / (WIDEST_PLATE * depth)).ceil();
            // Any more, and the cracks between rays would zigzag.
            let stagger = disorder * (0.6 * depth).min(0.7 * distance * sector / parts);
            for (ray, line) in between_rays.iter_mut().enumerate() {
                let before = angles[(ray + rays - 1) % rays] - if ray == 0 { TAU } else { 0.0 };
                line.push(at(before.midpoint(angles[ray]), distance));
                for part in 0..parts as u32 {
                    let angle = angles[ray] + sector * ((f64::from(part) + 0.5) / parts - 0.5);
                    sites.push(at(angle, distance + stagger * random.between(-1.0, 1.0)));
                }
            }
            angles.iter_mut().for_each(|angle| *angle += sector * disorder * random.between(-WANDER, WANDER));
        }
        sites.retain(|&site| is_in_picture(site, extent));
        if sites.is_empty() {
            sites.push(impact);
        }

        let (long_share, leaning) = (random.between(0.0, MOST_LONG_SHARE), random.between(0.0, MOST_LEANING));
        let spoke = |(index, line): (usize, &Vec<DVec2>)| {
            let (shortest, longest) =
                if index % 5 == 0 || random.unit() < long_share { LONG_SPOKE } else { SHORT_SPOKE };
            let away = 0.5 - 0.5 * (line[1] - impact).normalize_or_zero().dot(DVec2::from_angle(turned));
            spoke(line, radius * random.between(shortest, longest) * (1.0 - leaning * away), extent)
        };
        Self { sites, spokes: between_rays.iter().step_by(rays.div_ceil(MOST_SPOKES)).enumerate().map(spoke).collect() }
    }
}

/// Along a line from the impact, until it is `length` away or leaves the picture.
fn spoke(line: &[DVec2], length: f64, extent: DVec2) -> Course {
    let mut stations = vec![Station { place: line[0], vigor: 1.0 }];
    for &[from, to] in line.array_windows() {
        let [near, far] = [from, to].map(|point| point.distance(line[0]));
        let place = from.lerp(to, ((length - near) / (far - near)).min(1.0));
        stations.push(Station { place, vigor: libm::pow((1.0 - far / length).max(0.0), TAPER).max(TIP_VIGOR) });
        if far >= length || !is_in_picture(to, extent) {
            break;
        }
    }
    Course { stations, is_fork: false }
}
