//! Records passes. Pipelines are built on first use, and resources are bound by their names in WGSL.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use glam::UVec2;
use wgpu::naga;

use super::{Gpu, shaders::Shader};
use crate::error::Result;

/// The vertex stage of every full-screen pass, in `screen.wgsl`.
const SCREEN_VERTEX: &str = "cover_screen";

/// An entry point, with values for the shader's `override` constants.
#[derive(Clone, Copy)]
pub(crate) struct Kernel<'a> {
    pub(crate) shader: &'static Shader,
    pub(crate) entry: &'static str,
    pub(crate) constants: &'a [(&'static str, u32)],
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

/// A list of passes, to be submitted together.
pub(crate) struct Passes<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) encoder: wgpu::CommandEncoder,
}

impl Gpu {
    pub(crate) fn passes(&self) -> Passes<'_> {
        Passes { gpu: self, encoder: self.device.create_command_encoder(&Default::default()) }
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
        entry: &str,
        bindings: &[Binding<'_>],
    ) -> wgpu::BindGroup {
        // A variable left unbound is reported by wgpu, like any other fault.
        let entries = module.uses.get(entry).into_iter().flatten().filter_map(|(name, binding)| {
            let resource = bindings.iter().find(|given| given.0 == name)?.1.clone();
            Some(wgpu::BindGroupEntry { binding: *binding, resource })
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(entry),
            layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

impl Passes<'_> {
    /// Runs a compute shader.
    pub(crate) fn dispatch(&mut self, kernel: Kernel<'_>, bindings: &[Binding<'_>], workgroups: UVec2) -> Result<()> {
        let gpu = self.gpu;
        let module = gpu.module(kernel.shader)?;
        let pipeline = gpu.programs.compute.get_or_build(kernel.key(), || {
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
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
            gpu.check().map(|()| pipeline)
        })?;
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &gpu.bind(&pipeline.get_bind_group_layout(0), &module, kernel.entry, bindings), &[]);
        pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
        Ok(())
    }

    /// Runs a fragment shader on the top left `size` pixels of a texture.
    pub(crate) fn fill(
        &mut self,
        kernel: Kernel<'_>,
        bindings: &[Binding<'_>],
        target: &wgpu::TextureView,
        size: UVec2,
    ) -> Result<()> {
        let gpu = self.gpu;
        let module = gpu.module(kernel.shader)?;
        let format = target.texture().format();
        let pipeline = gpu.programs.render.get_or_build((kernel.key(), format), || {
            let constants = kernel.values();
            let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(kernel.entry),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module.compiled,
                    entry_point: Some(SCREEN_VERTEX),
                    compilation_options: options.clone(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module.compiled,
                    entry_point: Some(kernel.entry),
                    compilation_options: options,
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            gpu.check().map(|()| pipeline)
        })?;
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &gpu.bind(&pipeline.get_bind_group_layout(0), &module, kernel.entry, bindings), &[]);
        pass.set_scissor_rect(0, 0, size.x, size.y);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    pub(crate) fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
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
