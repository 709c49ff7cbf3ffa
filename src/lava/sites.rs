//! Scatters the plates' centers, and the guards outside the picture that close the border cells.

use std::collections::HashSet;

use glam::DVec2;

use super::{params::LavaParams, torus, voronoi::Voronoi};
use crate::{
    geometry::corners,
    random::{Purpose, Stream},
};

const RELAXATION_ROUNDS: usize = 5;
/// The inner guards keep about this close, in world units, so that even one plate has cracks in view.
const NEAR_GUARDS: f64 = 0.25;
/// Plates that are all the picture's own end this far outside it, in world units.
const OWN_PLATES_MARGIN: f64 = 0.35;
/// On a tile the guards are copies of the sites, out to this many cell widths.
const COPY_MARGIN: f64 = 16.0;
/// Sites placed by hand snap to this grid, in world units, so that near-duplicates are duplicates.
const SITE_GRID: f64 = 1.0 / (1 << 24) as f64;

/// The side of a square with the area of the mean cell.
pub(super) fn cell_width(extent: DVec2, cells: usize) -> f64 {
    (extent.x * extent.y / cells as f64).sqrt()
}

/// The diagram of the picture's own sites, which come first in it, and their guards.
pub(super) fn with_guards(sites: &[DVec2], params: &LavaParams, extent: DVec2, seed: u64) -> Voronoi {
    let is_by_hand = !params.sites.is_empty();
    let guards = if params.tile {
        // Sites placed by hand may leave gaps of any size.
        let margin = if is_by_hand { f64::INFINITY } else { COPY_MARGIN * cell_width(extent, sites.len()) };
        torus::copies(sites, extent, margin)
    } else if is_by_hand && params.own_plates {
        reflections(sites, extent)
    } else {
        guards(extent, sites.len(), seed)
    };
    Voronoi::new([sites, &guards].concat())
}

fn inside(site: DVec2, params: &LavaParams, extent: DVec2) -> DVec2 {
    if params.tile { site.rem_euclid(extent) } else { site.clamp(DVec2::ZERO, extent) }
}

/// Brought into the picture, with one of any that then share a place.
pub(super) fn distinct(sites: impl IntoIterator<Item = DVec2>, params: &LavaParams, extent: DVec2) -> Vec<DVec2> {
    let mut seen = HashSet::new();
    let snapped = sites.into_iter().map(|site| (inside(site, params, extent) / SITE_GRID).floor());
    snapped.filter(|site| seen.insert(site.as_i64vec2())).map(|site| site * SITE_GRID).collect()
}

/// The picture's own sites: those placed by hand, or else `lava.cells` at random.
pub(super) fn scatter(params: &LavaParams, extent: DVec2, seed: u64) -> Vec<DVec2> {
    if !params.sites.is_empty() {
        return distinct(params.sites.iter().map(|site| site.in_world(extent)), params, extent);
    }
    let mut random = Stream::new(seed, Purpose::Sites);
    let mut sites: Vec<_> = (0..params.cells).map(|_| DVec2::new(random.unit(), random.unit()) * extent).collect();
    if params.evenness > 0.0 {
        for _ in 0..RELAXATION_ROUNDS {
            let diagram = with_guards(&sites, params, extent, seed);
            relax(&mut sites, &diagram, params.evenness);
            sites.iter_mut().for_each(|site| *site = inside(*site, params, extent));
        }
    }
    if params.impact_density > 0.0 {
        let impact = params.impact.in_world(extent);
        for site in &mut sites {
            *site = pull_toward(impact, *site, params.impact_density, extent);
        }
    }
    sites
}

/// Each site mirrored in four lines round the picture, which cuts its cell off at those lines.
fn reflections(sites: &[DVec2], extent: DVec2) -> Vec<DVec2> {
    let [low, high] = [DVec2::splat(-OWN_PLATES_MARGIN), extent + OWN_PLATES_MARGIN];
    let in_corner =
        |site: DVec2, corner: DVec2| [site.with_x(2.0 * corner.x - site.x), site.with_y(2.0 * corner.y - site.y)];
    sites.iter().flat_map(|&site| [low, high].map(|corner| in_corner(site, corner))).flatten().collect()
}

/// Jittered rings, so that cracks run off the picture as if the ground went on.
fn guards(extent: DVec2, cells: usize, seed: u64) -> Vec<DVec2> {
    let mut random = Stream::new(seed, Purpose::Guards);
    let spacing = cell_width(extent, cells).min(extent.max_element() / 2.0);
    let mut guards = Vec::new();
    let inner = NEAR_GUARDS.clamp(spacing / 2.0, spacing);
    for margin in [inner, inner + 1.1 * spacing] {
        let corners = corners(extent + 2.0 * margin).map(|corner| corner - margin);
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let count = (from.distance(to) / spacing).ceil();
            for step in 0..count as usize {
                let jitter = DVec2::new(random.between(-0.25, 0.25), random.between(-0.25, 0.25));
                guards.push(from.lerp(to, step as f64 / count) + jitter * spacing);
            }
        }
    }
    guards
}

/// One round of Lloyd's relaxation: each site moves a share of the way to its cell's centroid.
fn relax(sites: &mut [DVec2], diagram: &Voronoi, share: f64) {
    let mut moments = vec![(0.0, DVec2::ZERO); diagram.sites.len()];
    for &edge in &diagram.edges {
        for site in edge.sites.map(|site| site as usize) {
            let [a, b] = diagram.ends(edge).map(|end| end - diagram.sites[site]);
            let area = a.perp_dot(b).abs();
            moments[site].0 += area;
            moments[site].1 += (a + b) * area / 3.0;
        }
    }
    for (site, (area, moment)) in sites.iter_mut().zip(moments) {
        if area > 0.0 {
            *site += moment / area * share;
        }
    }
}

/// Slides a site along its ray from the impact. The border stays put, so the picture stays full.
fn pull_toward(impact: DVec2, site: DVec2, strength: f64, extent: DVec2) -> DVec2 {
    let ray = site - impact;
    let room = DVec2::select(ray.cmpgt(DVec2::ZERO), extent - impact, impact);
    let share_of_way_out = (ray.abs() / room.max(DVec2::splat(f64::MIN_POSITIVE))).max_element();
    impact + ray * libm::pow(share_of_way_out.clamp(0.02, 1.0), strength)
}
