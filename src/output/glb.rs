//! The container of binary glTF: one JSON document, and one buffer that its accessors point into.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use super::png;
use crate::frame::Frame;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_TARGET: u32 = 34962;
const INDEX_TARGET: u32 = 34963;

/// Each method that adds an array returns its accessor's index. Every node is a root of its one scene.
#[derive(Default)]
pub(crate) struct Glb {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    /// The rest of the document.
    lists: BTreeMap<&'static str, Vec<Value>>,
}

impl Glb {
    /// Adds to one of the document's lists, such as `nodes`, and returns the index there.
    pub(crate) fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    /// `list` is `extensionsUsed` or `extensionsRequired`.
    pub(crate) fn name_extension(&mut self, list: &'static str, name: &str) {
        if self.lists.get(list).is_none_or(|names| !names.contains(&name.into())) {
            self.add(list, name.into());
        }
    }

    /// Returns what a material names it by.
    pub(crate) fn add_texture(&mut self, frame: &Frame, is_srgb: bool) -> io::Result<Value> {
        let mut bytes = Vec::new();
        png::encode(&mut bytes, frame, is_srgb, None)?;
        let view = self.add_bytes(&bytes);
        let source = self.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        Ok(json!({ "index": self.add("textures", json!({ "source": source })) }))
    }

    /// In seconds, and rising.
    pub(crate) fn add_times(&mut self, times: &[f32]) -> usize {
        let index = self.add_array(times, FLOAT, "SCALAR", None);
        (self.accessors[index]["min"], self.accessors[index]["max"]) = (json!([times.first()]), json!([times.last()]));
        index
    }

    /// For instances or a track. `T` is three or four floats.
    pub(crate) fn add_values<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add_array(values, FLOAT, &format!("VEC{}", size_of::<T>() / 4), None)
    }

    /// `T` is two to four floats.
    pub(crate) fn add_vertices<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add_array(values, FLOAT, &format!("VEC{}", size_of::<T>() / 4), Some(VERTEX_TARGET))
    }

    pub(crate) fn add_positions(&mut self, values: &[Vec3]) -> usize {
        let index = self.add_vertices(values);
        for (name, pick) in [("min", Vec3::min as fn(Vec3, Vec3) -> Vec3), ("max", Vec3::max)] {
            self.accessors[index][name] = json!(values.iter().copied().reduce(pick).unwrap_or_default().to_array());
        }
        index
    }

    /// Each corner is a position, a normal, a tangent and a UV. Returns a primitive's attributes.
    pub(crate) fn add_surface(&mut self, corners: impl Iterator<Item = (Vec3, Vec3, Vec4, Vec2)>) -> Value {
        let (positions, normals, tangents, uvs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = corners.collect();
        json!({
            "POSITION": self.add_positions(&positions),
            "NORMAL": self.add_vertices(&normals),
            "TANGENT": self.add_vertices(&tangents),
            "TEXCOORD_0": self.add_vertices(&uvs),
        })
    }

    pub(crate) fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        self.add_array(triangles.as_flattened(), UNSIGNED_INT, "SCALAR", Some(INDEX_TARGET))
    }

    /// Returns its view's index.
    fn add_bytes(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn add_array<T: Pod>(&mut self, values: &[T], component: u32, kind: &str, target: Option<u32>) -> usize {
        let view = self.add_bytes(bytemuck::cast_slice(values));
        if let Some(target) = target {
            self.views[view]["target"] = target.into();
        }
        self.accessors
            .push(json!({ "bufferView": view, "componentType": component, "count": values.len(), "type": kind }));
        self.accessors.len() - 1
    }

    pub(crate) fn write(self, file: &mut dyn Write) -> io::Result<()> {
        // First, where it marks the file as ours.
        let mut document =
            json!({ "asset": { "version": "2.0", "generator": concat!("Emberwood ", env!("CARGO_PKG_VERSION")) } });
        let roots: Vec<usize> = (0..self.lists.get("nodes").map_or(0, Vec::len)).collect();
        (document["scene"], document["scenes"]) = (0.into(), json!([{ "nodes": roots }]));
        self.lists.into_iter().for_each(|(name, list)| document[name] = list.into());
        document["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        document["bufferViews"] = self.views.into();
        document["accessors"] = self.accessors.into();
        // It works out the length.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb { header, json: serde_json::to_vec(&document)?.into(), bin: Some(self.buffer.into()) };
        glb.to_writer(file)
            .map_err(|error| if let gltf::Error::Io(error) = error { error } else { io::Error::other(error) })
    }
}
