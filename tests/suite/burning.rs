//! The burning tree's story, read off its pictures.

use emberwood::{ExportKind, Frame, Map, Scene};

use crate::support::{difference, draw, export, renderer, scene};

const SMALL: &str = "size=120x90 fractal.depth=5 lava.cells=150";

/// The share of the plant's pixels that are green, and that are alight.
fn survey(frame: &Frame) -> (f64, f64) {
    let pixels = frame.to_rgba8();
    let plant: Vec<&[u8]> = pixels.chunks(4).filter(|pixel| pixel[3] == 255).collect();
    let share = |test: fn(&[u8]) -> bool| plant.iter().filter(|pixel| test(pixel)).count() as f64 / plant.len() as f64;
    (share(|pixel| pixel[1] > pixel[0].saturating_add(8)), share(|pixel| pixel[0] > 235))
}

#[test]
fn every_tree_starts_green_blazes_and_goes_out() {
    let mut renderer = renderer();
    for seed in 1..=5 {
        let scene = scene("emberwood", &format!("{SMALL} background=transparent frames=21 seed={seed}"));
        let story: Vec<_> = (0..21).map(|index| survey(&renderer.render(&scene, index).unwrap())).collect();
        let blazing = story.iter().filter(|frame| frame.1 > 0.1).count();
        assert!(story[0].0 > 0.5 && story[0].1 == 0.0, "seed {seed}: {story:?}");
        assert!(blazing >= 5, "seed {seed}: {story:?}");
        assert!(story[20].0 < 0.002 && story[20].1 < 0.03, "seed {seed}: {story:?}");
    }
}

#[test]
fn the_lava_lights_the_tree_from_below_before_it_burns() {
    let mut renderer = renderer();
    let [dark, lit] = [0, 1].map(|emission| {
        let keys = format!("{SMALL} background=transparent fractal.burn_start=0.9 lava.emission={emission}");
        renderer.render(&scene("emberwood", &keys), 80).unwrap().to_rgba8()
    });
    let gain = |rows: std::ops::Range<usize>| {
        let plant: Vec<usize> = (rows.start * 120..rows.end * 120).filter(|at| dark[4 * at + 3] == 255).collect();
        plant.iter().map(|at| f64::from(lit[4 * at]) - f64::from(dark[4 * at])).sum::<f64>() / plant.len() as f64
    };
    assert!(gain(60..90) > 30.0 && gain(60..90) > 2.0 * gain(0..30), "{} and {}", gain(60..90), gain(0..30));
}

#[test]
fn a_fractal_with_a_lava_table_stands_on_that_lava() {
    let burning = Scene::from_toml("kind = 'fractal'\n[lava]\ncells = 9").unwrap();
    assert!(burning.to_toml().contains("burns = true"));
    assert_eq!(
        export(&burning, ExportKind::Graph, 50),
        export(&scene("lava", "size=64 lava.cells=9"), ExportKind::Graph, 50)
    );
}

#[test]
fn a_loop_of_the_fire_closes() {
    let (scene, mut renderer) = (scene("emberwood", &format!("{SMALL} loop=true frames=40")), renderer());
    let [last, first, second] = [39, 0, 1].map(|index| renderer.render(&scene, index).unwrap());
    let (seam, step) = (difference(last.bytes(), first.bytes()).mean, difference(first.bytes(), second.bytes()).mean);
    assert!(step > 0.1 && (seam / step - 1.0).abs() < 0.25, "{seam} and {step}");
}

#[test]
fn a_plant_whose_leaves_have_all_fallen_still_stands_in_the_lava() {
    let rules = "[{name='trunk',children=[{rule='leaf',count=5}]},{name='leaf',shape='leaf',autumn=['red','orange']}]";
    let scene = scene("emberwood", &format!("size=48 lava.cells=12 fractal.season=1 fractal.rules={rules}"));
    assert!(renderer().render(&scene, 100).unwrap().bytes().iter().any(|&level| level > 200));
}

#[test]
fn the_buried_part_of_a_stem_does_not_bloom() {
    let keys = "size=160x120 forest.count=1 lava.cells=12 lava.relief=0 lava.thickness=4 camera.position=0,1,2.5 \
                camera.target=0,0,0 fractal.growth=0 fractal.rules=[{name='pole',material='glowing',width=0.2,colors=['white']}]";
    let [plain, blooming] =
        [0, 1].map(|bloom| draw(&scene("emberwood", &format!("{keys} post.bloom={bloom}")), 0).to_rgba8());
    let (above, below) = (..4 * 160 * 60, 4 * 160 * 90..);
    assert!(difference(&plain[above], &blooming[above]).high > 20);
    assert!(difference(&plain[below.clone()], &blooming[below]).high < 8);
}

#[test]
fn a_wildfire_burns_the_grass_behind_its_front() {
    let scene = scene("wildfire", "size=128x72 forest.count=3 lava.cells=200");
    let green_share = |index| {
        let albedo = renderer().render_map(&scene, index, Map::Albedo).unwrap().to_rgba8();
        let near = albedo[4 * 128 * 56..].chunks(4);
        near.filter(|pixel| pixel[1] > pixel[2].saturating_add(15)).count() as f64 / (128.0 * 16.0)
    };
    assert!(green_share(0) > 0.9 && green_share(179) < 0.2, "{} and {}", green_share(0), green_share(179));
}
