//! Lays the tracks of a file or an override over those beneath. For each key the last word wins, be it a track or a
//! plain value. An animated key's own field holds its first value, so the settings are those of the first frame.

use serde_json::{Value, json};

use super::{keys::PROGRESS, read::Written};
use crate::scene::{Scene, schema::pointer};

/// The plain value whose place a track has taken. It comes back if the track is removed.
#[derive(Clone)]
pub(in crate::scene) struct Displaced {
    value: Value,
    /// Whether it was written beside the track, and says something else than both that and the preset.
    is_overruled: bool,
}

impl Scene {
    /// `plain` is the keys that were given plain values along with these tracks.
    pub(in crate::scene) fn lay_tracks(&mut self, plain: &[String], written: Written) {
        for key in plain {
            self.settings.tracks.remove(key);
            self.displaced.remove(key);
        }
        let mut restored = Vec::new();
        let values = if written.is_empty() { Default::default() } else { [json!(self.settings), json!(self.preset)] };
        for (key, (origin, track)) in written {
            let [value, of_preset] = values.each_ref().map(|values| values.pointer(&pointer(&key)));
            let Some(track) = track else {
                if self.settings.tracks.remove(&key).is_some() {
                    self.origins.remove(&key);
                    restored.extend(self.displaced.remove(&key).map(|displaced| (key, displaced.value)));
                }
                continue;
            };
            if let Some(value) = value {
                let is_overruled = plain.contains(&key) && Some(value) != of_preset && *value != track.value(0.0);
                let displaced = Displaced { value: value.clone(), is_overruled };
                let kept = self.displaced.entry(key.clone()).or_insert(displaced);
                kept.is_overruled = is_overruled;
            }
            self.origins.insert(key.clone(), origin);
            self.settings.tracks.insert(key, track.into());
        }
        if !restored.is_empty() {
            self.settings = self.settings.with_values(restored.iter().map(|(key, value)| (&**key, value.clone())));
        }
        self.settings = self.settings.at_place(0.0);
    }

    /// A note for each value that the user wrote, and a track keeps from having its effect.
    pub(in crate::scene) fn overruled_notes(&self) -> Vec<String> {
        let overruled =
            self.displaced.iter().filter(|(key, plain)| plain.is_overruled && self.origins.contains_key(*key));
        let mut notes: Vec<String> = overruled
            .map(|(key, plain)| format!("`{key}` is animated, so its value of {} is not used", plain.value))
            .collect();
        let (settings, held) = (&self.settings, "lava.loop_progress");
        let is_held = settings.lava.loop_progress != self.preset.lava.loop_progress || settings.track(held).is_some();
        if settings.track(PROGRESS).is_some() && is_held && self.origins.contains_key(held) {
            notes.push(format!("`{PROGRESS}` is animated, so `{held}` is not used"));
        }
        notes
    }
}
