//! `[animate]`: keys whose values change over the clip.
//!
//! A *keyframe* is a value at a *place* in the clip, from 0 to 1, and a *track* is a key's keyframes. A *still* is the
//! settings with every animated key at its value for one time; the renderer sees only stills.
//!
//! `keys` says which keys animate, `read` reads their tracks, and `layering` lays those over a preset's.

mod blend;
mod keys;
mod layering;
mod read;
#[cfg(test)]
mod tests;
mod track;

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

#[cfg(any(test, feature = "preview"))]
pub(crate) use keys::animates;
pub(super) use keys::{DOC, table_schema, track_schema};
pub(crate) use keys::{PROGRESS, TABLE};
pub(super) use layering::Displaced;
pub(super) use read::read_tracks;
use serde_json::{Value, json};
pub(crate) use track::{Keyframe, Track};
#[cfg(feature = "preview")]
pub(crate) use {
    keys::{eases, progress_key},
    track::Ease,
};

use super::{rules::Conflict, schema::pointer, settings::Settings};

/// A count of turns this near a whole number is one.
const WHOLE_TURN: f64 = 1e-6;

/// By key, such as `camera.zoom`.
pub(crate) type Tracks = BTreeMap<String, Arc<Track>>;

impl Settings {
    pub(crate) fn track(&self, key: &str) -> Option<&Track> {
        self.tracks.get(key).map(|track| &**track)
    }

    /// Those whose keys no other has put out of use.
    pub(crate) fn tracks_in_use(&self) -> impl Iterator<Item = (&str, &Track)> {
        let idle = self.idle();
        let tracks = self.tracks.iter().map(|(key, track)| (key.as_str(), &**track));
        tracks.filter(move |(key, _)| !super::rules::is_covered(&idle, key))
    }

    /// The still at a time, which is counted in frames. It keeps the tracks, and so knows the rest of the clip.
    pub(crate) fn still(&self, time: f64) -> Self {
        let mut still = self.with_each_track(|track| track.value(self.place_on(track, time)));
        self.level_rates(&mut still, time);
        still
    }

    /// With each animated key at its value for a place in the clip.
    pub(crate) fn at_place(&self, place: f64) -> Self {
        self.with_each_track(|track| track.value(place))
    }

    /// The settings at every keyframe, or with no tracks just these. No key goes beyond its values there.
    pub(crate) fn extremes(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let stills = self.keyed_places().into_iter().map(|place| Cow::Owned(self.at_place(place)));
        stills.chain(self.tracks.is_empty().then_some(Cow::Borrowed(self)))
    }

    fn keyed_places(&self) -> Vec<f64> {
        let keyframes = self.tracks.values().flat_map(|track| track.keyframes());
        let mut places: Vec<f64> = keyframes.map(|keyframe| keyframe.at).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    fn with_each_track(&self, value_of: impl Fn(&Track) -> Value) -> Self {
        if self.tracks.keys().all(|key| key == PROGRESS) {
            return self.clone();
        }
        self.with_values(self.tracks.iter().map(|(key, track)| (key.as_str(), value_of(track))))
    }

    /// Each value is in the normal form of its key. `progress` is no key of the settings, and is passed over.
    fn with_values<'a>(&self, changes: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let mut values = json!(self);
        for (key, value) in changes {
            if let Some(old) = values.pointer_mut(&pointer(key)) {
                *old = value;
            }
        }
        let settings = serde_json::from_value(values).expect("a blend of a key's values is one of its values");
        Self { tracks: self.tracks.clone(), ..settings }
    }

    /// The first conflict at any keyframe, with words for where that is. One between keyframes is just drawn.
    pub(super) fn conflict_in_clip(&self) -> Option<(Conflict, String)> {
        let conflict_at = |place: f64| {
            let mut still = self.at_place(place);
            if self.track("camera.turntable").is_some() {
                // Only the turns of the whole clip matter, and a note speaks for those.
                still.camera.turntable = 0.0;
            }
            Some((still.conflict()?, if place > 0.0 { format!(", at keyframe {place}") } else { String::new() }))
        };
        [0.0].into_iter().chain(self.keyed_places()).find_map(conflict_at)
    }

    /// Whether anything in the picture follows its progress.
    pub(crate) fn has_story(&self) -> bool {
        let grows = !self.looped && (self.fractal.growth > 0.0 || self.track("fractal.growth").is_some());
        self.has_lava() || self.has_plan() || grows
    }

    /// Where the tracks will not do what they suggest.
    pub(super) fn track_notes(&self) -> Vec<String> {
        let open = self.tracks_in_use().filter(|(_, track)| self.looped && !self.closes(track));
        let mut notes: Vec<String> = open
            .map(|(key, _)| format!("the loop does not close: `{key}` ends on another value than it starts with"))
            .collect();
        let turns = self.moment(self.frames).turned;
        let is_turned = self.tracks_in_use().any(|(key, _)| key == "camera.turntable");
        if self.looped && is_turned && (turns - turns.round()).abs() > WHOLE_TURN {
            notes.push(format!(
                "the loop does not close: `camera.turntable` makes {turns:.3} turns, not a whole number"
            ));
        }
        if self.track(PROGRESS).is_some() && !self.has_story() {
            notes.push("`progress` has no story to retime, since the plant neither grows nor burns".into());
        }
        notes
    }
}
