//! The draw pass: one instanced, indirect draw for each list of large parts.

use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{
    cull::{Entry, Lists},
    plant::surface_number,
};
use crate::{
    error::Result,
    fractal::{Mesh, Plant, Surface, Vertex},
    gpu::{Binding, Draw, Gpu, Kernel, Passes, shaders},
};

const LAYOUTS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Entry>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![2 => Float32x3, 3 => Uint32, 4 => Float32x4, 5 => Float32x3, 6 => Uint32],
    }),
];

/// What the instances of one list are drawn with.
pub(super) struct Batch {
    vertices: wgpu::Buffer,
    pub(super) vertex_count: u32,
    /// A bit for each surface that is ray cast; none for a mesh.
    surfaces: u32,
    has_bark: bool,
}

impl Batch {
    /// For branches, leaves, and the stem with large clumps.
    pub(super) fn all(gpu: &Gpu, plant: &Plant) -> [Self; 3] {
        let batch = |surface: &Surface, others: u32, has_bark: bool| {
            let cube = Mesh::cube();
            let (mesh, surfaces) = if let Surface::Mesh(mesh) = surface {
                (&**mesh, 0)
            } else {
                (&cube, 1 << surface_number(surface) | others)
            };
            let vertices: Vec<Vertex> =
                mesh.triangles.as_flattened().iter().map(|&corner| mesh.vertices[corner as usize]).collect();
            Self {
                vertices: gpu.buffer(&vertices, BufferUsages::VERTEX),
                vertex_count: vertices.len() as u32,
                surfaces,
                has_bark: has_bark && surfaces != 0,
            }
        };
        // With spheres allowed in both, limbs and the stem share a pipeline.
        let sphere = 1 << surface_number(&Surface::Sphere);
        [
            batch(&plant.shape(0).surface, sphere, true),
            batch(&plant.shape(plant.last_level()).surface, 0, false),
            batch(&Surface::Limb, sphere, true),
        ]
    }
}

/// `shared` are the constants of the view; `targets` are color and depth.
pub(super) fn record(
    passes: &mut Passes<'_>,
    batches: &[Batch; 3],
    lists: &Lists,
    shared: &[(&'static str, u32)],
    bindings: &[Binding<'_>],
    targets: [&wgpu::TextureView; 2],
    size: glam::UVec2,
) -> Result<()> {
    let constants = batches.each_ref().map(|batch| {
        let own = [
            ("SURFACES", batch.surfaces),
            ("IS_MESH", (batch.surfaces == 0).into()),
            ("HAS_BARK", batch.has_bark.into()),
        ];
        [shared, &own].concat()
    });
    let draws: [Draw<'_>; 3] = std::array::from_fn(|list| Draw {
        kernel: Kernel { shader: shaders::DRAW, entry: "shade", constants: &constants[list] },
        vertex_entry: "place",
        layouts: LAYOUTS,
        cull: (batches[list].surfaces != 0).then_some(wgpu::Face::Front),
        buffers: [batches[list].vertices.slice(..), lists.entries(list)],
        arguments: (&lists.arguments, (list * size_of::<wgpu::util::DrawIndirectArgs>()) as u64),
    });
    passes.draw(&draws, bindings, targets, size)
}
