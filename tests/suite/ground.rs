//! The ground in three dimensions.

use std::collections::BTreeSet;

use emberwood::{Map, Renderer, Scene};

use crate::support::{LAVA_ID, difference, draw, exact, misses_by_motion, renderer, scene};

const CLEAR_AIR: &str = "lava.smoke=0 lava.sparks=0 lava.shimmer=0";
const FROM_ABOVE: &str = "lava.view=3d lava.heave=0 camera.projection=orthographic camera.elevation=90";

fn share(items: impl Iterator<Item = bool>) -> f64 {
    let items: Vec<bool> = items.collect();
    assert!(items.len() > 100, "too few to judge");
    items.iter().filter(|&&item| item).count() as f64 / items.len() as f64
}

#[test]
fn from_straight_above_the_cracks_lie_where_the_heat_map_has_them() {
    let mut renderer = renderer();
    for (preset, keys, index) in
        [("lava", "size=480x270 lava.cells=20 lava.relief=0", 62), ("logo", "size=300x400", 100)]
    {
        let heat = exact(&mut renderer, &scene(preset, keys), index, Map::Heat);
        let ids = exact(&mut renderer, &scene(preset, &format!("{keys} {FROM_ABOVE}")), index, Map::Id);
        let hottest = heat.iter().copied().fold(0.0, f32::max);
        let pixels = || heat.iter().zip(&ids);
        let lava_is_hot = share(pixels().filter(|pixel| *pixel.1 == LAVA_ID).map(|pixel| *pixel.0 > 0.0));
        let hot_is_lava = share(pixels().filter(|pixel| *pixel.0 > 0.7 * hottest).map(|pixel| *pixel.1 == LAVA_ID));
        assert!(lava_is_hot > 0.99 && hot_is_lava > 0.97, "{preset}: {lava_is_hot} and {hot_is_lava}");
    }
}

#[test]
fn a_plate_has_one_id_from_above_and_in_three_dimensions() {
    let (mut renderer, keys) = (renderer(), "size=200x150 lava.cells=30");
    let [flat, solid] =
        ["", FROM_ABOVE].map(|view| exact(&mut renderer, &scene("logo", &format!("{keys} {view}")), 0, Map::Id));
    let middle = (0..200 * 150).filter(|at| (50..150).contains(&(at % 200)) && (40..110).contains(&(at / 200)));
    assert!(share(middle.clone().map(|at| flat[at] == solid[at])) > 0.95);
    assert!((0.1..0.9).contains(&share(middle.map(|at| flat[at] % 2.0 == 1.0))), "the shape's inside is odd");
}

#[test]
fn no_gap_shows_between_unbroken_plates() {
    let mut renderer = renderer();
    for keys in ["camera.elevation=60", "camera.elevation=25 camera.azimuth=130 camera.distance=0.3", FROM_ABOVE] {
        let scene = scene("lava", &format!("size=400x300 lava.view=3d lava.cells=90 lava.relief=2 {keys}"));
        let ids: BTreeSet<u32> = exact(&mut renderer, &scene, 0, Map::Id).into_iter().map(|id| id as u32).collect();
        assert!(ids.len() > 10 && ids.first() > Some(&(LAVA_ID as u32)), "{keys}: {ids:?}");
    }
}

#[test]
fn plates_rise_by_their_heave_and_the_lava_lies_below_by_their_thickness() {
    let mut renderer = renderer();
    let mut heights = |keys: &str| {
        let camera = "camera.projection=orthographic camera.position=0,20,0 camera.target=0,0,0";
        let ground = "lava.view=3d lava.cells=25 lava.relief=0 lava.heave=0";
        let scene = scene("lava", &format!("size=120 {ground} {camera} {keys}"));
        let heights = exact(&mut renderer, &scene, 60, Map::Depth).into_iter().map(|depth| 20.0 - depth);
        heights.fold([f32::MAX, f32::MIN], |[low, high], height| [low.min(height), high.max(height)])
    };
    // A cell is 2 wide, and the lava lies a sixth of that down.
    let [level, thick, heaved] = ["", "lava.thickness=3", "lava.heave=1"].map(&mut heights);
    assert!((level[0] + 1.0 / 3.0).abs() < 0.01 && level[1].abs() < 0.01, "{level:?}");
    assert!((thick[0] + 1.0).abs() < 0.01 && thick[1].abs() < 0.01, "{thick:?}");
    assert!((heaved[0] - level[0]).abs() < 0.01 && heaved[1] > 0.3, "{heaved:?}");
}

