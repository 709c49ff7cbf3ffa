//! What version 1 promises.
//! The files in `tests/v1` are never regenerated: if one fails, fix the code, or add a migration.

#[path = "../v1/program.rs"]
mod program;

use std::path::PathBuf;

use emberwood::{ExportKind, Scene};
use serde_json::Value;

use crate::{
    shell::Shell,
    support::{export, export_whole},
};

fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/v1").join(name)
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
        ("lava.toml", ExportKind::Graph),
        ("tile.toml", ExportKind::Graph),
        ("logo.toml", ExportKind::Graph),
        ("baked.png", ExportKind::Graph),
        ("fractal.toml", ExportKind::Parts),
        ("burning.toml", ExportKind::Graph),
        ("plan.toml", ExportKind::Plan),
    ] {
        let scene = Scene::load(stored(name)).unwrap();
        let found = if kind == ExportKind::Plan {
            export_whole(emberwood::Export::new(&scene, kind))
        } else {
            export(&scene, kind, 7)
        };
        assert_holds(&found, &serde_json::from_str(&text(&format!("{}.json", scene.name()))).unwrap(), name);
    }
}

/// A file that names a preset, or leaves keys out, means what it did.
#[test]
fn presets_and_defaults_keep_their_values() {
    let all = text("presets.txt");
    for (start, expected) in all.split("=== ").skip(1).map(|entry| entry.split_once('\n').unwrap()) {
        let found = keys(&Scene::from_toml(start).unwrap().to_toml());
        keys(expected).iter().for_each(|key| assert!(found.contains(key), "{start}: {key}"));
        Scene::from_toml(expected).unwrap().check().unwrap();
    }
}

#[test]
fn a_program_written_against_the_library_still_runs() {
    program::run(tempfile::tempdir().unwrap().path()).unwrap();
}

#[test]
fn a_script_written_against_the_command_still_runs() {
    let shell = Shell::new();
    for line in text("commands.txt").lines().filter(|line| !line.starts_with('#')) {
        let [command, files, fields] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let printed = shell.ok(command);
        assert!(files.split_whitespace().all(|file| shell.path(file).is_file()), "{line}");
        for field in fields.split_whitespace() {
            assert!(serde_json::from_str::<Value>(&printed).unwrap().pointer(field).is_some(), "{command}: {field}");
        }
    }
}
