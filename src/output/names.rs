//! From an output as the user gives it to the name of each frame's file.

use std::path::{Path, PathBuf};

use super::{place, video::Codec};
use crate::{
    error::{Error, Result},
    map::Map,
};

const MAP_PLACEHOLDER: &str = "{map}";
/// A name that ends in one of these is meant as a file, not a folder, though it cannot be written.
const OTHER_FORMATS: [&str; 12] =
    ["avi", "avif", "bmp", "dds", "hdr", "jpeg", "jpg", "ktx", "mkv", "tga", "tif", "tiff"];
const DATA_FORMATS: [&str; 5] = ["glb", "gltf", "json", "svg", "tmj"];
const MAX_DIGITS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Exr,
    Ktx,
    Sheet,
    Gif,
    Apng,
    Video(Codec),
    /// PNG frames on standard output.
    Piped,
}

impl Format {
    const BY_EXTENSION: [(&str, Self); 9] = [
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("ktx2", Self::Ktx),
        ("gif", Self::Gif),
        ("apng", Self::Apng),
        ("mp4", Self::Video(Codec::H264)),
        ("webm", Self::Video(Codec::Vp9)),
        ("mov", Self::Video(Codec::ProRes)),
        ("webp", Self::Video(Codec::WebP)),
    ];

    /// Whether one file holds many frames.
    pub(crate) fn is_stream(self) -> bool {
        !matches!(self, Self::Png | Self::Exr | Self::Ktx)
    }

    /// Whether the file says how often to play it.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::Gif | Self::Apng | Self::Video(Codec::WebP))
    }

    pub(crate) fn has_quality(self) -> bool {
        matches!(self, Self::Video(codec) if codec != Codec::ProRes)
    }
}

/// The files of one map of one output.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sequence {
    pub(crate) folder: PathBuf,
    pub(crate) format: Format,
    /// Whether the user spelled out its name, rather than a folder or another map's name.
    pub(crate) is_named: bool,
    before: String,
    /// The width to which the frame number is padded; none for a single file.
    digits: Option<usize>,
    after: String,
}

impl Sequence {
    /// `output` is a folder, a pattern with `%04d` or `####`, one file, or `-`.
    pub(crate) fn new(output: &Path, map: Map, frame_count: usize, has_sheet: bool) -> Result<Self> {
        let refuse = |why: String| Error::Input(format!("cannot write {}: {why}", output.display()));
        if place::is_standard_output(output) {
            let (folder, before, after) = (PathBuf::new(), "-".into(), String::new());
            return Ok(Self { folder, format: Format::Piped, is_named: true, before, digits: None, after });
        }
        let names_map = output.to_string_lossy().contains(MAP_PLACEHOLDER);
        let path = match output.to_str() {
            Some("") => return Err(Error::Input("the output path is empty".into())),
            Some(text) => PathBuf::from(text.replace(MAP_PLACEHOLDER, map.name())),
            None => output.to_owned(),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        if !is_folder && DATA_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format)) {
            return Err(refuse(format!("a .{extension} file holds data, not frames; `emberwood export` writes those")));
        }
        if !is_folder && OTHER_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format)) {
            let known = Format::BY_EXTENSION.map(|format| format.0).join(", .");
            return Err(refuse(format!(
                "there is no .{extension} output; give a folder for PNG frames, or one of .{known}"
            )));
        }
        let named =
            Format::BY_EXTENSION.iter().find(|format| format.0.eq_ignore_ascii_case(extension)).map(|format| format.1);
        let (stem, extension, format) = named.map_or((&*name, "png", Format::Png), |format| (stem, extension, format));
        // A folder's name is prose more often than a file's is, and so is that of a sheet.
        let number = find_number(stem, named.is_none() || has_sheet).filter(|_| !format.is_stream());
        if is_folder || named.is_none() && number.is_none() {
            let before = format!("{}_", if map == Map::Color { "frame" } else { map.name() });
            let after = ".png".into();
            return Ok(Self { folder: path, format: Format::Png, is_named: false, before, digits: Some(4), after });
        }

        let is_picture = matches!(format, Format::Png | Format::Ktx);
        let format = if is_picture && number.is_none() && has_sheet { Format::Sheet } else { format };
        let suffix = if names_map || map == Map::Color { String::new() } else { format!("_{}", map.name()) };
        let (before, digits, after) = match number {
            Some((before, digits, after)) if digits <= MAX_DIGITS => (before, Some(digits), after),
            Some(_) => return Err(refuse(format!("a frame number may have {MAX_DIGITS} digits at most"))),
            None if frame_count == 1 || format.is_stream() => (stem, None, ""),
            None => {
                let pattern = output
                    .with_file_name(format!("{}_####.{extension}", output.file_stem().unwrap_or_default().display()));
                let sheet = if is_picture { "pack them with --sheet, " } else { "" };
                return Err(refuse(format!(
                    "it holds one frame, and there are {frame_count}; use the pattern {}, {sheet}or pick a frame with --range",
                    pattern.display()
                )));
            }
        };
        let after = format!("{after}{suffix}.{extension}");
        let (folder, is_named) = (place::parent(&path).to_owned(), suffix.is_empty());
        Ok(Self { folder, format, is_named, before: before.into(), digits, after })
    }

    /// The files that each hold all of a frame's maps, if `output` is of a format that can.
    pub(crate) fn multilayer(output: &Path, frame_count: usize, has_sheet: bool) -> Result<Option<Self>> {
        let sequence = Self::new(output, Map::Color, frame_count, has_sheet)?;
        if sequence.format == Format::Exr && output.to_string_lossy().contains(MAP_PLACEHOLDER) {
            return Err(Error::Input(format!(
                "cannot write {}: with `output.multilayer` the maps share one file, so leave out {MAP_PLACEHOLDER}",
                output.display()
            )));
        }
        Ok((sequence.format == Format::Exr).then_some(sequence))
    }

    pub(crate) fn path(&self, index: u32) -> PathBuf {
        self.folder.join(self.name(index))
    }

    /// The path with `#` for each digit, to show to the user.
    pub(crate) fn pattern(&self) -> PathBuf {
        self.folder.join(format!("{}{}{}", self.before, "#".repeat(self.digits.unwrap_or(0)), self.after))
    }

    /// The frame that a file of this name would be. A single file counts as frame 0.
    pub(crate) fn index_of(&self, name: &str) -> Option<u32> {
        let digits = name.strip_prefix(&self.before)?.strip_suffix(&self.after)?;
        Some(digits.parse().unwrap_or(0)).filter(|&index| self.name(index) == name)
    }

    fn name(&self, index: u32) -> String {
        let number = self.digits.map(|digits| format!("{index:0digits$}")).unwrap_or_default();
        format!("{}{number}{}", self.before, self.after)
    }
}

