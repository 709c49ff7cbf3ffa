//! Scene files as people type and save them.

use emberwood::{Preset, Scene};

use crate::support::scene;

const CLEAN: &str = r##"version = 1 # café
preset = "lava"
size = [512, 512]
fps = 24.0
frames = 48

[lava]
ramp = ["#ff0000", "#0000ff 80%"]
sources = [{ x = 0.25, y = 0.5, start = 0.0 }]
phases = { crack = 1.0, hold = 0.0, melt = 2.0, cool = 0.5 }

[post]
tone_curve = "linear"
"##;

fn load(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my scène.toml");
    std::fs::write(&path, bytes).unwrap();
    Scene::load(path).unwrap().to_toml()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let with_mark = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 5] = [
        with_mark.clone().into(),
        CLEAN.replace('\n', "\r").into(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.chars().map(|character| character as u8).collect(),
    ];
    for variant in variants {
        assert_eq!(load(&variant), load(CLEAN.as_bytes()));
    }
}

#[test]
fn spellings_make_no_difference() {
    for (clean, typed) in [
        ("24.0", "24"),
        ("48", "48.0"),
        ("\"lava\"", "\"Lava\""),
        ("\"linear\"", "'LINEAR'"),
        ("[512, 512]", "\"512X512\""),
        ("[512, 512]", "\"512 × 512\""),
        ("[512, 512]", "512"),
        ("#ff0000", "Red"),
        ("#0000ff 80%", "RGB(0, 0, 255) 0.8"),
        ("{ x = 0.25, y = 0.5, start = 0.0 }", "[0.25, 0.5]"),
        ("{ crack = 1.0, hold = 0.0, melt = 2.0, cool = 0.5 }", "[1, 0, 2, 0.5]"),
        ("version = 1", ""),
    ] {
        assert_eq!(load(CLEAN.replace(clean, typed).as_bytes()), load(CLEAN.as_bytes()), "{typed}");
    }
}

#[test]
fn overrides_read_values_by_their_type() {
    let keys = "size=512 fps=24 frames=48 lava.ramp=rgb(255,0,0),blue lava.sources=0.25,0.5 lava.phases=1,0,2,0.5 post.tone_curve=Linear";
    let mut scene = scene("lava", keys);
    assert_eq!(scene.to_toml(), load(CLEAN.replace(" 80%", "").as_bytes()));
    scene.set("lava.ramp", r#"["red", "blue 80%"]"#).unwrap();
    assert!(scene.set("lava.cells", "many").is_err());
    assert_eq!(scene.to_toml(), load(CLEAN.as_bytes()));
}

#[test]
fn what_is_written_reads_back() {
    let mut scenes: Vec<Scene> = Preset::all().iter().map(|preset| scene(preset.name(), "")).collect();
    scenes.push(scene("lava", "loop=true lava.sites=[0.1,0.2],[0.7,0.9] lava.sources=0.5,2,0.25 background=#1234"));
    scenes.push(scene("lava", r#"lava.ground=a"b'#[c]\n.png"#));
    scenes.push(scene("lava", "lava.ground=./red"));
    for scene in scenes {
        let again = Scene::from_toml(&scene.to_toml()).unwrap();
        again.check().unwrap();
        assert_eq!(again.to_toml(), scene.to_toml());
    }
}

#[test]
fn a_key_is_read_as_it_is_set() {
    let schema: serde_json::Value = serde_json::from_str(&Scene::json_schema()).unwrap();
    let mut keys = Vec::new();
    for (name, top) in schema["properties"].as_object().unwrap().iter().filter(|(name, _)| *name != "preset") {
        match top["properties"].as_object() {
            Some(table) => {
                let values = table.iter().filter(|(_, key)| name != "animate" || key["items"].is_object());
                keys.extend(values.map(|(key, _)| format!("{name}.{key}")));
            }
            None => keys.push(name.clone()),
        }
    }
    // Setting the text changes the shape. Plain values come before tracks, which they would replace.
    keys.push("lava.shape".into());
    for preset in ["caldera", "birch", "pixel", "wildfire", "plan"] {
        let (original, mut copy) = (scene(preset, ""), scene("classic", ""));
        for key in &keys {
            copy.set(key, original.get(key).unwrap()).unwrap();
        }
        assert_eq!(copy.to_toml(), original.to_toml(), "{preset}");
    }

    let mut title = scene("title", "");
    for (typed, read) in [("ASH & IRON", "ASH & IRON"), ("12", "12"), ("' A'", "\" A\""), ("\"'A'\"", "\"'A'\"")] {
        assert_eq!(title.set("lava.text", typed).unwrap().get("lava.text").unwrap(), read);
    }
    assert_eq!([title.get("lava.impact.x").unwrap(), title.get("animate.lava.flow").unwrap()], ["0.5", "[]"]);
    for key in ["lava.cels", "animate.lava.cels", "animate", "frames.x", ""] {
        assert!(title.get(key).unwrap_err().to_string().contains("unknown key"), "{key}");
    }
}

#[test]
fn a_new_file_starts_each_table_with_the_keys_that_matter_most() {
    let text = scene("lava", "").to_toml();
    let places = ["\nseed =", "\nfps =", "\n[lava]", "\ncells =", "\ncrust =", "\nstyle =", "\nevenness ="];
    assert!(places.map(|line| text.find(line).unwrap()).is_sorted(), "{text}");
}
