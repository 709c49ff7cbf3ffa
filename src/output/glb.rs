//! The container of binary glTF: one JSON document, and one buffer that its accessors point into.

use std::io::{self, Write};

use bytemuck::Pod;
use glam::Vec3;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_TARGET: u32 = 34962;
const INDEX_TARGET: u32 = 34963;

/// Each method that adds an array returns its accessor's index.
#[derive(Default)]
pub(crate) struct Glb {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// `T` is three or four floats.
    pub(crate) fn add_instances<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add(values, FLOAT, &format!("VEC{}", size_of::<T>() / 4), None)
    }

    /// `T` is two to four floats.
    pub(crate) fn add_vertices<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add(values, FLOAT, &format!("VEC{}", size_of::<T>() / 4), Some(VERTEX_TARGET))
    }

    pub(crate) fn add_positions(&mut self, values: &[Vec3]) -> usize {
        let index = self.add_vertices(values);
        for (name, pick) in [("min", Vec3::min as fn(Vec3, Vec3) -> Vec3), ("max", Vec3::max)] {
            self.accessors[index][name] = json!(values.iter().copied().reduce(pick).unwrap_or_default().to_array());
        }
        index
    }

    pub(crate) fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        self.add(triangles.as_flattened(), UNSIGNED_INT, "SCALAR", Some(INDEX_TARGET))
    }

    /// Returns its view's index.
    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn add<T: Pod>(&mut self, values: &[T], component: u32, kind: &str, target: Option<u32>) -> usize {
        let view = self.add_bytes(bytemuck::cast_slice(values));
        if let Some(target) = target {
            self.views[view]["target"] = target.into();
        }
        self.accessors
            .push(json!({ "bufferView": view, "componentType": component, "count": values.len(), "type": kind }));
        self.accessors.len() - 1
    }

    /// `rest` has everything but the asset, the buffer, its views and the accessors.
    pub(crate) fn write(self, file: &mut dyn Write, rest: Value) -> io::Result<()> {
        // First, where it marks the file as ours.
        let mut document =
            json!({ "asset": { "version": "2.0", "generator": concat!("Emberwood ", env!("CARGO_PKG_VERSION")) } });
        rest.as_object().into_iter().flatten().for_each(|(key, value)| document[key] = value.clone());
        document["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        document["bufferViews"] = self.views.into();
        document["accessors"] = self.accessors.into();
        let mut text = serde_json::to_vec(&document)?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |value: usize| (value as u32).to_le_bytes();
        let total = 12 + 8 + text.len() + 8 + self.buffer.len();
        let pieces: [&[u8]; 9] = [
            b"glTF",
            &word(2),
            &word(total),
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ];
        pieces.iter().try_for_each(|piece| file.write_all(piece))
    }
}
