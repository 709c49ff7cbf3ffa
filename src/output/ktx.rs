//! KTX 2 textures, with all their mipmaps. Color is BC7. Maps whose numbers BC7 would change are not compressed.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use block_compression::{BC7Settings, CompressionVariant, encode::compress_rgba8};
use glam::{UVec2, Vec4};
use image::{Rgba32FImage, imageops};
use ktx2::{Format, Header, Index, KeyValueDataIterator, LevelIndex, dfd};
use rayon::prelude::*;

use super::{authorship, png::Label};
use crate::{
    color::{Rgba, byte},
    frame::{Frame, PixelFormat, Size},
    map::Map,
};

const BLOCK_SIDE: u32 = 4;
const BLOCK_BYTES: usize = 16;
const LABEL_KEY: &str = "emberwood:label";

fn format_of(map: Map, pixels: PixelFormat) -> Format {
    match pixels {
        PixelFormat::Gray16 => Format::R16_UNORM,
        PixelFormat::RgbSigned16 => Format::R8G8_UNORM,
        _ if map.is_srgb() => Format::BC7_SRGB_BLOCK,
        _ => Format::BC7_UNORM_BLOCK,
    }
}

/// The error says why a texture cannot hold it.
pub(crate) fn check(map: Map, pixels: PixelFormat, size: Size) -> Result<(), String> {
    let is_in_blocks = !matches!(format_of(map, pixels), Format::R16_UNORM | Format::R8G8_UNORM);
    match map {
        Map::Id => Err("compression and mipmaps would change the numbers in the id map; use .png or .exr".into()),
        _ if is_in_blocks && !size.0.iter().all(|side| side.is_multiple_of(BLOCK_SIDE)) => {
            Err(format!("it would be {size}, and BC7 needs sides that are multiples of {BLOCK_SIDE}"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn encode(file: &mut dyn Write, frame: &Frame, map: Map, label: &Label) -> io::Result<()> {
    let format = format_of(map, frame.format());
    let levels: Vec<Vec<u8>> = mipmaps(frame, map).map(|level| stored(&level, format, map, frame.format())).collect();
    let (basic, type_size) = dfd::Basic::from_format(format).map_err(io::Error::other)?;
    let block = dfd::Block::Basic(basic).to_vec();
    let description = [&(4 + block.len() as u32).to_le_bytes(), &block[..]].concat();
    let entry = |(key, value): (&str, &str)| {
        let text = format!("{key}\0{value}\0");
        [&(text.len() as u32).to_le_bytes(), text.as_bytes(), &[0; 3][..text.len().wrapping_neg() % 4]].concat()
    };
    let writer = concat!("Emberwood ", env!("CARGO_PKG_VERSION"));
    let entries = [("KTXorientation", "rd"), ("KTXwriter", writer), (LABEL_KEY, &label.digest())].map(entry).concat();

    let described_at = Header::LENGTH + levels.len() * LevelIndex::LENGTH;
    let index = Index {
        dfd_byte_offset: described_at as u32,
        dfd_byte_length: description.len() as u32,
        kvd_byte_offset: (described_at + description.len()) as u32,
        kvd_byte_length: entries.len() as u32,
        sgd_byte_offset: 0,
        sgd_byte_length: 0,
    };
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: frame.width(),
        pixel_height: frame.height(),
        pixel_depth: 0,
        layer_count: 0,
        face_count: 1,
        level_count: levels.len() as u32,
        supercompression_scheme: None,
        index,
    };
    // The smallest level comes first in the file, and last in the index.
    let (mut body, mut places) = ([description, entries].concat(), Vec::new());
    let alignment = if matches!(format, Format::R16_UNORM | Format::R8G8_UNORM) { 4 } else { BLOCK_BYTES };
    for level in levels.iter().rev() {
        let (start, length) = ((described_at + body.len()).next_multiple_of(alignment), level.len() as u64);
        places.insert(
            0,
            LevelIndex { byte_offset: start as u64, byte_length: length, uncompressed_byte_length: length }.as_bytes(),
        );
        body.resize(start - described_at, 0);
        body.extend(level);
    }
    [&header.as_bytes(), places.as_flattened(), &body].into_iter().try_for_each(|piece| file.write_all(piece))
}

/// Whether the file has this label, and all of its levels.
pub(crate) fn is_current(path: &Path, expected: &Label) -> bool {
    let mut bytes = Vec::new();
    let has_label = |mut entries: KeyValueDataIterator<'_>| {
        entries.any(|entry| entry == (LABEL_KEY, format!("{}\0", expected.digest()).as_bytes()))
    };
    authorship::is_ours(path)
        && File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).is_ok()
        && ktx2::Reader::new(bytes).is_ok_and(|reader| has_label(reader.key_value_data()))
}

/// Linear. Clear pixels count for a little, so that the color which was spread into them is kept.
fn mipmaps(frame: &Frame, map: Map) -> impl Iterator<Item = Rgba32FImage> {
    const LEAST_ALPHA: f32 = 1e-3;
    let weighted = |&[red, green, blue, alpha]: &[u8; 4]| {
        let color = Rgba([red, green, blue, u8::MAX]).to_floats(map.is_srgb());
        // A packed map's fourth channel is no weight.
        let alpha = f32::from(alpha) / 255.0;
        if map.is_srgb() { color * alpha.max(LEAST_ALPHA) } else { color.with_w(alpha) }
    };
    let pixels: Vec<Vec4> = match frame.format() {
        PixelFormat::Rgba8 => frame.bytes().as_chunks().0.iter().map(weighted).collect(),
        PixelFormat::RgbSigned16 => frame.linear(false).map(|motion| (128.0 + 127.0 * motion) / 255.0).collect(),
        _ => frame.linear(map.is_srgb()).collect(),
    };
    let finest = Rgba32FImage::from_vec(frame.width(), frame.height(), bytemuck::cast_slice(&pixels).to_vec());
    std::iter::successors(finest, |level| {
        let half = (UVec2::from(level.dimensions()) / 2).max(UVec2::ONE);
        (level.dimensions() != (1, 1)).then(|| imageops::resize(level, half.x, half.y, imageops::FilterType::Triangle))
    })
}

fn stored(level: &Rgba32FImage, format: Format, map: Map, pixels: PixelFormat) -> Vec<u8> {
    match format {
        Format::R16_UNORM => {
            return level.pixels().flat_map(|pixel| ((65_535.0 * pixel[0]).round() as u16).to_le_bytes()).collect();
        }
        Format::R8G8_UNORM => return level.pixels().flat_map(|pixel| [pixel[0], pixel[1]].map(byte)).collect(),
        _ => {}
    }
    let (last, padded) = (
        UVec2::from(level.dimensions()) - 1,
        UVec2::from(level.dimensions()).map(|side| side.next_multiple_of(BLOCK_SIDE)),
    );
    let texel = |x: u32, y: u32| match Vec4::from(level[(x.min(last.x), y.min(last.y))].0) {
        light if map.is_srgb() => Rgba::from_light(light).0,
        normal if map == Map::Normal => {
            Rgba::from_srgb(0.5 + 0.5 * (2.0 * normal.truncate() - 1.0).normalize_or_zero()).0
        }
        data => data.to_array().map(byte),
    };
    let settings = match (pixels, map) {
        (PixelFormat::Rgba8, _) => BC7Settings::alpha_fast(),
        // Its channels vary apart, which the quick modes cannot follow.
        (_, Map::Normal) => BC7Settings::opaque_basic(),
        _ => BC7Settings::opaque_very_fast(),
    };
    let mut blocks = vec![0; (padded / BLOCK_SIDE).element_product() as usize * BLOCK_BYTES];
    blocks.par_chunks_mut((padded.x / BLOCK_SIDE) as usize * BLOCK_BYTES).enumerate().for_each(|(row, blocks)| {
        let rows = (row as u32 * BLOCK_SIDE..).take(BLOCK_SIDE as usize);
        let texels: Vec<u8> = rows.flat_map(|y| (0..padded.x).flat_map(move |x| texel(x, y))).collect();
        compress_rgba8(CompressionVariant::BC7(settings), &texels, blocks, padded.x, BLOCK_SIDE, 4 * padded.x);
    });
    blocks
}
