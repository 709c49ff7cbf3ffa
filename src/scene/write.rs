//! Writes settings as a scene file.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{
    animation::{self, TABLE},
    schema::{Key, ROOT, Shape},
    settings::Settings,
};

const COMMENT_WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comments {
    Full,
    None,
}

/// The order of a table's keys. Any key after a `[table]` or a `[[table]]` would belong to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Main,
    Detail,
    Chapters,
    Section,
}

/// Every key that is in use, with paths relative to `folder`.
pub(super) fn to_toml(settings: &Settings, folder: &Path, comments: Comments) -> String {
    let settings = seen_from(folder, settings);
    let mut omitted: Vec<&str> = settings.idle().iter().flat_map(|idle| idle.keys).copied().collect();
    omitted.extend(settings.tracks.keys().map(String::as_str));
    let mut text = String::new();
    write_table(&mut text, "", &ROOT, &json!(settings), &omitted, comments);
    write_tracks(&mut text, &settings, comments);
    text.trim_start().to_owned()
}

fn write_tracks(text: &mut String, settings: &Settings, comments: Comments) {
    for (index, (key, track)) in settings.tracks_in_use().enumerate() {
        if index == 0 {
            if comments == Comments::Full {
                write_paragraphs(text, [animation::DOC]);
            }
            *text += &format!("[{TABLE}]\n");
        }
        *text += &format!("{} = {}\n", toml_edit::Key::new(key), spread(&json!(track.keyframes())));
    }
}

/// The settings with their paths relative to `folder`.
pub(super) fn seen_from(folder: &Path, settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    for path in settings.paths() {
        *path = relative_to(folder, path);
    }
    settings
}

fn write_table(text: &mut String, prefix: &str, shape: &Shape, table: &Value, omitted: &[&str], comments: Comments) {
    let rank = |key: &Key| match &key.shape {
        shape if shape.is_section() => Rank::Section,
        shape if shape.is_chapters() && table[&key.name][0].is_object() => Rank::Chapters,
        _ if key.is_main || key.name == "version" => Rank::Main,
        _ => Rank::Detail,
    };
    let mut keys: Vec<_> = shape.keys().iter().map(|key| (rank(key), format!("{prefix}{}", key.name), key)).collect();
    keys.retain(|(_, path, _)| !omitted.contains(&path.as_str()));
    keys.sort_by_key(|key| key.0);
    let mut previous = None;
    for (rank, path, key) in keys {
        if comments == Comments::Full {
            if (previous.replace(rank), rank) == (Some(Rank::Main), Rank::Detail) {
                *text += "\n# ---- Finer control. Any key may be deleted, and then has its default. ----\n";
            }
            write_comment(text, key);
        }
        if rank == Rank::Section {
            *text += &format!("[{path}]\n");
            write_table(text, &format!("{path}."), &key.shape, &table[&key.name], omitted, comments);
        } else if rank == Rank::Chapters {
            chapters(&table[&key.name]).iter().for_each(|chapter| *text += &format!("\n[[{path}]]\n{chapter}"));
        } else {
            *text += &format!("{} = {}\n", key.name, spread(&table[&key.name]));
        }
    }
}

fn write_comment(text: &mut String, key: &Key) {
    let details = match &key.shape {
        Shape::Choice(choices) => choices.iter().map(|(name, doc)| format!("\"{name}\": {doc}")).collect(),
        shape if shape.is_section() => Vec::new(),
        shape => [vec![format!("Allowed: {}.", shape.allowed())], described_parts("", shape)].concat(),
    };
    write_paragraphs(text, [&key.doc].into_iter().chain(&details).map(String::as_str));
}

/// The keys of a table, or of each in a list, and of those within them.
fn described_parts(prefix: &str, shape: &Shape) -> Vec<String> {
    let describe = |Key { name, doc, shape, .. }: &Key| {
        let inner = if shape.is_chapters() { described_parts(&format!("{name}."), shape) } else { Vec::new() };
        [format!("{prefix}{name}: {doc}")].into_iter().chain(inner)
    };
    shape.item().keys().iter().flat_map(describe).collect()
}

fn write_paragraphs<'a>(text: &mut String, paragraphs: impl IntoIterator<Item = &'a str>) {
    for paragraph in paragraphs {
        let mut width = COMMENT_WIDTH;
        for word in paragraph.split_whitespace() {
            if width + word.len() >= COMMENT_WIDTH {
                *text += "\n#";
                width = 1;
            }
            *text += &format!(" {word}");
            width += word.len() + 1;
        }
    }
    text.push('\n');
}

/// A list of tables, each under a `[[heading]]`.
pub(super) fn chapters(tables: &Value) -> toml_edit::ArrayOfTables {
    let chapter = |table: &Value| {
        table.as_object().into_iter().flatten().map(|(name, value)| (name, spread(value))).collect::<toml_edit::Table>()
    };
    tables.as_array().into_iter().flatten().map(chapter).collect()
}

/// As [`inline`], but a long list of tables has a line for each.
pub(super) fn spread(value: &Value) -> toml_edit::Value {
    let mut toml = inline(value);
    if value[0].is_object()
        && toml.to_string().len() > COMMENT_WIDTH
        && let Some(list) = toml.as_array_mut()
    {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    toml
}

/// A value on one line of TOML.
pub(super) fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Object(table) => table.iter().map(|(name, value)| (name, inline(value))).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

/// The way from `folder` to `path`, or the whole path where there is none, as between drives.
fn relative_to(folder: &Path, path: &Path) -> PathBuf {
    let resolve = |path: &Path| Path::new(".").join(path).canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let is_one_drive = |(path, folder): &(PathBuf, PathBuf)| path.components().next() == folder.components().next();
    let relative = resolve(path)
        .zip(resolve(folder))
        .filter(is_one_drive)
        .and_then(|(path, folder)| pathdiff::diff_paths(path, folder));
    relative.filter(|path| path.is_relative()).or_else(|| std::path::absolute(path).ok()).unwrap_or_else(|| path.into())
}
