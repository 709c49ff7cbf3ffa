//! What geometry leaves of each sample in a view: how near it is, and what it is.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::gpu::{Gpu, Recorder, Storage, Target};

#[derive(Default)]
pub(super) struct VisibilityKept {
    depth: Target,
    nearness: Target,
    drawn_identities: Target,
    mesh_normals: Target,
    samples: Storage,
    in_fours: Target,
}

pub(super) struct Visibility {
    /// The rasterizer's attachments. The depth is its own copy of the nearness.
    pub(super) depth: wgpu::TextureView,
    pub(super) nearness: wgpu::TextureView,
    pub(super) drawn_identities: wgpu::TextureView,
    pub(super) mesh_normals: wgpu::TextureView,
    /// Atomics need a buffer: a word of nearness for each sample, and then one of identity.
    pub(super) samples: wgpu::Buffer,
    /// Words in a row of that, and where its identities start.
    pub(super) stride: u32,
    pub(super) first_identity: u32,
    /// Either half of that, four samples to a texel, which a CPU reads much faster. It ends with the identities.
    pub(super) in_fours: wgpu::TextureView,
}

/// What a view needs besides nearness. The rest of its textures are one texel.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Needs {
    Nothing,
    Identities,
    MeshNormals,
}

impl VisibilityKept {
    /// For views of up to `size` samples.
    pub(super) fn get(&mut self, gpu: &mut Gpu, size: UVec2, needs: Needs) -> Visibility {
        let stride = size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        // DirectX 12 copies to and from multiples of 512 bytes.
        let first_identity = (stride * size.y).next_multiple_of(128);
        let words = first_identity * if needs == Needs::Nothing { 1 } else { 2 };
        let samples = self.samples.get(gpu, 4 * u64::from(words), BufferUsages::STORAGE);
        let copied = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let mut get = |target: &mut Target, need: Needs, size: UVec2, format, usage| {
            target.get(gpu, if needs >= need { size } else { UVec2::ONE }, format, usage)
        };
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        Visibility {
            depth: get(&mut self.depth, Needs::Nothing, size, TextureFormat::Depth32Float, drawn),
            nearness: get(&mut self.nearness, Needs::Nothing, size, TextureFormat::R32Uint, drawn | copied),
            drawn_identities: get(
                &mut self.drawn_identities,
                Needs::Identities,
                size,
                TextureFormat::R32Uint,
                drawn | copied,
            ),
            mesh_normals: get(&mut self.mesh_normals, Needs::MeshNormals, size, TextureFormat::Rgba16Float, drawn),
            in_fours: get(&mut self.in_fours, Needs::Identities, in_fours(size), TextureFormat::Rgba32Uint, copied),
            samples,
            stride,
            first_identity,
        }
    }
}

/// Each copies the top left `size` samples between the textures and the buffer.
impl Visibility {
    pub(super) fn load_nearness(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_buffer(&self.nearness, (&self.samples, 0), 4 * self.stride, size);
    }

    pub(super) fn store_nearness(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_texture((&self.samples, 0), &self.nearness, 4 * self.stride, size);
    }

    pub(super) fn load_identities(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_buffer(&self.drawn_identities, self.identity_words(), 4 * self.stride, size);
    }

    pub(super) fn share_nearness(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_texture((&self.samples, 0), &self.in_fours, 4 * self.stride, in_fours(size));
    }

    pub(super) fn store_identities(&self, recorder: &mut Recorder<'_>, size: UVec2) {
        recorder.copy_to_texture(self.identity_words(), &self.in_fours, 4 * self.stride, in_fours(size));
    }

    fn identity_words(&self) -> (&wgpu::Buffer, u64) {
        (&self.samples, 4 * u64::from(self.first_identity))
    }
}

fn in_fours(size: UVec2) -> UVec2 {
    size.with_x(size.x.div_ceil(4))
}
