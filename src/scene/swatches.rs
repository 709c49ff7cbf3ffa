//! Reads a palette from a file: GIMP's `.gpl`, a `.hex` list, or a picture of swatches.

use std::path::Path;

use super::{
    decoding::{Decoded, decode},
    source,
};
use crate::color::Palette;

const MAX_MEBIBYTES: u64 = 1;

type Rgb = [u8; 3];

/// The error says what is wrong.
pub(super) fn load(path: &Path) -> Result<Palette, String> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gpl") => distinct(listed(path, gimp_entry)?),
        Some("hex") => distinct(listed(path, hex_entry)?),
        _ => {
            let picture = decode(path).and_then(Decoded::in_srgb)?;
            distinct(picture.pixels().filter(|pixel| pixel[3] == u8::MAX).map(|pixel| [pixel[0], pixel[1], pixel[2]]))
        }
    }
}

/// `entry` gives a line's color, or none for a line that is not meant as one.
fn listed(path: &Path, entry: fn(&str) -> Result<Option<Rgb>, &'static str>) -> Result<Vec<Rgb>, String> {
    let text = source::text_of(&source::read_whole(path, MAX_MEBIBYTES)?);
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    lines.filter_map(|(number, line)| entry(line).map_err(|why| format!("line {number} {why}")).transpose()).collect()
}

fn gimp_entry(line: &str) -> Result<Option<Rgb>, &'static str> {
    if ["GIMP Palette", "Name:", "Columns:", "Channels:", "#"].iter().any(|start| line.starts_with(start)) {
        return Ok(None);
    }
    let levels: Vec<u8> = line.split_whitespace().take(3).map_while(|level| level.parse().ok()).collect();
    levels.try_into().map(Some).map_err(|_| "does not start with three numbers from 0 to 255")
}

fn hex_entry(line: &str) -> Result<Option<Rgb>, &'static str> {
    let digits = line.trim_start_matches('#');
    let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, color @ ..]) if is_color => Ok(Some(color)),
        _ if line.starts_with(';') => Ok(None),
        _ => Err("is not six hex digits, such as ff6347"),
    }
}

fn distinct(colors: impl IntoIterator<Item = Rgb>) -> Result<Palette, String> {
    let (mut kept, most) = (Vec::new(), Palette::MAX_COLORS);
    for color in colors {
        if let Err(place) = kept.binary_search(&color) {
            kept.insert(place, color);
        }
        if kept.len() > most {
            return Err(format!("it has over {most} colors; give plain swatches, or a count to have colors chosen"));
        }
    }
    if kept.is_empty() { Err("it has no colors".into()) } else { Ok(Palette::new(kept)) }
}
