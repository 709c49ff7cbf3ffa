//! The editing logic, with no window.

mod files;
mod keyframes;

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use glam::{DVec2, Vec2};
use serde_json::json;
use tempfile::TempDir;

use super::{
    canvas::{Area, Canvas},
    editor::Editor,
    gestures,
    pace::Pace,
    playback::Playback,
    sighting::Sighting,
};
use crate::{
    frame::{Crop, Size},
    lava::Source,
    map::Layer,
    render::Renderer,
    scene::{
        Scene,
        fixtures::{box_obj, fractal_scene, lava_scene, plan_scene, prepared, with_model},
    },
};

const FILE: &str = "# My volcano\nframes = 90 # three seconds\nversion = 1\n\n[post]\nbloom = 0.5\n\n[lava]\n# Not too many.\ncells = 20 # for now\nramp = ['RED', 'gold']\n";

fn editing(text: &str) -> (TempDir, PathBuf, Editor) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my volcano.toml");
    fs::write(&path, text).unwrap();
    let editor = Editor::new(Scene::load(&path).unwrap()).unwrap();
    (folder, path, editor)
}

fn edit(editor: &mut Editor, key: &str, value: serde_json::Value) {
    editor.set(key, &value).unwrap();
    editor.end_gesture();
}

#[test]
fn a_source_that_is_clicked_onto_a_model_shows_where_it_was_clicked() {
    for keys in ["camera.elevation=20", "camera.projection=orthographic", "lava.view=uv"] {
        let drawn = with_model(&box_obj([2.0, 3.0, 1.0]), &format!("size=160x90 lava.cells=9 {keys}"));
        let (sighting, place) = (Sighting::new(&drawn, 40).unwrap(), DVec2::new(0.52, 0.35));
        let source = sighting.source_at(sighting.point_at(place).unwrap());
        assert!(sighting.place_of(&source).unwrap().distance(place) < 0.015, "{keys}: {source:?}");
        assert_eq!(sighting.point_at(DVec2::splat(0.01)), None, "{keys}");
        // Half a turn later it is behind the model.
        assert_eq!(Sighting::new(&drawn, 130).unwrap().place_of(&source).is_some(), keys == "lava.view=uv");
    }
}

#[test]
fn undoing_a_picked_preset_brings_back_the_name_to_bake_under() {
    let mut editor = Editor::new(Scene::preset("lava").unwrap()).unwrap();
    editor.pick_preset("oak").unwrap();
    editor.undo();
    assert_eq!(editor.name(), "lava");
    editor.redo();
    assert_eq!(editor.name(), "oak");
}

#[test]
fn a_drag_is_one_step_of_undo() {
    let (_folder, _, mut editor) = editing(FILE);
    (21..30).for_each(|cells| editor.set("lava.cells", &json!(cells)).unwrap());
    editor.end_gesture();
    edit(&mut editor, "seed", json!(5));
    assert!(editor.set("lava.cells", &json!(0)).is_err());
    editor.undo();
    assert_eq!((editor.scene().settings().seed, editor.scene().settings().lava.cells), (1, 29));
    editor.undo();
    assert!(!editor.has_unsaved_changes() && !editor.can_undo());
    editor.redo();
    assert_eq!(editor.scene().settings().lava.cells, 29);
    edit(&mut editor, "seed", json!(6));
    assert!(!editor.can_redo());
}

#[test]
fn saving_keeps_comments_order_and_line_endings() {
    for ending in ["\n", "\r\n"] {
        let (_folder, path, mut editor) = editing(&FILE.replace('\n', ending));
        edit(&mut editor, "lava.cells", json!(64));
        edit(&mut editor, "lava.crust", json!(0.25));
        editor.save(&path).unwrap();
        let expected = FILE.replace("cells = 20", "cells = 64") + "crust = 0.25\n";
        assert_eq!(fs::read_to_string(&path).unwrap(), expected.replace('\n', ending));
        assert!(!editor.has_unsaved_changes());
    }
}

