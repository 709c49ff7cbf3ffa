//! `export gltf`: the plant at one frame, as instances of one mesh for each level, or as one merged mesh.

use std::io::{self, Write};

use glam::{DQuat, Quat, Vec3};
use serde_json::{Value, json};

use super::{Report, glb::Glb};
use crate::{
    fractal::{Body, CHILDREN, Finish, Mesh, Part},
    scene::FractalScene,
};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const BYTES_PER_INSTANCE: u64 = 52;
const BYTES_PER_VERTEX: u64 = 36;
const BYTES_PER_TRIANGLE: u64 = 12;

/// Parts that share a shape, a scale and a finish.
struct Group {
    name: String,
    shape: Body,
    scale: f32,
    finish: Finish,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Geometry {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colors: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

pub(super) fn size_estimate(scene: &FractalScene, merged: bool) -> u64 {
    let level = |level| {
        let mesh = scene.model.body(level).mesh();
        let merged_bytes =
            mesh.vertices.len() as u64 * BYTES_PER_VERTEX + mesh.triangles.len() as u64 * BYTES_PER_TRIANGLE;
        u64::from(CHILDREN).pow(level) * if merged { merged_bytes } else { BYTES_PER_INSTANCE }
    };
    (0..=scene.model.last_level()).map(level).sum()
}

pub(super) fn write(
    file: &mut dyn Write,
    scene: &FractalScene,
    index: u32,
    merged: bool,
    report: Report<'_>,
) -> io::Result<()> {
    let mut glb = Glb::default();
    let (mut nodes, mut meshes, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |glb: &mut Glb, name: &str, geometry: &Geometry, smoothness: f32, mut node: Value| {
        let mut attributes = json!({
            "POSITION": glb.add_positions(&geometry.positions),
            "NORMAL": glb.add_vertices(&geometry.normals),
        });
        if !geometry.colors.is_empty() {
            attributes["COLOR_0"] = glb.add_vertices(&geometry.colors).into();
        }
        (node["name"], node["mesh"]) = (name.into(), meshes.len().into());
        nodes.push(node);
        meshes.push(json!({
            "primitives": [{ "attributes": attributes, "indices": glb.add_triangles(&geometry.triangles), "material": materials.len() }],
        }));
        materials.push(json!({
            "name": name,
            "doubleSided": true,
            "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 1.0 - smoothness },
        }));
    };

    let mut whole = Geometry::default();
    let mut smoothness = 0.0;
    for group in groups(scene, index) {
        report(0)?;
        let mesh = group.shape.mesh();
        smoothness = group.finish.ends[0].w.midpoint(group.finish.ends[1].w);
        let color = |part: &Part| group.finish.at(part.index).0;
        if merged {
            for part in &group.parts {
                whole.append(&mesh, &group.shape, group.scale, part.rotation.as_quat(), part.position.as_vec3());
                whole.colors.resize(whole.positions.len(), color(part));
            }
            continue;
        }
        let column = |value: &dyn Fn(&Part) -> Vec3| group.parts.iter().map(value).collect::<Vec<_>>();
        let attributes = json!({
            "TRANSLATION": glb.add_instances(&column(&|part| part.position.as_vec3())),
            "ROTATION": glb.add_instances(&group.parts.iter().map(|part| part.rotation.as_quat()).collect::<Vec<_>>()),
            "SCALE": glb.add_instances(&column(&|_| Vec3::splat(group.scale))),
            "_COLOR_0": glb.add_instances(&column(&color)),
        });
        let mut one = Geometry::default();
        one.append(&mesh, &group.shape, 1.0, Quat::IDENTITY, Vec3::ZERO);
        add(
            &mut glb,
            &group.name,
            &one,
            smoothness,
            json!({ "extensions": { INSTANCING: { "attributes": attributes } } }),
        );
    }
    if merged {
        add(&mut glb, "plant", &whole, smoothness, json!({}));
    }

    let roots: Vec<usize> = (0..nodes.len()).collect();
    let mut document =
        json!({ "scene": 0, "scenes": [{ "nodes": roots }], "nodes": nodes, "meshes": meshes, "materials": materials });
    if !merged {
        document["extensionsUsed"] = json!([INSTANCING]);
    }
    glb.write(file, document)
}

/// The stem, then each level; made one at a time, since the last holds four fifths of all the parts.
fn groups(scene: &FractalScene, index: u32) -> impl Iterator<Item = Group> {
    let plant = &scene.model;
    let pose = plant.pose(scene.settings.moment(index));
    let upright = Part { rotation: DQuat::IDENTITY, ..pose.root() };
    let stem = plant.stem().map(|shape| Group {
        name: "stem".into(),
        shape,
        scale: pose.scale(0) as f32,
        finish: plant.stem_finish,
        parts: vec![upright],
    });
    let levels = (u32::from(!plant.shows_root())..=plant.last_level()).map(move |level| {
        let mut parts = pose.parts(&pose.root(), level);
        parts.retain(|part| part.level == level);
        Group {
            name: format!("level {level}"),
            shape: plant.body(level).clone(),
            scale: pose.scale(level) as f32,
            finish: plant.finishes[level as usize],
            parts,
        }
    });
    stem.into_iter().chain(levels)
}

impl Geometry {
    fn append(&mut self, mesh: &Mesh, shape: &Body, scale: f32, rotation: Quat, position: Vec3) {
        let (first, half_size) = (self.positions.len() as u32, shape.half_size.as_vec3());
        for vertex in &mesh.vertices {
            self.positions
                .push(position + rotation * (scale * (vertex.position * half_size + Vec3::Y * shape.lift as f32)));
            self.normals.push(rotation * (vertex.normal / half_size).normalize());
        }
        self.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }
}
