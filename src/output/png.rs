//! PNG files, each labeled with the scene and the frame that it shows.

use std::{
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
    sync::Arc,
};

use png::{BitDepth, ColorType, DeflateCompression, Filter, SrgbRenderingIntent};

use super::atomic;
use crate::{
    error::Result,
    frame::{Frame, PixelFormat, Size},
};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const SCENE_KEYWORD: &str = "emberwood:scene";
const FRAME_KEYWORD: &str = "emberwood:frame";
/// Written out in full, a scene of 1 MiB can grow to several.
const MAX_SCENE_BYTES: usize = 16 << 20;

/// All that decides a file's pixels. Two files with the same label show the same picture.
#[derive(Clone, PartialEq)]
pub(crate) struct Label {
    pub(crate) scene: Arc<str>,
    /// The frame's index, the release that drew it, and a checksum of the scene's pictures.
    frame: String,
}

impl Label {
    /// Short, for formats that do not carry the scene.
    pub(super) fn digest(&self) -> String {
        format!("{} scene={:08x}", self.frame, crc32fast::hash(self.scene.as_bytes()))
    }

    pub(crate) fn inputs_checksum(&self) -> Option<u32> {
        u32::from_str_radix(self.frame.split_whitespace().find_map(|field| field.strip_prefix("inputs="))?, 16).ok()
    }

    pub(crate) fn new(scene: Arc<str>, index: u32, inputs_checksum: u32) -> Self {
        Self {
            scene,
            frame: format!("index={index} release={} inputs={inputs_checksum:08x}", env!("CARGO_PKG_VERSION")),
        }
    }
}

impl Frame {
    /// Writes the frame as a PNG, whole or not at all. Unlike a baked file, it does not carry its scene.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        write(path.as_ref(), self, false, None)
    }
}

pub(crate) fn write(path: &Path, frame: &Frame, is_srgb: bool, label: Option<&Label>) -> Result<()> {
    atomic::replace(path, |file| encode(file, frame, is_srgb, label))
}

pub(crate) fn encode(file: &mut dyn Write, frame: &Frame, is_srgb: bool, label: Option<&Label>) -> io::Result<()> {
    let mut writer = encoder(file, Size([frame.width(), frame.height()]), frame.format(), is_srgb, label)
        .and_then(png::Encoder::write_header)
        .map_err(io_error)?;
    writer.write_image_data(frame.bytes()).and_then(|()| writer.finish()).map_err(io_error)
}

pub(super) fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

/// Only color is tagged as sRGB; readers must leave the other maps' numbers alone.
pub(super) fn encoder<W: Write>(
    file: W,
    size: Size,
    format: PixelFormat,
    is_srgb: bool,
    label: Option<&Label>,
) -> Result<png::Encoder<'static, W>, png::EncodingError> {
    let mut encoder = png::Encoder::new(file, size.width(), size.height());
    let (color, depth) = match format {
        PixelFormat::RgbaF16 | PixelFormat::GrayF32 | PixelFormat::RgF16 => {
            return Err(io::Error::other("a PNG cannot hold floats; draw the frame with `render_map`").into());
        }
        PixelFormat::RgbSigned16 => (ColorType::Rgb, BitDepth::Sixteen),
        PixelFormat::Rgb8 => (ColorType::Rgb, BitDepth::Eight),
        PixelFormat::Rgba8 => (ColorType::Rgba, BitDepth::Eight),
        PixelFormat::Gray16 => (ColorType::Grayscale, BitDepth::Sixteen),
    };
    encoder.set_color(color);
    encoder.set_depth(depth);
    if is_srgb {
        encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    }
    // The default level takes ten times as long, and saves little on pictures as grainy as these.
    encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    encoder.set_filter(Filter::Paeth);
    if let Some(label) = label {
        encoder.add_itxt_chunk(SCENE_KEYWORD.into(), label.scene.to_string())?;
        encoder.add_itxt_chunk(FRAME_KEYWORD.into(), label.frame.clone())?;
    }
    Ok(encoder)
}

/// The error says why there is none.
pub(crate) fn read_label(path: &Path) -> Result<Label, String> {
    label(open(path)?.info())
}

/// Whether the file has this label and is sound to its last byte.
pub(crate) fn is_current(path: &Path, expected: &Label) -> bool {
    open(path).is_ok_and(|mut reader| label(reader.info()).as_ref() == Ok(expected) && reader.finish().is_ok())
}

pub(super) fn has_sound_header(path: &Path) -> bool {
    open(path).is_ok()
}

fn open(path: &Path) -> Result<png::Reader<BufReader<File>>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    png::Decoder::new(BufReader::new(file)).read_info().map_err(|error| format!("the PNG is damaged: {error}"))
}

fn label(info: &png::Info<'_>) -> Result<Label, String> {
    let text = |keyword: &str| {
        let mut chunk = info.utf8_text.iter().find(|chunk| chunk.keyword == keyword)?.clone();
        chunk.decompress_text_with_limit(MAX_SCENE_BYTES).and_then(|()| chunk.get_text()).ok()
    };
    let scene = text(SCENE_KEYWORD).ok_or("the PNG holds no scene; only those that Emberwood baked do")?;
    Ok(Label { scene: scene.into(), frame: text(FRAME_KEYWORD).unwrap_or_default() })
}
