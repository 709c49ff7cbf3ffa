//! A glTF file's JSON, and the bytes that it points to.

use std::borrow::Cow;

use data_url::DataUrl;
use gltf::json::{Index, Root, buffer::View, root::Get};
use percent_encoding::percent_decode_str;

use super::MAGIC;
use crate::scene::{
    meshes::{Purpose, Shelf},
    source::text_of,
};

/// Extensions that pack geometry in a form that is not read, and their names.
const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];
/// A GLB's header is this long, and ends with the file's length.
const HEADER_BYTES: usize = 12;

pub(super) struct Document<'a> {
    pub(super) root: Root,
    /// One that cannot be read is a fault only if something needs it.
    buffers: Vec<Result<Cow<'a, [u8]>, String>>,
}

pub(super) fn broken(why: impl std::fmt::Display) -> String {
    format!("it is not valid glTF 2.0 ({why}); export it again")
}

/// The bytes at a URI, which may hold them itself.
pub(super) fn fetch(uri: &str, mebibytes: u64, shelf: &mut Shelf) -> Result<Vec<u8>, String> {
    match DataUrl::process(uri) {
        Ok(data) => data.decode_to_vec().map(|(bytes, _)| bytes).map_err(|_| "its base64 is damaged".into()),
        Err(_) => shelf.read(&percent_decode_str(uri).decode_utf8_lossy(), mebibytes),
    }
}

impl<'a> Document<'a> {
    pub(super) fn new(bytes: &'a [u8], purpose: Purpose, shelf: &mut Shelf) -> Result<Self, String> {
        let (json, mut own) = match bytes.first_chunk::<HEADER_BYTES>() {
            _ if !bytes.starts_with(MAGIC) => (bytes.into(), None),
            Some(&[.., a, b, c, d])
                if (HEADER_BYTES..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize)) =>
            {
                gltf::Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(broken)?
            }
            _ => return Err("it is cut short; download or export it again".into()),
        };
        let root = Root::from_str(text_of(&json).trim_end_matches('\0')).map_err(broken)?;
        if let Some((_, name)) =
            COMPRESSIONS.iter().find(|(key, _)| root.extensions_required.iter().any(|own| own == key))
        {
            return Err(format!("its geometry has {name} compression, which is not read; export it with none"));
        }
        let mut room = purpose.mebibytes << 20;
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            None => own.take().ok_or_else(|| broken("a buffer has no data")),
            Some(uri) => {
                let bytes = fetch(uri, room.div_ceil(1 << 20), shelf);
                let bytes = bytes.map_err(|why| format!("its buffer `{uri:.80}` cannot be read: {why}"))?;
                room = room.saturating_sub(bytes.len() as u64);
                Ok(bytes.into())
            }
        });
        Ok(Self { buffers: buffers.collect(), root })
    }

    pub(super) fn get<T>(&self, index: Index<T>) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        let kind = || std::any::type_name::<T>().rsplit(':').next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| broken(format!("there is no {} {index}", kind())))
    }

    /// Its bytes, and their stride if it has one.
    pub(super) fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), String> {
        let view = self.get(index)?;
        self.get(view.buffer)?;
        let buffer = self.buffers[view.buffer.value()].as_ref()?;
        let rest = buffer.get(view.byte_offset.unwrap_or_default().0 as usize..);
        let bytes = rest.and_then(|rest| rest.get(..view.byte_length.0 as usize));
        Ok((bytes.ok_or_else(|| broken("a buffer is cut short"))?, view.byte_stride.map(|stride| stride.0)))
    }
}