#[test]
fn whatever_is_picked_saves_as_a_file_that_reads_the_same() {
    for preset in ["classic", "fractal", "lava"] {
        let (_folder, path, mut editor) = editing(FILE);
        editor.pick_preset(preset).unwrap();
        editor.save(&path).unwrap();
        let saved = Scene::load(&path).unwrap();
        saved.check().unwrap();
        assert_eq!(saved.to_toml(), Scene::preset(preset).unwrap().to_toml());
        assert!(fs::read_to_string(&path).unwrap().starts_with("# My volcano"));
    }
}

#[test]
fn only_a_picked_preset_would_discard_the_saved_scene() {
    let (folder, path, mut editor) = editing(FILE);
    edit(&mut editor, "seed", json!(5));
    assert!(!editor.would_discard(&path));
    editor.pick_preset("fractal").unwrap();
    edit(&mut editor, "seed", json!(6));
    editor.reload();
    assert!(editor.would_discard(&path) && !editor.would_discard(&folder.path().join("other.toml")));
    (0..2).for_each(|_| editor.undo());
    assert!(!editor.would_discard(&path));
    editor.redo();
    assert!(editor.would_discard(&path));
    editor.save(&path).unwrap();
    assert!(!editor.would_discard(&path));
}

#[test]
fn saving_never_overwrites_another_file_or_a_broken_edit() {
    let (folder, path, mut editor) = editing(FILE);
    let other = folder.path().join("other.toml");
    fs::write(&other, "precious").unwrap();
    fs::write(&path, "frames = ").unwrap();
    edit(&mut editor, "seed", json!(5));
    assert!(editor.save(&other).is_err() && editor.save(&path).is_err());
    assert_eq!([&other, &path].map(|path| fs::read_to_string(path).unwrap()), ["precious", "frames = "]);
    editor.save(&folder.path().join("new/third.toml")).unwrap();
    assert_eq!((editor.scene().settings().seed, editor.scene().settings().lava.cells), (5, 20));
}

#[test]
fn a_reload_keeps_unsaved_changes_and_survives_a_broken_file() {
    let (_folder, path, mut editor) = editing(FILE);
    edit(&mut editor, "seed", json!(5));
    edit(&mut editor, "frames", json!(10));
    fs::write(&path, FILE.replace("cells", "cels")).unwrap();
    editor.reload();
    assert!(editor.file_error().unwrap().contains("lava.cels"));
    assert_eq!(editor.scene().settings().lava.cells, 20);

    fs::write(&path, FILE.replace("= 20", "= 33").replace("= 90", "= 45")).unwrap();
    editor.reload();
    let settings = editor.scene().settings();
    assert_eq!((settings.seed, settings.lava.cells, settings.frames, editor.file_error()), (5, 33, 45, None));
    assert!(editor.has_unsaved_changes());
    editor.undo();
    assert_eq!(editor.scene().frames(), 10);
}

#[test]
fn the_command_gives_the_same_scene() {
    let (_folder, path, mut editor) = editing(FILE);
    edit(&mut editor, "lava.sources", json!([{ "x": 0.25, "y": 0.5 }]));
    edit(&mut editor, "lava.ground", json!("it's \"a\" $floor.png"));
    edit(&mut editor, "lava.ramp", json!(["red 10%", "blue"]));
    let arguments = editor.command("out");
    assert_eq!(arguments[2], path.display().to_string());
    let mut scene = Scene::load(&path).unwrap();
    for pair in arguments[3..].chunks_exact(2) {
        let (key, value) = pair[1].split_once('=').unwrap();
        scene.set(key, value).unwrap();
    }
    assert_eq!(scene.settings(), editor.scene().settings());
}

#[test]
fn the_playhead_keeps_to_the_clock() {
    let start = Instant::now();
    let mut playback = Playback::playing(start);
    let at = |playback: &mut Playback, milliseconds| {
        playback.advance(start + Duration::from_millis(milliseconds), 20, 10.0);
        (playback.frame(), playback.is_playing())
    };
    assert_eq!(at(&mut playback, 1250), (12, true));
    assert_eq!(at(&mut playback, 2350), (3, true));
    playback.repeats = false;
    assert_eq!(at(&mut playback, 5000), (19, false));
    playback.step(1);
    assert_eq!((playback.frame(), playback.until_next_frame()), (19, None));
    playback.toggle(start + Duration::from_secs(6));
    assert_eq!(at(&mut playback, 6150), (1, true));
}