#[test]
fn depth_is_that_of_a_known_plane_and_a_known_ball() {
    let (mut renderer, camera) = (renderer(), "size=101 samples=1 camera.fov=90 camera.target=0,0,0");
    let plane = scene("lava", &format!("{camera} lava.view=3d lava.relief=0 camera.position=0,3,4"));
    for (row, depths) in exact(&mut renderer, &plane, 0, Map::Depth).chunks(101).enumerate() {
        // How far a line of sight falls for each unit of depth.
        let fall = 0.6 + 0.8 * (row as f32 - 50.0) / 50.5;
        let is_right = |&depth: &f32| if fall < 0.0 { depth == Map::FAR } else { (depth * fall - 3.0).abs() < 0.03 };
        assert!(fall.abs() < 0.02 || depths.iter().all(is_right), "row {row}: {depths:?}");
    }
    let keys = "fractal.depth=1 fractal.leaf_shape=sphere fractal.leaf_size=1 camera.position=0,0,4";
    let ball = exact(&mut renderer, &scene("fractal", &format!("{camera} {keys}")), 0, Map::Depth);
    assert!((ball[50 * 101 + 50] - 3.5).abs() < 0.005, "{}", ball[50 * 101 + 50]);
}

#[test]
fn warping_by_motion_predicts_the_next_frame() {
    let mut renderer = renderer();
    for (name, preset, keys, index) in [
        ("a moving camera", "caldera", "frames=60", 25),
        ("heaving plates", "lava", "lava.view=3d lava.heave=2 frames=60 lava.cells=20", 12),
        ("a spinning plant", "fractal", "fractal.depth=3 fractal.spin=60 background=black", 9),
        ("a turntable", "emberwood", "fractal.depth=3 camera.turntable=0.5 frames=120", 30),
    ] {
        let scene = scene(preset, &format!("size=320x180 {keys}"));
        let [warped, still] = misses_by_motion(&mut renderer, &scene, index, Map::Albedo);
        assert!(warped < 0.55 * still, "{name}: {warped} against {still}");
    }
}

fn steps(renderer: &mut Renderer, scene: &Scene, indices: impl Iterator<Item = u32>) -> Vec<f64> {
    let frames: Vec<_> = indices.map(|index| renderer.render(scene, index).unwrap()).collect();
    frames.array_windows().map(|[now, next]| difference(now.bytes(), next.bytes()).mean).collect()
}

#[test]
fn ground_at_the_horizon_does_not_sparkle() {
    let (mut renderer, width) = (renderer(), 160);
    for surface in ["rock", "ice", "mud", "metal"] {
        // A forest has no outcrops, so with it behind the camera there is only the plain. A step aside hardly moves what
        // is far off on that.
        let [before, after] = [0.0, 0.1].map(|aside| {
            let camera = format!("camera.position={aside},1,-9 camera.target={aside},1,-20");
            let ground = format!("forest.count=1 lava.cells=40 lava.surface={surface}");
            let keys = format!("size={width}x90 fractal.depth=2 {ground} {camera}");
            renderer.render(&scene("emberwood", &keys), 0).unwrap().to_rgba8()
        });
        let far_rows = 4 * width * 45..4 * width * 47;
        let change = difference(&before[far_rows.clone()], &after[far_rows]);
        assert!(change.max <= 3, "{surface}: {change:?}");
    }
}

#[test]
fn no_frame_of_a_slow_move_stands_out() {
    let mut renderer = renderer();
    for first in [250, 900] {
        let steps = steps(&mut renderer, &scene("caldera", "size=160x90 frames=1200 fps=200"), first..first + 24);
        for [before, step, after] in steps.array_windows() {
            assert!(*step > 0.02 && *step < 0.7 * (before + after), "from frame {first}: {steps:?}");
        }
    }
}

#[test]
fn ground_of_any_size_smokes_once_it_has_cracked() {
    let mut renderer = renderer();
    for cells in [9, 60, 400] {
        let keys = format!("size=96x54 samples=1 lava.view=3d lava.cells={cells}");
        let [smoky, clear] = [1, 0].map(|smoke| scene("lava", &format!("{keys} lava.smoke={smoke}")));
        let mut veiled = |index| {
            let [smoky, clear] = [&smoky, &clear].map(|scene| renderer.render(scene, index).unwrap().to_rgba8());
            share(smoky.chunks(4).zip(clear.chunks(4)).map(|(a, b)| a[0].abs_diff(b[0]) > 8))
        };
        let (unbroken, broken) = (veiled(0), veiled(60));
        assert!(unbroken == 0.0 && (0.005..0.4).contains(&broken), "{cells} cells: {unbroken} and {broken}");
    }
}

