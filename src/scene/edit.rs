//! What an editor needs of a scene: its values key by key, and how two scenes differ.

use std::path::Path;

use serde_json::{Value, json};

pub(crate) use super::source::read as read_source;
use super::{
    Scene,
    animation::{PROGRESS, TABLE},
    rules::is_covered,
    schema::{self, Key, pointer},
    settings::Settings,
    write,
};
use crate::error::Result;

/// A key that holds a value, as opposed to a table of other keys.
pub(crate) struct Field {
    /// Such as `lava.cells`.
    pub(crate) path: String,
    pub(crate) key: &'static Key,
    pub(crate) value: Value,
}

/// What a key is to become.
pub(crate) struct Difference {
    /// Such as `camera.zoom`.
    pub(crate) key: String,
    pub(crate) value: Value,
    /// Whether the value is keyframes.
    pub(crate) is_track: bool,
}

impl Difference {
    /// What `--set` calls it.
    pub(crate) fn path(&self) -> String {
        if self.is_track { format!("{TABLE}.{}", self.key) } else { self.key.clone() }
    }

    /// The value as TOML, which is also how `--set` reads it.
    pub(crate) fn text(&self) -> String {
        write::inline(&self.value).to_string()
    }
}

impl Settings {
    /// The fields that are in use, in the order of their declaration.
    pub(crate) fn fields(&self) -> Vec<Field> {
        let (values, idle) = (json!(self), self.idle());
        let used = schema::all_keys().filter(|(path, _)| !is_covered(&idle, path));
        used.filter_map(|(path, key)| Some(Field { value: values.pointer(&pointer(&path))?.clone(), path, key }))
            .collect()
    }

    pub(crate) fn is_idle(&self, path: &str) -> bool {
        is_covered(&self.idle(), path)
    }

    /// The keys in use whose values or tracks are not `other`'s.
    pub(super) fn changes_from(&self, other: &Self) -> Vec<Difference> {
        let before = json!(other);
        let fields = self.fields().into_iter().map(|field| (field.path, Some(field.value)));
        let difference = |(key, plain): (String, Option<Value>)| {
            let (value, is_track) = match (self.track(&key), other.track(&key), plain) {
                (Some(track), old, _) if Some(track) != old => (json!(track.keyframes()), true),
                (None, Some(_), None) => (json!([]), true),
                (None, old, Some(value)) if old.is_some() || before.pointer(&pointer(&key)) != Some(&value) => {
                    (value, false)
                }
                _ => return None,
            };
            Some(Difference { key, value, is_track })
        };
        fields.chain([(PROGRESS.into(), None)]).filter_map(difference).collect()
    }
}

impl Scene {
    pub(crate) fn changes_from(&self, other: &Self) -> Vec<Difference> {
        self.settings.changes_from(&other.settings)
    }

    /// As [`set`](Self::set). Keys that this puts out of use keep their values for later, and are not refused.
    pub(crate) fn edit(&mut self, path: &str, value: &Value) -> Result<()> {
        self.set(path, write::inline(value))?;
        self.origins.retain(|key, _| !self.settings.is_idle(key));
        Ok(())
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}
