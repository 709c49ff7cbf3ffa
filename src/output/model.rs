//! A model as binary glTF, in the layout that its maps are baked in.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::glb::Glb;
use crate::model::{Layout, Model};

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";

/// Each is a PNG file's bytes.
pub(crate) struct Maps {
    pub(crate) albedo: Vec<u8>,
    pub(crate) emissive: Vec<u8>,
    pub(crate) normal: Vec<u8>,
    pub(crate) orm: Vec<u8>,
    /// What the emissive map is to be multiplied by.
    pub(crate) energy: f64,
}

/// It is one mesh, in the units and the pose that it was read in.
pub(crate) fn write(file: &mut dyn Write, model: &Model, layout: &Layout, maps: Option<&Maps>) -> io::Result<()> {
    let (mut vertices, mut numbers) = (Vec::<(Vec3, Vec3, Vec2, Vec4)>::new(), HashMap::new());
    let mut number = |vertex @ (position, normal, uv, tangent): (Vec3, Vec3, Vec2, Vec4)| {
        let key: [u32; 12] = bytemuck::cast([position.extend(uv.x), normal.extend(uv.y), tangent]);
        *numbers.entry(key).or_insert_with(|| {
            vertices.push(vertex);
            vertices.len() as u32 - 1
        })
    };
    let laid = model.triangles.iter().zip(&layout.uvs).zip(&layout.tangents);
    let triangles: Vec<[u32; 3]> = laid
        .map(|((triangle, uvs), tangents)| {
            [0, 1, 2]
                .map(|at| number((triangle.corners[at].position, triangle.corners[at].normal, uvs[at], tangents[at])))
        })
        .collect();
    let (positions, normals, uvs, tangents): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = vertices.into_iter().collect();

    let mut glb = Glb::default();
    let attributes = json!({
        "POSITION": glb.add_positions(&positions),
        "NORMAL": glb.add_vertices(&normals),
        "TANGENT": glb.add_vertices(&tangents),
        "TEXCOORD_0": glb.add_vertices(&uvs),
    });
    let mut document = json!({
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "prop", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": attributes, "indices": glb.add_triangles(&triangles), "material": 0 }] }],
        "materials": [{ "name": "cracks", "doubleSided": true, "pbrMetallicRoughness": { "metallicFactor": 0 } }],
    });
    if let Some(Maps { albedo, emissive, normal, orm, energy }) = maps {
        let images = [albedo, emissive, normal, orm]
            .map(|png| json!({ "bufferView": glb.add_bytes(png), "mimeType": "image/png" }));
        document["textures"] = (0..images.len()).map(|source| json!({ "source": source })).collect();
        document["images"] = images.into();
        document["extensionsUsed"] = json!([EMISSIVE_STRENGTH]);
        document["materials"][0] = json!({
            "name": "cracks",
            "doubleSided": true,
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicRoughnessTexture": { "index": 3 } },
            "emissiveTexture": { "index": 1 },
            "emissiveFactor": [1, 1, 1],
            "normalTexture": { "index": 2 },
            "occlusionTexture": { "index": 3 },
            "extensions": { EMISSIVE_STRENGTH: { "emissiveStrength": energy } },
        });
    }
    glb.write(file, document)
}
