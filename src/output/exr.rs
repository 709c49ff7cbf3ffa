//! OpenEXR: linear, premultiplied and unclamped.

use std::{
    io::{self, Cursor},
    path::Path,
};

use exr::prelude::{AttributeValue, Encoding, Image, MetaData, SpecificChannels, Text, Vec2, WritableImage, f16};

use super::{atomic, png::Label};
use crate::{
    error::Result,
    frame::{Frame, PixelFormat},
};

const ATTRIBUTE: &str = "emberwood:label";

fn attribute(label: &Label) -> AttributeValue {
    AttributeValue::Text(Text::from_slice_unchecked(label.digest().as_bytes()))
}

/// 8-bit channels are decoded if they are sRGB, and color is multiplied by `scale`.
pub(crate) fn write(path: &Path, frame: &Frame, is_srgb: bool, scale: f32, label: &Label) -> Result<()> {
    let pixel = |Vec2(x, y): Vec2<usize>| {
        let value = frame.linear_at(x, y, is_srgb);
        (scale * value.x, scale * value.y, scale * value.z, value.w)
    };
    let size = (frame.width() as usize, frame.height() as usize);
    let encoding = Encoding { compression: exr::compression::Compression::ZIP16, ..Encoding::UNCOMPRESSED };
    let mut bytes = Cursor::new(Vec::new());
    macro_rules! encode {
        ($pixel:expr) => {{
            let mut image = Image::from_encoded_channels(size, encoding, SpecificChannels::rgba($pixel));
            image.layer_data.attributes.other.insert(Text::from(ATTRIBUTE), attribute(label));
            image.write().to_buffered(&mut bytes)
        }};
    }
    // Half floats would lose most of a 16-bit map's steps.
    let encoded = if frame.format() == PixelFormat::Gray16 {
        encode!(pixel)
    } else {
        encode!(|at| <(f16, f16, f16, f16)>::from(<[f32; 4]>::from(pixel(at)).map(f16::from_f32)))
    };
    atomic::replace(path, |file| encoded.map_err(io::Error::other).and_then(|()| file.write_all(bytes.get_ref())))
}

/// One for each part of the file that has one.
pub(super) fn labels(path: &Path) -> exr::error::Result<Vec<AttributeValue>> {
    let headers = MetaData::read_from_file(path, false)?.headers;
    Ok(headers
        .into_iter()
        .filter_map(|mut header| header.own_attributes.other.remove(&Text::from(ATTRIBUTE)))
        .collect())
}

/// Whether the file has this label and decodes.
pub(crate) fn is_current(path: &Path, label: &Label) -> bool {
    labels(path).is_ok_and(|labels| labels.contains(&attribute(label)))
        && exr::prelude::read_first_flat_layer_from_file(path).is_ok()
}
