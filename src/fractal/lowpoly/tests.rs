use std::collections::{HashMap, HashSet};

use super::*;
use crate::scene::{
    FractalScene,
    fixtures::{prepared, random_rules},
};

fn calm(preset: &str) -> FractalScene {
    prepared(preset, "wind.strength=0").plant().unwrap().clone()
}

fn low_poly(plant: &Plant, pose: &Pose, budget: usize) -> LowPoly {
    LowPoly::new(plant, pose, &Shelter::new(plant, pose), budget, 64)
}

fn triangles(model: &LowPoly) -> usize {
    model.wood.triangles.len() + model.leaves.triangles.len()
}

#[test]
fn a_species_uses_most_of_any_budget_and_no_more() {
    for preset in ["oak", "birch", "pine", "dead-tree", "bush"] {
        let scene = calm(preset);
        for budget in [1500, 8000] {
            let used = triangles(&low_poly(&scene.model, &scene.pose(0), budget));
            assert!((budget * 4 / 5..=budget).contains(&used), "{preset}: {used} of {budget}");
        }
    }
}

#[test]
fn any_rules_give_sound_triangles_within_the_budget() {
    for seed in 0..24 {
        let prepared = random_rules(seed).prepare().unwrap();
        let (plant, pose) = prepared.plant().map(|scene| (&scene.model, scene.pose(60))).unwrap();
        let budget = LowPoly::fewest_triangles(plant, &pose) + 100 * seed as usize;
        let model = low_poly(plant, &pose, budget);
        assert!((1..=budget).contains(&triangles(&model)), "seed {seed}");
        for corner in model.wood.corners.iter().chain(&model.leaves.corners) {
            let is_finite = corner.position.is_finite()
                && corner.uv.is_finite()
                && corner.tint.is_finite()
                && corner.sway.is_finite();
            assert!(
                is_finite && corner.normal.is_normalized() && corner.tangent.truncate().is_normalized(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_wood_is_one_surface_that_is_open_only_under_the_trunk_and_faces_outward() {
    for (preset, budget) in [("oak", 8000), ("oak", 1500), ("birch", 8000), ("pine", 8000), ("dead-tree", 30_000)] {
        let scene = calm(preset);
        let wood = low_poly(&scene.model, &scene.pose(0), budget).wood;
        let place = |corner: u32| wood.corners[corner as usize].position;
        // Corners are repeated along the seams of the texture, and the wind must move those alike.
        let spot = |corner: u32| {
            let (position, sway) = (place(corner), wood.corners[corner as usize].sway);
            [position.x, position.y, position.z, sway.x, sway.y].map(f32::to_bits)
        };
        let mut edges = HashMap::new();
        for ends in wood.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
            assert!(edges.insert(ends.map(spot), ends).is_none(), "{preset}: an edge is used twice");
        }
        let open: Vec<_> = edges.iter().filter(|([from, to], _)| !edges.contains_key(&[*to, *from])).collect();
        assert!(open.iter().all(|(_, ends)| place(ends[0]).y < 0.05), "{preset}: {} open edges", open.len());
        // Euler's characteristic is 1 for a disc, and each loose limb would add to it.
        let spots = edges.keys().flatten().collect::<HashSet<_>>().len();
        assert_eq!(spots + wood.triangles.len(), 1 + (edges.len() + open.len()) / 2, "{preset}");
        let faces_out = |&&[a, b, c]: &&[u32; 3]| {
            (place(b) - place(a)).cross(place(c) - place(a)).dot(wood.corners[a as usize].normal) > 0.0
        };
        let outward = wood.triangles.iter().filter(faces_out).count();
        // A twig that droops along a parent no thicker than itself leaves a few slivers folded inside the joint.
        let percent = if ["birch", "pine"].contains(&preset) { 95 } else { 98 };
        assert!(outward > wood.triangles.len() * percent / 100, "{preset}: {outward} of {}", wood.triangles.len());
    }
}

#[test]
fn the_trunk_stands_still_and_leaves_sway_most() {
    let scene = calm("oak");
    let LowPoly { wood, leaves, .. } = low_poly(&scene.model, &scene.pose(0), 4000);
    let mean = |surface: &Surface| {
        surface.corners.iter().map(|corner| corner.sway.x).sum::<f32>() / surface.corners.len() as f32
    };
    assert!(wood.corners.iter().filter(|corner| corner.position.y < 0.3).all(|corner| corner.sway.x == 0.0));
    assert!(mean(&leaves) > 1.2 * mean(&wood) && mean(&wood) > 0.1, "{} and {}", mean(&leaves), mean(&wood));
}
