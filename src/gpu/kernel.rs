//! What the build script makes of each shader's entry point.

use wgpu::{BindGroupEntry, BindingResource};

/// A compute entry point, or a fragment entry point with its vertex stage.
pub(crate) struct Program {
    /// Of its file in `shaders/`, with no extension.
    pub(crate) path: &'static str,
    /// With all that it imports.
    pub(crate) source: &'static str,
    pub(crate) vertex: Option<&'static str>,
    /// No two programs have the same, so it also names the pipeline and the pass.
    pub(crate) entry: &'static str,
    pub(crate) overrides: &'static [&'static str],
    /// The size of the block that holds its uniforms, at binding 0; or 0 if it has none.
    pub(crate) uniform_bytes: usize,
}

/// A program with a value for each input that it uses.
pub(crate) trait Kernel {
    const PROGRAM: &'static Program;

    /// All but the uniforms.
    fn bindings(&self) -> Vec<BindGroupEntry<'_>>;

    fn write_uniforms(&self, block: &mut [u8]);

    /// In the order of the program's `overrides`.
    fn constants(&self) -> Vec<u32>;
}

pub(crate) trait Resource {
    fn resource(&self) -> BindingResource<'_>;

    fn at(&self, binding: u32) -> BindGroupEntry<'_> {
        BindGroupEntry { binding, resource: self.resource() }
    }
}

impl Resource for wgpu::Buffer {
    fn resource(&self) -> BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for wgpu::TextureView {
    fn resource(&self) -> BindingResource<'_> {
        BindingResource::TextureView(self)
    }
}

impl Resource for wgpu::Sampler {
    fn resource(&self) -> BindingResource<'_> {
        BindingResource::Sampler(self)
    }
}
