//! Courses along `lava.paths`.

use glam::DVec2;
use rstar::RTree;

use super::{Course, Station};
use crate::{
    lava::params::LavaParams,
    random::{Purpose, Stream},
};

/// A leg's mean length in cell widths, and the most that it may be in world units.
const LEG: f64 = 0.75;
const LONGEST_LEG: f64 = 0.11;
/// Legs are lengthened to keep to about this many.
const MOST_LEGS: f64 = 20_000.0;
/// A station strays from the path by up to this many legs, for each unit of `lava.roughness`.
const STRAY: f64 = 2.8;
/// A trunk swells from this vigor at a free end, over this many world units or a third of its length.
const TIP_VIGOR: f64 = 0.15;
const TAPER: f64 = 0.35;
/// An end this near the picture's border runs out of it, and so does not taper.
const BORDER: f64 = 0.02;
const FORK_VIGOR: f64 = 0.75;
/// A path turns a corner where it bends by more than this, in radians. Other points only guide it.
const CORNER: f64 = 0.6;

pub(in crate::lava) fn courses(params: &LavaParams, extent: DVec2, cell_width: f64, seed: u64) -> Vec<Course> {
    let lines: Vec<Line> =
        params.paths.iter().map(|path| Line::new(path.0.iter().map(|point| point.in_world(extent)))).collect();
    let leg = (LEG * cell_width).min(LONGEST_LEG).max(lines.iter().map(Line::length).sum::<f64>() / MOST_LEGS);
    let mut seeds = Stream::new(seed, Purpose::Paths);
    let mut laid = RTree::<[f64; 2]>::new();
    let course = |line: &Line| {
        let near = |point: DVec2| {
            let nearest = laid.nearest_neighbor(point.into()).map(|&station| DVec2::from(station));
            nearest.filter(|station| station.distance(point) < leg)
        };
        let ends = [0.0, line.length()].map(|along| line.at(along));
        let joins = ends.map(near);
        let tapers = [0, 1].map(|end| joins[end].is_none() && ends[end].min(extent - ends[end]).min_element() > BORDER);
        let vigor = |along: f64| {
            let from_tips = [along, line.length() - along].into_iter().zip(tapers).filter(|end| end.1);
            let swell = from_tips.map(|end| end.0 / TAPER.min(line.length() / 3.0)).fold(1.0, f64::min);
            (TIP_VIGOR + (1.0 - TIP_VIGOR) * swell * (2.0 - swell)) * if joins[0].is_some() { FORK_VIGOR } else { 1.0 }
        };
        // With a stream of its own, a path keeps its shape while another is drawn.
        let mut random = Stream::new(seeds.bits().into(), Purpose::Paths);
        let station = |(along, place): (f64, DVec2)| Station { place, vigor: vigor(along) };
        let mut stations: Vec<Station> = line.jagged(leg, params.roughness, &mut random).map(station).collect();
        for (end, join) in [0, stations.len() - 1].into_iter().zip(joins) {
            stations[end].place = join.unwrap_or(stations[end].place);
        }
        stations.iter().for_each(|station| laid.insert(station.place.into()));
        Course { stations, is_fork: joins[0].is_some() }
    };
    lines.iter().map(course).collect()
}

/// Two points or more, each with its distance along the line.
struct Line(Vec<(f64, DVec2)>);

impl Line {
    fn new(points: impl Iterator<Item = DVec2>) -> Self {
        let mut line: Vec<(f64, DVec2)> = Vec::new();
        for point in points {
            line.push((line.last().map_or(0.0, |&(along, last)| along + last.distance(point)), point));
        }
        line.dedup_by_key(|point| point.0);
        Self(line)
    }

    fn length(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }

    fn at(&self, along: f64) -> DVec2 {
        let next = self.0.partition_point(|point| point.0 <= along).clamp(1, self.0.len() - 1);
        let [(start, from), (end, to)] = [self.0[next - 1], self.0[next]];
        from.lerp(to, (along - start) / (end - start))
    }

    /// Its ends and corners, and between those, points about a leg apart that stray from it.
    fn jagged(&self, leg: f64, roughness: f64, random: &mut Stream) -> impl Iterator<Item = (f64, DVec2)> + use<> {
        let is_corner = |[before, at, after]: &&[(f64, DVec2); 3]| {
            (at.1 - before.1).normalize().dot((after.1 - at.1).normalize()) < libm::cos(CORNER)
        };
        let mut fixed: Vec<f64> = vec![0.0];
        fixed.extend(self.0.array_windows().filter(is_corner).map(|points| points[1].0));
        fixed.dedup_by(|next, kept| *next - *kept < leg / 2.0);
        fixed.push(self.length());

        let mut points = vec![self.0[0]];
        for &[start, end] in fixed.array_windows() {
            let count = ((end - start) / leg).round().max(1.0);
            for step in 1..count as u32 {
                let along = start + (end - start) * (f64::from(step) + random.between(-0.25, 0.25)) / count;
                let aside = (self.at(along + leg / 4.0) - self.at(along - leg / 4.0)).perp().normalize_or_zero();
                points.push((along, self.at(along) + aside * leg * STRAY * roughness * random.between(-1.0, 1.0)));
            }
            points.push((end, self.at(end)));
        }
        points.into_iter()
    }
}
