//! What an editor needs of a scene: its values key by key, how two scenes differ, and saving those
//! differences into a file without disturbing the rest of it.

use std::path::Path;

use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, TableLike};

pub(crate) use super::source::read as read_source;
use super::{
    Scene,
    schema::{Key, ROOT},
    settings::Settings,
    source, write,
};
use crate::error::{Error, Result};

/// A key that holds a value, as opposed to a table of other keys.
pub(crate) struct Field {
    /// Such as `lava.cells`.
    pub(crate) path: String,
    pub(crate) key: &'static Key,
    pub(crate) value: Value,
}

impl Field {
    /// The value as TOML, which is also how `--set` reads it.
    pub(crate) fn text(&self) -> String {
        write::inline(&self.value).to_string()
    }
}

/// Every field, in the order of its declaration.
fn all_fields(settings: &Settings) -> Vec<Field> {
    let values = json!(settings);
    let fields = ROOT.keys().iter().flat_map(|top| {
        let value = &values[&top.name];
        if top.shape.is_section() {
            top.shape
                .keys()
                .iter()
                .map(|key| Field { path: format!("{}.{}", top.name, key.name), key, value: value[&key.name].clone() })
                .collect()
        } else {
            vec![Field { path: top.name.clone(), key: top, value: value.clone() }]
        }
    });
    fields.collect()
}

fn is_idle(settings: &Settings, path: &str) -> bool {
    settings.idle().iter().any(|idle| idle.covers(path))
}

fn changes(from: &Settings, to: &Settings) -> Vec<Field> {
    let changed = all_fields(to).into_iter().zip(all_fields(from)).filter(|(now, before)| now.value != before.value);
    changed.map(|(now, _)| now).filter(|field| !is_idle(to, &field.path)).collect()
}

impl Scene {
    /// The fields that are in use.
    pub(crate) fn fields(&self) -> Vec<Field> {
        let idle = self.settings.idle();
        all_fields(&self.settings)
            .into_iter()
            .filter(|field| !idle.iter().any(|idle| idle.covers(&field.path)))
            .collect()
    }

    /// The fields in use whose values are not `other`'s.
    pub(crate) fn changes_from(&self, other: &Self) -> Vec<Field> {
        changes(&other.settings, &self.settings)
    }

    /// As [`set`](Self::set). Keys that this puts out of use keep their values for later, and are not refused.
    pub(crate) fn edit(&mut self, path: &str, value: &Value) -> Result<()> {
        self.set(path, write::inline(value))?;
        self.origins.retain(|key, _| !is_idle(&self.settings, key));
        Ok(())
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// `text`, a scene file, changed to say what this scene does
    /// as a file in `folder`. Comments, order and the spelling of unchanged values are kept.
    pub(crate) fn written_into(&self, text: &str, folder: &Path) -> Result<String> {
        let written = Self::from_toml(text)?.settings;
        let mut document: DocumentMut =
            source::clean(text).parse().map_err(|error| Error::Input(format!("{error}")))?;
        let settings = write::seen_from(folder, &self.settings);
        for field in changes(&written, &settings) {
            if let Some((table, name)) = table_of(&mut document, &field.path) {
                replace(table, name, &field.value);
            }
        }
        // The reader refuses a key that has no effect.
        for field in all_fields(&written).iter().filter(|field| is_idle(&settings, &field.path)) {
            let (section, name) = field.path.split_once('.').unwrap_or_default();
            document.get_mut(section).and_then(Item::as_table_like_mut).and_then(|table| table.remove(name));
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
