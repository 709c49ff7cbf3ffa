//! What the build script makes of each shader's entry point.

use std::{
    hash::{Hash, Hasher},
    num::NonZeroU64,
};

use wgpu::BindingResource;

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

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

impl Eq for Program {}

impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entry.hash(state);
    }
}

/// A program with a value for each input that it uses.
pub(crate) trait Kernel {
    const PROGRAM: &'static Program;

    /// All but the uniforms, each with its number.
    fn bindings(&self) -> Vec<(u32, Bound)>;

    fn write_uniforms(&self, block: &mut [u8]);

    /// In the order of the program's `overrides`.
    fn constants(&self) -> Vec<u32>;
}

/// What is at a binding.
pub(crate) enum Bound {
    /// From an offset, and this many bytes or else to its end.
    Buffer(wgpu::Buffer, u64, Option<NonZeroU64>),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Bound {
    pub(super) fn resource(&self) -> BindingResource<'_> {
        match *self {
            Self::Buffer(ref buffer, offset, size) => {
                BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size })
            }
            Self::Texture(ref view) => BindingResource::TextureView(view),
            Self::Sampler(ref sampler) => BindingResource::Sampler(sampler),
        }
    }
}
