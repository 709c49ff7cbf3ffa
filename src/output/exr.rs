//! OpenEXR: linear, premultiplied and unclamped.

use std::{
    io::{self, Cursor},
    path::Path,
};

use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Encoding, FlatSamples, Image, MetaData, Text, WritableImage, f16,
};
use glam::Vec4;

use super::{atomic, png::Label};
use crate::{
    error::Result,
    frame::{Frame, PixelFormat},
    map::Map,
};

const ATTRIBUTE: &str = "emberwood:label";
const RGBA: &[&str] = &["R", "G", "B", "A"];
/// A shorter normal is mid-gray, which is where there is no surface.
const SHORTEST_NORMAL: f32 = 0.1;

/// A map of a frame, and what its color is to be multiplied by.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub(crate) map: Map,
    pub(crate) frame: &'a Frame,
    pub(crate) gain: f32,
}

impl Picture<'_> {
    fn values(self) -> impl Iterator<Item = Vec4> {
        self.frame.linear(self.map.is_srgb()).map(move |value| value * Vec4::splat(self.gain).with_w(1.0))
    }

    /// The first components of `values`, one for each name.
    fn channels(self, names: &[impl AsRef<str>], values: impl Iterator<Item = Vec4>) -> Vec<AnyChannel<FlatSamples>> {
        let pixels = self.frame.width() as usize * self.frame.height() as usize;
        // Half floats would lose most of a 16-bit map's steps.
        let plane = |_| match self.frame.format() {
            PixelFormat::Gray16 | PixelFormat::GrayF32 => FlatSamples::F32(Vec::with_capacity(pixels)),
            _ => FlatSamples::F16(Vec::with_capacity(pixels)),
        };
        let mut planes: Vec<_> = names.iter().map(plane).collect();
        for pixel in values {
            for (plane, value) in planes.iter_mut().zip(pixel.to_array()) {
                match plane {
                    FlatSamples::F32(plane) => plane.push(value),
                    FlatSamples::F16(plane) => plane.push(f16::from_f32(value)),
                    FlatSamples::U32(_) => unreachable!("no plane holds integers"),
                }
            }
        }
        names.iter().zip(planes).map(|(name, plane)| AnyChannel::new(name.as_ref(), plane)).collect()
    }

    /// Its channels in a file that it shares, named as compositors expect.
    fn layer(self) -> Vec<AnyChannel<FlatSamples>> {
        let named = |parts: &[&str]| parts.iter().map(|part| format!("{}.{part}", self.map.name())).collect::<Vec<_>>();
        match (self.map, self.frame.format()) {
            (Map::Color, _) => self.channels(RGBA, self.values()),
            (Map::Depth, _) => self.channels(&["Z"], self.values()),
            (Map::Normal, _) => self.channels(&named(&["X", "Y", "Z"]), self.values().map(signed_normal)),
            (Map::Motion, _) => self.channels(&named(&RGBA[..2]), self.values()),
            (_, PixelFormat::Gray16 | PixelFormat::GrayF32) => self.channels(&[self.map.name()], self.values()),
            (_, PixelFormat::Rgba8) => self.channels(&named(RGBA), self.values()),
            _ => self.channels(&named(&RGBA[..3]), self.values()),
        }
    }
}

fn signed_normal(stored: Vec4) -> Vec4 {
    let normal = 2.0 * stored.truncate() - 1.0;
    if normal.length() < SHORTEST_NORMAL { Vec4::ZERO } else { normal.normalize().extend(0.0) }
}

fn attribute(label: &Label) -> AttributeValue {
    AttributeValue::Text(Text::from_slice_unchecked(label.digest().as_bytes()))
}

/// One map, as red, green, blue and alpha.
pub(crate) fn write(path: &Path, picture: Picture<'_>, label: &Label) -> Result<()> {
    write_channels(path, picture.frame, picture.channels(RGBA, picture.values()), label)
}

/// One map or more, each in channels of its own.
pub(crate) fn write_layers(path: &Path, pictures: &[Picture<'_>], label: &Label) -> Result<()> {
    write_channels(path, pictures[0].frame, pictures.iter().flat_map(|picture| picture.layer()).collect(), label)
}

/// The file is the size of `frame`.
fn write_channels(path: &Path, frame: &Frame, channels: Vec<AnyChannel<FlatSamples>>, label: &Label) -> Result<()> {
    let size = (frame.width() as usize, frame.height() as usize);
    let encoding = Encoding { compression: exr::compression::Compression::ZIP16, ..Encoding::UNCOMPRESSED };
    let mut image = Image::from_encoded_channels(size, encoding, AnyChannels::sort(channels.into()));
    image.layer_data.attributes.other.insert(Text::from(ATTRIBUTE), attribute(label));
    let mut bytes = Cursor::new(Vec::new());
    let encoded = image.write().to_buffered(&mut bytes);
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
