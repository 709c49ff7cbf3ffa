//! The values that the keys of `[lava]` take, other than numbers.

use std::{fmt, path::PathBuf, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    color::Color,
    geometry::Point,
    text::{NamesFile, words_or_path, write_path, written_as_text},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pattern {
    /// All over the ground.
    Scattered,
    /// Spokes from the impact, with broken rings between them.
    Radial,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct CrackPath(#[schemars(length(max = CrackPath::MAX_POINTS))] pub(crate) Vec<Point>);

impl CrackPath {
    pub(crate) const MAX_POINTS: usize = 256;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Style {
    /// Lit rock and flowing lava, timed to fill the clip.
    Realistic,
    /// The bare heat through the ramp, at a fixed rate.
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum View {
    /// Flat, from straight above: a texture.
    #[serde(rename = "top")]
    Top,
    /// Thick plates in three dimensions, through `[camera]`.
    #[serde(rename = "3d")]
    Solid,
    /// A model's surface, laid out by its UVs: its textures.
    #[serde(rename = "uv")]
    Uv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edge {
    /// Unbroken rock runs on to the horizon. Over a `background`, only what has broken shows.
    Horizon,
    /// It is a block, cut off where the flat picture ends.
    Cut,
}

/// Heat that starts at the crack nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-list" = 2))]
pub(crate) struct Source {
    /// From the left, as a fraction of the width. It may lie outside the picture.
    #[schemars(range(min = -1e9, max = 1e9))]
    pub(crate) x: f64,
    /// From the top, as a fraction of the height. It may lie outside the picture.
    #[schemars(range(min = -1e9, max = 1e9))]
    pub(crate) y: f64,
    /// When it starts, from 0 (the first frame) to 1 (the last).
    #[serde(default)]
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) start: f64,
    /// On a model, it makes x, y and z a point in the model's own units. Without it, x and y are fractions of the model
    /// as it is seen from the front.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64", range(min = -1e9, max = 1e9))]
    pub(crate) z: Option<f64>,
}

/// `rock`, `none`, a CSS color or a picture's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "ground"))]
pub(crate) enum Ground {
    Rock,
    None,
    Color(Color),
    Picture(PathBuf),
}
written_as_text!(Ground);

impl FromStr for Ground {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "rock" => Ok(Self::Rock),
            "none" | "transparent" => Ok(Self::None),
            "" => Err("it is empty".into()),
            _ => Ok(text.parse().map_or_else(|_| Self::Picture(text.into()), Self::Color)),
        }
    }
}

impl NamesFile for Ground {
    fn path_mut(&mut self) -> Option<&mut PathBuf> {
        if let Self::Picture(path) = self { Some(path) } else { None }
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rock => f.write_str("rock"),
            Self::None => f.write_str("none"),
            Self::Color(color) => color.fmt(f),
            Self::Picture(path) => write_path(f, path, |text| matches!(text.parse(), Ok(Self::Picture(_)))),
        }
    }
}

/// `none`, `plan`, `emblem`, `text` or a picture's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "crack-shape"))]
pub(crate) enum CrackShape {
    None,
    Plan,
    Emblem,
    Text,
    Picture(PathBuf),
}
words_or_path!(CrackShape { "none" => None, "plan" => Plan, "emblem" => Emblem, "text" => Text } else Picture);

/// `none`, `golem` or a model's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "mesh"))]
pub(crate) enum MeshChoice {
    None,
    Golem,
    File(PathBuf),
}
words_or_path!(MeshChoice { "none" => None, "golem" => Golem } else File);

/// `built-in` or a font's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "font"))]
pub(crate) enum FontChoice {
    BuiltIn,
    File(PathBuf),
}
words_or_path!(FontChoice { "built-in" => BuiltIn } else File);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GroundFilter {
    /// Its pixels blend.
    Smooth,
    /// Its pixels stay square, for pixel art.
    Sharp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MeltSide {
    /// The shape turns to lava, in cracked rock.
    Inside,
    /// The shape stays as rock, in a lake of lava.
    Outside,
}
