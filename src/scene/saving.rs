//! Saves a scene into a file that is already there, without disturbing the rest of it.

use std::path::Path;

use serde_json::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Scene, animation::TABLE, edit::Difference, schema, source, write};
use crate::error::{Error, Result};

impl Scene {
    /// `text`, a scene file, changed to say what this scene does
    /// as a file in `folder`. Comments, order and the spelling of unchanged values are kept.
    pub(crate) fn written_into(&self, text: &str, folder: &Path) -> Result<String> {
        // One key can imply another, as `lava.text` does the shape. The second pass writes what the first has upset.
        self.changes_written_into(&self.changes_written_into(text, folder)?, folder)
    }

    fn changes_written_into(&self, text: &str, folder: &Path) -> Result<String> {
        let written = Self::from_toml(text)?;
        let mut document: DocumentMut =
            source::clean(text).parse().map_err(|error| Error::Input(format!("{error}")))?;
        let settings = write::seen_from(folder, &self.settings);
        for Difference { key, value, is_track } in settings.changes_from(&written.settings) {
            // An empty list is there only to take a preset's track away.
            let is_needless = value == Value::Array(Vec::new()) && written.preset.track(&key).is_none();
            if is_track && !is_needless {
                remove_plain(&mut document, &key);
                write_track(&mut document, &key, &value);
            } else {
                remove_track(&mut document, &key);
            }
            if !is_track && let Some((table, name)) = table_of(&mut document, &key) {
                match schema::key_at(&key).is_some_and(|key| key.shape.is_chapters()) {
                    true => replace_chapters(table, name, &value),
                    false => replace(table, name, &value),
                }
            }
        }
        // The reader refuses a key that has no effect.
        for (path, _) in schema::all_keys().filter(|(path, _)| path.contains('.') && settings.is_idle(path)) {
            remove_plain(&mut document, &path);
            remove_track(&mut document, &path);
        }
        if !settings.has_lava() {
            // Even empty, it would set a plant burning.
            document.remove("lava");
        }
        Ok(if text.contains("\r\n") { document.to_string().replace('\n', "\r\n") } else { document.to_string() })
    }
}

/// The table that a key belongs in, which is added if the file has none, and the key's own name.
fn table_of<'a>(document: &'a mut DocumentMut, path: &'a str) -> Option<(&'a mut dyn TableLike, &'a str)> {
    match path.split_once('.') {
        Some((section, name)) => {
            Some((document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut()?, name))
        }
        None => Some((document.as_table_mut(), path)),
    }
}

/// The table that has the key, and its name there: the whole path between quotes, or the last part of it.
fn holder<'a>(table: &'a mut dyn TableLike, path: &'a str) -> Option<(&'a mut dyn TableLike, &'a str)> {
    if table.contains_key(path) {
        return Some((table, path));
    }
    let (section, name) = path.split_once('.')?;
    holder(table.get_mut(section)?.as_table_like_mut()?, name)
}

fn remove_plain(document: &mut DocumentMut, path: &str) {
    if let Some((table, name)) = holder(document.as_table_mut(), path) {
        table.remove(name);
    }
}

/// The table goes with its last track.
fn remove_track(document: &mut DocumentMut, path: &str) {
    let Some(tracks) = document.get_mut(TABLE).and_then(Item::as_table_like_mut) else { return };
    if holder(tracks, path).and_then(|(table, name)| table.remove(name)).is_some() && tracks.is_empty() {
        document.remove(TABLE);
    }
}

fn write_track(document: &mut DocumentMut, path: &str, keyframes: &Value) {
    let Some(tracks) = document.entry(TABLE).or_insert_with(toml_edit::table).as_table_like_mut() else { return };
    match holder(tracks, path) {
        Some((table, name)) => replace(table, name, keyframes),
        None => replace(tracks, path, keyframes),
    }
}

/// Keeps the comments round the old value, and round each of its own values if it is a `[table]`.
fn replace(table: &mut dyn TableLike, name: &str, value: &Value) {
    match (table.get_mut(name), value) {
        (Some(Item::Value(old)), _) => {
            let decor = old.decor().clone();
            *old = write::spread(value);
            *old.decor_mut() = decor;
        }
        (Some(Item::Table(old)), Value::Object(values)) => {
            values.iter().for_each(|(name, value)| replace(old, name, value))
        }
        _ => _ = table.insert(name, write::spread(value).into()),
    }
}

/// Each `[[table]]` that is still there keeps its place and its comments.
fn replace_chapters(table: &mut dyn TableLike, name: &str, value: &Value) {
    let chapters = value.as_array().map_or(&[][..], Vec::as_slice);
    let Some(old) = table.get_mut(name).and_then(Item::as_array_of_tables_mut).filter(|_| !chapters.is_empty()) else {
        return replace(table, name, value);
    };
    let before = std::mem::take(old);
    for (mut chapter, values) in write::chapters(value).into_iter().zip(chapters) {
        if let Some(kept) =
            before.iter().find(|kept| kept.get("name").and_then(Item::as_str) == values["name"].as_str())
        {
            chapter = kept.clone();
            chapter.retain(|name, _| !values[name].is_null());
            values.as_object().into_iter().flatten().for_each(|(name, value)| replace(&mut chapter, name, value));
        }
        // The order of the list is the order in the file.
        chapter.set_position(before.get(0).and_then(toml_edit::Table::position));
        old.push(chapter);
    }
}
