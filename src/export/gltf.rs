//! `export gltf`: the plant at one frame, as instances of one mesh for each rule on each level, or as one merged mesh.
//! Limbs that curve, or take their width from what they bear, are no instances of anything, so they are always merged.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use glam::{DQuat, DVec3, Quat, Vec3};
use serde_json::{Value, json};

use super::Report;
use crate::{
    fractal::{Body, Finish, Kind, Mesh, Part, Pose, Solid},
    output::glb::Glb,
    scene::FractalScene,
};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const BYTES_PER_INSTANCE: u64 = 52;
const BYTES_PER_VERTEX: u64 = 36;
const BYTES_PER_TRIANGLE: u64 = 12;
/// A little over what a limb that is shaped on its own takes.
const BYTES_PER_LIMB: f64 = 2500.0;

/// Parts that share a finish, and a shape unless each has its own.
struct Group {
    name: String,
    shape: Option<Body>,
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
    let pose = scene.pose(0);
    let bytes = |kind: &Kind| {
        let mesh = kind.body.mesh();
        let merged_bytes =
            mesh.vertices.len() as u64 * BYTES_PER_VERTEX + mesh.triangles.len() as u64 * BYTES_PER_TRIANGLE;
        if is_one_of_a_kind(kind, &pose) {
            BYTES_PER_LIMB
        } else {
            (if merged { merged_bytes } else { BYTES_PER_INSTANCE }) as f64
        }
    };
    scene.model.skeleton.total(bytes) as u64
}

fn is_one_of_a_kind(kind @ Kind { rule, .. }: &Kind, pose: &Pose) -> bool {
    rule.is_limb() && (rule.is_curved() || rule.width == 0.0 || pose.skeleton.give(kind, &pose.wind) > 0.0)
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
    let (mut smoothness, mut has_instances) = (0.0, false);
    let pose = scene.pose(index);
    for group in groups(scene, &pose) {
        report(0)?;
        smoothness = group.finish.ends[0].w.midpoint(group.finish.ends[1].w);
        let color = |part: &Part| group.finish.at(part.index).0;
        let Some(shape) = &group.shape else {
            let mut own = Geometry::default();
            let limbs = if merged { &mut whole } else { &mut own };
            group.parts.iter().for_each(|part| limbs.append_limb(&pose, part, color(part)));
            if !merged {
                add(&mut glb, &group.name, &own, smoothness, json!({}));
            }
            continue;
        };
        let mesh = shape.mesh();
        let scale = |part: &Part| {
            let across = if matches!(shape.solid, Solid::Limb(_)) { part.girth } else { part.size };
            DVec3::new(across, part.size, across).as_vec3()
        };
        if merged {
            for part in &group.parts {
                whole.append(&mesh, shape, scale(part), part.rotation.as_quat(), part.position.as_vec3());
                whole.colors.resize(whole.positions.len(), color(part));
            }
            continue;
        }
        has_instances = true;
        let column = |value: &dyn Fn(&Part) -> Vec3| group.parts.iter().map(value).collect::<Vec<_>>();
        let attributes = json!({
            "TRANSLATION": glb.add_instances(&column(&|part| part.position.as_vec3())),
            "ROTATION": glb.add_instances(&group.parts.iter().map(|part| part.rotation.as_quat()).collect::<Vec<_>>()),
            "SCALE": glb.add_instances(&column(&scale)),
            "_COLOR_0": glb.add_instances(&column(&color)),
        });
        let mut one = Geometry::default();
        one.append(&mesh, shape, Vec3::ONE, Quat::IDENTITY, Vec3::ZERO);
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
    if has_instances {
        document["extensionsUsed"] = json!([INSTANCING]);
    }
    glb.write(file, document)
}

/// The stem, then each level; made one at a time, since the last may hold most of the parts.
fn groups<'a>(FractalScene { model: plant, .. }: &'a FractalScene, pose: &'a Pose) -> impl Iterator<Item = Group> + 'a {
    let parts = vec![Part { rotation: DQuat::IDENTITY, ..pose.root() }];
    let stem = plant.stem().map(|(stem, finish)| Group { name: "stem".into(), shape: Some(stem.body), finish, parts });
    let of_level = move |level: u32| {
        let mut by_rule: BTreeMap<&str, Vec<Part>> = BTreeMap::new();
        for part in pose.parts(&pose.root(), |part| part.level < level) {
            if part.level == level && !matches!(pose.kind(&part).body.solid, Solid::None) {
                by_rule.entry(&pose.kind(&part).rule.name).or_default().push(part);
            }
        }
        let has_several = by_rule.len() > 1;
        by_rule.into_iter().map(move |(rule, parts)| {
            let kind = pose.kind(&parts[0]);
            Group {
                name: if has_several { format!("level {level}, {rule}") } else { format!("level {level}") },
                shape: (!is_one_of_a_kind(kind, pose)).then(|| kind.body.clone()),
                finish: plant.finishes[parts[0].kind],
                parts,
            }
        })
    };
    stem.into_iter().chain((u32::from(!plant.shows_root())..plant.skeleton.levels).flat_map(of_level))
}

impl Geometry {
    fn append_limb(&mut self, pose: &Pose, part: &Part, color: Vec3) {
        let unit = Body { solid: Solid::None, lift: 0.0, half_size: DVec3::ONE };
        self.append(&pose.limb_mesh(part), &unit, Vec3::ONE, Quat::IDENTITY, Vec3::ZERO);
        self.colors.resize(self.positions.len(), color);
    }

    fn append(&mut self, mesh: &Mesh, shape: &Body, scale: Vec3, rotation: Quat, position: Vec3) {
        let (first, half_size) = (self.positions.len() as u32, shape.half_size.as_vec3());
        for vertex in &mesh.vertices {
            self.positions
                .push(position + rotation * (scale * (vertex.position * half_size + Vec3::Y * shape.lift as f32)));
            self.normals.push(rotation * (vertex.normal / half_size).normalize());
        }
        self.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }
}
