use std::collections::HashSet;

use glam::{DVec3, Vec2, Vec3Swizzles};

use super::*;
use crate::{
    frame::Moment,
    scene::{
        Scene,
        fixtures::{prepared, random_rules, scene},
    },
};

const SHAPES: [&str; 4] = ["sphere", "cube", "leaf", "limb"];
const SPECIES: [&str; 6] = ["oak", "birch", "pine", "dead-tree", "bush", "fern"];

fn plant(params: &FractalParams, seed: u64) -> Plant {
    Plant::new(params, seed, vec![Solid::Sphere, Solid::Cube]).unwrap()
}

fn pose_of(scene: &Scene, index: u32) -> Pose {
    scene.prepare().unwrap().plant().unwrap().pose(index)
}

fn all_parts(pose: &Pose) -> Vec<Part> {
    pose.parts(&pose.root(), |_| true)
}

fn parts(plant: &Plant, seconds: f64, progress: f64, period: Option<f64>) -> Vec<Part> {
    all_parts(&plant.pose(Moment { period, ..Moment::steady(seconds, progress) }))
}

fn farthest_apart(a: &[Part], b: &[Part]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| a.position.distance(b.position) + (a.rotation * DVec3::X).distance(b.rotation * DVec3::X))
        .fold(0.0, f64::max)
}

/// The corners of a part's box, or points round a limb's axis. A round solid does not reach its box's corners.
fn extremes(pose: &Pose, part: &Part) -> Vec<DVec3> {
    let body = &pose.kind(part).body;
    let ways = DVec3::AXES.into_iter().flat_map(|way| [way, -way]);
    let in_box =
        |point: DVec3| part.position + part.rotation * (point * body.half_size + DVec3::Y * body.lift) * part.size;
    match body.solid {
        Solid::Limb(_) => {
            let ring = |along: f64| {
                let ((middle, turn), radius) = (pose.axis(part)(along), part.girth * body.radius_at(along));
                ways.clone().filter(|way| way.y >= 0.0).map(move |way| middle + turn * way * radius)
            };
            (0..=8).flat_map(|step| ring(f64::from(step) / 8.0)).collect()
        }
        Solid::Cube => (0..8)
            .map(|bits| in_box(DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit != 0))) * 2.0 - 1.0))
            .collect(),
        _ => ways.map(in_box).collect(),
    }
}

#[test]
fn every_part_lies_inside_the_bound_of_each_of_its_ancestors() {
    let five_way = SHAPES.map(|shape| scene("fractal", &format!("fractal.depth=5 fractal.leaf_shape={shape}")));
    let species = SPECIES.map(|preset| scene(preset, "wind.strength=4 fractal.depth=4"));
    for scene in five_way.into_iter().chain(species).chain((0..60).map(random_rules)) {
        let pose = pose_of(&scene, 77);
        let reaches = pose.skeleton.reaches(&pose.wind);
        for top in all_parts(&pose) {
            let points = pose.parts(&top, |_| true).into_iter().flat_map(|part| extremes(&pose, &part));
            let farthest = points.map(|point| point.distance(top.position)).fold(0.0, f64::max);
            assert!(farthest <= top.size * reaches[top.kind] + 1e-9, "{top:?} of {}", scene.to_toml());
        }
    }
}

#[test]
fn the_five_way_plant_stays_above_the_ground() {
    for (seed, shape) in (0..).zip(SHAPES) {
        let prepared =
            prepared("fractal", &format!("seed={seed} fractal.tilt={} fractal.leaf_shape={shape}", 25 * seed));
        let plant = prepared.plant().unwrap();
        assert!(all_parts(&plant.pose(99)).iter().all(|part| part.position.y > plant.model.ground));
    }
}

#[test]
fn what_hangs_to_the_ground_ends_there() {
    let leaves = "children=[{rule='leaf',count=50,at=[0,1],angle=90}]},{name='leaf',shape='leaf',length=0.01,inherits_size=false}";
    let rules = format!("[{{name='post',children=[{{rule='vine',angle=170,size=2}}]}},{{name='vine',{leaves}]");
    let parts = all_parts(&pose_of(&scene("oak", &format!("fractal.rules={rules}")), 0));
    let heights: Vec<f64> = parts.iter().filter(|part| part.level == 2).map(|leaf| leaf.position.y).collect();
    assert!((24..30).contains(&heights.len()) && heights.iter().all(|&height| height > -0.05), "{heights:?}");
}

