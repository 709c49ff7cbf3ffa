//! Keys that hold one of a few words, or something freer such as a color or a path.

use std::{path::Path, str::FromStr};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    fractal::{RuleShape, ShapeChoice},
    lava::{CrackShape, FontChoice, Ground, MeshChoice},
    look::Background,
    output::PaletteChoice,
    plan::{GridSize, Outline},
    reading::Mask,
    text::NamesFile,
};

pub(crate) struct Notation {
    /// The `format` in its type's schema.
    pub(super) format: &'static str,
    pub(crate) words: &'static [&'static str],
    /// What else it may be.
    pub(crate) others: &'static [Other],
    /// Gives the normal form of text in a file in this folder, or says what is wrong.
    pub(super) read: fn(&str, &Path) -> Result<Value, String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Other {
    Color,
    Picture,
    Svg,
    Font,
    Mesh,
    GridSize,
    Palette,
}

pub(super) static NOTATIONS: [Notation; 11] = [
    Notation {
        format: "background",
        words: &["auto", "transparent"],
        others: &[Other::Color],
        read: plain::<Background>,
    },
    Notation { format: "grid", words: &["auto"], others: &[Other::GridSize], read: plain::<GridSize> },
    Notation {
        format: "ground",
        words: &["rock", "none"],
        others: &[Other::Color, Other::Picture],
        read: with_path::<Ground>,
    },
    Notation { format: "mask", words: &["none"], others: &[Other::Picture], read: with_path::<Mask> },
    Notation {
        format: "crack-shape",
        words: &["none", "plan", "emblem", "text"],
        others: &[Other::Picture, Other::Svg],
        read: with_path::<CrackShape>,
    },
    Notation {
        format: "palette",
        words: &["none"],
        others: &[Other::Palette, Other::Picture],
        read: with_path::<PaletteChoice>,
    },
    Notation { format: "mesh", words: &["none", "golem"], others: &[Other::Mesh], read: with_path::<MeshChoice> },
    Notation { format: "font", words: &["built-in"], others: &[Other::Font], read: with_path::<FontChoice> },
    Notation {
        format: "outline",
        words: &["rectangle", "random"],
        others: &[Other::Picture],
        read: with_path::<Outline>,
    },
    Notation {
        format: "shape",
        words: &["sphere", "cube", "leaf", "limb"],
        others: &[Other::Mesh],
        read: with_path::<ShapeChoice>,
    },
    Notation {
        format: "rule-shape",
        words: &["limb", "leaf", "sphere", "cube", "stone", "none"],
        others: &[Other::Mesh, Other::Picture],
        read: with_path::<RuleShape>,
    },
];

impl Notation {
    /// Of the files that it may name.
    #[cfg(feature = "preview")]
    pub(crate) fn extensions(&self) -> Vec<&'static str> {
        let extensions = |other: &Other| match other {
            Other::Picture => &["png", "jpg", "jpeg", "webp", "gif", "tif", "tiff", "tga", "bmp", "ico"][..],
            Other::Svg => &["svg"],
            Other::Font => &["ttf", "otf", "ttc"],
            Other::Mesh => &["obj", "gltf", "glb"],
            Other::Palette => &["gpl", "hex"],
            Other::Color | Other::GridSize => &[],
        };
        self.others.iter().flat_map(extensions).copied().collect()
    }

    /// As a noun phrase.
    pub(super) fn allowed(&self) -> String {
        let others = self.others.iter().map(|other| match other {
            Other::Color => "a CSS color",
            Other::Picture => "the path of a PNG, JPEG, WebP, GIF, TIFF, TGA, BMP or ICO picture",
            Other::Svg => "that of an .svg drawing",
            Other::Font => "the path of a TTF or OTF font",
            Other::Mesh => "the path of an .obj, .gltf or .glb mesh",
            Other::Palette => {
                "a count of colors from 2 to 256, or a list of colors, or the path of a .gpl or .hex file"
            }
            Other::GridSize => "a size such as 22x18, with sides from 1 to 2048",
        });
        format!("{}, or {}", self.words.join(", "), others.collect::<Vec<_>>().join(", or "))
    }
}

pub(super) fn plain<T: FromStr<Err = String> + Serialize>(text: &str, _: &Path) -> Result<Value, String> {
    text.parse::<T>().map(|value| json!(value))
}

fn with_path<T: FromStr<Err = String> + Serialize + NamesFile>(text: &str, folder: &Path) -> Result<Value, String> {
    let mut value: T = text.parse()?;
    if let Some(path) = value.path_mut() {
        // As it may have been written on Windows. Elsewhere a name can have a backslash of its own, and that comes first.
        let spellings = [folder.join(&*path), folder.join(text.replace('\\', "/"))];
        *path = spellings.iter().find(|path| path.exists()).unwrap_or(&spellings[0]).clone();
    }
    Ok(json!(value))
}
