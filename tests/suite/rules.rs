//! Plants and shapes that `fractal.rules` gives.

use emberwood::{ExportKind, Frame, Map, Scene};

use crate::support::{
    coverage, difference, draw, exact, export, middle, misses_by_motion, over_gray, premultiplied, renderer, scene,
};

fn cutout(preset: &str, keys: &str) -> Frame {
    draw(&scene(preset, &format!("background=transparent {keys}")), 20)
}

fn refusal(rules: &str) -> String {
    let text = format!("kind = 'fractal'\nsize = 16\nfractal.depth = 12\nfractal.rules = [{rules}]");
    Scene::from_toml(&text).and_then(|scene| renderer().render(&scene, 0)).unwrap_err().to_string()
}

#[test]
fn a_bad_rule_is_refused_by_name() {
    for (rules, expected) in [
        ("{ name = 'twig', children = [{ rule = 'twgi' }] }", "`twig` names `twgi`, which is no rule"),
        ("{ name = 'twig', tip = 'bud' }", "`twig` names `bud`"),
        ("{ name = 'twig' }, { name = 'twig' }", "two rules are called `twig`"),
        ("{ name = 'vine', children = [{ rule = 'vine' }] }", "`vine` comes back among its own descendants"),
        (
            "{ name = 'a', children = [{ rule = 'b', size = 0.5 }] }, { name = 'b', children = [{ rule = 'a', size = 2 }] }",
            "`a` comes back",
        ),
        ("{ name = 'fog', children = [{ rule = 'fog', count = 40, size = 0.9 }] }", "`fog` would put"),
        (
            "{ name = 'comb', children = [{ rule = 'comb', count = 99, whorl = 9, size = 0.1 }] }",
            "`comb` would bear 891",
        ),
        ("{ name = 'ghost', shape = 'none' }", "neither the rule `ghost`"),
        ("{ name = 'leaf', shape = 'gone.png' }", "gone.png"),
        ("{ name = 'leaf', lenght = 2 }", "`length`"),
    ] {
        assert!(refusal(rules).contains(expected), "{rules}: {}", refusal(rules));
    }
}

#[test]
fn the_five_way_plant_is_a_rule_like_any_other() {
    let children = [(0, 0), (90, 0), (90, 180), (90, 90), (90, -90)]
        .map(|(angle, turn)| format!("{{rule='branch',angle={angle},turn={turn},size=0.5}}"));
    let part = "shape='sphere',length=1.5,spins=true";
    let rules =
        format!("[{{name='branch',{part},tip='leaf',children=[{}]}},{{name='leaf',{part}}}]", children.join(","));
    let [built_in, written] = [String::new(), format!("fractal.rules={rules}")].map(|rules| {
        let parts = export(&scene("fractal", &format!("fractal.depth=4 {rules}")), ExportKind::Parts, 30);
        let leaves = parts["levels"][3]["parts"].as_array().unwrap();
        leaves
            .iter()
            .map(|leaf| ["position", "rotation", "scale", "parent"].map(|key| leaf[key].clone()))
            .collect::<Vec<_>>()
    });
    assert!(built_in.len() == 125 && built_in == written);
}

#[test]
fn each_exported_part_names_its_parent_and_its_rule() {
    let parts = export(&scene("sphereflake", "fractal.depth=3"), ExportKind::Parts, 0);
    let [parents, children] = [1, 2].map(|level| parts["levels"][level]["parts"].as_array().unwrap());
    assert_eq!((parents.len(), children.len()), (9, 81));
    for child in children {
        let parent = &parents[child["parent"].as_u64().unwrap() as usize];
        let apart = [0, 1, 2]
            .map(|axis| child["position"][axis].as_f64().unwrap() - parent["position"][axis].as_f64().unwrap());
        let touching = (child["scale"].as_f64().unwrap() + parent["scale"].as_f64().unwrap()) / 2.0;
        assert!((apart[0].hypot(apart[1]).hypot(apart[2]) - touching).abs() < 1e-5 && child["rule"] == "sphere");
    }
}

#[test]
fn the_manuals_species_draws() {
    let page = include_str!("../../docs/rules.md");
    let mut willow = Scene::from_toml(page.split("```").nth(1).unwrap().trim_start_matches("toml")).unwrap();
    willow.set("size", 64).unwrap().set("background", "transparent").unwrap();
    let (cover, [red, green, _]) = coverage(&draw(&willow, 0));
    assert!(cover > 0.15 && green > red, "{cover}");
}

#[test]
fn rules_survive_a_scene_file() {
    for preset in ["oak", "bush", "sponge"] {
        let (text, original) = (scene(preset, "").to_toml(), scene(preset, "size=40"));
        let mut read = Scene::from_toml(&text).unwrap();
        assert!(text.contains("[[fractal.rules]]") && read.to_toml() == text);
        assert_eq!(draw(read.set("size", 40).unwrap(), 3), draw(&original, 3));
    }
}

#[test]
fn each_seed_is_another_tree_and_the_camera_frames_it() {
    for preset in ["oak", "birch", "pine", "dead-tree", "bush", "fern"] {
        let [one, other] = [1, 2].map(|seed| cutout(preset, &format!("size=96 seed={seed}")));
        assert!(difference(&over_gray(&one, 255), &over_gray(&other, 255)).mean > 3.0, "{preset}");
        let mut pixels = (0..).zip(one.bytes().chunks(4));
        assert!(
            pixels.all(|(at, pixel)| pixel[3] == 0 || (at > 96 && (1..95).contains(&(at % 96)))),
            "{preset} is cut off"
        );
    }
}

