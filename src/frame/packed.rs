//! The packed map, whose channels come from other maps.

use super::{Frame, PixelFormat, RawFrame};

/// For each channel: how it is read from its own frame. A pixel is given as four bytes.
pub(crate) type Packing = Vec<fn([u8; 4]) -> u8>;

/// Of a 16-bit channel it takes the high byte, so no motion is 128.
pub(super) fn bytes(sources: Vec<RawFrame>, packing: &Packing) -> Vec<u8> {
    let narrowed = |frame: Frame| match frame.format {
        PixelFormat::RgbSigned16 => frame.bytes.chunks(6).map(|pixel| [pixel[0], pixel[2], 0, 0]).collect(),
        _ => frame.to_rgba8().as_chunks().0.to_vec(),
    };
    let sources: Vec<Vec<[u8; 4]>> = sources.into_iter().map(|raw| narrowed(raw.finish())).collect();
    let sources = &sources;
    (0..sources[0].len())
        .flat_map(|pixel| packing.iter().zip(sources).map(move |(read, source)| read(source[pixel])))
        .collect()
}
