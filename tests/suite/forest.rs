//! Many plants at once.

use emberwood::{Export, ExportKind, Map, Scene};

use crate::support::{difference, draw, exact, middle, renderer, scene};

#[test]
fn a_culled_forest_equals_an_unculled_one() {
    let keys = "forest.count=150 camera.position=0,25,70 camera.target=0,2,0 fractal.shadows=false";
    let [wide, narrow] =
        ["size=240", "size=60 camera.zoom=4"].map(|view| draw(&scene("forest", &format!("{keys} {view}")), 9));
    let gap = difference(&middle(&wide, 60), &middle(&narrow, 60));
    assert!(gap.high <= 1, "{gap:?}");
}

#[test]
fn a_million_plants_reach_farther_than_a_thousand() {
    let [few, many] =
        [1000, 1_000_000].map(|count| draw(&scene("forest", &format!("size=96x54 forest.count={count}")), 9));
    assert!(difference(few.bytes(), many.bytes()).mean > 1.0);
}

#[test]
fn the_land_faces_up_even_along_the_skyline() {
    let (scene, mut renderer) = (scene("forest", "size=320x180 samples=1 forest.count=20"), renderer());
    let normals = renderer.render_exact(&scene, 0, Map::Normal).unwrap().to_floats();
    let depths = exact(&mut renderer, &scene, 0, Map::Depth);
    let far = normals.iter().zip(depths).filter(|(_, depth)| (700.0..1e5).contains(depth));
    let ups: Vec<f32> = far.map(|(normal, _)| normal[1]).collect();
    assert!(ups.len() > 1000 && ups.iter().all(|&up| up > 0.0), "{:?}", ups.iter().copied().reduce(f32::min));
}

#[test]
fn gusts_close_their_loop() {
    let (scene, mut renderer) = (scene("forest", "size=96x54 forest.count=200 frames=40"), renderer());
    let [last, first, second] = [39, 0, 1].map(|index| renderer.render(&scene, index).unwrap());
    let (seam, step) = (difference(last.bytes(), first.bytes()).mean, difference(first.bytes(), second.bytes()).mean);
    assert!(step > 0.05 && (seam / step - 1.0).abs() < 0.25, "{seam} and {step}");
}

#[test]
fn a_wildfire_crosses_the_forest_from_where_the_ground_cracks() {
    let (scene, mut renderer) = (scene("wildfire", "size=128x72 background=transparent"), renderer());
    let [before, early, late] = [0, 75, 165].map(|index| {
        let frame = renderer.render(&scene, index).unwrap();
        let alight = (0..).zip(frame.bytes().chunks(4)).filter(|(_, pixel)| pixel[0] > 220 && pixel[3] > 128);
        alight.map(|(at, _)| at % 128).collect::<Vec<usize>>()
    });
    assert!(before.is_empty() && early.len() > 100 && late.len() > 100, "{} and {}", early.len(), late.len());
    let [early, late] = [early, late].map(|columns| columns.iter().sum::<usize>() / columns.len());
    assert!(late > early + 32, "from column {early} to {late}");
}

#[test]
fn a_list_of_species_replaces_the_presets() {
    let from_file = Scene::from_toml("preset = 'forest'\n[forest]\nspecies = { fern = 2 }").unwrap();
    for scene in [scene("forest", "forest.species=fern=2"), from_file] {
        assert!(scene.to_toml().contains("species = { fern = 2.0 }"));
    }
}

#[test]
fn a_stone_counts_among_a_scenes_meshes() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["a.obj", "b.obj"].map(|name| folder.path().join(name));
    for path in [&a, &b] {
        std::fs::write(path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    }
    let mut scene = scene("forest", "size=32 forest.count=3 forest.species=own fractal.depth=2");
    scene.set("fractal.branch_shape", a.to_str().unwrap()).unwrap();
    let mut kept = renderer();
    assert!(kept.render(&scene, 0).is_ok());
    scene.set("fractal.leaf_shape", b.to_str().unwrap()).unwrap();
    let error = renderer().render(&scene, 0).unwrap_err().to_string();
    assert!(error.contains("forest.undergrowth") && error.contains("3 meshes"), "{error}");
    assert_eq!(kept.render(&scene, 0).unwrap_err().to_string(), error);
}

#[test]
fn what_a_forest_cannot_do_is_refused_by_name() {
    let refusal = |scene: &Scene| renderer().render(scene, 0).unwrap_err().to_string();
    let written = |keys| scene("forest", keys).to_toml();
    assert_eq!(written("forest.species=oak,pine"), written("forest.species=oak=1,pine=1"));
    assert!(refusal(&scene("forest", "forest.species=oka")).contains("`oka` is no plant"));
    assert!(refusal(&scene("forest", "forest.species=lava")).contains("`lava` is no plant"));
    assert!(refusal(&scene("wildfire", "forest.count=5001")).contains("too many to burn"));
    let (forest, folder) = (scene("forest", ""), tempfile::tempdir().unwrap());
    let error = Export::new(&forest, ExportKind::Parts).run(folder.path().join("parts.json")).unwrap_err();
    assert!(error.to_string().contains("forest"), "{error}");
}
