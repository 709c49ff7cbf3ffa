//! `export gltf`: the plant at one frame, as instances of one mesh for each rule on each level, or as one merged mesh.
//! Limbs that curve, or take their width from what they bear, are no instances of anything, so they are always merged.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use glam::{DQuat, DVec3, Vec3, Vec4};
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
    let (mut glb, mut whole, mut smoothness, pose) = (Glb::default(), Geometry::default(), 0.0, scene.pose(index));
    for group in groups(scene, &pose) {
        report(0)?;
        smoothness = group.finish.ends[0].w.midpoint(group.finish.ends[1].w);
        let (color, mesh) = (|part: &Part| group.finish.at(part.index).0, group.shape.as_ref().map(Body::mesh));
        let mut own = Geometry::default();
        match group.shape.as_ref().zip(mesh) {
            Some((shape, mesh)) if !merged => {
                // A reader that ignores the instances' colors still shows the material's, and one that does not multiplies them.
                let brightest = group.finish.ends[0].max(group.finish.ends[1]).truncate().max(Vec3::splat(1e-4));
                let is_limb = matches!(shape.solid, Solid::Limb(_));
                let scale = |part: &Part| {
                    DVec3::splat(if is_limb { part.girth } else { part.size }).with_y(part.size).as_vec3()
                };
                let column = |value: &dyn Fn(&Part) -> Vec3| group.parts.iter().map(value).collect::<Vec<_>>();
                let attributes = json!({
                    "TRANSLATION": glb.add_values(&column(&|part| part.position.as_vec3())),
                    "ROTATION": glb.add_values(&group.parts.iter().map(|part| part.rotation.as_quat()).collect::<Vec<_>>()),
                    "SCALE": glb.add_values(&column(&scale)),
                    "_COLOR_0": glb.add_values(&column(&|part| color(part) / brightest)),
                });
                let unit =
                    Part { position: DVec3::ZERO, rotation: DQuat::IDENTITY, size: 1.0, girth: 1.0, ..group.parts[0] };
                own.append(&mesh.placed(&unit, shape), None);
                let node = json!({ "extensions": { INSTANCING: { "attributes": attributes } } });
                own.add_to(&mut glb, node, &group.name, brightest.extend(smoothness));
                // Without it a reader would show one part of each kind, and say nothing.
                ["extensionsUsed", "extensionsRequired"]
                    .into_iter()
                    .for_each(|list| glb.name_extension(list, INSTANCING));
            }
            shared => {
                let placed = |part: &Part| {
                    shared.as_ref().map_or_else(|| pose.limb_mesh(part), |(shape, mesh)| mesh.placed(part, shape))
                };
                let geometry = if merged { &mut whole } else { &mut own };
                group.parts.iter().for_each(|part| geometry.append(&placed(part), Some(color(part))));
                if !merged {
                    own.add_to(&mut glb, json!({}), &group.name, Vec3::ONE.extend(smoothness));
                }
            }
        }
    }
    if merged {
        whole.add_to(&mut glb, json!({}), "plant", Vec3::ONE.extend(smoothness));
    }
    glb.write(file)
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
    fn append(&mut self, mesh: &Mesh, color: Option<Vec3>) {
        let first = self.positions.len() as u32;
        self.positions.extend(mesh.vertices.iter().map(|vertex| vertex.position));
        self.normals.extend(mesh.vertices.iter().map(|vertex| vertex.normal));
        self.colors.extend(color.into_iter().flat_map(|color| std::iter::repeat_n(color, mesh.vertices.len())));
        self.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// `finish` is its material's color, and its smoothness.
    fn add_to(&self, glb: &mut Glb, mut node: Value, name: &str, finish: Vec4) {
        let mut attributes =
            json!({ "POSITION": glb.add_positions(&self.positions), "NORMAL": glb.add_vertices(&self.normals) });
        if !self.colors.is_empty() {
            attributes["COLOR_0"] = glb.add_vertices(&self.colors).into();
        }
        let color = finish.with_w(1.0).min(Vec4::ONE).to_array();
        let surface = json!({ "baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 1.0 - finish.w });
        let material =
            glb.add("materials", json!({ "name": name, "doubleSided": true, "pbrMetallicRoughness": surface }));
        let primitive =
            json!({ "attributes": attributes, "indices": glb.add_triangles(&self.triangles), "material": material });
        (node["name"], node["mesh"]) = (name.into(), glb.add("meshes", json!({ "primitives": [primitive] })).into());
        glb.add("nodes", node);
    }
}