#[test]
fn a_loop_closes_with_its_air() {
    let scene = scene("lava", "size=120x80 lava.view=3d lava.cells=12 frames=24 fps=12 loop=true lava.smoke=3");
    let [before, seam, after] = steps(&mut renderer(), &scene, [22, 23, 0, 1].into_iter())[..] else { unreachable!() };
    assert!(seam > 0.1 && (2.0 * seam / (before + after) - 1.0).abs() < 0.25, "{before}, {seam}, {after}");
}

#[test]
fn a_cut_block_or_a_decal_leaves_its_border_clear() {
    for (preset, keys, index) in [("lava", "lava.edge=cut lava.cells=12", 70), ("decal", "camera.distance=1.3", 25)] {
        let keys = format!("size=96 lava.view=3d camera.projection=orthographic background=transparent {keys}");
        let alphas = draw(&scene(preset, &format!("{keys} {CLEAR_AIR}")), index).to_rgba8();
        let alphas: Vec<u8> = alphas.into_iter().skip(3).step_by(4).collect();
        let is_border = |at: &usize| [at % 96, at / 96].iter().any(|side| [0, 95].contains(side));
        assert!((0..96 * 96).filter(is_border).all(|at| alphas[at] == 0), "{preset}");
        assert!(share(alphas.iter().map(|&alpha| alpha == 255)) > 0.03, "{preset}");
    }
}

#[test]
fn a_camera_under_the_ground_or_inside_a_plate_still_shows_the_ground() {
    let mut renderer = renderer();
    for (preset, keys) in [
        ("lava", "camera.elevation=-40"),
        ("lava", "camera.elevation=-90 camera.projection=orthographic"),
        ("lava", "camera.position=0.4,-0.05,0.3 camera.target=3,0,0"),
        ("lava", "camera.position=0.9,0.2,0.6 camera.target=-3,0,0 lava.heave=3"),
        ("lava", "camera.position=0,-900,1 camera.target=0,0,0"),
        ("emberwood", "camera.elevation=-50 fractal.depth=4"),
    ] {
        let view = if preset == "lava" { "lava.view=3d" } else { "" };
        let scene = scene(preset, &format!("size=96x64 {view} lava.cells=30 {keys}"));
        let frame = renderer.render(&scene, 70).unwrap();
        assert!(frame.bytes().iter().collect::<BTreeSet<_>>().len() > 60, "{keys} is blank");
        assert!(share(frame.bytes().chunks(3).map(|pixel| pixel == [0; 3])) < 0.05, "{keys} is black");
        let depths = exact(&mut renderer, &scene, 70, Map::Depth);
        assert!(depths.iter().all(|depth| depth.is_finite()), "{keys}");
        assert!(share(depths.iter().map(|&depth| depth < Map::FAR)) > 0.1, "{keys} shows nothing");
    }
}

#[test]
fn a_camera_that_looks_up_at_the_foot_of_a_species_stays_above_the_meadow() {
    let scene = scene("pine", "size=64 camera.target=0,0.2,0 camera.elevation=-8");
    let depths = exact(&mut renderer(), &scene, 0, Map::Depth);
    assert!(depths[depths.len() - 64..].iter().all(|&depth| depth < Map::FAR));
}

#[test]
fn odd_sizes_and_degenerate_graphs_have_solid_ground() {
    let mut renderer = renderer();
    for keys in [
        "size=1",
        "size=2048x3",
        "size=3x700",
        "size=40 lava.cells=1",
        "size=40 lava.cells=2 lava.edge=cut",
        "size=40 lava.tile=true",
        "size=40 lava.cells=5000",
        "size=40 lava.sites=[0.5,0.5],[0.5,0.5000001],[0,0],[1,1]",
    ] {
        let scene = scene("lava", &format!("lava.view=3d camera.elevation=80 {keys}"));
        let [first, last] = [0, 119].map(|index| exact(&mut renderer, &scene, index, Map::Id));
        assert!(!first.contains(&LAVA_ID) && first.iter().any(|&id| id > LAVA_ID), "{keys}");
        assert!(last.contains(&LAVA_ID), "{keys}");
        renderer.render(&scene, 60).unwrap();
    }
}