#[test]
fn the_sphereflake_has_7381_spheres_that_touch_their_parents_and_nothing_else() {
    let pose = pose_of(&scene("sphereflake", ""), 0);
    let spheres = all_parts(&pose);
    assert_eq!(spheres.len(), 7381);
    let gap = |a: &Part, b: &Part| a.position.distance(b.position) - (a.size + b.size) / 2.0;
    for parent in spheres.iter().filter(|sphere| sphere.level < 4) {
        let children: Vec<_> = (0..9).map(|number| pose.child(parent, number)).collect();
        for (number, child) in children.iter().enumerate() {
            assert!((3.0 * child.size / parent.size - 1.0).abs() < 1e-12 && gap(parent, child).abs() < 1e-12);
            assert!(children[..number].iter().all(|sibling| gap(sibling, child) > 0.0));
        }
    }
}

#[test]
fn the_sponge_is_the_cells_with_no_two_middle_digits() {
    let cubes = all_parts(&pose_of(&scene("sponge", "fractal.depth=3"), 0));
    let cell = |cube: &Part| (3.0 * cube.position + 4.0).round().as_ivec3().to_array();
    let cells: HashSet<_> = cubes.iter().filter(|part| part.level == 2).map(cell).collect();
    let is_kept = |cell: &[i32; 3]| [1, 3].iter().all(|unit| cell.iter().filter(|&at| at / unit % 3 == 1).count() < 2);
    assert!(cells.len() == 400 && cells.iter().all(is_kept) && cells.iter().flatten().all(|at| (0..9).contains(at)));
}

#[test]
fn a_limb_with_no_width_of_its_own_has_the_area_of_those_that_it_bears() {
    let rules = "[{name='fork',shortest=0.1,children=[{rule='fork',whorl=2,angle=30,size=0.7}]}]";
    let pose = pose_of(&scene("oak", &format!("fractal.rules={rules}")), 0);
    let area = |part: &Part, along: f64| (part.girth * pose.kind(part).body.radius_at(along)).powi(2);
    let root = pose.root();
    let borne = area(&pose.child(&root, 0), 0.0) + area(&pose.child(&root, 1), 0.0);
    assert!((1.0..1.05).contains(&(area(&root, 1.0) / borne)), "{} for {borne}", area(&root, 1.0));
}

#[test]
fn wind_moves_a_tree_downwind_and_closes_its_loop() {
    let prepared = prepared("birch", "fractal.depth=3 wind.strength=2 wind.direction=90");
    let (plant, settings) = (prepared.plant().unwrap(), prepared.settings());
    let period = settings.moment(0).period.unwrap();
    let at = |share: f64| {
        let moment = Moment { period: Some(period), ..Moment::steady(share * period, 1.0) };
        all_parts(&Pose { wind: Wind::new(&settings.wind, moment), ..plant.model.pose(moment) })
    };
    assert!(farthest_apart(&at(0.0), &at(1.0)) < 1e-9 && farthest_apart(&at(0.0), &at(0.3)) > 0.02);
    let middle = |parts: Vec<Part>| parts.iter().map(|part| part.position).sum::<DVec3>() / parts.len() as f64;
    let blown = (0..8).map(|step| middle(at(f64::from(step) / 8.0))).sum::<DVec3>() / 8.0;
    let moved = blown - middle(all_parts(&plant.model.pose(settings.moment(0))));
    assert!(moved.z < -0.05 && moved.x.abs() < -0.3 * moved.z, "{moved}");
}

#[test]
fn the_season_drops_leaves_and_leaves_needles() {
    let leaves = |preset: &str, season: f64| {
        let pose = pose_of(&scene(preset, "fractal.depth=5"), 0);
        let pose = Pose { season: season::Season(season), ..pose };
        all_parts(&pose).iter().filter(|part| pose.kind(part).rule.is_foliage()).count() as f64
    };
    let kept = [0.5, 0.76, 1.0].map(|season| leaves("birch", season) / leaves("birch", 0.0));
    assert!(kept[0] == 1.0 && (kept[1] - 0.5).abs() < 0.05 && kept[2] == 0.0, "{kept:?}");
    assert_eq!(leaves("pine", 1.0), leaves("pine", 0.0));
}

