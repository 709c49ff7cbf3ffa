//! Keyframes.

use emberwood::{Export, ExportKind, Scene};
use serde_json::Value;

use crate::{
    shell::{Shell, stderr},
    support::{export, export_whole, renderer, scene},
};

const ZOOM: &str = "[{ at = 0, value = 1 }, { at = 1, value = 2.5, ease = \"in-out\" }]";

#[test]
fn an_animated_frame_is_that_frame_of_a_still_scene() {
    // Each key's first value, its last, and the one between.
    type Track = (&'static str, [&'static str; 3]);
    let cases: [(&str, &str, &[Track]); 6] = [
        (
            "lava",
            "lava.cells=9",
            &[
                ("lava.crust", ["0", "0.5", "0.25"]),
                ("lava.ground", ["'black'", "'white'", "'gray'"]),
                ("lava.ramp", ["['red','blue']", "['lime','white']", "['olive','#8080ff']"]),
                ("lava.flow", ["1.7", "1.7", "1.7"]),
                ("post.exposure", ["-1", "2", "0.5"]),
            ],
        ),
        (
            "lava",
            "lava.cells=9 lava.view=3d",
            &[
                ("camera.elevation", ["10", "50", "30"]),
                ("lava.heave", ["0", "2", "1"]),
                ("lava.thickness", ["0.5", "1", "0.75"]),
                ("lava.smoke", ["0", "2", "1"]),
            ],
        ),
        ("classic", "", &[("lava.ground", ["'navy'", "'black'", "'#000040'"])]),
        ("lava-loop", "lava.cells=9", &[("lava.loop_progress", ["0.25", "0.75", "0.5"])]),
        (
            "plan",
            "",
            &[("background", ["'#ff000040'", "'#ff0000c0'", "'#ff000080'"]), ("plan.wall_width", ["1", "3", "2"])],
        ),
        (
            "emberwood",
            "fractal.depth=4 lava.cells=9",
            &[
                ("camera.target", ["[0,0,0]", "[1,2,0]", "[0.5,1,0]"]),
                ("camera.turntable", ["0.3", "0.3", "0.3"]),
                ("fractal.spin", ["[10,70]", "[10,70]", "[10,70]"]),
                ("fractal.leaf_color_a", ["'red'", "'blue'", "'purple'"]),
                ("fractal.ground_size", ["10", "30", "20"]),
                ("light.sun_elevation", ["10", "50", "30"]),
            ],
        ),
    ];
    let mut renderer = renderer();
    for (preset, keys, tracks) in cases {
        let plain = scene(preset, &format!("size=48x36 samples=1 frames=5 {keys}"));
        let mut animated = plain.clone();
        for (key, [first, last, _]) in tracks {
            animated.set(&format!("animate.{key}"), format!("[[0, {first}], [1, {last}]]")).unwrap();
        }
        for (column, index) in [0, 4, 2].into_iter().enumerate() {
            let mut still = plain.clone();
            tracks.iter().for_each(|(key, values)| _ = still.set(key, values[column]).unwrap());
            let [animated, still, plain] =
                [&animated, &still, &plain].map(|scene| renderer.render(scene, index).unwrap());
            assert!(animated == still && (index != 2 || animated != plain), "{preset}, frame {index}");
        }
    }
}

#[test]
fn a_track_may_be_spelled_in_any_way_that_toml_has() {
    let tables = "[[animate.KEY]]\nat = 0\nvalue = 1\n[[animate.KEY]]\nat = 1\nvalue = 2.5\nease = 'In-Out'";
    let files = [
        format!("[animate]\n\"camera.zoom\" = {ZOOM}"),
        format!("[animate]\ncamera.zoom = {ZOOM}"),
        format!("[animate.camera]\nzoom = {ZOOM}"),
        format!("animate = {{ camera = {{ zoom = {ZOOM} }} }}"),
        tables.replace("KEY", "\"camera.zoom\""),
        tables.replace("KEY", "camera.zoom"),
        "animate.camera.zoom = [[0, 1], [1, 2.5, 'in-out']]".into(),
    ];
    let mut texts: Vec<String> =
        files.map(|file| Scene::from_toml(&format!("preset = 'fractal'\n{file}")).unwrap().to_toml()).into();
    for (key, value) in [
        ("animate.camera.zoom", ZOOM.into()),
        ("animate.\"camera.zoom\"", ZOOM[1..ZOOM.len() - 1].into()),
        ("animate.camera.zoom", "[0, 1], [1, 2.5, 'in-out']".into()),
        ("animate", format!("{{ 'camera.zoom' = {ZOOM} }}")),
    ] {
        texts.push(scene("fractal", "").set(key, value).unwrap().to_toml());
    }
    let written =
        "[animate]\n\"camera.zoom\" = [{ at = 0.0, value = 1.0 }, { at = 1.0, value = 2.5, ease = \"in-out\" }]\n";
    assert!(texts[0].ends_with(written) && !texts[0].contains("\nzoom ="), "{}", texts[0]);
    assert!(texts.iter().all(|text| *text == texts[0]));
    assert!(!scene("fractal", "").to_toml().contains("animate"));
}

