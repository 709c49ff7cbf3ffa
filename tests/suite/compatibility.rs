//! What each release promises.
//! The files in `tests/v1` and `tests/v1.1` are never regenerated: if one fails, fix the code, or add a migration.

#[path = "../v1/program.rs"]
mod first_program;
#[path = "../v1.1/program.rs"]
mod second_program;

use std::path::PathBuf;

use emberwood::{ExportKind, Map, Scene};
use serde_json::Value;

use crate::{
    shell::Shell,
    support::{difference, export, export_whole, renderer},
};

const RELEASES: [&str; 2] = ["v1", "v1.1"];
/// The one that each stored layout and picture shows.
const FRAME: u32 = 7;

fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(stored(name)).unwrap()
}

/// Later releases may add fields.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(name, field)| assert_holds(&found[name], field, &format!("{place}.{name}")))
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_holds(found, item, place))
        }
        (Value::Number(a), Value::Number(b)) => {
            assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 2e-6, "{place}: {a} is not {b}")
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

/// Each `key = value` line of a scene file, with its table.
fn keys(text: &str) -> Vec<String> {
    let mut table = "";
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let with_table = |line| {
        table = if str::starts_with(line, '[') { line } else { table };
        format!("{table} {line}")
    };
    lines.map(with_table).collect()
}

#[test]
fn stored_scenes_open_whole_with_the_same_layout() {
    for (name, kind) in [
        ("v1/lava.toml", ExportKind::Graph),
        ("v1/tile.toml", ExportKind::Graph),
        ("v1/logo.toml", ExportKind::Graph),
        ("v1/baked.png", ExportKind::Graph),
        ("v1/fractal.toml", ExportKind::Parts),
        ("v1/burning.toml", ExportKind::Graph),
        ("v1/plan.toml", ExportKind::Plan),
        ("v1.1/fissure.toml", ExportKind::Graph),
        ("v1.1/impact.toml", ExportKind::Graph),
        ("v1.1/title.toml", ExportKind::Graph),
        ("v1.1/species.toml", ExportKind::Parts),
    ] {
        let scene = Scene::load(stored(name)).unwrap();
        let found = if kind == ExportKind::Plan {
            export_whole(emberwood::Export::new(&scene, kind))
        } else {
            export(&scene, kind, FRAME)
        };
        let expected = std::fs::read(stored(name).with_extension("json")).unwrap();
        assert_holds(&found, &serde_json::from_slice(&expected).unwrap(), name);
    }
}

/// Each picture is drawn again from the scene inside it. Drivers may differ over a pixel on an edge.
#[test]
fn stored_pictures_keep_their_framing_and_heat() {
    let mut renderer = renderer();
    for (name, map) in [
        ("v1.1/ice_heat.png", Map::Heat),
        ("v1.1/shot_depth.png", Map::Depth),
        ("v1.1/prop_heat.png", Map::Heat),
        ("v1.1/prop_depth.png", Map::Depth),
        ("v1.1/forest_depth.png", Map::Depth),
    ] {
        let found = renderer.render_map(&Scene::load(stored(name)).unwrap(), FRAME, map).unwrap();
        let gap = difference(&found.to_rgba8(), &image::open(stored(name)).unwrap().to_rgba8());
        assert!(gap.mean < 0.5, "{name}: {gap:?}");
    }
}

/// A file that names a preset, or leaves keys out, means what it did.
#[test]
fn presets_and_defaults_keep_their_values() {
    let all = RELEASES.map(|release| text(&format!("{release}/presets.txt")));
    let entries = all.iter().flat_map(|presets| presets.split("=== ").skip(1));
    for (start, expected) in entries.map(|entry| entry.split_once('\n').unwrap()) {
        let found = keys(&Scene::from_toml(start).unwrap().to_toml());
        keys(expected).iter().for_each(|key| assert!(found.contains(key), "{start}: {key}"));
        Scene::from_toml(expected).unwrap().check().unwrap();
    }
}

#[test]
fn a_program_written_against_the_library_still_runs() {
    for run in [first_program::run, second_program::run] {
        run(tempfile::tempdir().unwrap().path()).unwrap();
    }
}

#[test]
fn a_script_written_against_the_command_still_runs() {
    RELEASES.iter().for_each(|release| run_script(&text(&format!("{release}/commands.txt"))));
}

fn run_script(script: &str) {
    let shell = Shell::new();
    for line in script.lines().filter(|line| !line.starts_with('#')) {
        let [command, files, fields] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let printed = shell.ok(command);
        assert!(files.split_whitespace().all(|file| shell.path(file).is_file()), "{line}");
        for field in fields.split_whitespace() {
            assert!(serde_json::from_str::<Value>(&printed).unwrap().pointer(field).is_some(), "{command}: {field}");
        }
    }
}
