//! Gets a scene's text from a file: TOML as editors save it, or the copy inside a PNG.

use std::{fs::File, io::Read, path::Path};

use crate::{
    error::{Error, Result},
    output::png,
};

const MAX_FILE_BYTES: u64 = 1 << 20;

pub(crate) fn read(path: &Path) -> Result<String> {
    let refuse = |why: String| Error::Input(format!("cannot read the scene {}: {why}", path.display()));
    let bytes = read_start(path, MAX_FILE_BYTES).map_err(refuse)?;
    if bytes.starts_with(png::SIGNATURE) {
        return png::read_label(path).map(|label| label.scene.to_string()).map_err(refuse);
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(refuse("a scene file may be 1 MiB at most".into()));
    }
    decode(&bytes).ok_or_else(|| refuse("it is neither TOML text nor a PNG".into()))
}

/// Up to one byte more than `limit`, so that the caller can tell a file that is too long.
pub(super) fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes)?,
        // What is not UTF-8 is most often Latin-1, from an older Windows editor.
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned),
    };
    (!text.contains('\0')).then_some(text)
}

/// Drops a byte order mark, and makes all line endings `\n`.
pub(super) fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
