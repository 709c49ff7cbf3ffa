//! What a glTF export holds. `scripts/check-readers` runs the Khronos validator on it as well.

use emberwood::{Export, ExportKind};
use serde_json::Value;

use crate::support::{export, scene};

const KEYS: &str =
    "fractal.depth=3 fractal.stem=false fractal.branch_shape=cube fractal.leaf_shape=cube fractal.leaf_size=1";

struct Glb {
    document: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn export(merged: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plant.glb");
        Export::new(&scene("fractal", KEYS), ExportKind::Gltf)
            .range("30".parse().unwrap())
            .merged(merged)
            .run(&path)
            .unwrap();
        let bytes = std::fs::read(path).unwrap();
        let json_end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self { document: serde_json::from_slice(&bytes[20..json_end]).unwrap(), buffer: bytes[json_end + 8..].to_vec() }
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let view = &self.document["bufferViews"][number(&self.document["accessors"][number(accessor)]["bufferView"])];
        bytemuck::pod_collect_to_vec(&self.buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])])
    }
}

/// One field of every part, in order.
fn parts(field: &str) -> Vec<f32> {
    let exported = export(&scene("fractal", KEYS), ExportKind::Parts, 30);
    let parts = exported["levels"].as_array().unwrap().iter().flat_map(|level| level["parts"].as_array().unwrap());
    parts.flat_map(|part| serde_json::from_value::<Vec<f32>>(part[field].clone()).unwrap()).collect()
}

#[test]
fn instances_are_the_parts() {
    let glb = Glb::export(false);
    for (attribute, field) in [("TRANSLATION", "position"), ("ROTATION", "rotation")] {
        let nodes = glb.document["nodes"].as_array().unwrap().iter();
        let values =
            nodes.flat_map(|node| glb.floats(&node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][attribute]));
        assert_eq!(values.collect::<Vec<_>>(), parts(field));
    }
}

#[test]
fn a_reader_that_ignores_instances_is_stopped_and_one_that_ignores_their_colors_shows_the_materials() {
    let glb = Glb::export(false);
    assert_eq!(glb.document["extensionsRequired"][0], "EXT_mesh_gpu_instancing");
    let nodes = glb.document["nodes"].as_array().unwrap().iter().zip(glb.document["materials"].as_array().unwrap());
    let colors = nodes.flat_map(|(node, material)| {
        let base: Vec<f32> =
            serde_json::from_value(material["pbrMetallicRoughness"]["baseColorFactor"].clone()).unwrap();
        assert!(base[2] < 0.5, "{base:?}");
        let own = glb.floats(&node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["_COLOR_0"]);
        own.into_iter().enumerate().map(move |(at, value)| value * base[at % 3])
    });
    let (colors, expected): (Vec<f32>, _) = (colors.collect(), parts("color"));
    assert!(
        colors.len() == expected.len() && colors.iter().zip(expected).all(|(found, own)| (found - own).abs() < 1e-6)
    );
}

#[test]
fn the_merged_mesh_has_a_cube_about_each_part() {
    let glb = Glb::export(true);
    assert!(glb.document.get("extensionsUsed").is_none());
    let corners = glb.floats(&glb.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"]);
    let centers = corners
        .chunks(24 * 3)
        .flat_map(|cube| [0, 1, 2].map(|axis| cube.iter().skip(axis).step_by(3).sum::<f32>() / 24.0));
    assert_eq!(corners.len(), 31 * 24 * 3);
    assert!(centers.zip(parts("position")).all(|(center, position)| (center - position).abs() < 1e-5));
}
