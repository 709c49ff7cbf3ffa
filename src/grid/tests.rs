//! Seeded properties of lines, contours and their simplification.

use std::collections::{BTreeSet, HashSet};

use glam::{DVec2, IVec2};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::geometry::distance_to_segment;

fn parse(rows: &[&str]) -> Grid {
    let size = IVec2::new(rows[0].len() as i32, rows.len() as i32);
    Grid::from_fn(size, |at| {
        char::from(rows[at.y as usize].as_bytes()[at.x as usize]).to_digit(10).map_or(NONE, |digit| digit as Label)
    })
}

prop_compose! {
    /// Noise, which is all diagonal touches; or blobs with holes, when it is smoothed.
    fn grids()(width in 1..28i32, height in 1..28i32, labels in 1..4i32, rounds in 0..3usize)
        (cells in prop::collection::vec(NONE..labels, (width * height) as usize), size in Just(IVec2::new(width, height)), rounds in Just(rounds)) -> Grid {
        (0..rounds).fold(Grid { size, cells }, |grid, _| Grid::from_fn(size, |at| {
            let mut around: Vec<Label> = places(IVec2::splat(3)).map(|step| grid.label(at + step - 1)).collect();
            around.sort_unstable();
            around[4]
        }))
    }
}

fn points(ring: &Ring) -> Vec<IVec2> {
    ring.0.iter().map(|corner| corner.at).collect()
}

fn floats(ring: &[IVec2]) -> Vec<DVec2> {
    ring.iter().map(|point| point.as_dvec2()).collect()
}

