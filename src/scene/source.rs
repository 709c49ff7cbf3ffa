//! Gets a scene's text from a file: TOML as editors save it, or the copy inside a PNG.

use std::{fs::File, io::Read, path::Path};

use crate::{
    error::{Error, Result},
    output::png::{self, Label},
};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// Written out in full, a scene has fewer words than this, and fewer marks of punctuation. Parsing costs by those.
const MAX_BAKED_TOKENS: usize = 1_500_000;

/// A scene's text, with what else its file tells.
pub(crate) struct Source {
    pub(crate) text: String,
    /// Whether some bytes were not text, and are now U+FFFD.
    pub(super) has_bad_bytes: bool,
    /// If it is from a PNG.
    pub(super) label: Option<Label>,
}

pub(crate) fn read(path: &Path) -> Result<Source> {
    let refuse = |why: &str| Error::Input(format!("cannot read the scene {}: {why}", path.display()));
    let bytes = read_start(path, MAX_FILE_BYTES).map_err(|why| refuse(&why))?;
    if bytes.starts_with(png::SIGNATURE) {
        let label = png::read_label(path).map_err(|why| refuse(&why))?;
        let marks = label.scene.bytes().filter(u8::is_ascii_punctuation).count();
        if marks.max(label.scene.split_whitespace().count()) > MAX_BAKED_TOKENS {
            return Err(refuse("the scene in it is larger than any that Emberwood writes"));
        }
        return Ok(Source { text: label.scene.to_string(), has_bad_bytes: false, label: Some(label) });
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(refuse("a scene file may be 1 MiB at most"));
    }
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(refuse("it is neither TOML text nor a PNG; if it is text, save it as UTF-8"));
    }
    Ok(Source { text: text.into_owned(), has_bad_bytes, label: None })
}

/// Up to one byte more than `limit`, so that the caller can tell a file that is too long.
pub(super) fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// The whole of a file, unless it is over a limit in MiB.
pub(super) fn read_whole(path: &Path, mebibytes: u64) -> Result<Vec<u8>, String> {
    let bytes = read_start(path, mebibytes << 20)?;
    if bytes.len() as u64 > mebibytes << 20 { Err(format!("it may be {mebibytes} MiB at most")) } else { Ok(bytes) }
}

/// For a file in which what is not UTF-8 can only be in a name.
pub(super) fn text_of(bytes: &[u8]) -> String {
    clean(&encoding_rs::UTF_8.decode(bytes).0)
}

/// Drops a byte order mark, and makes all line endings `\n`.
pub(super) fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
