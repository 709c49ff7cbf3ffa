//! The color or picture that a frame is laid over.

use glam::UVec2;
use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::Gpu;

/// Premultiplied sRGB. With no backdrop, shaders never read the texture, but it must still be bound.
pub(super) fn upload(gpu: &Gpu, backdrop: Option<&RgbaImage>) -> wgpu::TextureView {
    let size = backdrop.map_or(UVec2::ONE, |picture| picture.dimensions().into());
    let texture = gpu.texture("backdrop", size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST);
    if let Some(picture) = backdrop {
        gpu.upload(&texture, 0, size, picture);
    }
    texture
}
