//! Dropped files, drawn paths and the gallery.

use std::path::Path;

use glam::DVec2;
use serde_json::json;

use super::{FILE, edit, editing};
use crate::{
    preview::{
        gallery::{Gallery, Pick},
        gestures,
        opening::purposes,
        picker::Purpose,
    },
    scene::{Preset, Scene, fixtures::scene},
};

#[test]
fn a_dropped_file_serves_the_keys_in_use_that_read_its_kind() {
    let keys = |keys: &[&str]| keys.iter().map(|&key| Purpose::Key(key.into())).collect::<Vec<_>>();
    for (preset, name, expected) in [
        ("plan", "a.toml", vec![Purpose::Open]),
        ("title", "a.TTF", keys(&["lava.font"])),
        ("lava", "a.ttf", keys(&[])),
        ("lava", "a.svg", keys(&["lava.shape"])),
        ("lava", "a.gpl", keys(&["output.palette"])),
        ("lava", "assets/emblem.png", keys(&["lava.mask", "lava.shape", "lava.ground", "output.palette"])),
        ("lava", "a.glb", keys(&["lava.mesh"])),
        ("fractal", "a.obj", keys(&["fractal.branch_shape", "fractal.leaf_shape"])),
    ] {
        assert_eq!(purposes(&scene(preset, ""), Path::new(name)), expected, "{name}");
    }
}

#[test]
fn a_stroke_of_any_length_is_a_path_that_a_right_click_removes() {
    let (_folder, _, mut editor) = editing(FILE);
    let spiral: Vec<DVec2> = (0..9000).map(|step| 0.5 + 0.45 * DVec2::from_angle(f64::from(step) / 99.0)).collect();
    let (key, value) = gestures::add_path(&[], &spiral, DVec2::ONE).unwrap();
    edit(&mut editor, key, value);
    let paths = &editor.scene().settings().lava.paths;
    assert!(paths[0].0.len() > 200 && editor.scene().check().is_ok());
    assert!(gestures::add_path(paths, &spiral[..2], DVec2::ONE).is_none());
    assert!(gestures::remove_path(paths, DVec2::splat(0.5), DVec2::splat(0.02)).is_none());
    assert_eq!(gestures::remove_path(paths, spiral[0], DVec2::splat(0.02)), Some((key, json!([]))));
}

#[test]
fn keys_that_imply_others_are_saved_as_they_were_shown() {
    let (_folder, path, mut editor) = editing(FILE);
    edit(&mut editor, "lava.mask", json!("assets/emblem.png"));
    edit(&mut editor, "lava.text", json!("Ash"));
    editor.save(&path).unwrap();
    let saved = Scene::load(&path).unwrap().settings().lava.clone();
    assert!(saved.mask_bridges && saved.shape.to_string() == "text");
}

#[test]
fn a_gallery_asks_for_each_thumbnail_once() {
    let (mut seeds, mut asked) = (Gallery::of_seeds(&scene("lava", ""), 5, 40), Vec::new());
    while let Some((pick, order)) = seeds.wanted(0) {
        assert_eq!((pick, order.index), (Pick::Seed(order.scene.seed()), 40));
        asked.push(order.scene.seed());
        seeds.hang(pick, Err(crate::Error::Canceled));
    }
    assert_eq!((asked, seeds.next_seed()), ((5..17).collect(), Some(17)));
    assert_eq!(Gallery::of_presets().exhibits.len(), Preset::all().len());
}

#[test]
fn saving_an_edited_rule_keeps_the_other_rules_and_their_comments() {
    let rule = |name: &str, rest: &str| format!("\n# The {name}.\n[[fractal.rules]]\nname = \"{name}\"\n{rest}\n");
    let rules =
        [rule("pole", "length = 2 # tall\nchildren = [{ rule = \"ball\" }]"), rule("ball", "shape = \"sphere\"")];
    let (_folder, path, mut editor) =
        editing(&format!("kind = \"fractal\"\n{}\n[wind]\nstrength = 1\n", rules.concat()));
    let mut edited = json!(editor.scene().settings().fractal)["rules"].take();
    edited[0]["length"] = json!(3.5);
    edited.as_array_mut().unwrap().push(json!({ "name": "spare" }));
    edit(&mut editor, "fractal.rules", edited);
    let before = editor.scene().clone();
    editor.save(&path).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains("length = 3.5 # tall") && text.contains(&rules[1]), "{text}");
    assert!(Scene::load(&path).unwrap().settings() == before.settings() && !editor.has_unsaved_changes());
}
