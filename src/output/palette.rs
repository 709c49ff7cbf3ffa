//! `output.palette`, as a scene writes it.

use std::{fmt, path::PathBuf, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    color::{Color, Palette},
    text::{NamesFile, split_at_commas, write_path, written_as_text},
};

/// `none`, a count of colors, CSS colors with commas between, or a file's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "palette"))]
pub(crate) enum PaletteChoice {
    None,
    Count(u16),
    Colors(Vec<Color>),
    File(PathBuf),
}
written_as_text!(PaletteChoice);

impl FromStr for PaletteChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let most = Palette::MAX_COLORS;
        let colors: Vec<Result<Color, String>> = split_at_commas(text).map(str::parse).collect();
        match text.trim().parse::<f64>() {
            Ok(count) if count.fract() == 0.0 && (2.0..=most as f64).contains(&count) => Ok(Self::Count(count as u16)),
            Ok(_) => Err(format!("a count of colors is a whole number from 2 to {most}")),
            _ if text.trim().eq_ignore_ascii_case("none") => Ok(Self::None),
            _ if colors.is_empty() => Err("it is empty".into()),
            _ if colors.len() > most => Err(format!("it has {} colors, and {most} is the most", colors.len())),
            _ if colors[0].is_ok() || text.trim_start().starts_with('#') => {
                colors.into_iter().collect::<Result<_, _>>().map(Self::Colors)
            }
            _ => Ok(Self::File(text.into())),
        }
    }
}

impl fmt::Display for PaletteChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Count(count) => count.fmt(f),
            Self::Colors(colors) => f.write_str(&colors.iter().map(Color::to_string).collect::<Vec<_>>().join(", ")),
            Self::File(path) => write_path(f, path, |text| matches!(text.parse(), Ok(Self::File(_)))),
        }
    }
}

impl NamesFile for PaletteChoice {
    fn path_mut(&mut self) -> Option<&mut PathBuf> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}