#[test]
fn a_culled_tree_equals_an_unculled_one() {
    let camera = "camera.position=2,2,12 camera.target=0.5,2,0.3 camera.fov=45 fractal.shadows=false wind.strength=3";
    for preset in ["oak", "pine"] {
        let (wide, narrow) =
            (cutout(preset, &format!("size=320 {camera}")), cutout(preset, &format!("size=64 camera.zoom=5 {camera}")));
        let gap = difference(&middle(&wide, 64), &middle(&narrow, 64));
        assert!(coverage(&narrow).0 > 0.3 && gap.high <= 1, "{preset}: {gap:?}");
    }
}

#[test]
fn level_of_detail_keeps_each_species_cover_and_color() {
    for preset in ["oak", "birch", "pine", "bush", "sphereflake"] {
        let [full, simplified] = [0, 6].map(|lod| cutout(preset, &format!("size=72 samples=16 fractal.lod={lod}")));
        assert_ne!(full, simplified);
        let (full, simplified) = (coverage(&full), coverage(&simplified));
        assert!((simplified.0 / full.0 - 1.0).abs() < 0.08, "{preset}: {full:?} {simplified:?}");
        assert!(full.1.iter().zip(simplified.1).all(|(a, b)| (a - b).abs() < 8.0), "{preset}: {full:?} {simplified:?}");
    }
}

#[test]
fn nothing_pops_in_a_slow_zoom() {
    let zoom = "animate.camera.zoom=[{at=0,value=0.6},{at=1,value=1.3,ease='linear'}]";
    let oak = scene("oak", &format!("size=96 frames=40 loop=false wind.strength=0 background=transparent {zoom}"));
    let mut renderer = renderer();
    let frames: Vec<_> = (0..40).map(|index| premultiplied(renderer.render(&oak, index).unwrap().bytes())).collect();
    let steps: Vec<_> = frames.windows(2).map(|pair| difference(&pair[0], &pair[1]).mean).collect();
    assert!(steps.windows(3).all(|steps| steps[1] < 1.25 * steps[0].midpoint(steps[2])), "{steps:?}");
}

#[test]
fn motion_follows_the_wind() {
    let rules = "[{name='stem',material='papery',width=0.2,stiffness=0.3,children=[{rule='ball',count=5,at=[0.5,1],angle=70,size=0.3}]},{name='ball',shape='sphere'}]";
    let blown = scene("oak", &format!("size=200 wind.strength=4 background=transparent fractal.rules={rules}"));
    let [warped, in_place] = misses_by_motion(&mut renderer(), &blown, 7, Map::Albedo);
    assert!(warped < 0.4 * in_place, "{warped} against {in_place}");
}

#[test]
fn a_leaf_is_cut_from_a_picture_and_has_its_colors() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, half] = [16, 8].map(|rows| {
        let path = folder.path().join(format!("leaf{rows}.png"));
        image::RgbaImage::from_fn(16, 16, |_, y| [20, 40, 230, if y < rows { 255 } else { 0 }].into())
            .save(&path)
            .unwrap();
        let rules = format!("fractal.rules=[{{name='leaf',shape='{}'}}]", path.display());
        coverage(&cutout(
            "oak",
            &format!("size=120 {rules} wind.strength=0 camera.position=0,0,5 camera.target=0,-0.5,0"),
        ))
    });
    assert!((half.0 / whole.0 - 0.5).abs() < 0.03 && half.1[2] > 2.0 * half.1[0], "{whole:?} {half:?}");
}

#[test]
fn autumn_is_warm_and_winter_bare() {
    let [summer, autumn, winter] =
        [0.0, 0.5, 1.0].map(|at| coverage(&cutout("oak", &format!("size=96 fractal.season={at}"))));
    assert!(summer.1[1] > summer.1[0] && autumn.1[0] > autumn.1[1], "{summer:?} {autumn:?}");
    assert!(autumn.0 > 0.95 * summer.0 && winter.0 < 0.6 * summer.0, "{summer:?} {autumn:?} {winter:?}");
}

#[test]
fn a_limb_leaves_its_parent_with_no_crease() {
    let text = "kind = 'fractal'
        size = 128
        samples = 1
        background = 'transparent'
        camera = { elevation = 0, azimuth = 0, projection = 'orthographic', target = [0, 0.5, 0], zoom = 2 }
        [[fractal.rules]]
        name = 'trunk'
        material = 'plain'
        width = 0.4
        taper = 1
        flare = 0
        bend = 0.01
        children = [{ rule = 'arm', whorl = 2, at = 0.5, angle = 90, size = 0.6 }]
        [[fractal.rules]]
        name = 'arm'
        material = 'plain'
        width = 0.3
        taper = 1";
    // The middle row runs along one arm, over the trunk, and along the other.
    let rightward = &exact(&mut renderer(), &Scene::from_toml(text).unwrap(), 0, Map::Normal)[128 * 64..128 * 65];
    let span = rightward.iter().copied().fold(f32::MIN, f32::max) - rightward.iter().copied().fold(f32::MAX, f32::min);
    let sharpest = rightward.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    assert!(span > 0.5 && sharpest < 0.1 * span, "{sharpest} of {span}");
}

#[test]
fn litter_turns_the_ground_from_green_to_brown_near_and_far() {
    for distance in [1, 6] {
        let [lawn, littered] = [0, 1].map(|litter| {
            let keys = format!("size=96 fractal.depth=2 fractal.ground_color=green fractal.litter={litter}");
            let view = format!("camera.position=0,{distance},{distance} camera.target=0,0,0");
            let albedo = renderer().render_map(&scene("fern", &format!("{keys} {view}")), 0, Map::Albedo).unwrap();
            albedo.to_rgba8().chunks(4).filter(|pixel| pixel[0] > pixel[1]).count() as f64 / (96.0 * 96.0)
        });
        assert!(lawn < 0.1 && littered > 0.6, "{lawn} and {littered}");
    }
}
