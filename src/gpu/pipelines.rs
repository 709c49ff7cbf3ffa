//! Shader modules and pipelines, built when a recording first needs them.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use rayon::prelude::*;
use wgpu::naga::Module;

use super::{
    Gpu, Program,
    specialize::{Parsed, bindings_of},
};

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

/// All that a pipeline is built from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) program: &'static Program,
    /// The values of its overrides.
    pub(super) constants: Vec<u32>,
    /// None for a compute pipeline.
    pub(super) render: Option<RenderState>,
}

#[derive(Default)]
pub(super) struct Pipelines {
    shaders: HashMap<&'static str, Parsed>,
    compute: HashMap<Variant, Compute>,
    render: HashMap<Variant, wgpu::RenderPipeline>,
}

pub(super) struct Compute {
    pub(super) pipeline: wgpu::ComputePipeline,
    /// Those of its program's bindings that this variant uses.
    pub(super) bindings: Vec<u32>,
}

enum Built {
    Compute(Compute),
    Render(wgpu::RenderPipeline),
}

impl Gpu {
    /// Builds those that it lacks. That is most of a start, and with FXC takes seconds for each.
    pub(super) fn build_pipelines<'a>(&mut self, variants: impl Iterator<Item = &'a Variant>) {
        let Pipelines { shaders, compute, render } = &mut self.pipelines;
        let lacking: HashSet<_> =
            variants.filter(|variant| !compute.contains_key(variant) && !render.contains_key(variant)).collect();
        self.totals.allocations += lacking.len() as u64;
        // OpenGL cannot share a device between threads.
        let (device, is_shared) = (&self.device, self.adapter.backend != wgpu::Backend::Gl.to_str());

        let sources = lacking.iter().map(|variant| (variant.program.path, variant.program.source));
        let sources: HashMap<_, _> = sources.filter(|(path, _)| !shaders.contains_key(path)).collect();
        shaders.extend(map_each(sources, true, |(path, source)| (path, Parsed::new(source))));

        let build = |variant: &'a Variant| (variant, pipeline(device, &shaders[variant.program.path], variant));
        for (variant, built) in map_each(lacking, is_shared, build) {
            match built {
                Built::Compute(pipeline) => _ = compute.insert(variant.clone(), pipeline),
                Built::Render(pipeline) => _ = render.insert(variant.clone(), pipeline),
            }
        }
    }

    pub(super) fn compute_pipeline(&self, built: &Variant) -> &Compute {
        &self.pipelines.compute[built]
    }

    pub(super) fn render_pipeline(&self, built: &Variant) -> &wgpu::RenderPipeline {
        &self.pipelines.render[built]
    }

    /// The entry points that have been run.
    #[cfg(test)]
    pub(crate) fn entries_used(&self) -> impl Iterator<Item = &'static str> {
        self.pipelines.compute.keys().chain(self.pipelines.render.keys()).map(|variant| variant.program.entry)
    }
}

fn map_each<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    in_parallel: bool,
    work: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    let items: Vec<T> = items.into_iter().collect();
    if in_parallel {
        items.into_par_iter().with_max_len(1).map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

fn module(device: &wgpu::Device, path: &str, module: Module) -> wgpu::ShaderModule {
    let descriptor =
        wgpu::ShaderModuleDescriptor { label: Some(path), source: wgpu::ShaderSource::Naga(Cow::Owned(module)) };
    // SAFETY: the shaders are our own. Their loops are bounded and their indices are in range by
    // construction. wgpu's added checks would stop drivers from unrolling the inner loops.
    unsafe { device.create_shader_module_trusted(descriptor, wgpu::ShaderRuntimeChecks::unchecked()) }
}

fn pipeline(device: &wgpu::Device, shader: &Parsed, Variant { program, constants, render }: &Variant) -> Built {
    let (entry, constants) = (Some(program.entry), named(program, constants));
    let Some(RenderState { raster: Raster { layouts, cull, blend }, ref colors, depth }) = *render else {
        let specialized = shader.specialized(program.entry, &constants);
        let bindings = bindings_of(&specialized);
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: entry,
            layout: None,
            module: &module(device, program.path, specialized),
            entry_point: entry,
            compilation_options: options(&[]),
            cache: None,
        });
        return Built::Compute(Compute { pipeline, bindings });
    };
    let module = &module(device, program.path, shader.whole());
    let targets: Vec<_> =
        colors.iter().map(|&format| Some(wgpu::ColorTargetState { blend, ..format.into() })).collect();
    Built::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: entry,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: program.vertex,
            compilation_options: options(&constants),
            buffers: layouts,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: entry,
            compilation_options: options(&constants),
            targets: &targets,
        }),
        primitive: wgpu::PrimitiveState { cull_mode: cull, ..Default::default() },
        depth_stencil: depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    }))
}

fn named(program: &Program, constants: &[u32]) -> Vec<(&'static str, f64)> {
    program.overrides.iter().zip(constants).map(|(&name, &value)| (name, value.into())).collect()
}

fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    // Shaders write their workgroup memory before they read it.
    wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: false }
}
