//! The cull pass, and the lists of parts that it fills.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, UVec2, Vec3};
use wgpu::BufferUsages;

use crate::{
    error::{Error, Result},
    gpu::{Binding, Gpu, Kernel, Passes, Workgroups, shaders},
};

const LISTS: u64 = 4;
/// Each list starts this long, and grows fourfold when it overflows.
const FIRST_CAPACITY: u64 = 10_240;
/// All four fit the 128 MiB that any adapter can bind, and the walk stays within Mesa's loop limit.
const MAX_CAPACITY: u64 = 655_360;

/// An entry of a list. Only shaders write and read these.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) position: Vec3,
    pub(super) index: u32,
    pub(super) rotation: Quat,
    pub(super) outward: Vec3,
    pub(super) level: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Arguments {
    pub(super) draws: [[u32; 4]; 3],
    pub(super) splat: [u32; 4],
    pub(super) overflow: u32,
    _padding: [u32; 3],
}

pub(super) struct Lists {
    pub(super) parts: wgpu::Buffer,
    pub(super) arguments: wgpu::Buffer,
    capacity: u64,
    vertex_counts: [u32; 3],
}

impl Lists {
    /// `vertex_counts` is for one instance from each of the three lists that are drawn.
    pub(super) fn new(gpu: &Gpu, vertex_counts: [u32; 3]) -> Self {
        Self::with_capacity(gpu, vertex_counts, FIRST_CAPACITY)
    }

    fn with_capacity(gpu: &Gpu, vertex_counts: [u32; 3], capacity: u64) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let arguments = Arguments { draws: vertex_counts.map(|count| [count, 0, 0, 0]), ..Arguments::zeroed() };
        Self {
            parts: gpu.zeroed_buffer(
                "parts",
                LISTS * capacity * size_of::<Entry>() as u64,
                usage | BufferUsages::VERTEX,
            ),
            arguments: gpu.buffer(&[arguments], usage | BufferUsages::INDIRECT),
            capacity,
            vertex_counts,
        }
    }

    pub(super) fn bindings(&self) -> [Binding<'_>; 2] {
        [Binding::buffer("parts", &self.parts), Binding::buffer("arguments", &self.arguments)]
    }

    pub(super) fn fill(&self, passes: &mut Passes<'_>, bindings: &[Binding<'_>]) -> Result<()> {
        passes.dispatch(
            Kernel { shader: shaders::CULL, entry: "cull", constants: &[] },
            bindings,
            Workgroups::Count(UVec2::ONE),
        )
    }

    pub(super) fn entries(&self, list: usize) -> wgpu::BufferSlice<'_> {
        let bytes = self.capacity * size_of::<Entry>() as u64;
        self.parts.slice(list as u64 * bytes..(list as u64 + 1) * bytes)
    }

    /// If a list has overflowed, makes them all longer and returns true: what was drawn is incomplete.
    pub(super) fn grow_if_full(&mut self, gpu: &Gpu) -> Result<bool> {
        if gpu.read::<Arguments>(&self.arguments)?[0].overflow == 0 {
            return Ok(false);
        }
        if self.capacity >= MAX_CAPACITY {
            return Err(Error::Input(format!(
                "over {MAX_CAPACITY} large parts are in view at once; raise `fractal.lod`, or lower `fractal.depth`"
            )));
        }
        *self = Self::with_capacity(gpu, self.vertex_counts, 4 * self.capacity);
        Ok(true)
    }
}