/// Splits a name at its last `%04d`, `%d` or run of `#`: the text before, the digits, and the text after.
/// `50%done`, `my%20dog` and `take #1` have none. In `prose`, nor has any other lone `#`, or `%d` in a word.
fn find_number(name: &str, prose: bool) -> Option<(&str, usize, &str)> {
    let printf = name.rmatch_indices('%').find_map(|(at, _)| {
        let (before, (width, after)) = (&name[..at], name[at + 1..].split_once('d')?);
        let digits = if width.is_empty() { 1 } else { width.parse().unwrap_or(usize::MAX) };
        let is_word = after.starts_with(char::is_alphabetic)
            && !width.starts_with('0')
            && (prose || !width.is_empty() || before.ends_with(char::is_numeric));
        (width.bytes().all(|byte| byte.is_ascii_digit()) && !is_word).then_some((before, digits.max(1), after))
    });
    printf.or_else(|| {
        name.rmatch_indices('#').find_map(|(at, _)| {
            let (before, after) = (name[..at].trim_end_matches('#'), &name[at + 1..]);
            let digits = at + 1 - before.len();
            (digits > 1 || !prose && !after.starts_with(char::is_numeric)).then_some((before, digits, after))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_name_their_files() {
        for (output, map, expected) in [
            ("a b/é", Map::Color, "a b/é/frame_0007.png"),
            ("shots", Map::Heat, "shots/heat_0007.png"),
            ("take #2", Map::Color, "take #2/frame_0007.png"),
            ("50%done", Map::Color, "50%done/frame_0007.png"),
            ("a/50%done.png", Map::Color, "a/50%done.png"),
            ("a/my%20dog.png", Map::Color, "a/my%20dog.png"),
            ("a/take #1.png", Map::Color, "a/take #1.png"),
            ("a/##, take #1.png", Map::Color, "a/07, take #1.png"),
            ("a/f#.png", Map::Color, "a/f7.png"),
            ("a/f%dx.png", Map::Color, "a/f7x.png"),
            ("a/f%02dx", Map::Color, "a/f07x.png"),
            ("-", Map::Heat, "-"),
            ("./-", Map::Color, "./-/frame_0007.png"),
            ("v1.2", Map::Color, "v1.2/frame_0007.png"),
            ("clip.gif/", Map::Color, "clip.gif/frame_0007.png"),
            ("a/f%03d.png", Map::Color, "a/f007.png"),
            ("a/100%_%d.PNG", Map::Color, "a/100%_7.PNG"),
            ("a/f.#####.png", Map::Heat, "a/f.00007_heat.png"),
            ("a/f_####", Map::Color, "a/f_0007.png"),
            ("a/{map}/##.png", Map::Heat, "a/heat/07.png"),
            ("a/#1 %d.GIF", Map::Normal, "a/#1 %d_normal.GIF"),
            ("a/##.exr", Map::Color, "a/07.exr"),
            ("a/still.png", Map::Heat, "a/still_heat.png"),
        ] {
            let sequence = Sequence::new(Path::new(output), map, 1, false).unwrap();
            assert_eq!(sequence.path(7), Path::new(expected));
        }
    }

    #[test]
    fn only_its_own_files_have_an_index() {
        let sequence = Sequence::new(Path::new("a"), Map::Color, 2, false).unwrap();
        assert_eq!(sequence.index_of("frame_0012.png"), Some(12));
        assert_eq!(sequence.index_of("frame_12345.png"), Some(12345));
        for name in ["frame_12.png", "frame_.png", "frame_+012.png", "heat_0012.png", "frame_0012.png.bak"] {
            assert_eq!(sequence.index_of(name), None, "{name}");
        }
    }
}
