//! Reads and changes one key of a scene, as text.

use std::{fmt, path::Path};

use serde_json::{Value, json};

use super::{
    Scene,
    animation::{PROGRESS, TABLE},
    origin::Origin,
    raw::{Entry, Raw, RawValue},
    read::{self, Reader},
    rules::is_covered,
    schema::{ROOT, Shape},
    write,
};
use crate::error::Result;

impl Scene {
    /// One key's value, as [`set`](Self::set) reads it: a number or a word bare, and a list or a table as TOML.
    ///
    /// An animated key has its value in the first frame. `animate.` before a key gives its keyframes, or `[]`.
    ///
    /// ```
    /// let scene = emberwood::Scene::preset("lava")?;
    /// assert_eq!(scene.get("lava.cells")?.parse(), Ok(45));
    /// assert_eq!([scene.get("lava.surface")?, scene.get("size")?], ["rock", "[1280, 720]"]);
    /// # Ok::<(), emberwood::Error>(())
    /// ```
    pub fn get(&self, key: &str) -> Result<String> {
        let names = names_in(key);
        if let [TABLE, animated @ ..] = &names[..] {
            if animated != [PROGRESS] {
                shape_at(key, if animated.is_empty() { &[""] } else { animated })?;
            }
            let track = self.settings.track(&animated.join("."));
            return Ok(write::inline(&track.map_or(json!([]), |track| json!(track.keyframes()))).to_string());
        }
        let (shape, values) = (shape_at(key, &names)?, json!(self.settings));
        let reads_bare = |text: &str| matches!(Raw::from_text(text, shape).value, RawValue::Text(read) if read == text);
        Ok(match names.iter().fold(&values, |table, name| &table[name]) {
            Value::String(text) if reads_bare(text) => text.clone(),
            value => write::inline(value).to_string(),
        })
    }

    /// Changes one key, such as `frames` or `lava.cells`.
    ///
    /// The value is read by the key's type: strings and colors bare, lists as TOML or with commas, and
    /// paths from the working folder. After an error the scene is as it was.
    ///
    /// `animate.` before a key gives it keyframes, or with `[]` takes them away. A plain value replaces them too.
    ///
    /// ```
    /// let mut scene = emberwood::Scene::preset("fractal")?;
    /// scene.set("animate.camera.zoom", "[{ at = 0, value = 1 }, { at = 1, value = 2.5, ease = 'in-out' }]")?;
    /// # Ok::<(), emberwood::Error>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl fmt::Display) -> Result<&mut Self> {
        let mut names = names_in(key);
        let animated = names[1..].join(".");
        let mut raw = if names[0] == TABLE {
            names.splice(1.., Some(&*animated).filter(|key| !key.is_empty()));
            Raw::from_track_text(&value.to_string())
        } else {
            Raw::from_text(&value.to_string(), shape_at(key, &names)?)
        };
        let entry = |name: &str, raw| Entry { name: name.to_owned(), name_span: None, raw };
        for name in names[1..].iter().rev() {
            raw = Raw { value: RawValue::Table(vec![entry(name, raw)]), span: None };
        }
        let was_idle = self.settings.idle();
        self.apply(Reader::new(None, Path::new("")), vec![entry(names[0], raw)])?;
        // A file's key that this puts out of use gives way, as a preset's does.
        let idle = self.settings.idle();
        self.origins
            .retain(|key, origin| origin.document.is_none() || is_covered(&was_idle, key) || !is_covered(&idle, key));
        Ok(self)
    }
}

/// There is always one.
fn names_in(key: &str) -> Vec<&str> {
    key.split('.').map(|name| name.trim().trim_matches(['"', '\''])).collect()
}

/// `key` is how the user wrote those names.
fn shape_at(key: &str, names: &[&str]) -> Result<&'static Shape> {
    names.iter().try_fold(&*ROOT, |table, name| {
        table.key(name).map(|key| &key.shape).ok_or_else(|| read::unknown_key(&Origin::default(), key, name, table))
    })
}
