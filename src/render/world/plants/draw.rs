//! Rasterizes the large parts: an instanced, indirect draw for each list. A mesh can make that billions of triangles,
//! so the instances go in batches, each in a submit of its own.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use glam::{UVec3, Vec3};
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{Lists, PlantPasses, values::solid_number};
use crate::{
    error::Result,
    fractal::{Mesh, Plant, Solid, Vertex},
    gpu::{Attachments, Derived, Kernel, Layout, Raster, Recorder, Storage},
    render::world::lens::Eye,
    shaders::world::plants::{
        draw::WriteLargeParts,
        lists::{BRANCHES, Entry, LEAVES, OTHERS},
        solids::{LIMB, SPHERE},
    },
};

/// The stem, and clumps.
pub(super) const OTHER_SOLIDS: u32 = 1 << LIMB | 1 << SPHERE;

const LAYOUTS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: Entry::STRIDE as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![2 => Float32x3, 3 => Uint32, 4 => Float32x4, 5 => Float32x3, 6 => Uint32],
    }),
];

/// What every solid but a mesh is ray cast from. With one normal for all faces, it has only eight vertices.
static BOX: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut cube = Mesh::cube();
    cube.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Y);
    Arc::new(cube)
});

#[derive(Clone)]
struct Shape {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

/// For each list that is drawn, the triangles of one instance.
#[derive(Default)]
pub(super) struct ShapesKept([Derived<Mesh, Shape>; 3]);

/// The same, each with a bit for every solid that it casts rays at; none for a mesh.
pub(super) struct Shapes(Vec<(Shape, u32)>);

impl Shape {
    /// Corners that are alike become one vertex, which is then placed once.
    fn new(recorder: &mut Recorder<'_>, mesh: &Mesh) -> Self {
        let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
        let number = |&corner: &u32| {
            let vertex = &mesh.vertices[corner as usize];
            *numbers.entry(bytemuck::bytes_of(vertex)).or_insert_with(|| {
                vertices.push(*vertex);
                vertices.len() as u32 - 1
            })
        };
        let indices: Vec<u32> = mesh.triangles.as_flattened().iter().map(number).collect();
        let mut upload = |bytes: &[u8], usage| {
            let buffer = Storage::default().get(recorder.gpu, bytes.len() as u64, usage);
            recorder.upload_buffer(&buffer, bytes);
            buffer
        };
        Self {
            vertices: upload(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            indices: upload(bytemuck::cast_slice(&indices), BufferUsages::INDEX),
        }
    }
}

impl ShapesKept {
    pub(super) fn get(&mut self, recorder: &mut Recorder<'_>, plant: &Plant) -> Result<Shapes> {
        // With spheres allowed among them, limbs share the stem's pipeline.
        let lists = [
            (&plant.body(0).solid, 1 << SPHERE),
            (&plant.body(plant.last_level()).solid, 0),
            (&Solid::Limb, OTHER_SOLIDS),
        ];
        let shapes = lists.into_iter().zip(&mut self.0).map(|((solid, others), kept)| {
            let (mesh, solids) =
                if let Solid::Mesh(mesh) = solid { (mesh, 0) } else { (&*BOX, 1 << solid_number(solid) | others) };
            Ok((kept.get(mesh, || Ok(Shape::new(recorder, mesh)))?.clone(), solids))
        });
        shapes.collect::<Result<_>>().map(Shapes)
    }
}

impl Shapes {
    pub(super) fn vertex_counts(&self) -> UVec3 {
        std::array::from_fn(|list| (self.0[list].0.indices.size() / size_of::<u32>() as u64) as u32).into()
    }

    /// A bit for each list that is drawn as a mesh.
    pub(super) fn mesh_lists(&self) -> u32 {
        (0..).zip(&self.0).map(|(list, (_, solids))| u32::from(*solids == 0) << list).sum()
    }
}

/// Clears the attachments, and draws into their top left corner.
pub(super) fn record(
    recorder: &mut Recorder<'_>,
    PlantPasses { plant, lists, shapes, fire, daylight, .. }: &PlantPasses,
    eye @ Eye { lens, .. }: &Eye,
    colors: &[&wgpu::TextureView],
    depth: &wgpu::TextureView,
    has_grass: bool,
) {
    for batch in 0..lists.batching.batches {
        if batch > 0 {
            recorder.cut();
        }
        let first_of = |list: u32| batch * lists.batching.instances_in_batch[list as usize];
        let in_batch =
            [BRANCHES, LEAVES, OTHERS].into_iter().filter(|&list| first_of(list) < lists.batching.room[list as usize]);
        let to = Attachments { colors, depth: Some(depth), clear: (batch == 0).then_some(wgpu::Color::TRANSPARENT) };
        let mut pass = recorder.render_pass(WriteLargeParts::PROGRAM.entry, to, eye.size());
        for list in in_batch {
            let first = list * lists.capacity + first_of(list);
            let (ref shape, solids) = shapes.0[list as usize];
            let is_in_grass = has_grass && list != LEAVES && solids != 0;
            let kernel = WriteLargeParts { solids, is_in_grass, first_entry: &first, plant, lens, daylight, fire };
            let raster = Raster { layouts: LAYOUTS, cull: (solids != 0).then_some(wgpu::Face::Front), blend: None };
            let (shape, entries, arguments) = (shape.clone(), lists.entries.clone(), lists.arguments.clone());
            pass.draw(&kernel, raster, move |raw| {
                raw.set_index_buffer(shape.indices.slice(..), wgpu::IndexFormat::Uint32);
                raw.set_vertex_buffer(0, shape.vertices.slice(..));
                raw.set_vertex_buffer(1, entries.slice(u64::from(first) * Entry::STRIDE as u64..));
                raw.draw_indexed_indirect(&arguments, Lists::arguments_offset(batch, list));
            });
        }
    }
}
