//! The device, and the few things that every pass does with it.

mod adapter;
mod pass;
mod programs;
mod readback;
pub(crate) mod shaders;
mod table;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::{Arc, OnceLock};

pub use adapter::Adapter;
#[cfg(feature = "preview")]
pub(crate) use adapter::instance;
use bytemuck::Pod;
use glam::UVec2;
pub(crate) use pass::{Draw, Passes, Workgroups};
pub(crate) use programs::{Binding, Kernel};
pub(crate) use readback::Readback;
pub(crate) use table::Table;
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use crate::error::{Error, Result};

pub(crate) struct Gpu {
    pub(crate) adapter: Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Bilinear, clamped at the edges.
    pub(crate) sampler: wgpu::Sampler,
    pub(crate) wrapping_sampler: wgpu::Sampler,
    programs: programs::Programs,
    /// The first thing that went wrong on the device. wgpu's own handlers would panic.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(name: Option<&str>) -> Result<Self> {
        Self::on(&name.map_or_else(adapter::best, adapter::named)?)
    }

    pub(crate) fn on(found: &wgpu::Adapter) -> Result<Self> {
        let adapter = Adapter::describe(found);
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: found.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(found.request_device(&descriptor))
            .map_err(|error| Error::Gpu(format!("cannot open {adapter}: {error}")))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(format!("the device was lost: {message}")));

        let [sampler, wrapping_sampler] = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
            let linear = wgpu::FilterMode::Linear;
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                address_mode_u: mode,
                address_mode_v: mode,
                ..Default::default()
            })
        });
        Ok(Self { adapter, device, queue, sampler, wrapping_sampler, programs: programs::Programs::default(), fault })
    }

    /// Reports what has gone wrong on the device, if anything.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(self.failure(fault)))
    }

    pub(crate) fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::Gpu(format!("{} failed: {what}", self.adapter))
    }

    /// Waits for all the work that has been submitted.
    pub(crate) fn wait(&self) -> Result<()> {
        self.check()?;
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| self.failure(error))?;
        self.check()
    }

    /// A buffer of its own for each use, so that no later write can reach an earlier pass.
    pub(crate) fn uniform<T: Pod>(&self, value: &T) -> wgpu::Buffer {
        self.buffer(std::slice::from_ref(value), wgpu::BufferUsages::UNIFORM)
    }

    pub(crate) fn buffer<T: Pod>(&self, values: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let label = Some(std::any::type_name::<T>());
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label,
            contents: bytemuck::cast_slice(values),
            usage,
        })
    }

    pub(crate) fn zeroed_buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A texture that shaders can read, and that has `usage` besides.
    pub(crate) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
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

    /// Fills `size` texels of a texture, from row `top` down, with tightly packed rows.
    pub(crate) fn upload(&self, texture: &wgpu::TextureView, top: u32, size: UVec2, bytes: &[u8]) {
        let target = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
            ..texture.texture().as_image_copy()
        };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / size.y), ..Default::default() };
        self.queue.write_texture(target, bytes, layout, extent(size));
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