#[test]
fn a_larger_forest_keeps_the_plants_of_a_smaller_one_apart_and_on_the_land() {
    let [small, large] =
        [300, 3000].map(|count| prepared("forest", &format!("forest.count={count} forest.undergrowth=0")));
    let [small, large] = [&small, &large].map(|prepared| prepared.forest().unwrap());
    assert!(large.sites.len() == 3000 && small.sites[..] == large.sites[..300]);
    for (number, site) in small.sites.iter().enumerate() {
        assert_eq!(site.position.y, small.land.height(site.position.xz()));
        assert!(small.sites[..number].iter().all(|other| other.position.distance(site.position) > 0.2));
    }
    assert_eq!(large.sites.iter().map(|site| site.species).collect::<HashSet<_>>().len(), large.species.len());
}

#[test]
fn undergrowth_leaves_the_plants_alone_and_is_as_thick_as_asked() {
    let all = [0, 1, 2].map(|amount| prepared("forest", &format!("forest.count=900 forest.undergrowth={amount}")));
    let [none, usual, thick] = all.each_ref().map(|prepared| prepared.forest().unwrap());
    assert!(usual.sites[..900] == none.sites[..] && usual.radius == none.radius);
    let [strewn, thickly] = [usual, thick].map(|forest| &forest.sites[900..]);
    assert!((thickly.len() as f64 / strewn.len() as f64 - 2.0).abs() < 0.1, "{} and {}", strewn.len(), thickly.len());
    let kinds: HashSet<_> = strewn.iter().map(|site| usize::from(site.species)).collect();
    assert_eq!(kinds, (none.species.len()..usual.species.len()).collect());
    for site in strewn {
        let (place, height) = (site.position.xz(), site.position.y);
        assert!(place.length() < usual.radius && (height - usual.land.height(place)).abs() < 0.5 * site.size());
    }
}

#[test]
fn the_camera_stands_in_a_glade_for_any_seed() {
    for seed in 1..=6 {
        let prepared = prepared("forest", &format!("seed={seed} forest.count=300 forest.undergrowth=0"));
        let (forest, eye) = (prepared.forest().unwrap(), prepared.shot(&prepared.settings().camera).unwrap().eye);
        let headroom = eye.y - f64::from(forest.land.height(eye.xz().as_vec2()));
        assert!(forest.glades.depth(eye.xz().as_vec2()) < 0.0 && (1.0..4.0).contains(&headroom), "{seed}: {headroom}");
    }
}

#[test]
fn a_stone_is_closed_and_faces_outward() {
    let stone = stone();
    let faces = stone.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|corner| stone.vertices[corner as usize].position);
        let face = (b - a).cross(c - a);
        assert!(face.dot(a) > 0.0 && a.abs().max_element() < 1.0001);
        face
    });
    assert!(faces.sum::<glam::Vec3>().length() < 1e-4);
}

#[test]
fn only_a_low_species_grows_in_the_glades() {
    let in_glades = |species: &str| {
        let keys = format!("forest.count=2000 forest.glades=0.5 forest.undergrowth=0 forest.species={species}");
        let prepared = prepared("forest", &keys);
        let forest = prepared.forest().unwrap();
        let open = forest.sites[1..].iter().filter(|site| forest.glades.depth(site.position.xz()) < -0.1);
        open.map(|site| site.species).collect::<HashSet<_>>().len()
    };
    assert_eq!([in_glades("birch,pine"), in_glades("birch,pine,bush")], [0, 1]);
}

#[test]
fn a_fire_that_starts_at_one_side_reaches_the_plants_in_turn() {
    let prepared = prepared("wildfire", "forest.count=100 lava.cells=9");
    let sites = prepared.forest().unwrap().burning(|place| 50.0 + 0.5 * f64::from(place.x), 0.0);
    let first = sites.iter().map(|site| site.position.x).fold(f32::MAX, f32::min);
    assert!(sites.iter().all(|site| (site.delay() - 0.5 * f64::from(site.position.x - first)).abs() < 0.01));
}

