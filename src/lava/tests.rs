//! Seeded properties of the graph and the heat rule.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    geometry::{Point, crossing, distance_to_segment},
    heat::Phases,
};

prop_compose! {
    fn layouts()(
        seed in 0..1_000_000u64,
        cells in 1..40u32,
        evenness in prop_oneof![Just(0.0), 0.0..=1.0],
        impact_density in prop_oneof![Just(0.0), 0.0..=1.0],
        roughness in prop_oneof![Just(0.3), 0.0..=0.3],
        subdivisions in 0..=4u32,
        branches in 0.0..=4.0,
        source_count in 1..4u32,
        threshold in 0.0..2.0,
        extent in prop_oneof![Just((1.0, 1.0)), Just((16.0 / 9.0, 1.0)), Just((1.0, 3.0)), Just((40.0, 1.0))],
    ) -> (LavaParams, DVec2, u64) {
        let params = LavaParams { cells, evenness, impact_density, roughness, subdivisions, branches, source_count, threshold, ..Default::default() };
        (params, extent.into(), seed)
    }
}

fn assert_sound(lava: &Lava) {
    let graph = &lava.graph;
    assert!(graph.vertices.iter().all(|vertex| vertex.position.is_finite()));
    assert!(
        (0..graph.vertices.len()).all(|vertex| lava.spread.cost(graph.twin(vertex as u32) as usize).is_finite()),
        "a crack is cut off"
    );
    assert!(lava.resistance.iter().all(|&resistance| resistance > 0.0));
    assert_never_cross(graph);
}

pub(super) fn assert_never_cross(graph: &Graph) {
    for (index, first) in graph.segments.iter().enumerate() {
        for second in
            graph.segments[..index].iter().filter(|second| !second.ends.iter().any(|end| first.ends.contains(end)))
        {
            let ([a, b], [c, d]) = (graph.ends(first), graph.ends(second));
            let boxes_meet = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
            assert!(!boxes_meet || crossing([a, b], [c, d]).is_none(), "{first:?} crosses {second:?}");
        }
    }
}

