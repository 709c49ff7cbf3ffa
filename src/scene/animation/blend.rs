//! The value between two of a key's values.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    color::{Color, Gradient, Rgba},
    scene::{notation::Other, schema::Shape},
};

const FULL_TURN: f64 = 360.0;
/// Numbers this near each other differ only by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Blend {
    /// A number, or a list of them, with the range of each.
    Numbers {
        min: f64,
        max: f64,
    },
    /// A key that may name a picture takes no alpha, which would read as a file's name.
    Color {
        takes_alpha: bool,
    },
    Gradient,
}

impl Blend {
    /// None if nothing lies between two values of this shape.
    pub(super) fn of(shape: &Shape) -> Option<Self> {
        match (shape, shape.item()) {
            (_, &Shape::Number { min, max }) => Some(Self::Numbers { min, max }),
            (_, Shape::ColorStop) => Some(Self::Gradient),
            (Shape::Color, _) => Some(Self::Color { takes_alpha: false }),
            (Shape::Notation(notation), _) if notation.others.contains(&Other::Color) => {
                Some(Self::Color { takes_alpha: !notation.others.contains(&Other::Picture) })
            }
            _ => None,
        }
    }

    /// If a value that its key allows cannot be blended, what a keyframe needs instead.
    pub(super) fn lack(self, value: &Value) -> Option<&'static str> {
        let text = value.as_str().unwrap_or_default();
        match self {
            Self::Numbers { .. } => value.as_array().is_some_and(Vec::is_empty).then_some("numbers"),
            Self::Color { takes_alpha: true } => text.parse::<Rgba>().is_err().then_some("a color, or transparent"),
            Self::Color { takes_alpha: false } => text.parse::<Color>().is_err().then_some("an opaque color"),
            Self::Gradient => None,
        }
    }

    /// With a `share` outside 0 to 1, numbers go on as far as their range allows, and colors stay.
    pub(super) fn between(self, from: &Value, to: &Value, share: f64) -> Value {
        let blended = match self {
            _ if from == to => None,
            Self::Numbers { min, max } => {
                let number = |index| {
                    let [from, to] = [from, to].map(|value| component(value, index));
                    json!((from + (to - from) * share).clamp(min, max))
                };
                Some(if from.is_array() { (0..count(from, to)).map(number).collect() } else { number(0) })
            }
            _ if share <= 0.0 => None,
            _ if share >= 1.0 => Some(to.clone()),
            Self::Color { .. } => {
                let [from, to] = [from, to].map(|value| value.as_str()?.parse::<Rgba>().ok());
                from.zip(to).map(|(from, to)| json!(from.blend(to, share).to_string()))
            }
            Self::Gradient => {
                let [from, to] = [from, to].map(|value| Gradient::deserialize(value).ok());
                from.zip(to).map(|(from, to)| json!(from.blend(&to, share)))
            }
        };
        blended.unwrap_or_else(|| from.clone())
    }

    /// A key that ranges over a full turn each way is an angle, and a whole turn leaves it as it was.
    pub(super) fn is_alike(self, a: &Value, b: &Value) -> bool {
        let Self::Numbers { min, max } = self else { return a == b };
        let is_angle = [min, max] == [-FULL_TURN, FULL_TURN];
        (0..count(a, b)).all(|index| {
            let gap = component(a, index) - component(b, index);
            let turns = if is_angle { (gap / FULL_TURN).round() } else { 0.0 };
            (gap - turns * FULL_TURN).abs() <= ROUNDING
        })
    }
}

fn count(a: &Value, b: &Value) -> usize {
    let length = |value: &Value| value.as_array().map_or(1, Vec::len);
    length(a).max(length(b))
}

/// One number of a value. A short list repeats its last, as a range of one number does.
pub(super) fn component(value: &Value, index: usize) -> f64 {
    let number = value.as_array().and_then(|list| list.get(index).or(list.last())).unwrap_or(value);
    number.as_f64().unwrap_or_default()
}
