//! glTF and GLB: the triangles of the default scene, in its rest pose.

mod accessors;
mod document;
mod materials;
mod nodes;

use glam::{DMat3, DMat4, DVec2, DVec3};
use gltf::json::{
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{Purpose, Shelf};
use crate::{
    color::Rgba,
    model::{Corner, Triangle},
};
use document::{Document, broken};
use materials::Material;

pub(super) const MAGIC: &[u8] = b"glTF";
/// Sets of four joints that a vertex may have.
const JOINT_SETS: u32 = 2;

pub(super) fn triangles(bytes: &[u8], purpose: Purpose, shelf: &mut Shelf) -> Result<Vec<Triangle>, String> {
    let document = Document::new(bytes, purpose, shelf)?;
    let (transforms, mut count, mut all) = (document.transforms()?, 0_usize, Vec::new());
    for shown in document.shown(&transforms) {
        let shown = shown?;
        let in_mesh =
            shown.mesh.primitives.iter().map(|primitive| document.count(primitive)).fold(0, usize::saturating_add);
        count = count.saturating_add(in_mesh.saturating_mul(shown.transforms.len()));
        all.extend((in_mesh > 0 && count <= purpose.triangles).then_some(shown));
    }
    purpose.allow(count)?;

    let mut triangles = Vec::with_capacity(count);
    for shown in all {
        let joints = shown.skin.map(|skin| document.joints(skin, &transforms)).transpose()?.unwrap_or_default();
        for primitive in shown.mesh.primitives.iter().filter(|primitive| document.count(primitive) > 0) {
            let material = match primitive.material.filter(|_| purpose.wants_paint) {
                Some(index) => document.material(index, shelf)?,
                None => Material::PLAIN,
            };
            let vertices = Vertices::read(&document, primitive, material)?;
            let faces = document.faces(primitive, vertices.positions.len())?;
            for &transform in &shown.transforms {
                for face in &faces {
                    triangles.push(vertices.triangle(face, transform, &joints)?);
                }
            }
        }
    }
    Ok(triangles)
}

impl Document<'_> {
    /// Its triangles. Points and lines have none.
    fn count(&self, primitive: &Primitive) -> usize {
        let positions = primitive.attributes.get(&Valid(Semantic::Positions));
        // A missing accessor is reported when it is read.
        let length =
            |&index| self.root.get(index).map_or(3, |accessor: &gltf::json::Accessor| accessor.count.0 as usize);
        let corners = positions.map_or(0, |positions| length(primitive.indices.as_ref().unwrap_or(positions)));
        match primitive.mode {
            Valid(Mode::Triangles) => corners / 3,
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
            _ => 0,
        }
    }

    fn faces(&self, primitive: &Primitive, vertex_count: usize) -> Result<Vec<[usize; 3]>, String> {
        let corners: Vec<usize> = match primitive.indices {
            Some(indices) => self.read(indices)?.into_iter().map(|[index]| index as usize).collect(),
            None => (0..vertex_count).collect(),
        };
        if corners.iter().any(|&index| index >= vertex_count) {
            return Err(broken("a face has a vertex that is not there"));
        }
        let in_strip = |(number, &[a, b, c]): (usize, &[usize; 3])| if number % 2 == 0 { [a, b, c] } else { [a, c, b] };
        Ok(match primitive.mode {
            Valid(Mode::TriangleStrip) => corners.array_windows().enumerate().map(in_strip).collect(),
            Valid(Mode::TriangleFan) => corners.array_windows().map(|&[_, b, c]| [corners[0], b, c]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        })
    }
}

/// A primitive's attributes. Any but its positions may be empty.
struct Vertices {
    positions: Vec<[f64; 3]>,
    normals: Vec<[f64; 3]>,
    uvs: Vec<[f64; 2]>,
    colors: Vec<[f64; 3]>,
    /// For each set: the joints, and their weights.
    bindings: Vec<[Vec<[f64; 4]>; 2]>,
    material: Material,
    /// Its color in sRGB, where no vertex has one.
    color: [u8; 4],
}

impl Vertices {
    fn read(document: &Document<'_>, primitive: &Primitive, material: Material) -> Result<Self, String> {
        fn column<const N: usize>(from: (&Document<'_>, &Primitive), name: Semantic) -> Result<Vec<[f64; N]>, String> {
            from.1.attributes.get(&Valid(name)).map_or(Ok(Vec::new()), |&index| from.0.read(index))
        }
        let from = (document, primitive);
        let binding = |set: u32| Ok([column(from, Semantic::Joints(set))?, column(from, Semantic::Weights(set))?]);
        Ok(Self {
            positions: column(from, Semantic::Positions)?,
            normals: column(from, Semantic::Normals)?,
            uvs: column(from, Semantic::TexCoords(material.set))?,
            colors: column(from, Semantic::Colors(0))?,
            bindings: (0..JOINT_SETS).map(binding).collect::<Result<_, String>>()?,
            color: Rgba::from_light(material.color.extend(1.0)).0,
            material,
        })
    }

    /// A vertex that is bound to joints follows those, and not its node.
    fn transform(&self, vertex: usize, of_node: DMat4, joints: &[DMat4]) -> DMat4 {
        let sets = self
            .bindings
            .iter()
            .filter_map(|[numbers, weights]| Some(numbers.get(vertex)?.iter().zip(weights.get(vertex)?)));
        let pulls =
            sets.flatten().filter_map(|(&number, &weight)| Some((*joints.get(number as usize)? * weight, weight)));
        let (sum, total) = pulls.fold((DMat4::ZERO, 0.0), |(sum, total), (pull, weight)| (sum + pull, total + weight));
        if total > 0.0 { sum / total } else { of_node }
    }

    fn triangle(&self, face: &[usize; 3], of_node: DMat4, joints: &[DMat4]) -> Result<Triangle, String> {
        let transforms = face.map(|vertex| self.transform(vertex, of_node, joints));
        let corner = |at: usize| {
            let (vertex, transform, Material { color, .. }) = (face[at], transforms[at], self.material);
            let for_normals = DMat3::from_mat4(transform).inverse().transpose();
            let normal =
                self.normals.get(vertex).map(|&normal| (for_normals * DVec3::from(normal)).normalize_or_zero());
            let uv =
                self.uvs.get(vertex).map(|&uv| self.material.transform.transform_point2(DVec2::from(uv).as_vec2()));
            let painted = |&own: &[f64; 3]| Rgba::from_light((color * DVec3::from(own).as_vec3()).extend(1.0)).0;
            Corner {
                position: transform.transform_point3(self.positions[vertex].into()).as_vec3(),
                normal: normal.unwrap_or_default().as_vec3(),
                uv: uv.filter(|uv| uv.is_finite()).unwrap_or_default(),
                color: self.colors.get(vertex).map_or(self.color, painted),
            }
        };
        // A mirror turns a face inside out.
        let order = if transforms[0].determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let mut triangle = Triangle { corners: order.map(corner), texture: self.material.texture };
        if !triangle.corners.iter().all(|corner| corner.position.is_finite()) {
            return Err(broken("a vertex is not at a finite place"));
        }
        if self.normals.is_empty() {
            let flat = triangle.facing().normalize_or_zero().as_vec3();
            triangle.corners.iter_mut().for_each(|corner| corner.normal = flat);
        }
        Ok(triangle)
    }
}
