//! The device, and the one way in which work reaches it.
//!
//! Drawing only *records*: it is handed a [`Recorder`], and names a [`Kernel`] with its inputs for each pass.
//! [`Gpu::submit`] builds the pipelines that a recording lacks and sends it off, and [`Gpu::receive`] later takes back what it downloads. Several are in
//! flight at once, each with staging buffers from a ring, and `receive` is the only place that waits.

mod adapter;
mod fault;
mod flights;
mod kept;
mod kernel;
mod layout;
mod pipelines;
mod recorder;
mod render_pass;
mod specialize;
mod steps;
#[cfg(test)]
mod tests;
mod timestamps;
mod totals;
mod transfers;
mod tuning;
mod uniforms;

pub use adapter::Adapter;
#[cfg(feature = "preview")]
pub(crate) use adapter::instance;
use glam::UVec2;
pub(crate) use kept::{Derived, Growing, Storage, Table, Target};
pub(crate) use kernel::{Bound, Kernel, Program};
pub(crate) use layout::{Layout, laid_out};
pub(crate) use pipelines::Raster;
pub(crate) use recorder::Recorder;
pub(crate) use render_pass::Attachments;
pub(crate) use steps::Workgroups;
pub use totals::GpuTotals;
pub(crate) use transfers::{Staged, stride_of};
pub(crate) use tuning::Tuning;
use wgpu::{BufferUsages, Features, TextureFormat, TextureUsages};

use crate::error::{Error, Result};

const WIDE_ATOMICS: Features = Features::SHADER_INT64.union(Features::SHADER_INT64_ATOMIC_MIN_MAX);

pub(crate) struct Gpu {
    pub(crate) adapter: Adapter,
    pub(crate) tuning: Tuning,
    /// Whether shaders can take the greater of two 64-bit words atomically.
    pub(crate) has_wide_atomics: bool,
    /// Since they were last taken.
    pub(crate) totals: GpuTotals,
    /// Bilinear: clamped at the edges, and wrapping.
    samplers: [wgpu::Sampler; 2],
    pipelines: pipelines::Pipelines,
    flights: flights::Flights,
    /// Every recording's uniforms go to these, in turn.
    uniform_pages: Vec<wgpu::Buffer>,
    fault: fault::Fault,
    pub(crate) queue: wgpu::Queue,
    pub(crate) device: wgpu::Device,
}

impl Gpu {
    pub(crate) fn open(name: Option<&str>) -> Result<Self> {
        Self::on(&name.map_or_else(adapter::best, adapter::named)?)
    }

    pub(crate) fn on(found: &wgpu::Adapter) -> Result<Self> {
        let adapter = Adapter::describe(found);
        let tuning = Tuning::pick(adapter.is_software)?;
        let has_wide_atomics = found.features().contains(WIDE_ATOMICS);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: found.features() & (Features::TIMESTAMP_QUERY | WIDE_ATOMICS),
            required_limits: found.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(found.request_device(&descriptor))
            .map_err(|error| Error::Gpu(format!("cannot open {adapter}: {error}")))?;
        let fault = fault::Fault::watching(&device, &adapter);
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                address_mode_u: mode,
                address_mode_v: mode,
                ..Default::default()
            })
        });
        let (totals, pipelines, flights, uniform_pages) = Default::default();
        Ok(Self {
            adapter,
            tuning,
            has_wide_atomics,
            totals,
            samplers,
            pipelines,
            flights,
            uniform_pages,
            fault,
            queue,
            device,
        })
    }

    pub(crate) fn sampler(&self, wraps: bool) -> wgpu::Sampler {
        self.samplers[usize::from(wraps)].clone()
    }

    /// Reports what has gone wrong on the device, if anything. After that it stays failed.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.check()
    }

    pub(crate) fn fault(&self) -> fault::Fault {
        self.fault.clone()
    }

    fn create_buffer(&mut self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.totals.allocations += 1;
        let mapped_at_creation = usage.contains(BufferUsages::MAP_WRITE);
        self.device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation })
    }

    /// A texture that shaders can read, and that has `usage` besides.
    fn create_texture(
        &mut self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        self.totals.allocations += 1;
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }
}

pub(crate) fn size_of_texture(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
