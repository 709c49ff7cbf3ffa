use glam::{DVec3, Vec3};

use super::*;
use crate::{
    heat::DENT_RADIUS,
    scene::fixtures::{box_obj, lava_scene, prop_scene},
};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4";

fn depth_at(strokes: &[Stroke], node: Node) -> f32 {
    strokes.iter().map(|stroke| stroke.at(node)).map(|at| at.y - at.z).fold(-DENT_RADIUS as f32, f32::max)
}

#[test]
fn a_flat_square_cracks_and_melts_as_flat_lava_does() {
    let keys = |seed: u32| {
        format!(
            "size=64 seed={seed} lava.cells=100 lava.crack_width=1 lava.melt_extent=1 lava.impact=0.5,0.5 \
             lava.phases=4,1,5,0 lava.impact_density=0 lava.roughness=0.14 lava.variation=0.45"
        )
    };
    let places = || (0..1600).map(|at| (Vec2::new((at % 40) as f32, (at / 40) as f32) + 0.5) / 40.0);
    let (mut on_prop, mut on_ground) = ([0.0; 5], [0.0; 5]);
    for seed in 1..=3 {
        let (prop, ground) = (prop_scene(SQUARE, &keys(seed)).model, lava_scene("lava", &keys(seed)).model);
        for (at, progress) in [0.2, 0.45, 0.65, 0.8, 1.0].into_iter().enumerate() {
            let (solid, flat) = (prop.strokes(progress), ground.strokes(progress));
            let node = |place: Vec2| Node { position: 10.0 * (place - Vec2::X / 2.0).extend(0.0), normal: Vec3::Z };
            on_prop[at] += places().filter(|&place| depth_at(&solid, node(place)) > 0.0).count() as f32 / 4800.0;
            on_ground[at] +=
                places().filter(|&place| flat.iter().any(|stroke| stroke.at(place).1 > 0.0)).count() as f32 / 4800.0;
        }
    }
    let is_alike = |(prop, ground): (&f32, &f32)| (prop - ground).abs() < 0.02 + 0.15 * ground;
    assert!(on_prop.iter().zip(&on_ground).all(is_alike) && on_prop[4] > 0.9999, "{on_prop:?} and {on_ground:?}");
}

#[test]
fn a_crack_does_not_glow_through_a_thin_wall() {
    let prop = prop_scene(&box_obj([1.0, 1.0, 0.001]), "lava.cells=200 lava.sources=[{x=0.5,y=0.5,z=0.001}]").model;
    let strokes = prop.strokes(0.1);
    let open = |side: f32| {
        prop.hull.nodes.iter().filter(|&&node| node.normal.z * side > 0.9 && depth_at(&strokes, node) > 0.0).count()
    };
    assert!(open(1.0) > 20 && open(-1.0) == 0, "{} and {}", open(1.0), open(-1.0));
}

#[test]
fn heat_reaches_every_shell_however_small_or_far() {
    let specks = (0..40).map(|at| {
        let (x, size) = (2.0 + 0.004 * (at * at) as f32, 0.3 / (1 + at * at) as f32);
        format!("v {x} 0 {at}\nv {} 0 {at}\nv {x} {size} {at}\nf -3 -2 -1\n", x + size)
    });
    // Three faces share one edge of the fin.
    let fin = "v 0 5 0\nv 1 5 0\nv 0 6 0\nv 0 5 1\nv 0 4 -1\nf -5 -4 -3\nf -5 -4 -2\nf -4 -5 -1\nf -5 -5 -4\n";
    let prop = prop_scene(
        &format!("{}{fin}{}", box_obj([1.0; 3]), specks.collect::<String>()),
        "lava.cells=12 lava.melt_extent=0",
    )
    .model;
    assert!((0..prop.web.vertices.len() as u32).all(|vertex| prop.cost(vertex).is_finite()));
    let strokes = prop.strokes(0.7);
    for triangle in 0..prop.model.triangles.len() as u32 {
        let facets = (0..prop.hull.facets.len()).filter(|&facet| prop.hull.facets[facet].triangle == triangle);
        let deepest =
            facets.flat_map(|facet| prop.hull.corners(facet)).map(|node| depth_at(&strokes, node)).fold(-1.0, f32::max);
        assert!(deepest > -0.2 || triangle < 15, "triangle {triangle}: {deepest}");
    }
}

#[test]
fn a_models_scale_and_place_change_nothing() {
    let [small, large] = [2f32.powi(-60), 2f32.powi(60)]
        .map(|scale| prop_scene(&box_obj([scale, 2.0 * scale, scale]), "lava.cells=20").model);
    let starts = |prop: &Prop| prop.strokes(0.5).iter().map(|stroke| (stroke.start, stroke.radius)).collect::<Vec<_>>();
    assert!(starts(&small).len() > 200 && starts(&small) == starts(&large));
}

#[test]
fn a_walk_round_a_box_comes_back() {
    let hull = &prop_scene(&box_obj([1.0; 3]), "lava.cells=24").model.hull;
    let start = hull.seen_from_front(DVec2::new(0.37, 0.41));
    for way in [Vec3::X, Vec3::NEG_Y] {
        let (end, heading) = (0..4).fold((start, way), |(spot, heading), _| hull.walk(spot, heading * hull.size.x));
        assert!(hull.at(end).position.distance(hull.at(start).position) < 1e-3 && heading.distance(way) < 1e-3);
    }
}

#[test]
fn a_source_starts_the_cracks_where_it_is_put() {
    for point in [DVec3::new(0.5, 0.5, 3.0), DVec3::new(0.0, 0.3, 0.4), DVec3::new(0.5, 1.0, 2.0)] {
        let source = format!("lava.cells=300 lava.sources=[{{x={},y={},z={}}}]", point.x, point.y, point.z);
        let prop = prop_scene(&box_obj([1.0, 1.0, 3.0]), &source).model;
        let found = prop.hull.fit.in_model(prop.web.vertices[prop.sources[0].0 as usize].node.position);
        assert!(found.distance(point) < 0.15, "{found} for {point}");
    }
}
