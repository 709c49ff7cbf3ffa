use std::fs;

use serde_json::json;

use super::{edit, editing};
use crate::{
    preview::{
        editor::Editor,
        keying::{Edit, Keying},
        monitor::draft_of,
        phases,
    },
    scene::{Scene, animation::Ease, fixtures::scene},
};

const TRACK: &str = "[{ at = 0, value = 0 }, { at = 1, value = 1, ease = 'in' }]";

fn key(editor: &mut Editor, key: &str, action: impl FnOnce(Keying<'_>) -> Edit) {
    let (path, value) = action(Keying::new(editor.scene().settings(), key));
    edit(editor, &path, value);
}

/// Each keyframe's place and value.
fn keyframes(editor: &Editor, key: &str) -> Vec<[f64; 2]> {
    let keying = Keying::new(editor.scene().settings(), key);
    keying.keyframes().iter().map(|keyframe| [keyframe.at, keyframe.value.as_f64().unwrap()]).collect()
}

#[test]
fn keyframes_are_set_moved_and_removed_by_their_frames() {
    let (_folder, _, mut editor) = editing("frames = 11");
    key(&mut editor, "lava.crust", |keying| keying.toggle(8, json!(0.5)));
    key(&mut editor, "lava.crust", |keying| keying.set(2, json!(0.9)));
    key(&mut editor, "lava.crust", |keying| keying.set(2, json!(0.1)));
    assert_eq!(keyframes(&editor, "lava.crust"), [[0.2, 0.1], [0.8, 0.5]]);
    key(&mut editor, "lava.crust", |keying| keying.slide(0, 10).0);
    key(&mut editor, "lava.crust", |keying| keying.slide(1, 99).0);
    assert_eq!(keyframes(&editor, "lava.crust"), [[0.7, 0.1], [1.0, 0.5]]);
    key(&mut editor, "lava.crust", |keying| keying.toggle(10, json!(0.5)));
    key(&mut editor, "lava.crust", |keying| keying.remove(0));
    assert_eq!((editor.scene().settings().tracks.len(), editor.scene().settings().lava.crust), (0, 0.1));
    (0..7).for_each(|_| editor.undo());
    assert!(!editor.has_unsaved_changes() && !editor.can_undo());

    key(&mut editor, "progress", |keying| keying.set(1, json!(0.6)));
    assert_eq!(keyframes(&editor, "progress"), [[0.0, 0.0], [0.1, 0.6], [1.0, 1.0]]);
}

#[test]
fn a_frame_has_exactly_the_value_that_it_was_keyed_with() {
    let (_folder, _, mut editor) = editing("frames = 99998\nanimate.lava.crust = [[0, 0], [0.5, 1, 'hold']]");
    for frame in [1, 33_331, 49_999, 99_996] {
        key(&mut editor, "lava.crust", |keying| keying.set(frame, json!(f64::from(frame) / 1e5)));
        assert_eq!(editor.scene().settings().still(frame.into()).lava.crust, f64::from(frame) / 1e5);
    }
}

#[test]
fn a_track_is_saved_where_the_file_has_it_and_the_command_gives_the_same() {
    for file in [
        "[lava]\ncrust = 0.9 # thick\n".into(),
        format!("[animate] # mine\n'lava.crust' = {TRACK} # thick\nprogress = {TRACK}\n"),
        format!("animate.lava.crust = {TRACK}\n"),
        format!("animate = {{ lava = {{ crust = {TRACK} }} }}\n"),
        format!("[animate.lava]\ncrust = {TRACK}\n"),
        "[[animate.'lava.crust']]\nat = 0\nvalue = 1\n\n[post]\nbloom = 0\n".into(),
    ] {
        let (_folder, path, mut editor) = editing(&format!("# Mine\nframes = 5\n{file}"));
        let save = |editor: &mut Editor| {
            let (expected, mut commanded) = (editor.scene().to_toml(), Scene::load(&path).unwrap());
            for pair in editor.command("out")[3..].chunks_exact(2) {
                let (key, value) = pair[1].split_once('=').unwrap();
                commanded.set(key, value).unwrap();
            }
            assert!(editor.has_unsaved_changes());
            editor.save(&path).unwrap();
            assert!(editor.scene().to_toml() == expected && commanded.to_toml() == expected, "{file}");
            assert_eq!(editor.scene().notes().unwrap(), [""; 0]);
            fs::read_to_string(&path).unwrap()
        };
        key(&mut editor, "lava.crust", |keying| keying.set(2, json!(0.25)));
        key(&mut editor, "lava.crust", |keying| keying.ease(0, Ease::Out));
        key(&mut editor, "post.exposure", |keying| keying.set(4, json!(1)));
        let text = save(&mut editor);
        assert!(text.starts_with("# Mine") && text.matches("crust").count() == 1, "{text}");
        assert_eq!(text.contains("# thick"), file.contains("# mine"), "{text}");

        key(&mut editor, "progress", |keying| keying.clear(json!(0)));
        key(&mut editor, "lava.crust", |keying| keying.clear(json!(0.5)));
        edit(&mut editor, "lava.style", json!("classic"));
        assert!(!save(&mut editor).contains("at ="));
    }
}

#[test]
fn a_reload_keeps_an_unsaved_track_unless_the_file_changed_that_key() {
    let (_folder, path, mut editor) = editing("frames = 5");
    ["lava.crust", "post.bloom"].iter().for_each(|name| key(&mut editor, name, |keying| keying.set(1, json!(0.3))));
    fs::write(&path, "frames = 5\npost.bloom = 1").unwrap();
    editor.reload();
    assert_eq!((keyframes(&editor, "lava.crust"), keyframes(&editor, "post.bloom")), (vec![[0.25, 0.3]], vec![]));
}

#[test]
fn the_phases_follow_the_progress_track() {
    let spans = |preset, keys| phases::spans(scene(preset, keys).settings());
    assert_eq!(spans("lava", "lava.phases=1,0,2,1"), [(0, 0.0..0.25), (2, 0.25..0.75), (3, 0.75..1.0)]);
    let there_and_back = "lava.phases=1,1,0,0 animate.progress=[[0,0],[0.2,1],[0.6,1],[1,0]]";
    assert_eq!(spans("lava", there_and_back), [(0, 0.0..0.1), (1, 0.1..0.8), (0, 0.8..1.0)]);
    assert_eq!(spans("plan", ""), []);
}

#[test]
fn a_draft_has_no_motion_blur() {
    for keys in ["post.shutter=0.5", "animate.post.shutter=[[0,0],[1,1]]"] {
        let last = draft_of(&scene("lava", keys)).unwrap().settings().at_place(1.0);
        assert_eq!((last.samples, last.post.shutter), (1, 0.0));
    }
}