/// The rule as it is stated: offers go round until nothing changes.
fn step_by_step(lava: &Lava, progress: f64) -> Vec<f64> {
    let mut values = vec![f64::NEG_INFINITY; lava.graph.vertices.len()];
    for &(vertex, start) in &lava.sources {
        let value = lava.story.level(progress) - lava.story.level(start);
        values[vertex as usize] = values[vertex as usize].max(value);
    }
    loop {
        let before = values.clone();
        for (segment, resistance) in lava.graph.segments.iter().zip(&lava.resistance) {
            let [a, b] = segment.ends.map(|end| end as usize);
            for (from, to) in [(a, b), (b, a)] {
                if values[from] > lava.threshold {
                    values[to] = values[to].max(values[from] - resistance);
                }
            }
        }
        if values == before {
            return values;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn cracks_are_connected_and_never_cross((params, extent, seed) in layouts()) {
        assert_sound(&Lava::new(&params, extent, seed, &Guides::default()));
    }

    #[test]
    fn a_tile_has_no_crossings_and_the_same_cracks_on_both_sides((params, extent, seed) in layouts(), along in 0.0..1.0) {
        let lava = Lava::new(&LavaParams { tile: true, subdivisions: params.subdivisions.min(2), branches: 1.0, ..params }, extent, seed, &Guides::default());
        let glows = lava.glows(0.45).0;
        let depth = |point: DVec2| {
            let depths = lava.graph.segments.iter().map(|segment| glows[segment.ends[0] as usize].radius - distance_to_segment(point, lava.graph.ends(segment)));
            depths.fold(-0.3 * lava.feature_scale, f64::max)
        };
        for (point, across) in [(DVec2::X * along * extent, DVec2::Y), (DVec2::Y * along * extent, DVec2::X)] {
            prop_assert!((depth(point) - depth(point + across * extent)).abs() < 1e-6);
        }
        if lava.graph.segments.len() < 4000 {
            assert_sound(&lava);
        }
    }

    #[test]
    fn junctions_stay_put_and_branches_leave_main_cracks_alone((params, extent, seed) in layouts()) {
        let graph = Lava::new(&params, extent, seed, &Guides::default()).graph;
        let straight = Lava::new(&LavaParams { roughness: 0.0, ..params.clone() }, extent, seed, &Guides::default()).graph;
        prop_assert_eq!(&graph.vertices[..graph.junction_count], &straight.vertices[..straight.junction_count]);
        let bare = Lava::new(&LavaParams { branches: 0.0, ..params }, extent, seed, &Guides::default()).graph;
        prop_assert_eq!(&graph.vertices[..graph.main_vertex_count], &bare.vertices[..]);
    }

    #[test]
    fn behind_the_front_values_follow_the_step_by_step_rule((params, extent, seed) in layouts(), progress in 0.0..1.0, start in 0.0..0.3) {
        let sources = vec![Source { x: 0.2, y: 0.3, start: 0.0, z: None }, Source { x: 1.4, y: 0.9, start, z: None }];
        let lava = Lava::new(&LavaParams { sources, ..params }, extent, seed, &Guides::default());
        let level = lava.story.level(progress);
        let expected = step_by_step(&lava, progress);
        for (vertex, &settled) in expected.iter().enumerate() {
            let shown = lava.spread.value(vertex, level, lava.threshold);
            let tip = lava.spread.predecessor(vertex).map_or(f64::INFINITY, |from| 4.0 * (expected[from] - lava.threshold));
            if tip > 0.0 {
                prop_assert!((shown - settled.min(tip).max(-1000.0)).abs() < 1e-9, "{shown} is not {settled} or {tip}");
            } else {
                prop_assert!(shown <= 0.0 && shown.is_finite());
            }
        }
    }

    #[test]
    fn heat_is_continuous_in_time((params, extent, seed) in layouts(), is_classic: bool) {
        let style = if is_classic { Style::Classic } else { Style::Realistic };
        let phases = Phases { crack: 2.0, hold: 1.0, melt: 2.0, cool: 1.0 };
        let lava = Lava::new(&LavaParams { style, phases, subdivisions: 1, ..params }, extent, seed, &Guides::default());
        // A jump would stay the same size however fine the steps, where a slope shrinks with them.
        let largest_step = |steps: u32| {
            let frames: Vec<_> = (0..=steps).map(|step| lava.glows(f64::from(step) / f64::from(steps)).0).collect();
            let changes = frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
            changes.map(|(a, b)| (a.temperature - b.temperature).abs() + 20.0 * (a.radius - b.radius).abs()).fold(0.0, f64::max)
        };
        prop_assert!(largest_step(2400) <= 0.4 * largest_step(600));
    }

    #[test]
    fn every_layout_starts_whole_and_ends_melted((params, extent, seed) in layouts(), x in 0.0..=1.0, y in 0.0..=1.0) {
        let lava = Lava::new(&params, extent, seed, &Guides::default());
        prop_assert!(lava.glows(0.0).0.iter().all(|glow| glow.radius <= 0.0));
        let last = lava.glows(1.0).0;
        let point = DVec2::new(x, y) * extent;
        let covers = |segment| distance_to_segment(point, lava.graph.ends(segment)) < last[segment.ends[0] as usize].radius;
        prop_assert!(lava.graph.segments.iter().any(covers));
    }

    #[test]
    fn a_second_source_only_ever_adds_heat((params, extent, seed) in layouts(), progress in 0.0..1.0) {
        let first = Source { x: 0.3, y: 0.5, start: 0.0, z: None };
        let [one, two] = [vec![first], vec![first, Source { x: 0.9, ..first }]]
            .map(|sources| Lava::new(&LavaParams { sources, ..params.clone() }, extent, seed, &Guides::default()));
        prop_assert_eq!(one.story.level(progress), two.story.level(progress));
        prop_assert!((0..one.graph.vertices.len()).all(|vertex| two.spread.cost(vertex) <= one.spread.cost(vertex)));
    }
}

#[test]
fn degenerate_sites_give_sound_graphs() {
    let circle = (0..12).map(|step| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 12.0) * 0.3 + 0.5);
    let long_row = |way: DVec2| (0..600).map(move |step| 0.5 + way * (f64::from(step) / 600.0 - 0.5));
    let layouts: [(Vec<DVec2>, usize); 9] = [
        (long_row(DVec2::X).collect(), 600),
        (long_row(DVec2::new(0.9, 0.7)).collect(), 600),
        (long_row(DVec2::Y).chain([DVec2::ZERO]).collect(), 601),
        (vec![DVec2::splat(0.5); 3], 1),
        (vec![DVec2::ZERO, DVec2::ONE, DVec2::splat(1e-300)], 2),
        ((0..7).map(|step| DVec2::new(f64::from(step) / 6.0, 0.5)).collect(), 7),
        ((0..16).map(|step| (DVec2::new(f64::from(step % 4), f64::from(step / 4)) + 0.5) / 4.0).collect(), 16),
        (circle.collect(), 12),
        ((0..9).map(|step| DVec2::new(0.5 + 1e-6 * f64::from(step), 0.5)).collect(), 9),
    ];
    for (sites, distinct) in layouts {
        let sites = sites.iter().map(|site| Point { x: site.x, y: site.y }).collect();
        let lava = Lava::new(&LavaParams { sites, ..Default::default() }, DVec2::ONE, 1, &Guides::default());
        assert_eq!(lava.graph.sites.len(), distinct);
        assert!(!lava.graph.segments.is_empty());
        assert_sound(&lava);
    }
}

#[test]
fn a_vertex_that_no_source_reaches_is_finite_and_cold() {
    let spread = Spread::new(3, &[([0, 1], 1.0)], [(0, 0.0)]);
    assert_eq!([0, 1, 2].map(|vertex| spread.value(vertex, 5.0, 1.0)), [5.0, 4.0, -1000.0]);
}
