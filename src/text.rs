//! Values that scenes write as text.

use std::{
    fmt,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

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

/// Reads and writes an enum as a word for each plain variant, and as any other text for the variant that holds a path.
macro_rules! words_or_path {
    ($type:ty { $($word:literal => $variant:ident),* } else $file:ident) => {
        $crate::text::written_as_text!($type);

        impl std::str::FromStr for $type {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    "" => Err("it is empty".into()),
                    _ => Ok(Self::$file(text.into())),
                }
            }
        }
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($word),)*
                    Self::$file(path) => {
                        $crate::text::write_path(f, path, |text| matches!(text.parse(), Ok(Self::$file(_))))
                    }
                }
            }
        }
        impl $crate::text::NamesFile for $type {
            fn path_mut(&mut self) -> Option<&mut std::path::PathBuf> {
                if let Self::$file(path) = self { Some(path) } else { None }
            }
        }
    };
}
pub(crate) use words_or_path;

/// Splits at commas, but not at those in `rgb(1, 2, 3)`. Blank parts are left out.
pub(crate) fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_between = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    text.split(is_between).map(str::trim).filter(|part| !part.is_empty())
}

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