#[test]
fn a_bad_track_is_refused_with_its_line() {
    let many: Vec<String> = (0..=1000).map(|step| format!("[{}, 1]", f64::from(step) / 1000.0)).collect();
    for (track, words) in [
        ("lava.crust = [[0.5, 0], [0.25, 1]]", "out of order: a keyframe at 0.25 follows one at 0.5"),
        ("lava.crust = [[0.5, 0], [0.5, 1]]", "use `ease = \"hold\"`"),
        ("lava.crust = [{ at = 1.5, value = 0 }]", "`animate.lava.crust[0].at` cannot be 1.5"),
        ("lava.crust = [{ at = nan, value = 0 }]", "a number from 0 to 1"),
        ("lava.crust = [[0, 0], [1, 2]]", "`animate.lava.crust[1].value` cannot be 2"),
        ("lava.crust = [[0, 'red']]", "cannot be the text \"red\""),
        ("lava.crust = [{ at = 0 }]", "lacks `value`"),
        ("lava.crust = [{ at = 0, value = 0, easing = 'in' }]", "did you mean `ease`?"),
        ("lava.crust = [[0, 0, 'inout']]", "did you mean `in-out`?"),
        ("lava.crust = [0, 1]", "it is a keyframe"),
        ("lava.crust = 0.5", "it is a list of keyframes"),
        (&format!("lava.crust = [{}]", many.join(",")), "up to 1000"),
        ("lava = [[0, 1]]", "cannot be animated as a whole"),
        ("lava.crost = [[0, 1]]", "did you mean `lava.crust`?"),
        ("crust = [[0, 1]]", "did you mean `lava.crust`?"),
        ("'post.bloom' = [[0, 1]]", "animated twice"),
        ("lava.cells = [[0, 5]]", "`lava.cells` cannot be animated: it is a layout key"),
        ("'lava.phases.melt' = [[0, 5]]", "`lava.phases` cannot be animated: it is a layout key"),
        ("frames = [[0, 5]]", "`frames` cannot be animated: it is a count"),
        ("fps = [[0, 5]]", "`fps` cannot be animated: it says how the whole clip"),
        ("output.quality = [[0, 5]]", "`output.quality` cannot be animated"),
        ("post.tone_curve = [[0, 'linear']]", "it is a choice"),
        ("background = [[0, 'auto']]", "a keyframe needs a color"),
        ("lava.ground = [[0, 'rock']]", "a keyframe needs an opaque color"),
        ("camera.target = [[0, []]]", "a keyframe needs numbers"),
        ("camera.zoom = [[0, 1], [1, 2]]", "`camera.zoom` has no effect unless `lava.view` is `3d`"),
        ("progress = [[0, -1]]", "a number from 0 to 1"),
    ] {
        let text = format!("[animate]\npost.bloom = [[0, 0]]\n{track}");
        let error = Scene::from_toml(&text).and_then(|scene| scene.check()).expect_err(track).to_string();
        assert!(error.contains(words) && error.contains("scene:3:"), "{error}");
    }
    let error = Scene::from_toml(&format!("camera.zoom = {ZOOM}")).unwrap_err().to_string();
    assert!(error.contains("belong under [animate]"), "{error}");
}

#[test]
fn a_conflict_is_refused_at_a_keyframe_and_drawn_between_two() {
    let keys = "size=24 frames=3 fractal.depth=3 camera.target=0,0,0 animate.camera.position=";
    let error = scene("fractal", &format!("{keys}[[0,[0,0,4]],[0.5,[0,0,0]]]")).check().unwrap_err().to_string();
    assert!(error.contains("is where the camera stands, at keyframe 0.5"), "{error}");
    let through = scene("fractal", &format!("{keys}[[0,[0,0,4]],[1,[0,0,-4]]]"));
    assert_eq!(renderer().render(&through, 1).unwrap().width(), 24);
}

