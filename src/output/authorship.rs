//! Tells a file that Emberwood wrote from anyone else's. Version 1 marked only its frames, so the rest are known by what
//! it put in them. Those marks must stay.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use serde_json::Value;

use super::{exr, png};

/// Every mark is this near the start.
const START_BYTES: u64 = 1024;
const MAX_JSON_BYTES: u64 = 256 << 20;
/// How pixels start with our encoder's settings: compressed; or, where that gains nothing, in one stored block or several.
const OUR_PIXELS: [&[u8]; 3] = [b"IDAT\x78\x01\xed\xc0\x03\xa0\x24\x59", b"IDAT\x78\x01\x01", b"IDAT\x78\x01\x00"];
/// Each marks a folder of our textures.
const FOLDER_FACTS: [&str; 2] = ["material.json", "impostor.json"];
/// From a ProRes frame's signature to its color tags.
const PRORES_HEADER: usize = 21;

pub(super) fn is_ours(file: &Path) -> bool {
    let start = start_of(file);
    let has = |mark: &[u8]| start.windows(mark.len()).any(|window| window == mark);
    match extension(file).as_str() {
        "png" | "apng" => {
            // The pictures of a material or of a Tiled map carry no scene.
            png::read_label(file).is_ok()
                || OUR_PIXELS.into_iter().any(has)
                    && (has(b"sRGB") || FOLDER_FACTS.iter().any(|name| is_our_json(&file.with_file_name(name))))
        }
        "exr" => exr::labels(file).is_ok_and(|labels| !labels.is_empty()),
        "json" => is_our_json(file),
        "glb" => has(b"\"generator\":\"Emberwood "),
        "html" => has(b"<title>Emberwood material</title>"),
        "ktx2" => has(b"KTXwriter\0Emberwood "),
        "js" | "gdshader" | "gd" | "hlsl" | "tscn" | "import" | "tres" if has(b", baked by Emberwood.") => true,
        // Godot gives a resource a `uid` when it saves the user's changes.
        "tres" => (has(b" id=\"page_0\"]") || has(b"path=\"material.gdshader\" id=\"shader\"]")) && !has(b" uid="),
        "gif" => is_our_gif(&start),
        // ffmpeg wrote it, with our codec and our BT.709 tags.
        "mp4" => has(b"isomiso2avc1mp41") && has(b"colrnclx\0\x01\0\x01\0\x01"),
        "webm" => [&b"Lavf"[..], b"V_VP9", b"\x55\xba\x81\x01", b"\x55\xbb\x81\x01"].into_iter().all(has),
        "mov" => start.windows(PRORES_HEADER).any(is_our_prores),
        "webp" => is_our_webp(&start),
        _ => false,
    }
}

pub(super) fn is_unreadable_frame(file: &Path) -> bool {
    match extension(file).as_str() {
        "png" => {
            !png::has_sound_header(file)
                && image::guess_format(&start_of(file)).ok().is_none_or(|format| format == image::ImageFormat::Png)
        }
        "exr" => exr::labels(file).is_err(),
        "ktx2" => !start_of(file).starts_with(&ktx2::MAGIC),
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

/// It has one palette of 256, whose last entry is left black, and then the count of plays or a frame's delay.
fn is_our_gif(start: &[u8]) -> bool {
    has_at(start, 0, b"GIF89a") && has_at(start, 10, b"\xf7\0\0") && has_at(start, 13 + 3 * 255, b"\0\0\0!")
}

/// It has ffmpeg's flags for an animation, and its first frame replaces the canvas, which ffmpeg's own do not.
fn is_our_webp(start: &[u8]) -> bool {
    has_at(start, 8, b"WEBPVP8X\x0a\0\0\0\x12") && has_at(start, 44, b"ANMF") && has_at(start, 67, &[2])
}

/// A clip of one frame is written as a plain picture, and nothing sets ours apart.
pub(super) fn is_still_webp(file: &Path) -> bool {
    let start = start_of(file);
    extension(file) == "webp" && has_at(&start, 8, b"WEBP") && !has_at(&start, 30, b"ANIM")
}

pub(super) fn has_at(start: &[u8], at: usize, mark: &[u8]) -> bool {
    start.get(at..).is_some_and(|rest| rest.starts_with(mark))
}

fn is_our_prores(header: &[u8]) -> bool {
    header.starts_with(b"icpf") && header[8..].starts_with(b"Lavc") && header.ends_with(&[1, 1, 1])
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
            || has_all(["version", "kind", "views", "center", "radius"])
    })
}