#[test]
fn fire_runs_from_plant_to_plant() {
    let prepared = prepared("wildfire", "forest.count=400 forest.glades=0 lava.cells=9");
    let only_the_middle = |place: Vec2| if place == Vec2::ZERO { 0.0 } else { f64::INFINITY };
    let sites = prepared.forest().unwrap().burning(only_the_middle, 0.0);
    let pace = |site: &Site| site.delay() / f64::from(site.position.length());
    assert!(sites[0].delay() == 0.0 && sites.iter().all(Site::is_reached));
    assert!(sites[50..].iter().all(|site| (pace(site) / pace(&sites[399]) - 1.0).abs() < 0.25));
}

#[test]
fn a_loop_closes_exactly_and_moves_in_between() {
    for (motion, period) in
        [(LoopMotion::Auto, 2.0), (LoopMotion::Auto, 40.0), (LoopMotion::Turns, 1.5), (LoopMotion::Sway, 30.0)]
    {
        let plant = plant(&FractalParams { depth: 4, loop_motion: motion, ..Default::default() }, 3);
        let at = |share: f64| parts(&plant, share * period, 1.0, Some(period));
        assert!(farthest_apart(&at(0.0), &at(1.0)) < 1e-9);
        assert!(farthest_apart(&at(0.0), &at(0.27)) > 0.05);
    }
}

#[test]
fn growth_runs_from_the_root_outward_and_ends_full_grown() {
    let params = FractalParams { growth: 0.8, ..Default::default() };
    let growing = plant(&params, 1);
    let growth = |progress| growing.pose(Moment::steady(0.0, progress)).growth;
    assert_eq!(growth(0.0), [0.0; 6]);
    for step in 1..=100 {
        let (before, now) = (growth(f64::from(step - 1) / 100.0), growth(f64::from(step) / 100.0));
        assert!(now.is_sorted_by(|parent, child| parent >= child));
        assert!(now.iter().zip(before).all(|(now, before)| (0.0..0.06).contains(&(now - before))));
    }
    let grown = plant(&FractalParams { growth: 0.0, ..params }, 1);
    assert_eq!(farthest_apart(&parts(&growing, 2.0, 0.8, None), &parts(&grown, 2.0, 0.0, None)), 0.0);
}

#[test]
fn the_right_share_of_parts_spin_backward() {
    let plant = plant(&FractalParams { sag: vec![0.0], ..Default::default() }, 5);
    let pose = plant.pose(Moment::steady(1.0, 1.0));
    // A first child differs from its parent by its spin alone.
    let spin =
        |parent: &Part| (parent.rotation.inverse() * pose.child(parent, 0).rotation).to_scaled_axis().y.to_degrees();
    let spins: Vec<f64> = pose.parts(&pose.root(), |part| part.level < 4).iter().map(spin).collect();
    assert!(spins.iter().all(|spin| (20.0..=25.0).contains(&spin.abs())));
    let backward = spins.iter().filter(|&&spin| spin < 0.0).count() as f64 / spins.len() as f64;
    assert!((backward - 0.25).abs() < 0.05, "{backward}");
}

#[test]
fn colors_do_not_repeat_from_one_family_to_the_next() {
    let params = FractalParams { depth: MAX_DEPTH, ..Default::default() };
    let skeleton = plant(&params, 0).skeleton;
    for seed in 0..50 {
        for finish in Finish::of_kinds(&skeleton, &params, seed) {
            for (multiplier, apart) in
                [finish.weyl[0], finish.weyl[2]].into_iter().flat_map(|a| [1, 2, 3, 5, 25].map(|apart| (a, apart)))
            {
                let step = (f64::from(multiplier) / 2f64.powi(32) * f64::from(apart)).fract();
                assert!((0.07..0.93).contains(&step));
            }
        }
    }
}

#[test]
fn built_in_meshes_face_outward() {
    for choice in SHAPES {
        let mesh = pose_of(&scene("fractal", &format!("fractal.leaf_shape={choice}")), 0).skeleton.kinds[0].body.mesh();
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
            assert!(
                (b.position - a.position).cross(c.position - a.position).dot(a.normal + b.normal + c.normal) > -1e-5,
                "{choice}"
            );
        }
    }
}