#[test]
fn what_a_track_keeps_from_working_is_noted() {
    let shell = Shell::new();
    shell.write("both.toml", "lava.crust = 0.9\nanimate.lava.crust = [[0, 0], [1, 1]]");
    for (scene, words) in [
        ("lava-loop --set animate.lava.crust=[[0,0],[1,1]]", "the loop does not close: `lava.crust`"),
        ("lava-loop --set animate.lava.crust=[[0,0],[0.5,1],[1,0]]", "[]"),
        ("lava-loop --set lava.intro_frames=3 --set animate.lava.crust=[[0,0],[0.25,1]]", "[]"),
        ("lava-loop --set lava.intro_frames=3 --set animate.lava.crust=[[0,0],[0.5,1],[1,0]]", "does not close"),
        ("lava --loop --set lava.loop_progress=0.1 --set animate.progress=[[0,1]]", "`lava.loop_progress` is not used"),
        ("turntable --set animate.camera.turntable=[[0,0],[0.5,1],[1,0]]", "makes 0.500 turns"),
        ("turntable --set animate.camera.turntable=[[0,0.5],[0.5,1.5],[1,0.5]]", "[]"),
        ("turntable --set animate.progress=[[0,1]]", "no story to retime"),
        ("both.toml", "its value of 0.9 is not used"),
    ] {
        let notes =
            shell.json(&format!("render {scene} --size 8 --frames 9 --range 0 --quiet --json"))["notes"].to_string();
        assert!(notes.contains(words), "{scene}: {notes}");
    }
}

#[test]
fn progress_retimes_the_story_in_pictures_and_exports() {
    let (backward, mut renderer) = ("animate.progress=[[0,1],[1,0]]", renderer());
    let both = |preset, keys: &str| ["", backward].map(|track| scene(preset, &format!("frames=5 {keys} {track}")));
    for [plain, reversed] in [both("classic", "size=48"), both("plan", "size=48")] {
        assert!(renderer.render(&reversed, 1).unwrap() == renderer.render(&plain, 3).unwrap());
        assert!(renderer.render(&reversed, 1).unwrap() != renderer.render(&plain, 1).unwrap());
    }
    let [plain, reversed] = both("lava", "lava.cells=5");
    let heat = |scene, index| export(scene, ExportKind::Graph, index)["frames"][0]["temperature"].clone();
    assert_eq!(heat(&reversed, 1), heat(&plain, 3));

    let late = "animate.progress=[[0.5,0],[1,1]] animate.fractal.leaf_color_a=[[0,'black'],[0.75,'red']]";
    let [animated, still] = [late, "fractal.leaf_color_a=red"]
        .map(|keys| scene("fractal", &format!("frames=5 fractal.depth=2 fractal.growth=0.5 {keys}")));
    assert_eq!(export_whole(Export::new(&animated, ExportKind::Parts)), export(&still, ExportKind::Parts, 3));
}

#[test]
fn a_material_follows_progress_and_says_what_it_cannot() {
    let (shell, command) = (Shell::new(), "export material lava --size 16 --set lava.cells=5 --quiet --json -o m");
    let notes = shell.json(&format!("{command} --set animate.progress=[[0,0],[0.4,1]]"))["notes"].to_string();
    let facts: Value = serde_json::from_slice(&shell.read("m/material.json")).unwrap();
    assert_eq!((notes.as_str(), facts["open"].as_f64(), facts["peak"].as_f64()), ("[]", Some(0.2), Some(0.4)));
    let output = shell.run(&format!("{command} --set animate.progress=[[0,1],[1,0]]"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("backward"), "{}", stderr(&output));
}

#[test]
fn tracks_are_stored_and_a_resumed_bake_sees_a_change_in_one() {
    let shell = Shell::new();
    let scene = |last: u32| format!("classic --size 24 --frames 4 --set animate.lava.falloff=[[0,0.5],[1,{last}]]");
    let last_frame = |command: &str, folder: &str| {
        shell.ok(&format!("render {command} --quiet -o {folder}"));
        shell.read(&format!("{folder}/frame_0003.png"))
    };
    let first = last_frame(&scene(2), "a");
    shell.ok(&format!("new {} -o stored.toml", scene(2)));
    assert!(last_frame("stored.toml", "b") == first && last_frame("a/frame_0000.png", "c") == first);

    let kept =
        |last| shell.json(&format!("render {} --resume --quiet --json -o a", scene(last)))["frames_kept"].clone();
    assert_eq!([kept(2), kept(8)], [4, 0]);
    // The flag puts the file's track out of use, and it gives way.
    shell.write("lit.toml", "animate.lava.crust = [[0, 0], [1, 1]]");
    assert!(!shell.ok("new lit.toml --set lava.style=classic").contains("[animate]"));
}

#[test]
fn the_schema_gives_each_track_its_keys_range() {
    let schema: Value = serde_json::from_str(&Scene::json_schema()).unwrap();
    let tracks = &schema["properties"]["animate"]["properties"];
    let named_by = |reference: &Value| schema.pointer(&reference["$ref"].as_str().unwrap()[1..]).unwrap();
    assert_eq!(named_by(&tracks["camera.fov"]["items"]["properties"]["value"])["maximum"], 140.0);
    assert_eq!(named_by(&tracks["camera.fov"])["maxItems"], 1000);
    assert_eq!(*named_by(&tracks["camera"]["properties"]["fov"]), tracks["camera.fov"]);
    assert!(tracks["progress"].is_object() && tracks["lava.cells"].is_null() && tracks["output"].is_null());
}
