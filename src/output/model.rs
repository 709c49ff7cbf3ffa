//! A model as binary glTF, in the layout that its maps are baked in.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use super::glb::Glb;
use crate::{
    frame::Frame,
    model::{Layout, Model},
};

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";

/// What a surface wears.
pub(crate) struct Maps {
    pub(crate) albedo: Frame,
    pub(crate) normal: Frame,
    /// Without it, it is dull.
    pub(crate) orm: Option<Frame>,
    /// With what it is to be multiplied by.
    pub(crate) emissive: Option<(Frame, f64)>,
}

impl Maps {
    /// Adds its textures, and returns a material of them.
    pub(crate) fn material(&self, glb: &mut Glb, name: &str) -> io::Result<Value> {
        let mut material = json!({
            "name": name,
            "pbrMetallicRoughness": { "baseColorTexture": glb.add_texture(&self.albedo, true)?, "metallicFactor": 0 },
            "normalTexture": glb.add_texture(&self.normal, false)?,
        });
        if let Some(orm) = &self.orm {
            material["occlusionTexture"] = glb.add_texture(orm, false)?;
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = material["occlusionTexture"].clone();
            material["pbrMetallicRoughness"]["metallicFactor"] = 1.into();
        }
        if let Some((emissive, energy)) = self.emissive.as_ref().filter(|(_, energy)| *energy > 0.0) {
            (material["emissiveTexture"], material["emissiveFactor"]) =
                (glb.add_texture(emissive, true)?, json!([1, 1, 1]));
            material["extensions"] = json!({ EMISSIVE_STRENGTH: { "emissiveStrength": energy } });
            glb.name_extension("extensionsUsed", EMISSIVE_STRENGTH);
        }
        Ok(material)
    }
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

    let mut glb = Glb::default();
    let attributes =
        glb.add_surface(vertices.into_iter().map(|(position, normal, uv, tangent)| (position, normal, tangent, uv)));
    let bare = || Ok(json!({ "name": "cracks", "pbrMetallicRoughness": { "metallicFactor": 0 } }));
    let mut material = maps.map_or_else(bare, |maps| maps.material(&mut glb, "cracks"))?;
    material["doubleSided"] = true.into();
    let (indices, material) = (glb.add_triangles(&triangles), glb.add("materials", material));
    let mesh = glb.add(
        "meshes",
        json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] }),
    );
    glb.add("nodes", json!({ "name": "prop", "mesh": mesh }));
    glb.write(file)
}
