//! Seeded properties of directed cracks.

use glam::DVec2;
use image::GrayImage;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    geometry::{Point, distance_to_segment},
    lava::{
        Guides, Lava, LavaParams,
        choices::{CrackPath, Pattern},
        tests::assert_never_cross,
    },
};

const WIDE: DVec2 = DVec2::new(16.0 / 9.0, 1.0);

fn path(points: &[(f64, f64)]) -> CrackPath {
    CrackPath(points.iter().map(|&(x, y)| Point { x, y }).collect())
}

/// Where the vertices are that heat reaches, each with its cost.
fn reached(lava: &Lava) -> Vec<(DVec2, f64)> {
    let vertices = (0..lava.graph.vertices.len() as u32).map(|vertex| (lava.graph.position(vertex), lava.cost(vertex)));
    vertices.filter(|vertex| vertex.1.is_finite()).collect()
}

/// The distance to the nearest of them, and its cost.
fn nearest(reached: &[(DVec2, f64)], point: DVec2) -> (f64, f64) {
    reached.iter().map(|&(place, cost)| (place.distance(point), cost)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// White within `half_width` of a wave across the picture.
fn band(half_width: f64, swing: f64) -> (Guides, impl Fn(f64) -> DVec2) {
    let middle = move |share: f64| DVec2::new(share, 0.5 + swing * (9.0 * share).sin()) * WIDE;
    let line: Vec<DVec2> = (0..=100).map(|step| middle(f64::from(step) / 100.0)).collect();
    let mask = GrayImage::from_fn(640, 360, |x, y| {
        let point = (DVec2::new(x.into(), y.into()) + 0.5) / 360.0;
        let column = x as usize * 100 / 640;
        let near = &line[column.saturating_sub(4)..(column + 6).min(line.len())];
        [255 * u8::from(near.array_windows().any(|&ends| distance_to_segment(point, ends) < half_width))].into()
    });
    (Guides { mask: Some(mask), ..Guides::default() }, middle)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn heat_follows_every_path_from_end_to_end_and_goes_no_farther_than_its_side_cracks(
        seed in 0..1_000_000u64,
        cells in 1..120u32,
        lines in prop::collection::vec(prop::collection::vec((0.0..=1.0, 0.0..=1.0), 2..5), 1..4),
    ) {
        let paths: Vec<CrackPath> = lines.iter().map(|line| path(line)).collect();
        let legs: Vec<[DVec2; 2]> = paths.iter().flat_map(|path| path.0.array_windows().map(|ends| ends.map(|end| end.in_world(WIDE)))).collect();
        let params = LavaParams { paths, cells, subdivisions: 2, side_cracks: 0.03, variation: 0.0, ..Default::default() };
        let lava = Lava::new(&params, WIDE, seed, &Guides::default());
        assert_never_cross(&lava.graph);
        let reached = reached(&lava);
        for point in legs.iter().flat_map(|&[from, to]| (0..=10).map(move |step| from.lerp(to, f64::from(step) / 10.0))) {
            prop_assert!(nearest(&reached, point).0 < 0.1, "{point} is {} from a crack", nearest(&reached, point).0);
        }
        prop_assert!(reached.iter().all(|&(place, _)| legs.iter().any(|&leg| distance_to_segment(place, leg) < 0.25)));
    }

    #[test]
    fn a_web_never_crosses_itself_starts_at_the_impact_and_keeps_within_reach(
        seed in 0..1_000_000u64,
        cells in 20..200u32,
        (x, y, reach) in (0.3..0.7, 0.3..0.7, 0.3..0.8),
    ) {
        let impact = Point { x, y };
        let params = LavaParams { pattern: Pattern::Radial, cells, impact, reach, subdivisions: 2, ..Default::default() };
        let lava = Lava::new(&params, DVec2::ONE, seed, &Guides::default());
        assert_never_cross(&lava.graph);
        let out = |place: DVec2| place.distance(impact.in_world(DVec2::ONE)) / reach;
        prop_assert!(lava.sources.len() == 1 && out(lava.graph.position(lava.sources[0].0)) < 0.1);
        let farthest = reached(&lava).into_iter().map(|vertex| out(vertex.0)).fold(0.0, f64::max);
        prop_assert!((0.45..0.86).contains(&farthest), "{farthest}");
    }

    #[test]
    fn a_band_is_crossed_from_end_to_end(seed in 0..1_000_000u64, half_width in 0.008..0.04, swing in 0.0..0.3) {
        let (guides, middle) = band(half_width, swing);
        let lava = Lava::new(&LavaParams { subdivisions: 2, ..Default::default() }, WIDE, seed, &guides);
        let reached = reached(&lava);
        for point in (0..=20).map(|step| middle(f64::from(step) / 20.0)) {
            prop_assert!(nearest(&reached, point).0 < 0.03 + 2.0 * half_width, "{point} is {} from a crack", nearest(&reached, point).0);
        }
        prop_assert!(lava.notes.is_empty());
    }
}

#[test]
fn a_path_opens_from_its_first_point_and_a_fork_waits_for_it() {
    let paths = vec![path(&[(0.9, 0.5), (0.1, 0.5)]), path(&[(0.5, 0.5), (0.3, 0.9)])];
    for seed in 0..10 {
        let lava =
            Lava::new(&LavaParams { paths: paths.clone(), ..Default::default() }, WIDE, seed, &Guides::default());
        let cost = |x, y| nearest(&reached(&lava), DVec2::new(x, y) * WIDE).1;
        assert_eq!(lava.sources.len(), 1);
        assert!(cost(0.9, 0.5) < cost(0.5, 0.5) && cost(0.5, 0.5) < cost(0.1, 0.5).min(cost(0.3, 0.9)), "{seed}");
    }
}

#[test]
fn a_trunk_narrows_toward_a_free_end() {
    let params = LavaParams { paths: vec![path(&[(0.1, 0.5), (0.9, 0.5)])], side_cracks: 0.0, ..Default::default() };
    for seed in 0..10 {
        let lava = Lava::new(&params, WIDE, seed, &Guides::default());
        let widths = |from: f64, to: f64| {
            let on_trunk = (0..).zip(&lava.graph.vertices).filter(|&(number, _)| lava.cost(number).is_finite());
            let within = on_trunk.filter(|(_, vertex)| (from..to).contains(&(vertex.position.x / WIDE.x)));
            within.map(|(_, vertex)| vertex.width).collect::<Vec<_>>()
        };
        let (at_tip, in_middle) = (widths(0.885, 1.0), widths(0.4, 0.6));
        assert!(!at_tip.is_empty() && !in_middle.is_empty(), "seed {seed}");
        assert!(at_tip.iter().all(|tip| in_middle.iter().all(|middle| tip < middle)), "seed {seed}");
    }
}

#[test]
fn twenty_seeds_give_twenty_outlines() {
    let outline = |seed| {
        let params = LavaParams { pattern: Pattern::Radial, cells: 110, reach: 0.5, ..Default::default() };
        let mut radii = [0.0_f64; 24];
        for (place, _) in reached(&Lava::new(&params, DVec2::ONE, seed, &Guides::default())) {
            let sector = (((place - 0.5).to_angle() / std::f64::consts::TAU + 1.0) * 24.0) as usize % 24;
            radii[sector] = radii[sector].max((place - 0.5).length());
        }
        radii
    };
    let outlines: Vec<[f64; 24]> = (1..=20).map(outline).collect();
    for (index, first) in outlines.iter().enumerate() {
        for second in &outlines[..index] {
            let mean_gap = first.iter().zip(second).map(|(a, b)| (a - b).abs()).sum::<f64>() / 24.0;
            assert!(mean_gap > 0.03, "{mean_gap}");
        }
    }
}

#[test]
fn a_stall_that_is_not_bridged_is_noted_and_a_wide_mask_is_left_alone() {
    let unbridged = LavaParams { mask_bridges: false, ..Default::default() };
    let stalled = Lava::new(&unbridged, WIDE, 1, &band(0.028, 0.0).0);
    assert!(stalled.notes[0].contains("lava.mask_bridges"));
    let [with, without] =
        [LavaParams::default(), unbridged].map(|params| Lava::new(&params, WIDE, 1, &band(0.4, 0.0).0));
    assert!(with.graph == without.graph && without.notes.is_empty());
}

#[test]
fn a_mask_can_stop_the_melt() {
    let overflow = |mask_stops_melt| {
        let lava = Lava::new(&LavaParams { mask_stops_melt, ..Default::default() }, WIDE, 1, &band(0.15, 0.0).0);
        let (glows, places) = lava.glows(1.0);
        let open = glows.iter().zip(places).filter(|(glow, _)| glow.radius > 0.0);
        open.map(|(glow, place)| (place.y - 0.5).abs() + glow.radius - 0.15).fold(f64::MIN, f64::max)
    };
    assert!(overflow(true).abs() < 0.005 && overflow(false) > 0.1, "{} and {}", overflow(true), overflow(false));
}

#[test]
fn two_sites_with_their_own_plates_give_one_crack() {
    let sites = vec![Point { x: 0.3, y: 0.5 }, Point { x: 0.7, y: 0.6 }];
    let lava = Lava::new(&LavaParams { sites, own_plates: true, ..Default::default() }, WIDE, 1, &Guides::default());
    assert!(lava.graph.segments.iter().all(|segment| segment.plates.iter().all(|&plate| plate < 2)));
    assert_eq!((lava.graph.junction_count, reached(&lava).len()), (2, lava.graph.vertices.len()));
}

#[test]
fn a_melt_with_a_reach_opens_a_hole_and_leaves_the_far_cracks_as_they_were() {
    let radii = |melt_extent, melt_reach| {
        let params = LavaParams { pattern: Pattern::Radial, cells: 80, melt_extent, melt_reach, ..Default::default() };
        let lava = Lava::new(&params, WIDE, 5, &Guides::default());
        let vertices = (0..).zip(lava.glows(1.0).0).filter(|&(vertex, _)| lava.cost(vertex).is_finite());
        let mut by_cost: Vec<_> = vertices.map(|(vertex, glow)| (lava.cost(vertex), glow.radius)).collect();
        by_cost.sort_by(|a, b| a.0.total_cmp(&b.0));
        by_cost.into_iter().map(|(_, radius)| radius).collect::<Vec<_>>()
    };
    let (unmelted, holed, flooded) = (radii(0.0, 0.0), radii(1.0, 0.3), radii(1.0, 0.0));
    let far = unmelted.len() * 2 / 3..;
    assert!(holed[0] == flooded[0] && holed[0] > 2.0 * unmelted[0]);
    assert!(holed[far.clone()] == unmelted[far.clone()] && flooded[far.clone()] != unmelted[far]);
}