fn edges(ring: &[IVec2]) -> impl Iterator<Item = [IVec2; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

/// Whether two edges share more than an end of each.
fn clash([a, b]: [IVec2; 2], [c, d]: [IVec2; 2]) -> bool {
    let side = |[from, to]: [IVec2; 2], point: IVec2| (to - from).perp_dot(point - from).signum();
    let inside =
        |[from, to]: [IVec2; 2], point: IVec2| side([from, to], point) == 0 && (point - from).dot(point - to) < 0;
    side([a, b], c) * side([a, b], d) < 0 && side([c, d], a) * side([c, d], b) < 0
        || inside([a, b], c)
        || inside([a, b], d)
        || inside([c, d], a)
        || inside([c, d], b)
}

/// No ring touches itself, the outer one alone is clockwise, and no two edges clash or coincide.
fn assert_valid(rings: &[Vec<IVec2>]) {
    for (index, ring) in rings.iter().enumerate() {
        assert_eq!(ring.iter().collect::<HashSet<_>>().len(), ring.len(), "{ring:?} touches itself");
        let area: i32 = edges(ring).map(|[a, b]| a.perp_dot(b)).sum();
        assert_eq!(area.signum(), if index == 0 { 1 } else { -1 }, "{ring:?}");
    }
    let all: Vec<[IVec2; 2]> = rings.iter().flat_map(|ring| edges(ring)).collect();
    for (index, &edge) in all.iter().enumerate() {
        assert!(
            all[..index].iter().all(|&other| !clash(edge, other) && other != [edge[1], edge[0]]),
            "{edge:?} in {rings:?}"
        );
    }
}

#[test]
fn the_example_line_breaks_its_ties_toward_the_start() {
    let cells: Vec<_> = line(IVec2::new(1, 1), IVec2::new(7, 3)).map(|cell| (cell.x, cell.y)).collect();
    assert_eq!(cells, [(1, 1), (2, 1), (3, 2), (4, 2), (5, 2), (6, 3), (7, 3)]);
}

#[test]
fn lines_match_the_closed_form_in_every_octant() {
    let from = IVec2::new(3, -8);
    for offset in places(IVec2::splat(61)).map(|at| at - 30).chain([IVec2::new(2047, -1024), IVec2::new(-3, 16_383)]) {
        let (major, minor) = (offset.abs().max_element(), offset.abs().min_element());
        let expected = (0..=major).map(|step| {
            let aside = if major == 0 { 0 } else { (2 * step * minor + major - 1) / (2 * major) };
            from + offset.signum()
                * if offset.x.abs() >= offset.y.abs() { IVec2::new(step, aside) } else { IVec2::new(aside, step) }
        });
        assert!(line(from, from + offset).eq(expected), "{offset}");
    }
}

#[test]
fn a_hole_has_its_own_ring_and_neighbors_even_where_it_touches_the_outside() {
    let found: Vec<Region> = regions(&parse(&["00000.", "012.0.", "0000.3"])).collect();
    assert_eq!(found.iter().map(|region| region.label).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert_eq!(found[0].rings.iter().map(Ring::area).collect::<Vec<_>>(), [14, -3]);
    assert_eq!(BTreeSet::from_iter(found[0].neighbors()), [1, 2].into());
    assert_eq!(points(&found[3].rings[0]), [[5, 2], [6, 2], [6, 3], [5, 3]].map(IVec2::from));
}

#[test]
fn a_spiral_and_a_checkerboard_of_the_largest_size_are_traced_whole() {
    let size = IVec2::splat(2048);
    let board = Grid::from_fn(size, |at| (at.x + at.y) % 2);
    assert_eq!(regions(&board).filter(|region| region.rings[0].0.len() == 4).count(), 2048 * 2048);

    let spiral = spiral(2048);
    let found: Vec<Region> = regions(&spiral).collect();
    assert_eq!((found.len(), found[0].rings.len()), (1, 1));
    assert_eq!(found[0].rings[0].area() as usize, spiral.cells.iter().filter(|&&label| label == 0).count());
    assert!(Simplifier::new(&spiral, 1.5).ring(found[0].rings[0].borders(&spiral, 0)).len() > 2048);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn filling_the_rings_gives_the_grid_back(grid in grids()) {
        let mut filled = grid.map(|_| NONE);
        for region in regions(&grid) {
            let rings: Vec<Vec<IVec2>> = region.rings.iter().map(points).collect();
            assert_valid(&rings);
            let inside = fill(grid.size(), rings.iter().map(|ring| floats(ring)));
            let cells: Vec<IVec2> = places(grid.size()).filter(|&at| inside[at]).collect();
            prop_assert_eq!(region.rings.iter().map(Ring::area).sum::<i64>(), cells.len() as i64);
            prop_assert!(cells.iter().all(|&cell| filled[cell] == NONE));
            filled.paint(&cells, region.label);

            let beside = cells.iter().flat_map(|&cell| SIDES.map(|side| grid.label(cell + side)));
            let expected: BTreeSet<Label> = beside.filter(|label| ![NONE, region.label].contains(label)).collect();
            prop_assert_eq!(BTreeSet::from_iter(region.neighbors()), expected);
        }
        prop_assert_eq!(filled, grid);
    }

    #[test]
    fn simplified_rings_stay_valid_near_and_shared(grid in grids(), tolerance in prop_oneof![Just(1.0), 0.0..8.0]) {
        let simplifier = Simplifier::new(&grid, tolerance);
        let (mut inner_edges, mut all_edges) = (HashSet::new(), Vec::new());
        for region in regions(&grid) {
            let rings: Vec<Vec<IVec2>> = region.rings.iter().map(|ring| simplifier.ring(ring.borders(&grid, region.label))).collect();
            assert_valid(&rings);
            for (ring, simple) in region.rings.iter().zip(&rings) {
                let error = |point: IVec2| edges(simple).map(|edge| distance_to_segment(point.as_dvec2(), edge.map(|end| end.as_dvec2()))).fold(f64::MAX, f64::min);
                prop_assert!(points(ring).into_iter().all(|point| error(point) <= tolerance + 1e-9));
                all_edges.extend(edges(simple));
                for border in ring.borders(&grid, region.label).iter().filter(|border| border.sides[1] != NONE) {
                    inner_edges.extend(simplifier.simplify(&border.points).array_windows::<2>().copied());
                }
            }
        }
        prop_assert!(inner_edges.iter().all(|&[from, to]| inner_edges.contains(&[to, from])), "a border differs on its two sides");
        prop_assert!(all_edges.iter().all(|&edge| all_edges.iter().all(|&other| !clash(edge, other))), "two regions overlap");
    }
}
