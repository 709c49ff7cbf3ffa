//! What the playhead's controls do to tracks, as changes to the scene. Nothing here knows of a window.

use serde_json::{Value, json};

use crate::scene::{
    Settings,
    animation::{Ease, Keyframe, PROGRESS, TABLE},
};

/// Enough to name any frame of the longest clip.
const PLACE_STEPS: f64 = 1e6;

/// A key as `--set` calls it, and its value.
pub(super) type Edit = (String, Value);

/// One key's keyframes, by the frames that they are nearest to. It has none if the key is not animated.
pub(super) struct Keying<'a> {
    settings: &'a Settings,
    key: &'a str,
    keyframes: Vec<Keyframe>,
}

impl<'a> Keying<'a> {
    pub(super) fn new(settings: &'a Settings, key: &'a str) -> Self {
        Self { settings, key, keyframes: settings.track(key).map_or_else(Vec::new, |track| track.keyframes().into()) }
    }

    pub(super) fn keyframes(&self) -> &[Keyframe] {
        &self.keyframes
    }

    /// Of the keyframe on a frame; or if several share it, of the nearest.
    pub(super) fn index_on(&self, frame: u32) -> Option<usize> {
        let gap = |&index: &usize| (self.keyframes[index].at - self.place(frame)).abs();
        let on_frame =
            (0..self.keyframes.len()).filter(|&index| frame_at(self.settings, self.keyframes[index].at) == frame);
        on_frame.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Gives a frame a keyframe with this value. One that splits a move takes that move's ease.
    pub(super) fn set(mut self, frame: u32, value: Value) -> Edit {
        if self.key == PROGRESS && self.keyframes.is_empty() {
            // The story keeps its start and its end.
            self.keyframes = [0.0, 1.0].map(|at| Keyframe { at, value: json!(at), ease: Ease::Linear }).into();
        }
        let at = self.place(frame);
        let next = self.keyframes.partition_point(|keyframe| keyframe.at < at);
        match self.index_on(frame) {
            Some(index) => self.keyframes[index] = Keyframe { at, value, ..self.keyframes[index] },
            None => {
                let ease = self.keyframes.get(next).map(|next| next.ease).unwrap_or_default();
                self.keyframes.insert(next, Keyframe { at, value, ease });
            }
        }
        self.edit()
    }

    /// Removes the keyframe on a frame, or if there is none, sets one.
    pub(super) fn toggle(self, frame: u32, value: Value) -> Edit {
        match self.index_on(frame) {
            Some(index) => self.remove(index),
            None => self.set(frame, value),
        }
    }

    /// A key keeps the value of its last keyframe.
    pub(super) fn remove(mut self, index: usize) -> Edit {
        let removed = self.keyframes.remove(index);
        if self.keyframes.is_empty() { self.clear(removed.value) } else { self.edit() }
    }

    /// Ends the track, and leaves the key with `value`, or the story at its steady pace.
    pub(super) fn clear(mut self, value: Value) -> Edit {
        self.keyframes.clear();
        if self.key == PROGRESS { self.edit() } else { (self.key.into(), value) }
    }

    /// Moves a keyframe toward a frame, but not onto or past its neighbors. Returns the frame that it is then on.
    pub(super) fn slide(mut self, index: usize, toward: u32) -> (Edit, u32) {
        let frame_of = |keyframe: &Keyframe| frame_at(self.settings, keyframe.at);
        let first = self.keyframes[..index].last().map_or(0, |before| frame_of(before) + 1);
        let end = self.keyframes.get(index + 1).map_or(self.settings.frames, frame_of);
        if first < end {
            self.keyframes[index].at = self.place(toward.clamp(first, end - 1));
        }
        let frame = frame_of(&self.keyframes[index]);
        (self.edit(), frame)
    }

    pub(super) fn ease(mut self, index: usize, ease: Ease) -> Edit {
        self.keyframes[index].ease = ease;
        self.edit()
    }

    /// Rounded, to read well in a saved file.
    fn place(&self, frame: u32) -> f64 {
        (self.settings.place(frame.into()) * PLACE_STEPS).round() / PLACE_STEPS
    }

    fn edit(self) -> Edit {
        (format!("{TABLE}.{}", self.key), json!(self.keyframes))
    }
}

/// The frame nearest to a place in the clip.
pub(super) fn frame_at(settings: &Settings, place: f64) -> u32 {
    (place.clamp(0.0, 1.0) * f64::from(settings.frames - 1)).round() as u32
}
