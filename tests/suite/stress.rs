//! Scenes drawn from the schema's whole range, ends included. Each is refused as bad input, or draws finite light.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::{LazyLock, mpsc},
    time::Duration,
};

use emberwood::{Bake, Error, Preset, Renderer, Scene};
use serde_json::{Value, json};

use crate::support::{Dice, renderer, scene, seeds};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(600);

const MESH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/samples/obj/pyramid.obj");

static SCHEMA: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(&Scene::json_schema()).unwrap());

/// A dotted name, and its schema.
type Key = (String, &'static Value);
/// The keys that have had another value than their preset's.
type Tried = BTreeSet<String>;

fn number(dice: &mut Dice, schema: &Value) -> Value {
    let [low, high] = ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
    // The ends, a hair inside one, the small values of a wide range, and anywhere.
    let value =
        low + (high - low) * [0.0, 1.0, 1e-9, dice.unit().powi(8), dice.unit().powi(8), dice.unit()][dice.below(6)];
    if schema["type"] == "integer" { json!(value.round() as i64) } else { json!(value.min(high)) }
}

/// As TOML.
fn value(dice: &mut Dice, schema: &Value, picture: &str) -> String {
    let mut word = |words: &[&str]| json!(dice.pick(words)).to_string();
    match (schema["format"].as_str().unwrap_or_default(), schema["type"].as_str().or(schema["type"][0].as_str())) {
        ("color" | "color-stop", _) => word(&["black", "white", "red", "#0af"]),
        ("background", _) => word(&["auto", "transparent", "#0008", "white"]),
        ("ground", _) => word(&["rock", "none", "black", "white", picture]),
        ("mask", _) => word(&["none", picture]),
        ("crack-shape", _) => word(&["none", "plan", "emblem", "text", picture]),
        ("mesh", _) => word(&["none", "golem"]),
        ("font", _) => word(&["built-in", concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/RobotoSlab-Bold.otf")]),
        ("palette", _) => word(&["none", "2", "256", "black, gold", picture]),
        ("outline", _) => word(&["rectangle", "random", picture]),
        ("shape", _) => word(&["sphere", "cube", "leaf", "limb", MESH]),
        ("rule-shape", _) => word(&["sphere", "cube", "leaf", "limb", "none", picture]),
        ("grid", _) => word(&["auto", "1x1", "2x2", "2048x1", "3x2048", "22x18", "150x150"]),
        (_, Some("string")) => word(&["", "a", "b", "<&>"]),
        (_, Some("boolean")) => (dice.below(2) == 0).to_string(),
        (_, Some("integer" | "number")) => number(dice, schema).to_string(),
        (_, Some("array")) if schema["items"]["properties"]["children"].is_object() => rules(dice, schema, picture),
        (_, Some("array")) => {
            let [low, high] = ["minItems", "maxItems"].map(|end| schema[end].as_u64().unwrap_or(0).min(16) as usize);
            let count = [low, high, low + dice.below(high - low + 1)][dice.below(3)];
            format!("[{}]", (0..count).map(|_| value(dice, &schema["items"], picture)).collect::<Vec<_>>().join(","))
        }
        (_, Some("object")) if schema["additionalProperties"].is_object() => {
            let is_of_plants = schema["description"].as_str().is_some_and(|text| text.contains("`own`"));
            let name = if is_of_plants { *dice.pick(&["own", "pine", "sponge"]) } else { "Room 1" };
            format!("{{ '{name}' = {} }}", number(dice, &schema["additionalProperties"]))
        }
        (_, Some("object")) => {
            let mut fields = Vec::new();
            for (name, field) in schema["properties"].as_object().unwrap() {
                let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
                if is_required || schema["x-list"].is_number() || dice.below(4) == 0 {
                    fields.push(format!("{name} = {}", value(dice, field, picture)));
                }
            }
            format!("{{ {} }}", fields.join(", "))
        }
        _ => match schema["anyOf"].as_array() {
            Some(forms) => {
                let form = dice.pick(forms);
                value(dice, form, picture)
            }
            None => dice.pick(schema["oneOf"].as_array().unwrap())["const"].to_string(),
        },
    }
}

/// Up to three, whose names are sound, and whose children are of a later rule or the last.
fn rules(dice: &mut Dice, schema: &Value, picture: &str) -> String {
    let names = &["a", "b", "c"][..dice.below(4)];
    let named =
        |names: &[&str]| json!({ "oneOf": names.iter().map(|name| json!({ "const": name })).collect::<Vec<_>>() });
    let rule = |at: usize| {
        let (mut rule, later) = (schema["items"].clone(), named(&names[(at + 1).min(names.len() - 1)..]));
        let keys = &mut rule["properties"];
        (keys["name"], keys["tip"]) = (named(&names[at..=at]), later.clone());
        (keys["children"]["items"]["properties"]["rule"], keys["children"]["maxItems"]) = (later, 2.into());
        if at + 1 < names.len() {
            rule["required"] = json!(["name", "children"]);
        }
        value(dice, &rule, picture)
    };
    format!("[{}]", (0..names.len()).map(rule).collect::<Vec<_>>().join(","))
}

/// Keyframes for one of the `schema`'s tracks, as TOML.
fn keyframes(dice: &mut Dice, schema: &Value, track: &Value, picture: &str) -> String {
    let (fields, own) = (&schema["$defs"]["track"]["items"]["properties"], &track["items"]["properties"]["value"]);
    let values = own["$ref"].as_str().map_or(own, |reference| schema.pointer(&reference[1..]).unwrap());
    let mut places: Vec<f64> = (0..=dice.below(4)).filter_map(|_| number(dice, &fields["at"]).as_f64()).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let keyframe =
        |at| format!("[{at:?}, {}, {}]", value(dice, values, picture), value(dice, &fields["ease"], picture));
    format!("[{}]", places.into_iter().map(keyframe).collect::<Vec<_>>().join(","))
}

/// Each key that holds a value, with its schema, less those that pick the scene and its size.
fn keys_of(schema: &'static Value) -> Vec<Key> {
    let mut keys = Vec::new();
    for (name, top) in schema["properties"].as_object().unwrap() {
        match top["properties"].as_object() {
            _ if ["version", "preset", "kind", "size", "animate"].contains(&name.as_str()) => {}
            Some(table) => keys.extend(table.iter().map(|(key, schema)| (format!("{name}.{key}"), schema))),
            None => keys.push((name.clone(), top)),
        }
    }
    keys
}

/// Changes about a quarter of these keys, and each that is not yet `tried`, less any change that clashes with the rest.
fn change_keys(scene: &mut Scene, keys: &[Key], tried: &mut Tried, dice: &mut Dice, picture: &str) {
    // Those not yet tried go first and last too, since other changes may put them out of use, or to use.
    for (pass, (key, schema)) in (0..3).flat_map(|pass| keys.iter().map(move |key| (pass, key))) {
        if tried.contains(key) && (pass != 1 || dice.below(4) > 0) {
            continue;
        }
        let mut changed = scene.clone();
        // Whatever the schema allows must be read.
        changed.set(key, value(dice, schema, picture)).unwrap();
        if changed.check().is_ok() {
            tried.extend((changed.get(key).unwrap() != scene.get(key).unwrap()).then(|| key.clone()));
            *scene = changed;
        }
    }
}

/// Makes `count` cases, and then any that tries a new key, until there is none. `run` says whether a case was accepted.
/// Returns the share of the first `count` that were not.
fn try_every_key(
    keys: &[Key],
    count: u64,
    make: impl Fn(&mut Dice, &mut Tried) -> Scene,
    mut run: impl FnMut(u64, &Scene) -> bool,
) -> f64 {
    let (count, mut covered, mut refusals) = (seeds(count).end, Tried::new(), 0);
    for seed in 0..count + 2000 {
        let mut tried = covered.clone();
        let scene = make(&mut Dice::new(seed), &mut tried);
        if seed < count || tried != covered {
            match run(seed, &scene) {
                true => covered = tried,
                false => refusals += u64::from(seed < count),
            }
        } else if covered.len() == keys.len() {
            break;
        }
    }
    let untried: Vec<_> = keys.iter().map(|(key, _)| key).filter(|key| !covered.contains(*key)).collect();
    assert_eq!(untried, [""; 0]);
    refusals as f64 / count as f64
}

/// Those of `[output]`, and the rest.
fn parted_keys() -> (Vec<Key>, Vec<Key>) {
    keys_of(&SCHEMA).into_iter().partition(|(key, _)| key.starts_with("output."))
}

/// A preset with some keys changed and some animated. `[output]` is left as it is.
fn draw_scene(dice: &mut Dice, picture: &str, tried: &mut Tried) -> Scene {
    let mut scene = Scene::preset(dice.pick(Preset::all()).name()).unwrap();
    scene.set("size", format!("{}x{}", dice.pick(&[1, 2, 17, 40]), dice.pick(&[1, 9, 32]))).unwrap();
    change_keys(&mut scene, &parted_keys().1, tried, dice, picture);
    let tracks = SCHEMA["properties"]["animate"]["properties"].as_object().unwrap();
    for (key, track) in tracks.iter().filter(|(_, track)| track["items"].is_object()) {
        let mut changed = scene.clone();
        match changed.set(&format!("animate.{key}"), keyframes(dice, &SCHEMA, track, picture)) {
            Ok(changed) if dice.below(6) == 0 && changed.check().is_ok() => scene = changed.clone(),
            Ok(_) => {}
            Err(error) => assert!(error.to_string().contains("does not blend"), "{error}"),
        }
    }
    scene
}

/// Writes a picture, and returns its path.
fn rings(folder: &Path) -> String {
    let (path, ring) = (folder.join("rings.png"), |x: u32, y: u32| (x.abs_diff(25) + y.abs_diff(20)) % 16 < 10);
    image::GrayImage::from_fn(60, 40, |x, y| [255 * u8::from(ring(x, y))].into()).save(&path).unwrap();
    path.to_str().unwrap().to_owned()
}

/// Returns false if the scene is refused.
fn draws_finite_light(scene: &Scene, index: u32, renderer: &mut Renderer, path: &Path) -> bool {
    match Bake::new(scene).output(path).range([index].into_iter().collect()).run(renderer) {
        Err(Error::Input(_)) => return false,
        result => drop(result.unwrap()),
    }
    let picture = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
    for channel in &picture.layer_data.channel_data.list {
        assert!(channel.sample_data.values_as_f32().all(f32::is_finite), "{} is not finite", channel.name);
    }
    true
}

#[test]
fn any_scene_comes_back_from_its_file_and_from_its_png() {
    let (folder, mut renderer) = (tempfile::tempdir().unwrap(), renderer());
    let (picture, mut tried) = (rings(folder.path()), Tried::new());
    let comes_back = |seed: &u64| {
        let scene = draw_scene(&mut Dice::new(1000 + seed), &picture, &mut tried);
        let (index, [file, png]) =
            (scene.frames() * 2 / 3, ["toml", "png"].map(|kind| folder.path().join(format!("{seed}/a.{kind}"))));
        let Ok(frame) = renderer.render(&scene, index) else { return false };
        scene.save_new(&file).unwrap();
        Bake::new(&scene).output(&png).range([index].into_iter().collect()).run(&mut renderer).unwrap();
        for path in [file, png] {
            assert!(
                renderer.render(&Scene::load(&path).unwrap(), index).unwrap() == frame,
                "{}: {scene:?}",
                path.display()
            );
        }
        true
    };
    assert!(seeds(8).filter(comes_back).count() * 2 >= seeds(8).count());
}

#[test]
fn scenes_from_the_whole_schema_draw_without_panic_nan_or_hang() {
    let (started, starts) = mpsc::channel();
    let worker = std::thread::spawn(move || {
        let (folder, mut renderer) = (tempfile::tempdir().unwrap(), renderer());
        let picture = rings(folder.path());
        let draws = |seed: u64, scene: &Scene| {
            let index = [0, scene.frames() / 2, scene.frames() * 2 / 3, scene.frames() - 1][seed as usize % 4];
            let text = scene.to_toml();
            let keys: Vec<_> = text.lines().filter(|line| line.starts_with(|first| first != '#')).collect();
            started.send(format!("seed {seed}, frame {index}:\n{}", keys.join("\n"))).unwrap();
            draws_finite_light(scene, index, &mut renderer, &folder.path().join("frame.exr"))
        };
        try_every_key(&parted_keys().1, 48, |dice, tried| draw_scene(dice, &picture, tried), draws)
    });
    let mut current = String::new();
    loop {
        match starts.recv_timeout(PATIENCE) {
            Ok(next) => current = next,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("a hang in {current}"),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    let refused = worker.join().unwrap_or_else(|_| panic!("in {current}"));
    assert!(refused <= 0.25, "{refused} of them were refused");
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn any_output_table_is_refused_or_writes_its_files() {
    let (folder, mut renderer) = (tempfile::tempdir().unwrap(), renderer());
    let (picture, keys) = (rings(folder.path()), parted_keys().0);
    let make = |dice: &mut Dice, tried: &mut Tried| {
        let mut scene = match dice.below(4) {
            0 => scene("fractal", "size=8x4 frames=2 fractal.depth=2 output.maps=color,depth"),
            _ => scene("lava-loop", "size=8x4 frames=4 lava.cells=4 lava.intro_frames=1 lava.outro_frames=1"),
        };
        // A few at a time, since most of a sheet's keys refuse any other file.
        let few: Vec<_> = keys.iter().filter(|(key, _)| key == "output.sheet" || dice.below(5) == 0).cloned().collect();
        change_keys(&mut scene, &few, tried, dice, &picture);
        scene
    };
    let writes = |seed: u64, scene: &Scene| {
        let names = ["a.png", "a.ktx2", "a.gif", "a.apng", "a.webp", "a_#.png", "a_#.exr", "a_#.ktx2"];
        let written = names.map(|name| {
            let place = tempfile::tempdir().unwrap();
            let result = Bake::new(scene).output(place.path().join(name)).run(&mut renderer);
            match &result {
                Ok(_) => {}
                Err(Error::Input(_)) => assert_eq!(place.path().read_dir().unwrap().count(), 0, "seed {seed}, {name}"),
                Err(error) => panic!("seed {seed}, {name}: {error}"),
            }
            result.is_ok()
        });
        written.contains(&true)
    };
    try_every_key(&keys, 100, make, writes);
}
