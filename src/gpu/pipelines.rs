//! Shader modules and pipelines, built on first use. A pipeline's key is all that it is built from.

use std::collections::HashMap;

use super::{Gpu, Program};

/// How triangles become fragments.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Raster {
    pub(crate) layouts: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub(crate) cull: Option<wgpu::Face>,
    pub(crate) blend: Option<wgpu::BlendState>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RenderState {
    pub(super) raster: Raster,
    pub(super) colors: Vec<wgpu::TextureFormat>,
    /// Greater depth values are nearer.
    pub(super) depth: Option<wgpu::TextureFormat>,
}

/// An entry point, and the values of its overrides.
type Variant = (&'static str, Vec<u32>);

#[derive(Default)]
pub(super) struct Pipelines {
    modules: HashMap<&'static str, wgpu::ShaderModule>,
    compute: HashMap<Variant, wgpu::ComputePipeline>,
    render: HashMap<(Variant, RenderState), wgpu::RenderPipeline>,
}

impl Gpu {
    pub(super) fn compute_pipeline(&mut self, program: &Program, constants: Vec<u32>) -> wgpu::ComputePipeline {
        let module = self.module(program);
        let pipeline = self.pipelines.compute.entry((program.entry, constants)).or_insert_with_key(|(_, constants)| {
            self.totals.allocations += 1;
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(program.entry),
                layout: None,
                module: &module,
                entry_point: Some(program.entry),
                compilation_options: options(&named(program, constants)),
                cache: None,
            })
        });
        pipeline.clone()
    }

    pub(super) fn render_pipeline(
        &mut self,
        program: &Program,
        constants: Vec<u32>,
        state: RenderState,
    ) -> wgpu::RenderPipeline {
        let module = self.module(program);
        let key = ((program.entry, constants), state);
        let pipeline = self.pipelines.render.entry(key).or_insert_with_key(|((_, constants), state)| {
            self.totals.allocations += 1;
            let (constants, Raster { layouts, cull, blend }) = (named(program, constants), state.raster);
            let targets: Vec<_> =
                state.colors.iter().map(|&format| Some(wgpu::ColorTargetState { blend, ..format.into() })).collect();
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(program.entry),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: program.vertex,
                    compilation_options: options(&constants),
                    buffers: layouts,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(program.entry),
                    compilation_options: options(&constants),
                    targets: &targets,
                }),
                primitive: wgpu::PrimitiveState { cull_mode: cull, ..Default::default() },
                depth_stencil: state.depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        });
        pipeline.clone()
    }

    /// The entry points that have been run.
    #[cfg(test)]
    pub(crate) fn entries_used(&self) -> impl Iterator<Item = &'static str> {
        self.pipelines.compute.keys().chain(self.pipelines.render.keys().map(|key| &key.0)).map(|variant| variant.0)
    }

    fn module(&mut self, program: &Program) -> wgpu::ShaderModule {
        let module = self.pipelines.modules.entry(program.path).or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(program.source.into());
            let descriptor = wgpu::ShaderModuleDescriptor { label: Some(program.path), source };
            // SAFETY: the shaders are our own. Their loops are bounded and their indices are in range by
            // construction. wgpu's added checks would stop drivers from unrolling the inner loops.
            unsafe { self.device.create_shader_module_trusted(descriptor, wgpu::ShaderRuntimeChecks::unchecked()) }
        });
        module.clone()
    }
}

fn named(program: &Program, constants: &[u32]) -> Vec<(&'static str, f64)> {
    program.overrides.iter().zip(constants).map(|(&name, &value)| (name, value.into())).collect()
}

fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    // Shaders write their workgroup memory before they read it.
    wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: false }
}
