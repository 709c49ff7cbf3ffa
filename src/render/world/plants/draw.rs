//! Rasterizes the large parts: an instanced, indirect draw for each list. A mesh can make that billions of triangles,
//! so the instances go in batches, each in a submit of its own.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use glam::Vec3;
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{Lengths, Lists, PlantPasses, table::Uses};
use crate::{
    error::Result,
    fractal::{Mesh, Vertex},
    gpu::{Attachments, Derived, Kernel, Layout, Raster, Recorder, Storage},
    render::world::eye::Eye,
    shaders::world::plants::{
        draw::WriteLargeParts,
        lists::{BOXES, Entry, FIRST_MESH_LIST, LISTS, THICK_LIMBS, THIN_LIMBS},
        raster,
        solids::LIMB,
        tubes::WriteLargeLimbs,
    },
};

const LAYOUTS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: Entry::STRIDE as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![2 => Float32x3, 3 => Uint32, 4 => Float32x4, 5 => Float32x4, 6 => Uint32x4],
    }),
];

/// What every solid but a mesh is ray cast from. With one normal for all faces, it has only eight vertices.
static BOX: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut cube = Mesh::cube();
    cube.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Y);
    Arc::new(cube)
});

/// For thin limbs and thick ones: where all are straight, and where some curve.
static TUBES: LazyLock<[[Arc<Mesh>; 2]; 2]> = LazyLock::new(|| {
    [[(6, 1, 2), (20, 1, 4)], [(5, 10, 1), (18, 28, 3)]]
        .map(|tubes| tubes.map(|(sides, rings, caps)| Mesh::tube(sides, rings, caps).into()))
});

#[derive(Clone)]
struct Shape {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

/// For each list, the triangles of one instance.
#[derive(Default)]
pub(super) struct ShapesKept([Derived<Mesh, Shape>; LISTS as usize]);

/// The same for the lists that are drawn, each with its number.
pub(super) struct Shapes(Vec<(u32, Shape)>);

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
    pub(super) fn get(&mut self, recorder: &mut Recorder<'_>, uses: &Uses) -> Result<Shapes> {
        let tubes = [THIN_LIMBS, THICK_LIMBS].into_iter().zip(&TUBES[usize::from(uses.curves || uses.is_shaped)]);
        let tubes = tubes.filter(|_| uses.bearers & 1 << LIMB != 0);
        let lists = [(BOXES, &*BOX)].into_iter().chain(tubes).chain((FIRST_MESH_LIST..).zip(&uses.meshes));
        let shape = |(list, mesh): (u32, &Arc<Mesh>)| {
            Ok((list, self.0[list as usize].get(mesh, || Ok(Shape::new(recorder, mesh)))?.clone()))
        };
        lists.map(shape).collect::<Result<_>>().map(Shapes)
    }
}

impl Shapes {
    pub(super) fn vertex_counts(&self) -> Lengths {
        let mut counts = Lengths::default();
        for (list, shape) in &self.0 {
            counts[*list as usize] = (shape.indices.size() / size_of::<u32>() as u64) as u32;
        }
        counts
    }
}

/// Clears the attachments, and draws into their top left corner.
pub(super) fn record(
    recorder: &mut Recorder<'_>,
    passes @ PlantPasses { plant, lists, shapes, fire, daylight, cards, bilinear, .. }: &PlantPasses,
    eye @ Eye { lens, .. }: &Eye,
    colors: &[&wgpu::TextureView],
    depth: &wgpu::TextureView,
    has_grass: bool,
) {
    for batch in 0..lists.batching.batches {
        if batch > 0 {
            recorder.cut();
        }
        let to = Attachments { colors, depth: Some(depth), clear: (batch == 0).then_some(wgpu::Color::TRANSPARENT) };
        let mut pass = recorder.render_pass(WriteLargeParts::PROGRAM.entry, to, eye.size());
        for (list, shape) in shapes.0.iter().cloned() {
            let (shelf, entries, arguments) = (lists.shelf(list), lists.entries.clone(), lists.arguments.clone());
            let Some(before) = batch.checked_mul(shelf.instances_in_batch).filter(|&before| before < shelf.room) else {
                continue;
            };
            let (first_entry, is_limb) = (shelf.first + before, [THIN_LIMBS, THICK_LIMBS].contains(&list));
            let draw = move |raw: &mut wgpu::RenderPass<'_>| {
                raw.set_index_buffer(shape.indices.slice(..), wgpu::IndexFormat::Uint32);
                raw.set_vertex_buffer(0, shape.vertices.slice(..));
                raw.set_vertex_buffer(1, entries.slice(u64::from(first_entry) * Entry::STRIDE as u64..));
                raw.draw_indexed_indirect(&arguments, Lists::arguments_offset(batch, list));
            };
            let raster = &raster::Inputs { is_in_grass: has_grass && is_limb, first_entry };
            let culling = |cull| Raster { layouts: LAYOUTS, cull, blend: None };
            if is_limb {
                pass.draw(&WriteLargeLimbs { raster, plant, lens, daylight }, culling(Some(wgpu::Face::Back)), draw);
            } else {
                let among = if list == BOXES { passes.ray_cast_solids() } else { 0 };
                let kernel = WriteLargeParts { among, raster, plant, lens, daylight, fire, solids: cards, bilinear };
                pass.draw(&kernel, culling((list == BOXES).then_some(wgpu::Face::Front)), draw);
            }
        }
    }
}