#[test]
fn drafts_grow_on_a_quick_adapter_and_shrink_on_a_slow_one() {
    let mut pace = Pace::default();
    let mut settle = |milliseconds| {
        (0..200)
            .for_each(|_| pace.record(Duration::from_millis(milliseconds), pace.draft_pixels(1280 * 720).is_some()));
        pace.draft_pixels(1280 * 720)
    };
    assert_eq!(settle(2), None);
    assert_eq!(settle(300), Some(320.0 * 180.0));
}

#[test]
fn zooming_holds_the_point_and_draws_only_what_shows() {
    let mut canvas = Canvas::default();
    canvas.area = Area { corner: Vec2::ZERO, size: Vec2::new(800.0, 450.0) };
    assert_eq!(canvas.crop(Size([100, 100]), None), Crop::whole(Size([100, 100])));
    assert_eq!(canvas.scale(Size([100, 100])), 4.0);

    let (picture, point) = (Size([3200, 1800]), Vec2::new(200.0, 300.0));
    assert_eq!(canvas.crop(picture, None), Crop::whole(Size([800, 450])));
    let before = canvas.fraction_at(picture, point);
    canvas.zoom_about(picture, point, 4.0);
    assert!(canvas.fraction_at(picture, point).abs_diff_eq(before, 1e-3));
    let crop = canvas.crop(picture, None);
    assert!(crop.picture == picture && crop.size.width() <= 802 && crop.origin.x.abs_diff(600) <= 1, "{crop:?}");
}

#[test]
fn a_crop_is_that_part_of_the_baked_frame() {
    let mut renderer = Renderer::new().unwrap();
    for preset in ["lava", "classic", "fractal", "plan", "emberwood"] {
        let mut scene = Scene::preset(preset).unwrap();
        scene.set("size", "200x120").unwrap();
        let whole = renderer.render(&scene, 40).unwrap();
        let crop = Crop { picture: Size([200, 120]), origin: (64, 16).into(), size: Size([128, 90]) };
        let prepared = scene.prepare_crop(crop, Some(&scene.prepare().unwrap())).unwrap();
        let part = renderer.draw_layer(&prepared, 40, Layer::COLOR).unwrap();
        let expected = whole.bytes().chunks(600).skip(16).take(90).flat_map(|row| &row[3 * 64..][..3 * 128]);
        let differing = expected.zip(part.bytes()).filter(|(a, b)| a.abs_diff(**b) > 1).count();
        assert!(differing < 10, "{preset}: {differing}");
    }
}

#[test]
fn a_change_rebuilds_only_what_depends_on_it() {
    let first = Scene::preset("lava").unwrap();
    let before = first.prepare().unwrap();
    for (key, value, is_shared) in [
        ("lava.crust", "1", true),
        ("post.bloom", "1", true),
        ("size", "640x360", true),
        ("size", "500", false),
        ("lava.cells", "9", false),
    ] {
        let after =
            first.clone().set(key, value).unwrap().prepare_crop(Crop::whole(Size([8, 8])), Some(&before)).unwrap();
        let (before, after) = (before.lava().unwrap(), after.lava().unwrap());
        assert_eq!(std::sync::Arc::ptr_eq(&before.model, &after.model), is_shared, "{key}");
    }
}

#[test]
fn a_click_adds_a_source_beside_the_one_there_was() {
    let (_, added) = gestures::add_source(gestures::sources(&[], &lava_scene("lava", "")), DVec2::new(0.9, 0.1));
    let sources: Vec<_> = serde_json::from_value(added).unwrap();
    assert_eq!(sources.len(), 2);
    assert!(gestures::remove_source(sources.clone(), DVec2::new(0.1, 0.9), DVec2::splat(0.05)).is_none());
    assert_eq!(
        gestures::remove_source(sources.clone(), DVec2::new(0.88, 0.1), DVec2::splat(0.05)).unwrap().1,
        json!(sources[..1])
    );
}

