//! A key's keyframes, and its value between them.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::blend::{Blend, component};

/// A place this near a keyframe is on it, so that six decimals name any frame.
const SNAP: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-list" = 2))]
pub(crate) struct Keyframe {
    /// Its place in the clip, from 0 (the first frame) to 1 (the last).
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) at: f64,
    /// The key's value there.
    pub(crate) value: Value,
    /// The way from the keyframe before to this one.
    #[serde(default, skip_serializing_if = "Ease::is_linear")]
    pub(crate) ease: Ease,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ease {
    /// At a steady pace.
    #[default]
    Linear,
    /// Starts from rest.
    In,
    /// Comes to rest.
    Out,
    /// Starts from rest, and comes to rest.
    InOut,
    /// Keeps the value before, and jumps at the keyframe.
    Hold,
}

impl Ease {
    fn is_linear(&self) -> bool {
        *self == Self::Linear
    }

    /// The share of the way that is gone after a share `t` of the time, as the factors of t, t² and t³.
    fn cubic(self) -> [f64; 3] {
        match self {
            Self::Linear => [1.0, 0.0, 0.0],
            Self::In => [0.0, 1.0, 0.0],
            Self::Out => [2.0, -1.0, 0.0],
            Self::InOut => [0.0, 3.0, -2.0],
            Self::Hold => [0.0; 3],
        }
    }

    /// Outside 0 to 1 it goes on at the pace that it has there.
    fn share(self, t: f64) -> f64 {
        let [a, b, c] = self.cubic();
        match t {
            ..0.0 => a * t,
            1.0.. => 1.0 + (a + 2.0 * b + 3.0 * c) * (t - 1.0),
            _ => t * (a + t * (b + t * c)),
        }
    }

    /// The integral of the share from 0 to `t`, which is at most 1.
    fn area(self, t: f64) -> f64 {
        let [a, b, c] = self.cubic();
        t * t * (a / 2.0 + t * (b / 3.0 + t * c / 4.0))
    }
}

/// At least one keyframe, in rising order. Before the first and after the last, the value stays.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub(super) keyframes: Vec<Keyframe>,
    pub(super) blend: Blend,
}

impl Track {
    pub(crate) fn keyframes(&self) -> &[Keyframe] {
        &self.keyframes
    }

    /// Outside the clip, a move that reaches its end goes on, so that the first and the last frame have their motion.
    pub(crate) fn value(&self, place: f64) -> Value {
        let order = |keyframe: &Keyframe| match keyframe.at - place {
            gap if gap.abs() <= SNAP => Ordering::Equal,
            gap => gap.total_cmp(&0.0),
        };
        let last = self.keyframes.len() - 1;
        let next = match self.keyframes.binary_search_by(order) {
            Ok(index) => return self.keyframes[index].value.clone(),
            Err(0) if last > 0 && self.keyframes[0].at == 0.0 => 1,
            Err(0) => return self.keyframes[0].value.clone(),
            Err(next) if next <= last => next,
            Err(_) if last > 0 && self.keyframes[last].at == 1.0 => last,
            Err(_) => return self.keyframes[last].value.clone(),
        };
        let (from, to) = (&self.keyframes[next - 1], &self.keyframes[next]);
        self.blend.between(&from.value, &to.value, to.ease.share((place - from.at) / (to.at - from.at)))
    }

    /// The mean between two places of one of the value's numbers. A constant's is exactly itself.
    pub(in crate::scene) fn mean(&self, index: usize, [from, to]: [f64; 2]) -> f64 {
        if (to - from).abs() <= SNAP {
            return component(&self.value(from), index);
        }
        let number = |keyframe: &Keyframe| component(&keyframe.value, index);
        // Each step between keyframes adds its change along the way, and all of it from then on.
        let gained = |place: f64| -> f64 {
            let step = |[start, end]: &[Keyframe; 2]| {
                let length = end.at - start.at;
                let during = length * end.ease.area(((place - start.at) / length).clamp(0.0, 1.0));
                (number(end) - number(start)) * (during + (place - end.at).max(0.0))
            };
            self.keyframes.array_windows().map(step).sum()
        };
        number(&self.keyframes[0]) + (gained(to) - gained(from)) / (to - from)
    }

    /// Whether it looks the same at two places. Past the clip's end, it is as it ends.
    pub(in crate::scene) fn is_alike_at(&self, places: [f64; 2]) -> bool {
        let [a, b] = places.map(|place| self.value(place.min(1.0)));
        self.blend.is_alike(&a, &b)
    }

    /// For the track of a number.
    pub(in crate::scene) fn number(&self, place: f64) -> f64 {
        component(&self.value(place), 0)
    }
}
