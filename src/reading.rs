//! The keys that say how a picture is read as a shape or a mask, rather than as colors.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::words_or_path;

/// `none` or a picture's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "mask"))]
pub(crate) enum Mask {
    None,
    Picture(PathBuf),
}
words_or_path!(Mask { "none" => None } else Picture);

/// How a picture's pixels become one level each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-list" = 1))]
pub(crate) struct Reading {
    /// What is taken: `alpha`, `light`, `red`, `green`, `blue`, or `color`, which is how far a pixel is from the color
    /// round the edge. `auto` chooses, and says so if the choice is not plain.
    pub(crate) channel: Channel,
    /// The level, from 0 to 1, above which a pixel counts. 0 chooses one, and leaves a mask its grays.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) threshold: f64,
    /// Turns the channel over first, so that dark or clear counts.
    pub(crate) invert: bool,
}

impl Reading {
    /// The threshold as a byte, if one is given. Even at 1, the full level is above it.
    pub(crate) fn cut(&self) -> Option<u8> {
        (self.threshold > 0.0).then(|| ((self.threshold * 255.0) as u8).min(u8::MAX - 1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Channel {
    /// Whichever holds the picture.
    #[default]
    Auto,
    /// How opaque it is.
    Alpha,
    /// How far it is from the color round the edge, so that dark on light and light on dark both work.
    Color,
    /// How bright it is.
    Light,
    /// Its red alone.
    Red,
    /// Its green alone.
    Green,
    /// Its blue alone.
    Blue,
}
