use super::*;

const CHOICES: [ShapeChoice; 4] = [ShapeChoice::Sphere, ShapeChoice::Cube, ShapeChoice::Leaf, ShapeChoice::Limb];

fn body(choice: &ShapeChoice) -> Body {
    Body::new(choice, 1.0, MeshAnchor::Center, |_| Err(())).unwrap()
}

fn plant(params: &FractalParams, seed: u64) -> Plant {
    Plant::new(params, seed, body(&params.branch_shape), body(&params.leaf_shape))
}

fn parts(plant: &Plant, seconds: f64, progress: f64, period: Option<f64>) -> Vec<Part> {
    let pose = plant.pose(Moment { period, ..Moment::steady(seconds, progress) });
    pose.parts(&pose.root(), plant.last_level())
}

fn farthest_apart(a: &[Part], b: &[Part]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| a.position.distance(b.position) + (a.rotation * DVec3::X).distance(b.rotation * DVec3::X))
        .fold(0.0, f64::max)
}

#[test]
fn every_part_stays_within_its_subtrees_reach_and_above_the_ground() {
    for (seed, leaf_shape) in (0..).zip(CHOICES) {
        let plant = plant(&FractalParams { leaf_shape, tilt: 25.0 * seed as f64, ..Default::default() }, seed);
        let pose = plant.pose(Moment::steady(3.3, 1.0));
        for top in pose.parts(&pose.root(), 2) {
            let reach = pose.scale(top.level) * plant.reach(plant.last_level() - top.level);
            for part in pose.parts(&top, plant.last_level()) {
                assert!(
                    part.position.distance(top.position) + pose.scale(part.level) * plant.body(part.level).reach()
                        <= reach + 1e-9
                );
                assert!(part.position.y > plant.ground);
            }
        }
    }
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
    let spins: Vec<f64> = pose.parts(&pose.root(), 4).iter().map(spin).collect();
    assert!(spins.iter().all(|spin| (20.0..=25.0).contains(&spin.abs())));
    let backward = spins.iter().filter(|&&spin| spin < 0.0).count() as f64 / spins.len() as f64;
    assert!((backward - 0.25).abs() < 0.05, "{backward}");
}

#[test]
fn colors_do_not_repeat_from_one_family_to_the_next() {
    for seed in 0..50 {
        for finish in Finish::of_levels(&FractalParams { depth: MAX_DEPTH, ..Default::default() }, seed) {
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
    for choice in &CHOICES {
        let mesh = body(choice).mesh();
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
            assert!(
                (b.position - a.position).cross(c.position - a.position).dot(a.normal + b.normal + c.normal) > -1e-5,
                "{choice}"
            );
        }
    }
}
