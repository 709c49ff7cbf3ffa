//! What both paths end with: bloom, the grade and the backdrop.

mod bloom;
pub(super) mod planes;

use std::sync::Arc;

pub(super) use bloom::{Bloom, Pyramid};
use glam::UVec2;
use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    gpu::{Derived, Recorder, Target},
    look::{Post, ToneCurve},
    output::NormalConvention,
    scene::Settings,
    shaders::{
        flat::store,
        post::{backdrop, grade::Grade, planes::NORMAL},
    },
};

pub(super) fn grade(post: &Post) -> Grade {
    Grade {
        exposure: libm::exp2(post.exposure) as f32,
        bloom: post.bloom as f32,
        filmic: f32::from(post.tone_curve == ToneCurve::Filmic),
    }
}

pub(super) fn store(settings: &Settings, maps: u32) -> store::Inputs {
    let is_directx = settings.output.normal_convention == NormalConvention::Directx;
    store::Inputs { maps, is_normal_y_down: maps & NORMAL != 0 && is_directx }
}

/// The color or picture that a frame is laid over, as premultiplied sRGB.
#[derive(Default)]
pub(super) struct Backdrop {
    texture: Target,
    uploaded: Derived<RgbaImage, wgpu::TextureView>,
    /// Shaders never read it, but something must be bound.
    none: Target,
}

impl Backdrop {
    pub(super) fn inputs(
        &mut self,
        recorder: &mut Recorder<'_>,
        picture: Option<&Arc<RgbaImage>>,
    ) -> Result<backdrop::Inputs> {
        let format = TextureFormat::Rgba8Unorm;
        let none = self.none.get(recorder.gpu, UVec2::ONE, format, TextureUsages::empty());
        let backdrop = match picture {
            Some(picture) => {
                let upload = || Ok(self.texture.upload(recorder, picture.dimensions().into(), format, picture));
                self.uploaded.get(picture, upload)?.clone()
            }
            None => none,
        };
        Ok(backdrop::Inputs { backdrop, has_backdrop: picture.is_some() })
    }
}