#[test]
fn a_quick_stroke_leaves_no_gaps_and_no_doubles() {
    let stroke = |sources, ends| {
        serde_json::from_value::<Vec<Source>>(gestures::add_stroke(sources, ends, DVec2::new(2.0, 1.0)).1).unwrap()
    };
    let ends = [DVec2::new(0.0, 0.1), DVec2::new(1.5, 0.9)];
    let sources = stroke(Vec::new(), ends);
    assert_eq!(sources.len(), 48);
    assert!(
        sources.windows(2).all(|pair| (pair[1].x - pair[0].x).abs() < 0.021 && (pair[1].y - pair[0].y).abs() < 0.042)
    );
    assert_eq!(stroke(sources.clone(), ends), sources);
}

#[test]
fn a_click_adds_a_room_there_and_a_right_click_removes_one_with_the_wishes_for_it() {
    let (drawn, point) = (plan_scene("plan.outline=rectangle"), DVec2::new(0.8, 0.3));
    let rooms = &drawn.settings.plan.rooms;
    let changed = |(key, value): gestures::Change| {
        let mut scene = Scene::from_toml("preset = 'plan'\nplan.outline = 'rectangle'").unwrap();
        scene.edit(key, &value).unwrap();
        scene.prepare().unwrap().plan().unwrap().clone()
    };
    assert!(gestures::add_room(rooms, &drawn, DVec2::splat(0.01)).is_none());
    let added = changed(gestures::add_room(rooms, &drawn, point).unwrap());
    let (_, back) = gestures::remove_room(&added.settings.plan.rooms, &added, point).unwrap();
    assert_eq!((added.model.rooms.len(), back), (9, json!(rooms)));
    for point in (1..10).map(|step| DVec2::new(f64::from(step) / 10.0, 0.5)) {
        assert_eq!(changed(gestures::remove_room(rooms, &drawn, point).unwrap()).model.rooms.len(), 7);
    }
}

#[test]
fn a_camera_placed_by_hand_orbits_and_pans_as_a_framed_one_does() {
    let framed = fractal_scene("camera.azimuth=30 camera.target=0,0.2,0");
    let shot = |scene: &Scene| scene.settings().camera.shot(&framed.model.outline, framed.settings.size.extent());
    let mut automatic =
        Scene::from_toml("preset = 'fractal'\ncamera = { azimuth = 30, target = [0, 0.2, 0] }").unwrap();
    let mut manual = automatic.clone();
    manual.edit("camera.position", &json!(shot(&automatic).eye.to_array())).unwrap();
    let start = shot(&manual);
    for scene in [&mut automatic, &mut manual] {
        for (key, value) in gestures::orbit(&scene.settings().camera, shot(scene), DVec2::new(0.2, 0.1)) {
            scene.edit(key, &value).unwrap();
        }
        for (key, value) in gestures::pan(&scene.settings().camera, shot(scene), DVec2::new(0.0, 0.1), 0.0, false) {
            scene.edit(key, &value).unwrap();
        }
    }
    // Only the direction is the same: a framed camera also moves in or out to keep the plant in the picture.
    let [automatic_way, manual_way, first_way] =
        [shot(&automatic), shot(&manual), start].map(|shot| (shot.target - shot.eye).normalize());
    assert!(automatic_way.abs_diff_eq(manual_way, 1e-3) && manual_way.angle_between(first_way) > 0.5);
    assert!(shot(&manual).target.y > start.target.y + 0.1, "dragging down must raise the target");
}

#[test]
fn a_pan_slides_the_ground_under_the_pointer_at_one_height() {
    let drawn = prepared("lava", "lava.view=3d lava.cells=5");
    let camera = &drawn.settings().camera;
    let changes = gestures::pan(camera, drawn.shot(camera).unwrap(), DVec2::new(0.1, 0.2), 0.0, true);
    let [("camera.target", target)] = &changes[..] else { panic!("{changes:?}") };
    let [x, y, z] = [0, 1, 2].map(|axis| target[axis].as_f64().unwrap());
    assert!(x < -0.5 && y == 0.0 && z < 2.0 * x, "{target}");
}
