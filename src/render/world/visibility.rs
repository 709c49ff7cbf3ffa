//! What geometry leaves of each sample in a view: what it is, and how near.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::gpu::{Gpu, Recorder, Storage, Target, stride_of};

/// A `Visible` of `visibility.wgsl`.
const SAMPLE_BYTES: u32 = 8;

#[derive(Default)]
pub(super) struct VisibilityKept {
    depth: Target,
    drawn: Target,
    mesh_normals: Target,
    samples: Storage,
    in_pairs: Target,
}

/// The same samples in three places, which they pass through in this order.
pub(super) struct Visibility {
    /// The rasterizer's attachment.
    pub(super) drawn: wgpu::TextureView,
    /// Atomics need a buffer.
    pub(super) samples: wgpu::Buffer,
    /// What shading reads.
    pub(super) in_pairs: wgpu::TextureView,
    /// Samples in a row of the buffer.
    pub(super) stride: u32,
    /// The rasterizer's other attachments. The depth is its own copy of the nearness.
    pub(super) depth: wgpu::TextureView,
    pub(super) mesh_normals: wgpu::TextureView,
}

impl VisibilityKept {
    /// For views of up to `size` samples. Without `has_mesh_normals`, that texture is one texel.
    pub(super) fn get(&mut self, gpu: &mut Gpu, size: UVec2, has_mesh_normals: bool) -> Visibility {
        let stride = stride_of(size.x, SAMPLE_BYTES);
        let (attached, normals_size) =
            (TextureUsages::RENDER_ATTACHMENT, if has_mesh_normals { size } else { UVec2::ONE });
        Visibility {
            drawn: self.drawn.get(gpu, size, TextureFormat::Rg32Uint, attached | TextureUsages::COPY_SRC),
            samples: self.samples.get(gpu, u64::from(SAMPLE_BYTES * stride * size.y), BufferUsages::STORAGE),
            in_pairs: self.in_pairs.get(gpu, in_pairs(size), TextureFormat::Rgba32Uint, TextureUsages::COPY_DST),
            stride,
            depth: self.depth.get(gpu, size, TextureFormat::Depth32Float, attached),
            mesh_normals: self.mesh_normals.get(gpu, normals_size, TextureFormat::Rgba16Float, attached),
        }
    }
}

/// Each passes the top left `size` samples on.
impl Visibility {
    pub(super) fn copy_to_samples(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_buffer(&self.drawn, &self.samples, SAMPLE_BYTES * self.stride, size);
    }

    pub(super) fn copy_to_pairs(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_texture(&self.samples, &self.in_pairs, SAMPLE_BYTES * self.stride, in_pairs(size));
    }
}

fn in_pairs(size: UVec2) -> UVec2 {
    size.with_x(size.x.div_ceil(2))
}
