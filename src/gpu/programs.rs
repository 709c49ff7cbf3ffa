//! Shader modules and pipelines, built on first use; and binding resources by their names in WGSL.

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use wgpu::naga;

use super::{Gpu, shaders::Shader};
use crate::error::Result;

/// An entry point, with values for the shader's `override` constants.
#[derive(Clone, Copy)]
pub(crate) struct Kernel<'a> {
    pub(crate) shader: &'static Shader,
    pub(crate) entry: &'static str,
    pub(crate) constants: &'a [(&'static str, u32)],
}

/// All of a render pipeline but its fragment stage.
pub(super) struct Rasterizer {
    pub(super) vertex_entry: &'static str,
    pub(super) layouts: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub(super) cull: Option<wgpu::Face>,
    pub(super) format: wgpu::TextureFormat,
    pub(super) blend: Option<wgpu::BlendState>,
    /// Greater depth values are nearer.
    pub(super) depth_format: Option<wgpu::TextureFormat>,
}

impl Rasterizer {
    /// With no vertex buffers, culling, blending or depth.
    pub(super) fn plain(vertex_entry: &'static str, target: &wgpu::TextureView) -> Self {
        Self {
            vertex_entry,
            layouts: &[],
            cull: None,
            format: target.texture().format(),
            blend: None,
            depth_format: None,
        }
    }
}

/// A resource for the WGSL variable of that name. A pass ignores those that its entry point does not use.
#[derive(Clone)]
pub(crate) struct Binding<'a>(&'static str, wgpu::BindingResource<'a>);

impl<'a> Binding<'a> {
    pub(crate) fn buffer(name: &'static str, buffer: &'a wgpu::Buffer) -> Self {
        Self(name, buffer.as_entire_binding())
    }

    pub(crate) fn texture(name: &'static str, texture: &'a wgpu::TextureView) -> Self {
        Self(name, wgpu::BindingResource::TextureView(texture))
    }

    pub(crate) fn sampler(name: &'static str, sampler: &'a wgpu::Sampler) -> Self {
        Self(name, wgpu::BindingResource::Sampler(sampler))
    }
}

struct Module {
    compiled: wgpu::ShaderModule,
    /// For each entry point, the name and binding number of each variable that it uses.
    uses: HashMap<String, Vec<(String, u32)>>,
}

type KernelKey = (&'static str, &'static str, Vec<(&'static str, u32)>);

#[derive(Default)]
pub(super) struct Programs {
    modules: Cache<&'static str, Arc<Module>>,
    compute: Cache<KernelKey, wgpu::ComputePipeline>,
    render: Cache<(KernelKey, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Gpu {
    pub(super) fn compute_pipeline(
        &self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
    ) -> Result<(wgpu::ComputePipeline, wgpu::BindGroup)> {
        let module = self.module(kernel.shader)?;
        let pipeline = self.programs.compute.get_or_build(kernel.key(), || {
            let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.entry),
                layout: None,
                module: &module.compiled,
                entry_point: Some(kernel.entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &kernel.values(),
                    ..Default::default()
                },
                cache: None,
            });
            self.check().map(|()| pipeline)
        })?;
        let group = self.bind(&pipeline.get_bind_group_layout(0), &module, &[kernel.entry], bindings);
        Ok((pipeline, group))
    }

    /// A kernel must always come with the same rasterizer, but for its format.
    pub(super) fn render_pipeline(
        &self,
        kernel: Kernel<'_>,
        rasterizer: &Rasterizer,
        bindings: &[Binding<'_>],
    ) -> Result<(wgpu::RenderPipeline, wgpu::BindGroup)> {
        let module = self.module(kernel.shader)?;
        let pipeline = self.programs.render.get_or_build((kernel.key(), rasterizer.format), || {
            let constants = kernel.values();
            let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(kernel.entry),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module.compiled,
                    entry_point: Some(rasterizer.vertex_entry),
                    compilation_options: options.clone(),
                    buffers: rasterizer.layouts,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module.compiled,
                    entry_point: Some(kernel.entry),
                    compilation_options: options,
                    targets: &[Some(wgpu::ColorTargetState { blend: rasterizer.blend, ..rasterizer.format.into() })],
                }),
                primitive: wgpu::PrimitiveState { cull_mode: rasterizer.cull, ..Default::default() },
                depth_stencil: rasterizer.depth_format.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            self.check().map(|()| pipeline)
        })?;
        let group =
            self.bind(&pipeline.get_bind_group_layout(0), &module, &[rasterizer.vertex_entry, kernel.entry], bindings);
        Ok((pipeline, group))
    }

    fn module(&self, shader: &'static Shader) -> Result<Arc<Module>> {
        self.programs.modules.get_or_build(shader.name, || {
            let (module, info) = shader.analyze().map_err(|message| self.failure(message))?;
            let descriptor = wgpu::ShaderModuleDescriptor {
                label: Some(shader.name),
                source: wgpu::ShaderSource::Wgsl(shader.source.into()),
            };
            // SAFETY: the shaders are our own. Their loops are bounded and their indices are in range by
            // construction. wgpu's added checks would stop drivers from unrolling the inner loops.
            let compiled =
                unsafe { self.device.create_shader_module_trusted(descriptor, wgpu::ShaderRuntimeChecks::unchecked()) };
            Ok(Arc::new(Module { compiled, uses: variables_used(&module, &info) }))
        })
    }

    fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        module: &Module,
        stages: &[&str],
        bindings: &[Binding<'_>],
    ) -> wgpu::BindGroup {
        let used: BTreeSet<_> = stages.iter().filter_map(|&stage| module.uses.get(stage)).flatten().collect();
        // A variable left unbound is reported by wgpu, like any other fault.
        let entries = used.into_iter().filter_map(|(name, binding)| {
            let resource = bindings.iter().find(|given| given.0 == name)?.1.clone();
            Some(wgpu::BindGroupEntry { binding: *binding, resource })
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: stages.last().copied(),
            layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

impl Kernel<'_> {
    fn key(&self) -> KernelKey {
        (self.shader.name, self.entry, self.constants.to_vec())
    }

    fn values(&self) -> Vec<(&'static str, f64)> {
        self.constants.iter().map(|&(name, value)| (name, value.into())).collect()
    }
}

fn variables_used(module: &naga::Module, info: &naga::valid::ModuleInfo) -> HashMap<String, Vec<(String, u32)>> {
    let used_by = |entry: usize| {
        let used =
            module.global_variables.iter().filter(|(handle, _)| !info.get_entry_point(entry)[*handle].is_empty());
        used.filter_map(|(_, variable)| Some((variable.name.clone()?, variable.binding?.binding))).collect()
    };
    module.entry_points.iter().enumerate().map(|(index, entry)| (entry.name.clone(), used_by(index))).collect()
}

struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get_or_build(&self, key: K, build: impl FnOnce() -> Result<V>) -> Result<V> {
        Ok(match self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(build()?).clone(),
        })
    }
}
