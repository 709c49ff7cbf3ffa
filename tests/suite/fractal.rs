//! The plant's pictures and parts.

use emberwood::{ExportKind, Frame};

use crate::support::{coverage, difference, draw, export, middle, over_gray, renderer, scene};

const TUTORIAL_SHAPES: &str = "fractal.branch_shape=sphere fractal.leaf_shape=cube fractal.leaf_size=1";

fn cutout(keys: &str) -> Frame {
    draw(&scene("fractal", &format!("background=transparent {keys}")), 20)
}

#[test]
fn every_run_gives_the_same_bytes() {
    // At time 0 the cubes' faces are parallel, so depth ties are common.
    let scene = scene("fractal", &format!("size=200 fractal.depth=7 fractal.sag=0 {TUTORIAL_SHAPES}"));
    let mut renderer = renderer();
    let first = renderer.render(&scene, 0).unwrap();
    for other in 1..4 {
        assert_ne!(renderer.render(&scene, other).unwrap(), first);
        assert_eq!(renderer.render(&scene, 0).unwrap(), first);
    }
    assert_eq!(draw(&scene, 0), first);
}

#[test]
fn culled_equals_unculled() {
    // The wide picture holds the whole plant, so nothing is culled there. The narrow one is its middle.
    for shapes in ["", TUTORIAL_SHAPES] {
        let camera = format!("camera.position=2,0.5,6 camera.target=0.4,-0.4,0.3 camera.fov=45 {shapes}");
        let (wide, narrow) =
            (cutout(&format!("size=320 {camera}")), cutout(&format!("size=64 camera.zoom=5 {camera}")));
        let gap = difference(&middle(&wide, 64), &middle(&narrow, 64));
        assert!(coverage(&narrow).0 > 0.5 && gap.high <= 1, "{gap:?}");
    }
}

#[test]
fn sections_join_exactly() {
    // At 64 samples a section is 256 pixels wide, so the wide picture has a seam down its middle.
    let keys = "samples=64 fractal.depth=4 camera.position=0,0,5 camera.target=0,0,0";
    let gap = difference(
        &middle(&cutout(&format!("size=512x40 {keys}")), 40),
        &middle(&cutout(&format!("size=40 {keys}")), 40),
    );
    assert!(gap.high <= 1, "{gap:?}");
}

#[test]
fn small_parts_look_like_large_ones() {
    // The same samples, as pixels and within pixels. More parts count as small in the second.
    let keys = "fractal.depth=5 fractal.shadows=false fractal.lod=0";
    let (drawn, splatted) = (
        coverage(&cutout(&format!("size=800 samples=1 {keys}"))),
        coverage(&cutout(&format!("size=200 samples=16 {keys}"))),
    );
    assert!((drawn.0 / splatted.0 - 1.0).abs() < 0.003, "{drawn:?} {splatted:?}");
    assert!(drawn.1.iter().zip(splatted.1).all(|(a, b)| (a - b).abs() < 4.0), "{drawn:?} {splatted:?}");
}

#[test]
fn level_of_detail_keeps_the_foliages_cover_and_color() {
    for keys in ["size=240", "size=100", &format!("size=240 {TUTORIAL_SHAPES}")] {
        let [full, simplified] = ["fractal.lod=0", ""].map(|lod| cutout(&format!("fractal.depth=9 {keys} {lod}")));
        assert_ne!(full, simplified);
        let (full, simplified) = (coverage(&full), coverage(&simplified));
        assert!((simplified.0 / full.0 - 1.0).abs() < 0.01, "{keys}: {full:?} {simplified:?}");
        assert!(full.1.iter().zip(simplified.1).all(|(a, b)| (a - b).abs() < 3.0), "{keys}: {full:?} {simplified:?}");
    }
}

#[test]
fn zooming_in_shows_the_deepest_levels() {
    let [shallower, deepest] = [13, 14].map(|depth| {
        cutout(&format!(
            "size=100 fractal.depth={depth} camera.zoom=900 camera.position=0,1.5,5 camera.target=0,1.499,0"
        ))
    });
    assert!(coverage(&deepest).0 > 0.05);
    assert!(difference(&over_gray(&shallower, 255), &over_gray(&deepest, 255)).mean > 5.0);
}

#[test]
fn the_camera_frames_the_whole_plant_at_any_shape_and_depth() {
    for keys in [
        "size=120x60",
        "size=50x140",
        "size=80 fractal.depth=1",
        "size=80 fractal.depth=2",
        "size=80 fractal.tilt=60 camera.turntable=1 camera.elevation=40",
    ] {
        let frame = cutout(keys);
        let (width, height) = (frame.width() as usize, frame.height() as usize);
        let covered: Vec<_> = frame
            .bytes()
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
            .map(|(at, _)| [at % width, at / width])
            .collect();
        let spans = [(0, width), (1, height)].map(|(axis, length)| {
            let (first, last) =
                (covered.iter().map(|at| at[axis]).min().unwrap(), covered.iter().map(|at| at[axis]).max().unwrap());
            assert!(first > 0 && last < length - 1, "{keys} is cut off");
            (last - first) as f64 / length as f64
        });
        assert!(spans[0].max(spans[1]) > 0.65, "{keys} is too small: {spans:?}");
    }
}

#[test]
fn a_mesh_of_a_cube_covers_what_a_cube_does() {
    let folder = tempfile::tempdir().unwrap();
    let corners: String = (0..8)
        .map(|bits| format!("v {} {} {}\r\n", 7 * (bits & 1), 7 * (bits >> 1 & 1) - 20, 7 * (bits >> 2)))
        .collect();
    let faces = "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    let path = folder.path().join("my cübe.OBJ");
    std::fs::write(&path, format!("\u{feff}mtllib gone.mtl\n{corners}usemtl red\n{faces}")).unwrap();
    let mut plant = scene("fractal", "size=160 background=transparent fractal.depth=3 fractal.leaf_shape=cube");
    let built_in = draw(&plant, 9);
    let gap = difference(
        &over_gray(&built_in, 255),
        &over_gray(&draw(plant.set("fractal.leaf_shape", path.display()).unwrap(), 9), 255),
    );
    assert!(gap.mean < 0.1, "{gap:?}");
}

#[test]
fn a_range_may_be_written_high_to_low() {
    let [rising, falling] = ["15,25", "25,15"]
        .map(|range| scene("fractal", &format!("fractal.depth=3 fractal.sag={range} fractal.spin={range}")));
    assert_eq!(export(&rising, ExportKind::Parts, 9), export(&falling, ExportKind::Parts, 9));
}

#[test]
fn export_parts_lists_every_level_in_order() {
    let parts = export(
        &scene("fractal", "fractal.depth=4 fractal.sag=20 fractal.spin=30 fractal.reverse_chance=0"),
        ExportKind::Parts,
        30,
    );
    let levels = parts["levels"].as_array().unwrap();
    let sizes: Vec<_> = levels
        .iter()
        .map(|level| (level["scale"].as_f64().unwrap(), level["parts"].as_array().unwrap().len()))
        .collect();
    assert_eq!(sizes, [(1.0, 1), (0.5, 5), (0.25, 25), (0.125, 125)]);
    assert!((levels[2]["parts"][6]["position"][1].as_f64().unwrap() + 0.599338).abs() < 1e-6);
    assert!(
        levels[3]["parts"]
            .as_array()
            .unwrap()
            .iter()
            .all(|leaf| (0.5..=0.9).contains(&leaf["smoothness"].as_f64().unwrap()))
    );
}
