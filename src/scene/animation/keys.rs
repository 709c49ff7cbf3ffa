//! Which keys can be animated, by their declarations, and what their keyframes look like.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{blend::Blend, track::Keyframe};
use crate::scene::schema::{self, Key, Lifetime, Shape};

/// The table of a scene file that holds the tracks.
pub(crate) const TABLE: &str = "animate";
/// The one track that is not a key of the settings.
pub(crate) const PROGRESS: &str = "progress";
pub(in crate::scene) const DOC: &str = "Keys that change over the clip, each with its keyframes. \
    `at` runs from 0 on the first frame to 1 on the last, \
    and `ease` (linear, in, out, in-out or hold) shapes the way into a keyframe.";
pub(super) const MAX_KEYFRAMES: usize = 1000;

static PROGRESS_KEY: LazyLock<Key> = LazyLock::new(|| Key::new(PROGRESS, &progress_schema()));

fn progress_schema() -> Value {
    json!({
        "description": "How far the story has come, from 0 to 1. Animate it for a burst, a hold, or to run backward.",
        "type": "number",
        "minimum": 0.0,
        "maximum": 1.0,
    })
}

pub(crate) fn progress_key() -> &'static Key {
    &PROGRESS_KEY
}

/// The error completes "cannot be animated: …".
pub(super) fn blend_of(key: &Key) -> Result<Blend, &'static str> {
    match (key.lifetime, key.shape.item()) {
        (Lifetime::Layout, _) => Err("it is a layout key, and the layout is built once for the whole clip"),
        _ if key.is_fixed => Err("it says how the whole clip is played or written"),
        (_, Shape::Integer { .. } | Shape::Size) => Err("it is a count, and holds for the whole clip"),
        _ => Blend::of(&key.shape).ok_or("it is a choice, and nothing lies between one choice and another"),
    }
}

pub(crate) fn animates(key: &Key) -> bool {
    blend_of(key).is_ok()
}

/// Each with its name and its doc.
#[cfg(feature = "preview")]
pub(crate) fn eases() -> Vec<(super::Ease, String, String)> {
    let Shape::Choice(choices) = Shape::new(&schema::of::<super::Ease>()) else { return Vec::new() };
    choices.into_iter().filter_map(|(name, doc)| Some((serde_json::from_value(json!(name)).ok()?, name, doc))).collect()
}

/// The shape of a keyframe for a key of this shape.
pub(super) fn keyframe_shape(value: &Shape) -> Shape {
    static ANY: LazyLock<Shape> = LazyLock::new(|| Shape::new(&schema::of::<Keyframe>()));
    let mut shape = ANY.clone();
    if let Shape::Table { keys, .. } = &mut shape {
        keys.iter_mut().filter(|key| key.name == "value").for_each(|key| key.shape = value.clone());
    }
    shape
}

/// The JSON Schema of a track, whatever its values are.
pub(in crate::scene) fn track_schema() -> Value {
    let mut keyframe = schema::of::<Keyframe>();
    keyframe.as_object_mut().and_then(|fields| fields.shift_remove("$schema"));
    json!({ "type": "array", "maxItems": MAX_KEYFRAMES, "items": keyframe })
}

/// The JSON Schema of the table, within one that has the settings and defines a `track`.
/// A key may be one name with a dot, or be in a table.
pub(in crate::scene) fn table_schema() -> Value {
    let track = |doc: &str, value: Value| {
        let keyframe = json!({ "properties": { "value": value }, "prefixItems": [true, value] });
        json!({ "description": doc, "$ref": "#/$defs/track", "items": keyframe })
    };
    let closed = json!({ "type": "object", "additionalProperties": false });
    let mut table = closed.clone();
    table["description"] = DOC.into();
    let tracks = &mut table["properties"];
    tracks[PROGRESS] = track(&progress_key().doc, progress_schema());
    for (path, key) in schema::all_keys().filter(|(_, key)| animates(key)) {
        let value = format!("#/properties/{}", path.replace('.', "/properties/"));
        tracks[&path] = track(&key.doc, json!({ "$ref": value }));
        if let Some((section, name)) = path.split_once('.') {
            if tracks[section].is_null() {
                tracks[section] = closed.clone();
            }
            tracks[section]["properties"][name] = json!({ "$ref": format!("#/properties/{TABLE}/properties/{path}") });
        }
    }
    table
}
