//! Draws the plant as one lens sees it: `cull`, then `splat` for small parts and `draw` for large ones.

use std::mem::offset_of;

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{
    cull::{Arguments, Lists},
    draw::{self, Batch},
    lens::{Lens, stride},
    plant::surface_number,
};
use crate::{
    error::Result,
    fractal::Surface,
    gpu::{Binding, Gpu, Kernel, Passes, Workgroups, shaders},
    render::lava::span_count,
    scene::FractalScene,
};

/// The samples of one view.
pub(super) struct Raster {
    /// Atomics need a buffer, but later passes read a texture faster.
    splat_words: wgpu::Buffer,
    splats: wgpu::TextureView,
    drawn: wgpu::TextureView,
    depth: wgpu::TextureView,
}

/// What every view of a scene draws with.
pub(super) struct Geometry {
    pub(super) lists: Lists,
    batches: [Batch; 3],
    /// A bit for each surface that `splat` meets.
    surfaces: u32,
    has_shadows: bool,
    /// Those of the lava's ramp, if the plant burns.
    ramp_spans: Option<u32>,
}

impl Geometry {
    pub(super) fn new(gpu: &Gpu, scene: &FractalScene) -> Self {
        let plant = &scene.model;
        let batches = Batch::all(gpu, plant);
        let surfaces = [&plant.shape(0).surface, &plant.shape(plant.last_level()).surface, &Surface::Sphere];
        Self {
            lists: Lists::new(gpu, batches.each_ref().map(|batch| batch.vertex_count)),
            batches,
            surfaces: surfaces.into_iter().fold(0, |bits, surface| bits | 1 << surface_number(surface)),
            has_shadows: scene.settings.fractal.shadows,
            ramp_spans: scene.ground().map(|ground| span_count(&ground.settings.lava)),
        }
    }

    /// What every shader that lights the plant is built with.
    pub(super) fn constants(&self, is_sun: bool) -> [(&'static str, u32); 3] {
        [
            ("SHADOWS", (self.has_shadows && !is_sun).into()),
            ("BURNS", self.ramp_spans.is_some().into()),
            ("RAMP_SPANS", self.ramp_spans.unwrap_or(0)),
        ]
    }
}

impl Raster {
    /// For views of up to `size` samples.
    pub(super) fn new(gpu: &Gpu, size: UVec2) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        Self {
            splat_words: gpu.zeroed_buffer("splats", u64::from(stride(size.x) * size.y) * 4, usage),
            splats: gpu.texture("splats", size, TextureFormat::R32Uint, TextureUsages::COPY_DST),
            drawn: gpu.texture("drawn", size, TextureFormat::Rg32Uint, TextureUsages::RENDER_ATTACHMENT),
            depth: gpu.texture("depth", size, TextureFormat::Depth32Float, TextureUsages::RENDER_ATTACHMENT),
        }
    }

    /// The result, for the pass that reads it.
    pub(super) fn bindings(&self) -> [Binding<'_>; 2] {
        [Binding::texture("splats", &self.splats), Binding::texture("drawn", &self.drawn)]
    }

    /// `shared` holds this lens's buffer among the rest.
    pub(super) fn record(
        &self,
        passes: &mut Passes<'_>,
        geometry: &Geometry,
        lens: &Lens,
        shared: &[Binding<'_>],
    ) -> Result<()> {
        let Geometry { lists, batches, .. } = geometry;
        let bindings = [shared, &lists.bindings(), &[Binding::buffer("splats", &self.splat_words)]].concat();
        let size = lens.size.as_uvec2();
        let is_sun = lens.is_perspective == 0;
        let view = [&geometry.constants(is_sun)[..], &[("FOR_SUN", is_sun.into())]].concat();

        lists.fill(passes, &bindings)?;
        passes.encoder.clear_buffer(&self.splat_words, 0, None);
        let kernel = Kernel {
            shader: shaders::SPLAT,
            entry: "splat",
            constants: &[&view[..], &[("SURFACES", geometry.surfaces)]].concat(),
        };
        passes.dispatch(
            kernel,
            &bindings,
            Workgroups::Indirect(&lists.arguments, offset_of!(Arguments, splat) as u64),
        )?;
        passes.copy_to_texture(&self.splat_words, lens.stride * 4, &self.splats, size);
        draw::record(passes, batches, lists, &view, &bindings, [&self.drawn, &self.depth], size)
    }
}
