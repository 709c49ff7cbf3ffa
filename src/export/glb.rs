//! The container of binary glTF: one JSON document, and one buffer that its accessors point into.

use std::io::{self, Write};

use bytemuck::Pod;
use glam::Vec3;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_TARGET: u32 = 34962;
const INDEX_TARGET: u32 = 34963;

/// Each `add` method stores an array, and returns its accessor's index.
#[derive(Default)]
pub(super) struct Glb {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// `T` is three or four floats.
    pub(super) fn add_instances<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add(values, FLOAT, &format!("VEC{}", size_of::<T>() / 4), None)
    }

    pub(super) fn add_vertices(&mut self, values: &[Vec3]) -> usize {
        self.add(values, FLOAT, "VEC3", Some(VERTEX_TARGET))
    }

    pub(super) fn add_positions(&mut self, values: &[Vec3]) -> usize {
        let index = self.add_vertices(values);
        for (name, pick) in [("min", Vec3::min as fn(Vec3, Vec3) -> Vec3), ("max", Vec3::max)] {
            self.accessors[index][name] = json!(values.iter().copied().reduce(pick).unwrap_or_default().to_array());
        }
        index
    }

    pub(super) fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        self.add(triangles.as_flattened(), UNSIGNED_INT, "SCALAR", Some(INDEX_TARGET))
    }

    fn add<T: Pod>(&mut self, values: &[T], component: u32, kind: &str, target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(values) });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend_from_slice(bytemuck::cast_slice(values));
        self.accessors.push(
            json!({ "bufferView": self.views.len(), "componentType": component, "count": values.len(), "type": kind }),
        );
        self.views.push(view);
        self.accessors.len() - 1
    }

    /// `document` has everything but the asset, the buffer, its views and the accessors.
    pub(super) fn write(self, file: &mut dyn Write, mut document: Value) -> io::Result<()> {
        document["asset"] = json!({ "version": "2.0", "generator": concat!("Emberwood ", env!("CARGO_PKG_VERSION")) });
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
