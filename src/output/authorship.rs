//! Tells a file that Emberwood wrote from anyone else's. Version 1 marked only its frames, so the rest are known by what
//! it put in them. Those marks must stay.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use serde_json::Value;

use super::{exr, png, video};

/// Every mark is this near the start.
const START_BYTES: u64 = 1024;
const MAX_JSON_BYTES: u64 = 256 << 20;
/// How pixels start with our encoder's settings: compressed; or, where that gains nothing, in one stored block or several.
const OUR_PIXELS: [&[u8]; 3] = [b"IDAT\x78\x01\xed\xc0\x03\xa0\x24\x59", b"IDAT\x78\x01\x01", b"IDAT\x78\x01\x00"];

pub(super) fn is_ours(file: &Path) -> bool {
    let start = start_of(file);
    let has = |mark: &[u8]| start.windows(mark.len()).any(|window| window == mark);
    match extension(file).as_str() {
        "png" | "apng" => {
            // The pictures of a material or of a Tiled map carry no scene.
            png::read_label(file).is_ok()
                || OUR_PIXELS.into_iter().any(has)
                    && (has(b"sRGB") || is_our_json(&file.with_file_name("material.json")))
        }
        "exr" => exr::labels(file).is_ok_and(|labels| !labels.is_empty()),
        "json" => is_our_json(file),
        "html" => has(b"<title>Emberwood material</title>"),
        "js" | "gdshader" => has(b", baked by Emberwood."),
        // Godot gives a resource a `uid` when it saves the user's changes.
        "tres" => (has(b" id=\"page_0\"]") || has(b"path=\"material.gdshader\" id=\"shader\"]")) && !has(b" uid="),
        // These carry no mark, so any file of the format counts.
        "gif" => start.starts_with(b"GIF89a"),
        _ => video::is_video(&start),
    }
}

pub(super) fn is_unreadable_frame(file: &Path) -> bool {
    match extension(file).as_str() {
        "png" => {
            !png::has_sound_header(file)
                && image::guess_format(&start_of(file)).ok().is_none_or(|format| format == image::ImageFormat::Png)
        }
        "exr" => exr::labels(file).is_err(),
        _ => false,
    }
}

/// Empty if it cannot be read.
pub(super) fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    File::open(file).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).ok();
    start
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn is_our_json(file: &Path) -> bool {
    let opened = file.is_file().then(|| File::open(file).ok()).flatten();
    let json =
        opened.and_then(|file| serde_json::from_reader::<_, Value>(BufReader::new(file.take(MAX_JSON_BYTES))).ok());
    json.is_some_and(|json| {
        let has_all = |keys: [&str; 5]| keys.iter().all(|key| json.get(key).is_some());
        json["meta"]["app"] == "Emberwood"
            || has_all(["version", "cell", "frame", "pages", "clips"])
            || has_all(["version", "kind", "size", "seconds", "aspect"])
    })
}
