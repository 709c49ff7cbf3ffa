//! Values that scenes write as text.

use std::{
    fmt,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Gives a type the serde form of its `FromStr` and `Display`, with `try_from` and `into = "String"`.
macro_rules! written_as_text {
    ($type:ty) => {
        impl TryFrom<String> for $type {
            type Error = String;
            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    };
}
pub(crate) use written_as_text;

/// Reads and writes an enum as a word for each plain variant, and as any other text for its `Picture`.
macro_rules! words_or_path {
    ($type:ty { $($word:literal => $variant:ident),* }) => {
        $crate::text::written_as_text!($type);

        impl std::str::FromStr for $type {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    "" => Err("it is empty".into()),
                    _ => Ok(Self::Picture(text.into())),
                }
            }
        }
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($word),)*
                    Self::Picture(path) => {
                        $crate::text::write_path(f, path, |text| matches!(text.parse(), Ok(Self::Picture(_))))
                    }
                }
            }
        }
        impl $crate::text::NamesFile for $type {
            fn path_mut(&mut self) -> Option<&mut std::path::PathBuf> {
                if let Self::Picture(path) = self { Some(path) } else { None }
            }
        }
    };
}
pub(crate) use words_or_path;

/// A value that may be the path of a file to read.
pub(crate) trait NamesFile {
    fn path_mut(&mut self) -> Option<&mut PathBuf>;
}

/// A file named `red` or `none` must not come back as that word.
pub(crate) fn write_path(f: &mut fmt::Formatter<'_>, path: &Path, reads_as_path: fn(&str) -> bool) -> fmt::Result {
    // With `/`, which every system reads. Only the verbatim paths of Windows must keep their own separator.
    let text = path.to_string_lossy();
    let text = if text.starts_with(r"\\?\") { text.into_owned() } else { text.replace(MAIN_SEPARATOR, "/") };
    write!(f, "{}{text}", if reads_as_path(&text) { "" } else { "./" })
}

/// `none` or a picture's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "mask"))]
pub(crate) enum Mask {
    None,
    Picture(PathBuf),
}
words_or_path!(Mask { "none" => None });
